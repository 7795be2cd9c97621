paths:
  /tasks/{taskId}/worker-link:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    get:
      operationId: getWorkerLink
      tags: [worker-links]
      summary: The task's newest link
      description: 404 WORKER_LINK_RESOURCE_NOT_FOUND until one is issued.
      x-roles: [ADMIN, HR]
      responses:
        '200':
          description: The link's state.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerLink'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    post:
      operationId: issueWorkerLink
      tags: [worker-links]
      summary: Issue a link to the approved message
      description: |
        The token is shown once and stored only as a hash. 409 WORKER_LINK_ISSUANCE_CONFLICT;
        422 TASK_NOT_APPROVED, TASK_WORKER_TARGET_REQUIRED.
      parameters: [{$ref: 'common.yaml#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerLinkIssuance'}}}
      responses:
        '201':
          description: The link. A replay has no URL and no token.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerLinkIssued'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /worker-links/{linkId}/sent:
    parameters: [{$ref: '#/components/parameters/WorkerLinkId'}]
    post:
      operationId: markWorkerLinkSent
      tags: [worker-links]
      summary: Record that HR gave the link to the worker
      description: Repeatable. 404 WORKER_LINK_RESOURCE_NOT_FOUND; 422 WORKER_LINK_NOT_ACTIVE.
      responses:
        '200':
          description: The link's state.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerLink'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /worker-links/{linkId}/sms-deliveries:
    parameters: [{$ref: '#/components/parameters/WorkerLinkId'}]
    post:
      operationId: sendWorkerLinkSms
      tags: [worker-links]
      summary: Text the link to the worker, once
      description: |
        Takes the Idempotency-Key that issued the link. The number is not stored. 404 WORKER_LINK_RESOURCE_NOT_FOUND;
        409 WORKER_LINK_SMS_REQUEST_MISMATCH, WORKER_LINK_SMS_DELIVERY_REVIEW_REQUIRED, WORKER_LINK_CONTENT_NOT_READY;
        422 WORKER_LINK_NOT_ACTIVE; 502 WORKER_LINK_SMS_DELIVERY_FAILED; 503 WORKER_LINK_SMS_PROVIDER_DISABLED.
      parameters: [{$ref: 'common.yaml#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerLinkSms'}}}
      responses:
        '200':
          description: The link's state.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerLink'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/worker-responses:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    get:
      operationId: listWorkerResponses
      tags: [worker-links]
      summary: What the worker sent, newest first
      parameters:
        - $ref: 'common.yaml#/components/parameters/Page'
        - $ref: 'common.yaml#/components/parameters/Size'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerResponsePage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/worker-responses/read:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: markWorkerResponsesRead
      tags: [worker-links]
      summary: Mark the task's responses as read
      responses:
        '204': {description: None is unread.}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/worker-responses/{responseId}/documents/adopt:
    parameters:
      - $ref: 'tasks.yaml#/components/parameters/TaskId'
      - {name: responseId, in: path, required: true, schema: {type: string, format: uuid}}
    post:
      operationId: adoptWorkerDocuments
      tags: [worker-links]
      summary: Make the worker's uploads SUBMITTED documents
      description: |
        Every requested type must be covered; one that this response lacks is taken from the newest response that has it.
        The link ends. Repeatable. 404 WORKER_RESPONSE_NOT_FOUND; 422 WORKER_RESPONSE_NOT_DOCUMENT_SUBMISSION,
        WORKER_RESPONSE_DOCUMENT_TYPE_INVALID, WORKER_RESPONSE_DOCUMENTS_INCOMPLETE.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerDocumentAdoption'}}}
      responses:
        '200':
          description: The new documents.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerDocumentsAdopted'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/activities:
    parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}]
    get:
      operationId: listWorkerActivities
      tags: [worker-links]
      summary: What passed between HR and a worker, newest first
      description: 404 WORKER_NOT_FOUND.
      parameters:
        - $ref: 'common.yaml#/components/parameters/Cursor'
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerActivityPage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    WorkerLinkId: {name: linkId, in: path, required: true, schema: {type: string, format: uuid}}
  schemas:
    WorkerLinkStatus:
      type: string
      description: Rotation, adoption, and the task's closing or loss of approval all revoke a link.
      enum: [ACTIVE, EXPIRED, REVOKED]
    WorkerLinkDelivery:
      type: string
      description: REVIEW_REQUIRED means that an SMS may or may not have gone out. Ask the worker, then mark the link sent or issue another.
      enum: [NOT_SENT, SENDING, SENT, REVIEW_REQUIRED]
    WorkerLink:
      type: object
      additionalProperties: false
      required: [worker_link_id, link_status, delivery_status, sent_at, expires_at]
      properties:
        worker_link_id: {type: string, format: uuid}
        link_status: {$ref: '#/components/schemas/WorkerLinkStatus'}
        delivery_status: {$ref: '#/components/schemas/WorkerLinkDelivery'}
        sent_at: {type: [string, 'null'], format: date-time}
        expires_at: {type: string, format: date-time}
    WorkerLinkIssuance:
      type: object
      additionalProperties: false
      properties:
        expires_in_hours: {type: [integer, 'null'], minimum: 1, maximum: 168, description: 'The company''s setting, unless given.'}
        rotate_existing: {type: boolean, description: 'Revoke the active link, which would otherwise be a conflict.'}
      examples: [{expires_in_hours: 72, rotate_existing: true}]
    WorkerLinkIssued:
      type: object
      additionalProperties: false
      required: [worker_link_id, worker_url, worker_link_token, expires_at, delivery_status, sent_at, already_issued]
      properties:
        worker_link_id: {type: string, format: uuid}
        worker_url: {type: [string, 'null'], description: '`MUNJIGI_PUBLIC_URL`, `/worker-portal/` and the token.'}
        worker_link_token: {type: [string, 'null'], description: Starts with `mjw_`.}
        expires_at: {type: string, format: date-time}
        delivery_status: {$ref: '#/components/schemas/WorkerLinkDelivery'}
        sent_at: {type: [string, 'null'], format: date-time}
        already_issued: {type: boolean}
    WorkerLinkSms:
      type: object
      additionalProperties: false
      required: [recipient_phone, worker_link_token]
      properties:
        recipient_phone: {type: string, minLength: 1, maxLength: 30, description: A Korean mobile number., examples: [010-0000-0000]}
        worker_link_token: {type: string, minLength: 1, maxLength: 200}
    WorkerConversationStatus:
      type: string
      description: NEEDS_FOLLOWUP while a response is unread, and REOPENED once HR has read it.
      enum: [WAITING_WORKER, NEEDS_FOLLOWUP, REOPENED]
    WorkerResponse:
      type: object
      additionalProperties: false
      required: [response_id, response_type, message, answers, upload_ids, uploads, conversation_status, unread, received_at]
      properties:
        response_id: {type: string, format: uuid}
        response_type: {$ref: 'portal.yaml#/components/schemas/WorkerResponseType'}
        message: {type: [string, 'null']}
        answers: {type: object, additionalProperties: {type: string}}
        upload_ids: {type: array, items: {type: string, format: uuid}}
        uploads: {type: array, items: {$ref: '#/components/schemas/WorkerResponseUpload'}}
        conversation_status: {$ref: '#/components/schemas/WorkerConversationStatus'}
        unread: {type: boolean}
        received_at: {type: string, format: date-time}
    WorkerResponseUpload:
      type: object
      additionalProperties: false
      required: [file_id, file_name, mime_type, size, document_type, adopted]
      properties:
        file_id: {type: string, format: uuid}
        file_name: {type: string}
        mime_type: {type: string}
        size: {type: integer, format: int64}
        document_type: {anyOf: [{$ref: 'documents.yaml#/components/schemas/DocumentType'}, {type: 'null'}]}
        adopted: {type: boolean}
    WorkerResponsePage:
      type: object
      additionalProperties: false
      required: [items, page, size, total_elements, total_pages]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/WorkerResponse'}}
        page: {type: integer}
        size: {type: integer}
        total_elements: {type: integer}
        total_pages: {type: integer}
    WorkerDocumentAdoption:
      type: object
      additionalProperties: false
      required: [expected_task_version]
      properties:
        expected_task_version: {$ref: 'common.yaml#/components/schemas/Version'}
    WorkerDocumentsAdopted:
      type: object
      additionalProperties: false
      required: [response_id, adopted_documents, task_status, task_version]
      properties:
        response_id: {type: string, format: uuid}
        adopted_documents: {type: array, items: {$ref: '#/components/schemas/AdoptedDocument'}}
        task_status: {$ref: 'tasks.yaml#/components/schemas/TaskStatus'}
        task_version: {$ref: 'common.yaml#/components/schemas/Version'}
    AdoptedDocument:
      type: object
      additionalProperties: false
      required: [worker_document_id, file_id, document_type]
      properties:
        worker_document_id: {type: string, format: uuid}
        file_id: {type: string, format: uuid}
        document_type: {$ref: 'documents.yaml#/components/schemas/DocumentType'}
    WorkerActivityType:
      type: string
      enum: [GUIDANCE_SENT, GUIDANCE_OPENED, WORKER_RESPONSE_SUBMITTED, RESPONSE_REVIEWED]
    WorkerActivity:
      type: object
      additionalProperties: false
      required: [activity_id, type, task_id, task_title, summary, occurred_at]
      properties:
        activity_id: {type: string, format: uuid}
        type: {$ref: '#/components/schemas/WorkerActivityType'}
        task_id: {type: string, format: uuid}
        task_title: {type: string}
        summary: {type: string, description: A fixed Korean sentence.}
        occurred_at: {type: string, format: date-time}
    WorkerActivityPage:
      type: object
      additionalProperties: false
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/WorkerActivity'}}
        next_cursor: {type: [string, 'null'], format: uuid}
