paths:
  /audit-events:
    get:
      operationId: listAuditEvents
      tags: [audit]
      summary: The company's audit trail, newest first
      description: HR may call it when `audit_visibility` is ADMIN_AND_HR. 400 INVALID_AUDIT_CURSOR.
      x-roles: [ADMIN, HR]
      parameters:
        - {name: actor_type, in: query, schema: {$ref: 'common.yaml#/components/schemas/ActorType'}}
        - {name: action, in: query, schema: {type: string, maxLength: 80}, example: TASK_APPROVED}
        - {name: target_type, in: query, schema: {type: string, maxLength: 80}, example: TASK}
        - {name: target_id, in: query, schema: {type: string, format: uuid}}
        - {name: created_from, in: query, description: Included., schema: {type: string, format: date-time}}
        - {name: created_to, in: query, description: Included., schema: {type: string, format: date-time}}
        - name: cursor
          in: query
          description: The `next_cursor` of the page before.
          x-error-code: INVALID_AUDIT_CURSOR
          schema: {type: string, format: uuid}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/AuditEventPage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    AuditEventPage:
      type: object
      additionalProperties: false
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: 'common.yaml#/components/schemas/AuditEvent'}}
        next_cursor: {type: [string, 'null'], format: uuid}
