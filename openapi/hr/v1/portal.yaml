paths:
  /public/worker-links/{token}:
    parameters: [{$ref: '#/components/parameters/WorkerLinkToken'}]
    get:
      operationId: openWorkerLink
      tags: [portal]
      summary: What HR asks of the worker
      description: An unknown, expired or revoked token is 410 WORKER_LINK_NOT_FOUND on every public route. 409 WORKER_LINK_CONTENT_NOT_READY.
      security: []
      responses:
        '200':
          description: The approved message. It names neither the worker nor the company.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerGuidance'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /public/worker-links/{token}/documents:
    parameters: [{$ref: '#/components/parameters/WorkerLinkToken'}]
    post:
      operationId: uploadWorkerDocument
      tags: [portal]
      summary: Upload one file, to send with a response
      description: |
        JPEG, PNG, WebP or PDF by its bytes, up to 20 MiB; 30 files a link. 409 IDEMPOTENCY_CONFLICT; 413 FILE_TOO_LARGE;
        415 UNSUPPORTED_FILE_TYPE; 429 WORKER_LINK_LIMIT_REACHED.
      security: []
      parameters: [{$ref: 'common.yaml#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              additionalProperties: false
              required: [file]
              properties:
                file: {type: string, format: binary}
                documentType: {$ref: 'documents.yaml#/components/schemas/DocumentType'}
                clientRequestId: {type: string, maxLength: 100, description: Accepted and unused.}
      responses:
        '201':
          description: The upload.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerUpload'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /public/worker-links/{token}/responses:
    parameters: [{$ref: '#/components/parameters/WorkerLinkToken'}]
    post:
      operationId: submitWorkerResponse
      tags: [portal]
      summary: Answer HR
      description: |
        50 responses a link. 409 WORKER_RESPONSE_IDEMPOTENCY_CONFLICT; 422 UPLOAD_NOT_AVAILABLE, WORKER_SLOT_ANSWER_INVALID;
        429 WORKER_LINK_LIMIT_REACHED.
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerReply'}}}
      responses:
        '201':
          description: The receipt.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerReplyReceipt'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    WorkerLinkToken: {name: token, in: path, required: true, description: The secret from the link., schema: {type: string}}
  schemas:
    WorkerResponseType:
      type: string
      enum: [ACKNOWLEDGED, QUESTION, NOT_UNDERSTOOD, DOCUMENT_SUBMITTED, DIFFICULT, SLOT_ANSWERS_SUBMITTED]
    WorkerGuidance:
      type: object
      additionalProperties: false
      required: [guidance, language, due_date, requested_document_types, allowed_responses, requested_actions]
      properties:
        guidance: {type: string}
        language: {type: string}
        due_date: {type: [string, 'null'], format: date}
        requested_document_types: {type: array, items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}}
        allowed_responses: {type: array, items: {$ref: '#/components/schemas/WorkerResponseType'}}
        requested_actions: {type: array, items: {$ref: '#/components/schemas/WorkerRequestedAction'}}
    WorkerRequestedAction:
      type: object
      description: An upload has `document_type`; a question has `field_key` and `input_type`.
      additionalProperties: false
      required: [type, label, required]
      properties:
        type: {type: string, enum: [UPLOAD_DOCUMENT, ANSWER_FIELD]}
        label: {type: string}
        required: {type: boolean}
        document_type: {$ref: 'documents.yaml#/components/schemas/DocumentType'}
        field_key: {$ref: 'tasks.yaml#/components/schemas/WorkerQuestion'}
        input_type: {type: string, enum: [TEXT, BOOLEAN, MONEY], description: 'Up to 500 characters, `true` or `false`, or a whole number of won.'}
    WorkerUpload:
      type: object
      additionalProperties: false
      required: [upload_id, file_name, size, expires_at]
      properties:
        upload_id: {type: string, format: uuid}
        file_name: {type: string}
        size: {type: integer, format: int64}
        expires_at: {type: string, format: date-time, description: Send it with a response before this.}
    WorkerReply:
      type: object
      additionalProperties: false
      required: [response_type, idempotency_key]
      properties:
        response_type: {$ref: '#/components/schemas/WorkerResponseType'}
        message: {type: [string, 'null'], maxLength: 1000}
        upload_ids: {type: [array, 'null'], maxItems: 30, items: {type: string, format: uuid}, description: DOCUMENT_SUBMITTED needs one or more.}
        answers: {type: [object, 'null'], maxProperties: 20, additionalProperties: {type: string, maxLength: 2000}, description: Only with SLOT_ANSWERS_SUBMITTED.}
        idempotency_key: {type: string, minLength: 1, maxLength: 100}
      examples:
        - {response_type: NOT_UNDERSTOOD, idempotency_key: 7d9c1a52-3b1e-4f7a-9c0d-5e6f7a8b9c0d}
    WorkerReplyReceipt:
      type: object
      additionalProperties: false
      required: [response_id, received_at]
      properties:
        response_id: {type: string, format: uuid}
        received_at: {type: string, format: date-time}
