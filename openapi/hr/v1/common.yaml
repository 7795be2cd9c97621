components:
  parameters:
    Page:
      name: page
      in: query
      description: The page, counted from 0.
      schema: {type: integer, minimum: 0, maximum: 1000000, default: 0}
    Size:
      name: size
      in: query
      description: How many items a page holds.
      schema: {type: integer, minimum: 1, maximum: 100, default: 20}
    Cursor:
      name: cursor
      in: query
      description: The `next_cursor` of the page before.
      schema: {type: string, format: uuid}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: A repeat with the same key and payload returns the first result; another payload is a 409.
      schema: {type: string, minLength: 8, maxLength: 100}
      example: 0b1f6c1e-6f0e-4c55-9a53-3f4f1d2a7c10

  responses:
    Failure:
      description: |
        A refusal or a failure. Any operation may give 400 INVALID_REQUEST (bad JSON, type, enum, UUID or
        date, an unknown field, a missing header), 400 VALIDATION_FAILED (a missing field or a broken limit),
        401 AUTHENTICATION_REQUIRED, 403 ACCESS_DENIED, 409 CONCURRENT_MODIFICATION, 413 REQUEST_TOO_LARGE,
        415 UNSUPPORTED_MEDIA_TYPE, 429 TOO_MANY_REQUESTS, 500 INTERNAL_SERVER_ERROR or
        503 SERVICE_TEMPORARILY_UNAVAILABLE. Its description names its own codes.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    StreamFailure:
      description: As any failure, except that a 400, 404 or 429 is one `ERROR` event whose data is `{code, message}`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
        text/event-stream:
          schema: {type: string}

  schemas:
    Error:
      type: object
      additionalProperties: false
      required: [timestamp, status, code, message, path, request_id, field_errors]
      properties:
        timestamp: {type: string, format: date-time}
        status: {type: integer, description: The HTTP status.}
        code: {type: string, description: Stable; branch on this.}
        message: {type: string, description: 'In Korean, fit to show. It never quotes a value.'}
        path: {type: string, description: The request's path. A segment that could be a secret is shown as `*`.}
        request_id: {type: string, description: The same as the `X-Request-Id` header.}
        field_errors:
          type: array
          items: {$ref: '#/components/schemas/FieldError'}
      examples:
        - timestamp: '2027-03-02T01:15:00Z'
          status: 400
          code: VALIDATION_FAILED
          message: 입력값을 확인해 주세요.
          path: /api/v1/workers
          request_id: 5d0c2f0e-8a4b-4f0b-8f57-0c1d6a9e2b31
          field_errors: [{field: display_name, message: 필수 항목입니다.}]
    FieldError:
      type: object
      additionalProperties: false
      required: [field, message]
      properties:
        field: {type: string, description: 'A name on the wire, such as `email` or `decisions[0].action`.'}
        message: {type: string}
    Version:
      type: integer
      minimum: 0
      maximum: 2147483647
      description: Starts at 0 and rises with each change. A write names the version that it read; a stale one is a 409.
    Role:
      type: string
      enum: [ADMIN, HR, VIEWER]
    AuditEvent:
      type: object
      description: Who changed what. It names fields and never holds their values.
      additionalProperties: false
      required: [audit_event_id, actor_type, actor_id, user_role, action, target_type, target_id, request_id, trace_id, event_version, change_summary, created_at]
      properties:
        audit_event_id: {type: string, format: uuid}
        actor_type: {$ref: '#/components/schemas/ActorType'}
        actor_id: {type: [string, 'null'], format: uuid, description: The member or the worker link.}
        user_role: {anyOf: [{$ref: '#/components/schemas/Role'}, {type: 'null'}]}
        action: {type: string, examples: [TASK_APPROVED]}
        target_type: {type: string, examples: [TASK]}
        target_id: {type: string, format: uuid}
        request_id: {type: string}
        trace_id: {type: [string, 'null'], description: From the request's `traceparent`.}
        event_version: {type: string, description: The version of this shape., examples: ['1']}
        change_summary: {type: [string, 'null'], description: 'What was done, in Korean, then the names of the changed fields in brackets.', examples: ['근로자 정보 수정 (stay_expiry_date)']}
        created_at: {type: string, format: date-time}
    ActorType:
      type: string
      enum: [HR_USER, WORKER_LINK, AI_AGENT, SYSTEM_RULE]
