paths:
  /documents/{documentId}/ocr-runs:
    post:
      operationId: startOCRRun
      tags: [ocr]
      summary: Have the runtime read a passport or a residence card
      description: |
        The run is stored before the reply and survives a restart. Poll it while it is QUEUED or RUNNING.
        404 DOCUMENT_NOT_FOUND. Prefixed DOCUMENT_OCR_: 409 IDEMPOTENCY_CONFLICT; 422 UNSUPPORTED_TYPE,
        UNSUPPORTED_COUNTRY, FILE_REQUIRED; 503 DISABLED.
      parameters:
        - $ref: 'documents.yaml#/components/parameters/DocumentID'
        - $ref: 'common.yaml#/components/parameters/IdempotencyKey'
      responses:
        '202':
          description: The run, QUEUED at version 0; on a replay, as it is now.
          content: {application/json: {schema: {$ref: '#/components/schemas/OCRRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /documents/{documentId}/ocr-runs/manual:
    post:
      operationId: typeOCRRun
      tags: [ocr]
      summary: Type a passport or a residence card in by hand
      description: |
        It needs neither a file nor a runtime, and is sealed and reviewed like any other reading.
        404 DOCUMENT_NOT_FOUND. Prefixed DOCUMENT_OCR_: 409 IDEMPOTENCY_CONFLICT; 422 UNSUPPORTED_TYPE, CORRECTION_INVALID.
      parameters:
        - $ref: 'documents.yaml#/components/parameters/DocumentID'
        - $ref: 'common.yaml#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TypedReading'}}}
      responses:
        '201':
          description: The run, READY_FOR_REVIEW.
          content: {application/json: {schema: {$ref: '#/components/schemas/OCRRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /documents/{documentId}/ocr-runs/latest:
    get:
      operationId: getLatestOCRRun
      tags: [ocr]
      summary: The document's newest run
      description: |
        Reading a result leaves an audit event. 404 DOCUMENT_NOT_FOUND. With no run, 404 DOCUMENT_OCR_RUN_NOT_FOUND,
        or 503 DOCUMENT_OCR_DISABLED when OCR is off.
      x-roles: [ADMIN, HR]
      parameters: [{$ref: 'documents.yaml#/components/parameters/DocumentID'}]
      responses:
        '200':
          description: The run.
          content: {application/json: {schema: {$ref: '#/components/schemas/OCRRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /documents/{documentId}/ocr-runs/{ocrRunId}:
    get:
      operationId: getOCRRun
      tags: [ocr]
      summary: One run
      description: Reading a result leaves an audit event. 404 DOCUMENT_NOT_FOUND or DOCUMENT_OCR_RUN_NOT_FOUND.
      x-roles: [ADMIN, HR]
      parameters: [{$ref: 'documents.yaml#/components/parameters/DocumentID'}, {$ref: '#/components/parameters/OCRRunID'}]
      responses:
        '200':
          description: The run.
          content: {application/json: {schema: {$ref: '#/components/schemas/OCRRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /documents/{documentId}/ocr-runs/{ocrRunId}/review:
    post:
      operationId: reviewOCRRun
      tags: [ocr]
      summary: Approve a reading, with corrections, or reject it
      description: |
        Approval changes no worker and no document; it reruns the worker's waiting renewals. Prefixed DOCUMENT_OCR_:
        404 RUN_NOT_FOUND; 409 VERSION_CONFLICT, NOT_REVIEWABLE; 422 FILE_MISMATCH, CORRECTION_INVALID.
      parameters: [{$ref: 'documents.yaml#/components/parameters/DocumentID'}, {$ref: '#/components/parameters/OCRRunID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/OCRReview'}}}
      responses:
        '200':
          description: The run.
          content: {application/json: {schema: {$ref: '#/components/schemas/OCRRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /documents/{documentId}/ocr-runs/{ocrRunId}/apply-expiry:
    post:
      operationId: applyOCRExpiry
      tags: [ocr]
      summary: Copy an approved expiry date to the records
      description: |
        It becomes the document's `expiry_date` and, from a residence card, the worker's `stay_expiry_date`. 409 WORKER_ARCHIVED.
        Prefixed DOCUMENT_OCR_: 404 RUN_NOT_FOUND; 409 VERSION_CONFLICT, NOT_REVIEWABLE; 422 FILE_MISMATCH, EXPIRY_NOT_APPLICABLE.
      parameters: [{$ref: 'documents.yaml#/components/parameters/DocumentID'}, {$ref: '#/components/parameters/OCRRunID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/OCRExpiryApplication'}}}
      responses:
        '200':
          description: The run.
          content: {application/json: {schema: {$ref: '#/components/schemas/OCRRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    OCRRunID: {name: ocrRunId, in: path, required: true, schema: {type: string, format: uuid}}
  schemas:
    OCRValues:
      type: object
      description: |
        A passport has `passport_number`, `surname`, `given_names`, `date_of_birth`, `sex`, `nationality`, `passport_issue_date`
        and `passport_expiry_date`. A card has `alien_registration_number`, `visa_type`, `stay_expiration_date` and `residence_address_1`.
      maxProperties: 20
      additionalProperties: {type: string, maxLength: 500}
    TypedReading:
      type: object
      additionalProperties: false
      required: [fields]
      properties:
        fields: {$ref: '#/components/schemas/OCRValues'}
      examples:
        - fields: {passport_number: AB1234567, surname: GURUNG, given_names: BISHAL, date_of_birth: '1996-07-02', passport_expiry_date: '2033-01-15'}
    OCRReview:
      type: object
      description: REJECT needs a reason and takes no corrections. An empty correction removes the field.
      additionalProperties: false
      required: [expected_version, decision]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        decision: {type: string, enum: [APPROVE, REJECT]}
        reason: {type: [string, 'null'], maxLength: 300}
        corrected_fields: {anyOf: [{$ref: '#/components/schemas/OCRValues'}, {type: 'null'}]}
      examples:
        - {expected_version: 2, decision: APPROVE, corrected_fields: {given_names: VAN AN}}
    OCRExpiryApplication:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
      examples:
        - {expected_version: 3}
    OCRResult:
      type: object
      description: The reading as it was made; corrections never change it.
      additionalProperties: false
      required: [matched_template_id, document_side, fields, field_confidences, review_reasons]
      properties:
        matched_template_id: {type: [integer, 'null']}
        document_side: {type: [string, 'null'], description: FRONT or BACK of a card.}
        fields: {$ref: '#/components/schemas/OCRValues'}
        field_confidences: {type: object, description: Empty for typed values., additionalProperties: {type: number, format: double}}
        review_reasons: {type: array, items: {type: string, examples: ['low_confidence:surname']}}
    OCRRun:
      type: object
      additionalProperties: false
      required: [ocr_run_id, document_id, file_id, document_type, source, status, result, corrected_fields, warnings, void, error_code, message,
        attempts, reviewed_by, review_reason, created_at, started_at, completed_at, reviewed_at, expiry_applied_at, updated_at, version, already_requested]
      properties:
        ocr_run_id: {type: string, format: uuid}
        document_id: {type: string, format: uuid}
        file_id: {type: [string, 'null'], format: uuid, description: Null for values typed with no file.}
        document_type: {$ref: 'documents.yaml#/components/schemas/DocumentType'}
        source: {type: string, enum: [OCR, MANUAL]}
        status: {type: string, enum: [QUEUED, RUNNING, READY_FOR_REVIEW, REVIEW_REQUIRED, APPROVED, REJECTED, FAILED]}
        result: {anyOf: [{$ref: '#/components/schemas/OCRResult'}, {type: 'null'}]}
        corrected_fields: {$ref: '#/components/schemas/OCRValues'}
        warnings: {type: array, items: {$ref: '#/components/schemas/ReviewWarning'}}
        void: {type: boolean, description: 'The document has since been given another file or type, so this reading no longer counts.'}
        error_code: {type: [string, 'null'], examples: [UNSUPPORTED_OCR_COUNTRY]}
        message: {type: [string, 'null'], description: 'Why it failed, in Korean.'}
        attempts: {type: array, items: {$ref: 'ai-runs.yaml#/components/schemas/RuntimeAttempt'}}
        reviewed_by: {type: [string, 'null'], format: uuid}
        review_reason: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        started_at: {type: [string, 'null'], format: date-time}
        completed_at: {type: [string, 'null'], format: date-time}
        reviewed_at: {type: [string, 'null'], format: date-time}
        expiry_applied_at: {type: [string, 'null'], format: date-time}
        updated_at: {type: string, format: date-time}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        already_requested: {type: boolean, description: This is a replay.}
    ReviewWarning:
      type: object
      description: Something for HR to check. It blocks nothing.
      additionalProperties: false
      required: [code, message]
      properties:
        code: {type: string, examples: [PASSPORT_ENDS_BEFORE_STAY]}
        message: {type: string, description: In Korean.}
