paths:
  /stay-verifications/scan:
    post:
      operationId: scanStays
      tags: [stays]
      summary: Open a verification for each expired stay that has none
      description: The server also does this by itself. A worker's status never changes because a day has passed.
      responses:
        '200':
          description: How many were opened.
          content: {application/json: {schema: {$ref: '#/components/schemas/StayScan'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /stay-verifications:
    get:
      operationId: listStayVerifications
      tags: [stays]
      summary: List the verifications of unarchived workers, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/StayFinding'}}
        - {name: workerId, in: query, schema: {type: string, format: uuid}}
        - {$ref: 'common.yaml#/components/parameters/Page'}
        - {name: size, in: query, description: 'How many items a page holds; without it, all.', schema: {type: integer, minimum: 1, maximum: 100}}
      responses:
        '200':
          description: The verifications.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/StayVerification'}}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /stay-verifications/{verificationId}:
    patch:
      operationId: verifyStay
      tags: [stays]
      summary: Record what HR has learned about an expired stay
      description: |
        APPROVED with `new_stay_expiry_date` moves the worker's stay in the same step. APPLICATION_PENDING shows the
        deadline as FILED. EMPLOYMENT_ENDED suggests a change report, and changes nothing else.
        404 STAY_VERIFICATION_NOT_FOUND, 404 DOCUMENT_NOT_FOUND, 422 SENSITIVE_TASK_DATA_REJECTED.
      parameters: [{name: verificationId, in: path, required: true, schema: {type: string, format: uuid}}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/StayCheck'}}}
      responses:
        '200':
          description: The verification.
          content: {application/json: {schema: {$ref: '#/components/schemas/StayVerification'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/archive-eligibility:
    get:
      operationId: getArchiveEligibility
      tags: [workers]
      summary: Say what keeps a worker from being archived
      description: 404 WORKER_NOT_FOUND.
      x-roles: [ADMIN, HR]
      parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}]
      responses:
        '200':
          description: The blockers, if any.
          content: {application/json: {schema: {$ref: '#/components/schemas/ArchiveEligibility'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/archive:
    post:
      operationId: archiveWorker
      tags: [workers]
      summary: Take a worker who has left out of lists and lookups
      description: Nothing is deleted. 404 WORKER_NOT_FOUND, 409 WORKER_VERSION_CONFLICT, 409 WORKER_ARCHIVE_NOT_ALLOWED, 422 SENSITIVE_TASK_DATA_REJECTED.
      parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ArchiveRequest'}}}
      responses:
        '201':
          description: The record of the archiving.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerArchive'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/erasure:
    post:
      operationId: eraseWorker
      tags: [workers]
      summary: Delete an archived worker and all their personal data
      description: |
        Deletes the worker with their documents, files, readings, cases, tasks, links, responses, notifications, roster
        rows and the AI runs that concern or name them. It cannot be undone. Audit events stay, since they hold only
        ids, and WORKER_ERASED is added. 404 WORKER_NOT_FOUND, also for a repeat; 409 WORKER_ERASE_NOT_ALLOWED unless
        the worker is archived; 409 WORKER_VERSION_CONFLICT.
      x-roles: [ADMIN]
      parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ErasureRequest'}}}
      responses:
        '204': {description: The worker is erased.}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    StayFinding:
      type: string
      description: A new verification is UNKNOWN.
      enum: [APPROVED, APPLICATION_PENDING, UNKNOWN, NOT_APPLIED, EMPLOYMENT_ENDED]
    StayScan:
      type: object
      additionalProperties: false
      required: [created_count]
      properties:
        created_count: {type: integer}
    StayVerification:
      type: object
      additionalProperties: false
      required: [stay_verification_id, worker_id, worker_display_name, source_stay_expiry_date, verification_status, status_checked_at,
        employment_change_candidate_available, suggested_workflow_id, version, extension_applied_at, extension_receipt_document_id,
        approval_result_document_id, new_stay_expiry_date, official_consultation_note, employment_end_confirmed_at, recheck_date]
      properties:
        stay_verification_id: {type: string, format: uuid}
        worker_id: {type: string, format: uuid}
        worker_display_name: {type: string}
        source_stay_expiry_date: {type: string, format: date, description: The day that passed.}
        verification_status: {$ref: '#/components/schemas/StayFinding'}
        status_checked_at: {type: [string, 'null'], format: date-time}
        employment_change_candidate_available: {type: boolean, description: True for EMPLOYMENT_ENDED.}
        suggested_workflow_id: {type: [string, 'null'], examples: [WF-CHG-001]}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        extension_applied_at: {type: [string, 'null'], format: date, description: 'A day, despite its name.'}
        extension_receipt_document_id: {type: [string, 'null'], format: uuid}
        approval_result_document_id: {type: [string, 'null'], format: uuid}
        new_stay_expiry_date: {type: [string, 'null'], format: date}
        official_consultation_note: {type: [string, 'null']}
        employment_end_confirmed_at: {type: [string, 'null'], format: date-time}
        recheck_date: {type: [string, 'null'], format: date}
    StayCheck:
      type: object
      description: A detail that is absent or null keeps its value.
      additionalProperties: false
      required: [status, expected_version]
      properties:
        status: {$ref: '#/components/schemas/StayFinding'}
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        extension_applied_at: {type: [string, 'null'], maxLength: 40, description: 'A day, or an instant for its day in Seoul.', examples: ['2027-03-02']}
        extension_receipt_document_id: {type: [string, 'null'], format: uuid, description: One of the worker's documents.}
        approval_result_document_id: {type: [string, 'null'], format: uuid, description: One of the worker's documents.}
        new_stay_expiry_date: {type: [string, 'null'], format: date, description: After the day that passed.}
        official_consultation_note: {type: [string, 'null'], maxLength: 1000}
        employment_end_confirmed_at: {type: [string, 'null'], format: date-time}
        recheck_date: {type: [string, 'null'], format: date, description: HR is reminded on this day while the stay is unresolved.}
      examples:
        - {status: APPROVED, expected_version: 0, new_stay_expiry_date: '2028-03-05'}
    ArchiveBlocker:
      type: string
      enum: [ALREADY_ARCHIVED, ACTIVE_EMPLOYMENT_STATUS, OPEN_TASK]
    ArchiveEligibility:
      type: object
      additionalProperties: false
      required: [worker_id, archivable, blockers, worker_version]
      properties:
        worker_id: {type: string, format: uuid}
        archivable: {type: boolean}
        blockers: {type: array, items: {$ref: '#/components/schemas/ArchiveBlocker'}}
        worker_version: {$ref: 'common.yaml#/components/schemas/Version'}
    ArchiveRequest:
      type: object
      additionalProperties: false
      required: [reason, expected_version]
      properties:
        reason: {type: string, minLength: 1, maxLength: 500}
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
    ErasureRequest:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
    WorkerArchive:
      type: object
      additionalProperties: false
      required: [worker_id, archived_at, archived_by, archive_reason, worker_version]
      properties:
        worker_id: {type: string, format: uuid}
        archived_at: {type: string, format: date-time}
        archived_by: {type: string, format: uuid}
        archive_reason: {type: string}
        worker_version: {$ref: 'common.yaml#/components/schemas/Version'}
