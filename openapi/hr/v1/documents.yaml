paths:
  /documents:
    get:
      operationId: listDocuments
      tags: [documents]
      summary: List documents, newest first
      parameters:
        - {name: workerId, in: query, schema: {type: string, format: uuid}}
        - {name: taskId, in: query, schema: {type: string, format: uuid}}
        - {name: documentType, in: query, schema: {$ref: '#/components/schemas/DocumentType'}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/SubmissionStatus'}}
        - {name: expiryBefore, in: query, description: Only documents that expire before this day., schema: {type: string, format: date}}
        - {$ref: 'common.yaml#/components/parameters/Page'}
        - {$ref: 'common.yaml#/components/parameters/Size'}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/DocumentPage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /documents/{documentId}:
    get:
      operationId: getDocument
      tags: [documents]
      summary: Read a document, with its file's name and type
      description: 404 DOCUMENT_NOT_FOUND.
      parameters: [{$ref: '#/components/parameters/DocumentID'}]
      responses:
        '200':
          description: The document.
          content: {application/json: {schema: {$ref: '#/components/schemas/DocumentDetail'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/documents:
    post:
      operationId: createWorkerDocument
      tags: [documents]
      summary: Record a worker's document
      description: 404 WORKER_NOT_FOUND, TASK_NOT_FOUND or FILE_NOT_FOUND.
      parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerDocumentCreateRequest'}}}
      responses:
        '201':
          description: The new document.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerDocument'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/documents/{documentId}:
    patch:
      operationId: patchWorkerDocument
      tags: [documents]
      summary: Change the given fields, or attach a file
      description: 404 DOCUMENT_NOT_FOUND or FILE_NOT_FOUND, 409 WORKER_DOCUMENT_VERSION_CONFLICT.
      parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}, {$ref: '#/components/parameters/DocumentID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerDocumentPatchRequest'}}}
      responses:
        '200':
          description: The document.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerDocument'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /files:
    post:
      operationId: uploadFile
      tags: [documents]
      summary: Store a file
      description: |
        JPEG, PNG, WebP, PDF, HWP or HWPX, told by the bytes and never by the name or the declared type; up to 20 MiB.
        413 FILE_TOO_LARGE, 415 UNSUPPORTED_FILE_TYPE, 404 WORKER_NOT_FOUND or TASK_NOT_FOUND.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file, purpose]
              properties:
                file: {type: string, format: binary}
                purpose: {type: string, minLength: 1, maxLength: 120, examples: [여권 사본]}
                workerId: {type: string, format: uuid, description: Only this worker's documents can then hold the file.}
                taskId: {type: string, format: uuid}
      responses:
        '201':
          description: The stored file.
          content: {application/json: {schema: {$ref: '#/components/schemas/StoredFile'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /files/{fileId}/content:
    get:
      operationId: downloadFile
      tags: [documents]
      summary: Download a file
      description: Leaves an audit event. 404 FILE_NOT_FOUND.
      parameters: [{$ref: '#/components/parameters/FileID'}]
      responses:
        '200':
          description: The bytes, as an attachment.
          content: {'*/*': {schema: {type: string, format: binary}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /files/{fileId}/preview:
    get:
      operationId: previewFile
      tags: [documents]
      summary: Show an image or a PDF, or an HWP or HWPX file as a PDF
      description: |
        The runtime converts a file once, and the PDF is kept. Leaves an audit event.
        404 FILE_NOT_FOUND, 415 FILE_PREVIEW_UNSUPPORTED, 422 FILE_PREVIEW_INVALID, 503 FILE_PREVIEW_UNAVAILABLE.
      parameters: [{$ref: '#/components/parameters/FileID'}]
      responses:
        '200':
          description: The bytes, inline.
          content: {'*/*': {schema: {type: string, format: binary}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    DocumentID: {name: documentId, in: path, required: true, schema: {type: string, format: uuid}}
    FileID: {name: fileId, in: path, required: true, schema: {type: string, format: uuid}}
  schemas:
    DocumentType:
      type: string
      enum: [PASSPORT_COPY, ARC, CONTRACT, PERMIT, EMPLOYMENT_EXTENSION_APPLICATION, INTEGRATED_APPLICATION, IDENTITY_GUARANTY, RESIDENCE_PROOF]
    SubmissionStatus:
      type: string
      description: Only SUBMITTED and VERIFIED count as having the paper.
      enum: [DRAFT, MISSING, SUBMITTED, VERIFIED]
    DocumentSource:
      type: string
      enum: [DEMO_SEED, HR_UPLOAD, WORKER_UPLOAD, AI_GENERATED]
    ScanStatus:
      type: string
      description: The server runs no virus scanner.
      enum: [NOT_SCANNED]
    DocumentSummary:
      type: object
      additionalProperties: false
      required: [worker_document_id, worker_id, task_id, display_name, document_type, submission_status, source, expiry_date, file_id, version]
      properties:
        worker_document_id: {type: string, format: uuid}
        worker_id: {type: string, format: uuid}
        task_id: {type: [string, 'null'], format: uuid}
        display_name: {type: string, description: The worker's name.}
        document_type: {$ref: '#/components/schemas/DocumentType'}
        submission_status: {$ref: '#/components/schemas/SubmissionStatus'}
        source: {$ref: '#/components/schemas/DocumentSource'}
        expiry_date: {type: [string, 'null'], format: date}
        file_id: {type: [string, 'null'], format: uuid}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    DocumentDetail:
      type: object
      additionalProperties: false
      required: [worker_document_id, worker_id, task_id, display_name, document_type, submission_status, source, expiry_date, file_id, version,
        file_name, file_mime_type, file_size, file_scan_status]
      properties:
        worker_document_id: {type: string, format: uuid}
        worker_id: {type: string, format: uuid}
        task_id: {type: [string, 'null'], format: uuid}
        display_name: {type: string, description: The worker's name.}
        document_type: {$ref: '#/components/schemas/DocumentType'}
        submission_status: {$ref: '#/components/schemas/SubmissionStatus'}
        source: {$ref: '#/components/schemas/DocumentSource'}
        expiry_date: {type: [string, 'null'], format: date}
        file_id: {type: [string, 'null'], format: uuid}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        file_name: {type: [string, 'null']}
        file_mime_type: {type: [string, 'null']}
        file_size: {type: [integer, 'null'], format: int64}
        file_scan_status: {anyOf: [{$ref: '#/components/schemas/ScanStatus'}, {type: 'null'}]}
    DocumentPage:
      type: object
      additionalProperties: false
      required: [items, page, size, total_elements]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/DocumentSummary'}}
        page: {type: integer}
        size: {type: integer}
        total_elements: {type: integer}
    WorkerDocument:
      type: object
      additionalProperties: false
      required: [worker_document_id, worker_id, document_type, submission_status, source, expiry_date, destination, note, file_id, created_at, updated_at, version]
      properties:
        worker_document_id: {type: string, format: uuid}
        worker_id: {type: string, format: uuid}
        document_type: {$ref: '#/components/schemas/DocumentType'}
        submission_status: {$ref: '#/components/schemas/SubmissionStatus'}
        source: {$ref: '#/components/schemas/DocumentSource'}
        expiry_date: {type: [string, 'null'], format: date}
        destination: {type: [string, 'null'], description: Where it is to be filed.}
        note: {type: [string, 'null']}
        file_id: {type: [string, 'null'], format: uuid}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    WorkerDocumentCreateRequest:
      type: object
      additionalProperties: false
      required: [document_type, submission_status]
      properties:
        document_type: {$ref: '#/components/schemas/DocumentType'}
        submission_status: {$ref: '#/components/schemas/SubmissionStatus'}
        expiry_date: {type: [string, 'null'], format: date}
        destination: {type: [string, 'null'], maxLength: 120}
        note: {type: [string, 'null'], maxLength: 500}
        task_id: {type: [string, 'null'], format: uuid}
        file_id: {type: [string, 'null'], format: uuid, description: From `POST /files`.}
      examples:
        - {document_type: PASSPORT_COPY, submission_status: SUBMITTED, expiry_date: '2031-05-09'}
    WorkerDocumentPatchRequest:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        document_type: {$ref: '#/components/schemas/DocumentType'}
        submission_status: {$ref: '#/components/schemas/SubmissionStatus'}
        expiry_date: {type: [string, 'null'], format: date, x-null-clears: true}
        destination: {type: [string, 'null'], maxLength: 120, x-null-clears: true}
        note: {type: [string, 'null'], maxLength: 500, x-null-clears: true}
        file_id: {type: [string, 'null'], format: uuid, description: From `POST /files`. Null keeps the file that is attached.}
      examples:
        - {expected_version: 0, submission_status: VERIFIED}
    StoredFile:
      type: object
      additionalProperties: false
      required: [file_id, name, mime_type, size, scan_status]
      properties:
        file_id: {type: string, format: uuid}
        name: {type: string, description: 'The uploaded name, ending as its real type does.'}
        mime_type: {type: string}
        size: {type: integer, format: int64}
        scan_status: {$ref: '#/components/schemas/ScanStatus'}
