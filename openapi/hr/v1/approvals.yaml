paths:
  /tasks/{taskId}/approval-requests:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: requestApproval
      tags: [approvals]
      summary: Ask for approval of the task as it now is
      description: |
        409 PENDING_APPROVAL_EXISTS; 422 TASK_REQUIREMENTS_MISSING, PREVIOUS_TASK_OPEN, SENSITIVE_SNAPSHOT_REJECTED,
        TASK_TRANSITION_NOT_ALLOWED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ApprovalRequest'}}}
      responses:
        '201':
          description: The approval request and its task's new state.
          content: {application/json: {schema: {$ref: '#/components/schemas/Approval'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/approve:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: approveTask
      tags: [approvals]
      summary: Approve the pending request
      description: The requester may approve. 403 for HR where the policy is ADMIN_ONLY; 404 APPROVAL_REQUEST_NOT_FOUND; 422 PREVIOUS_TASK_OPEN.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ApprovalDecision'}}}
      responses:
        '200':
          description: The approval request and its task's new state.
          content: {application/json: {schema: {$ref: '#/components/schemas/Approval'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/reject:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: rejectTask
      tags: [approvals]
      summary: Send the task back to DRAFT
      description: 403 for HR where the policy is ADMIN_ONLY; 404 APPROVAL_REQUEST_NOT_FOUND.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: 'tasks.yaml#/components/schemas/TaskRefusal'}}}
      responses:
        '200':
          description: The approval request and its task's new state.
          content: {application/json: {schema: {$ref: '#/components/schemas/Approval'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/external-submissions:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: recordSubmission
      tags: [approvals]
      summary: Record that HR filed the task with an office
      description: The task becomes WAITING_EXTERNAL. 422 APPROVAL_INVALIDATED, PREVIOUS_TASK_OPEN, TASK_TRANSITION_NOT_ALLOWED, SENSITIVE_TASK_DATA_REJECTED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskSubmission'}}}
      responses:
        '201':
          description: What was recorded, and the task's new state.
          content: {application/json: {schema: {$ref: '#/components/schemas/TaskStep'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/evidence:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: recordEvidence
      tags: [approvals]
      summary: Add evidence to an approved task
      description: 422 INVALID_EVIDENCE, TASK_TRANSITION_NOT_ALLOWED, SENSITIVE_TASK_DATA_REJECTED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskEvidence'}}}
      responses:
        '201':
          description: What was recorded, and the task's new state.
          content: {application/json: {schema: {$ref: '#/components/schemas/TaskStep'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/complete:
    parameters: [{$ref: 'tasks.yaml#/components/parameters/TaskId'}]
    post:
      operationId: completeTask
      tags: [approvals]
      summary: Finish the task, and record a renewal's new dates on the worker
      description: 422 APPROVAL_REQUIRED, PREVIOUS_TASK_OPEN, EVIDENCE_REQUIRED, DOCUMENTS_NOT_READY, INVALID_RENEWAL_DATE, TASK_TRANSITION_NOT_ALLOWED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskCompletion'}}}
      responses:
        '200':
          description: What was recorded, and the task's new state.
          content: {application/json: {schema: {$ref: '#/components/schemas/TaskStep'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    ApprovalStatus:
      type: string
      enum: [PENDING, APPROVED, REJECTED, INVALIDATED]
    Approval:
      type: object
      additionalProperties: false
      required: [approval_request_id, task_id, approval_status, task_status, content_revision, task_version, requested_at, decided_at]
      properties:
        approval_request_id: {type: string, format: uuid}
        task_id: {type: string, format: uuid}
        approval_status: {$ref: '#/components/schemas/ApprovalStatus'}
        task_status: {$ref: 'tasks.yaml#/components/schemas/TaskStatus'}
        content_revision: {type: integer, description: The revision of the task that the request covers.}
        task_version: {$ref: 'common.yaml#/components/schemas/Version'}
        requested_at: {type: string, format: date-time}
        decided_at: {type: [string, 'null'], format: date-time}
    ApprovalRequest:
      type: object
      description: The approval covers the server's own copy of the task. The snapshots are screened and kept beside it, 64 KiB in all.
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        ai_snapshot: {type: [object, 'null'], additionalProperties: true}
        hr_snapshot: {type: object, additionalProperties: true}
        changed_fields: {type: array, maxItems: 100, items: {type: string, maxLength: 120}}
        source_versions: {type: object, additionalProperties: true}
      examples: [{expected_version: 0}]
    ApprovalDecision:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        reason: {type: [string, 'null'], maxLength: 500}
    TaskSubmission:
      type: object
      additionalProperties: false
      required: [expected_version, destination, safe_reference]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        destination: {type: string, minLength: 1, maxLength: 160}
        safe_reference: {type: string, minLength: 1, maxLength: 300, description: A receipt number or the like; nothing personal.}
        submitted_at: {type: [string, 'null'], format: date-time, description: 'Now, unless given; never a later day.'}
      examples: [{expected_version: 2, destination: 수원출입국·외국인청, safe_reference: SW-2027-0412}]
    EvidenceType:
      type: string
      enum: [DOCUMENT, RECEIPT, OFFICIAL_RESULT, HR_CONFIRMATION]
    TaskEvidence:
      type: object
      description: Needs `file_reference`, `note` or both.
      additionalProperties: false
      required: [evidence_type]
      properties:
        evidence_type: {$ref: '#/components/schemas/EvidenceType'}
        file_reference: {type: [string, 'null'], maxLength: 300}
        note: {type: [string, 'null'], maxLength: 500}
        recorded_at: {type: [string, 'null'], format: date-time, description: 'Now, unless given; never a later day.'}
      examples: [{evidence_type: OFFICIAL_RESULT, note: 연장 허가}]
    TaskCompletion:
      type: object
      description: |
        A renewal step takes the new dates of its own kind. One that is not given is read from the approved
        `business_data` under the same name. With none, the task completes, the worker is unchanged and HR is notified.
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        evidence: {$ref: '#/components/schemas/TaskEvidence'}
        new_contract_start_date: {type: [string, 'null'], format: date, description: RECONTRACT.}
        new_contract_end_date: {type: [string, 'null'], format: date, description: RECONTRACT.}
        new_employment_permit_end_date: {type: [string, 'null'], format: date, description: EMPLOYMENT_PERIOD_EXTENSION; moves at every renewal.}
        new_employment_activity_end_date: {type: [string, 'null'], format: date, description: 'EMPLOYMENT_PERIOD_EXTENSION; moves once, after three years.'}
        new_stay_expiry_date: {type: [string, 'null'], format: date, description: STAY_PERIOD_EXTENSION.}
      examples: [{expected_version: 3, new_stay_expiry_date: '2028-04-30'}]
    TaskStep:
      type: object
      additionalProperties: false
      required: [resource_id, task_id, task_status, task_version]
      properties:
        resource_id: {type: string, format: uuid, description: 'The submission or the evidence; on completion, the task.'}
        task_id: {type: string, format: uuid}
        task_status: {$ref: 'tasks.yaml#/components/schemas/TaskStatus'}
        task_version: {$ref: 'common.yaml#/components/schemas/Version'}
