paths:
  /tasks:
    get:
      operationId: listTasks
      tags: [tasks]
      summary: Tasks by due date, then newest first
      description: Tasks with no due date come last. 400 INVALID_TASK_FILTER.
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/TaskStatus'}}
        - {name: taskType, in: query, schema: {$ref: '#/components/schemas/TaskType'}}
        - {name: target_type, in: query, schema: {$ref: '#/components/schemas/TaskTarget'}}
        - {name: source, in: query, schema: {$ref: '#/components/schemas/TaskSource'}}
        - {name: workerId, in: query, schema: {type: string, format: uuid}}
        - {name: case_id, in: query, schema: {type: string, format: uuid}}
        - {name: dueFrom, in: query, description: Due on this day or later., schema: {type: string, format: date}}
        - {name: dueTo, in: query, description: Due on this day or earlier., schema: {type: string, format: date}}
        - {name: keyword, in: query, description: Part of the title or of the worker's name., schema: {type: string, maxLength: 160}}
        - $ref: 'common.yaml#/components/parameters/Page'
        - $ref: 'common.yaml#/components/parameters/Size'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/TaskPage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    post:
      operationId: createTask
      tags: [tasks]
      summary: Make one task by hand
      description: |
        Without `case_id`, a worker's task gets a case of its own, except that a renewal step joins the worker's open
        renewal case. 404 WORKER_NOT_FOUND, CASE_NOT_FOUND; 422 WORKER_NOT_ELIGIBLE, WORKFLOW_TASK_TYPE_MISMATCH,
        CASE_NOT_JOINABLE, SENSITIVE_TASK_DATA_REJECTED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskCreation'}}}
      responses:
        '201':
          description: The task, DRAFT or, if a required slot is missing, NEEDS_INFO.
          content: {application/json: {schema: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}:
    parameters: [{$ref: '#/components/parameters/TaskId'}]
    get:
      operationId: getTask
      tags: [tasks]
      summary: One task, with what to do next
      description: 404 TASK_NOT_FOUND, as on every route of a task.
      responses:
        '200':
          description: The task as it now is.
          content: {application/json: {schema: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    patch:
      operationId: updateTask
      tags: [tasks]
      summary: Replace the title, description, due date and business data
      description: A change voids the approval. 422 TASK_TRANSITION_NOT_ALLOWED, SENSITIVE_TASK_DATA_REJECTED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskChange'}}}
      responses:
        '200':
          description: The task as it now is.
          content: {application/json: {schema: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/assignee:
    parameters: [{$ref: '#/components/parameters/TaskId'}]
    patch:
      operationId: assignTask
      tags: [tasks]
      summary: Hand the task to another member
      description: The approval stands. 404 TASK_ASSIGNEE_NOT_FOUND; 422 TASK_ASSIGNEE_NOT_ELIGIBLE for a VIEWER or a disabled member.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskAssignment'}}}
      responses:
        '200':
          description: The task as it now is.
          content: {application/json: {schema: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/checklist-items/{itemId}:
    parameters:
      - $ref: '#/components/parameters/TaskId'
      - {name: itemId, in: path, required: true, schema: {type: string, format: uuid}}
    patch:
      operationId: updateChecklistItem
      tags: [tasks]
      summary: Tick or untick an item
      description: The task's version rises only if its status changes. Unticking a required item voids the approval. 404 CHECKLIST_ITEM_NOT_FOUND.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ChecklistItemChange'}}}
      responses:
        '200':
          description: The task as it now is.
          content: {application/json: {schema: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/cancel:
    parameters: [{$ref: '#/components/parameters/TaskId'}]
    post:
      operationId: cancelTask
      tags: [tasks]
      summary: Cancel an open task
      description: Its link dies, and later steps of its case stop waiting for it. 422 TASK_TRANSITION_NOT_ALLOWED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TaskRefusal'}}}
      responses:
        '200':
          description: The task as it now is.
          content: {application/json: {schema: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/document-readiness:
    parameters: [{$ref: '#/components/parameters/TaskId'}]
    get:
      operationId: getDocumentReadiness
      tags: [tasks]
      summary: Which of the worker's documents completion still needs
      responses:
        '200':
          description: Each required type is in exactly one of the other three lists.
          content: {application/json: {schema: {$ref: '#/components/schemas/DocumentReadiness'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/document-request-draft:
    parameters: [{$ref: '#/components/parameters/TaskId'}]
    get:
      operationId: getWorkerMessage
      tags: [tasks]
      summary: The message that the worker's link shows
      description: 404 DOCUMENT_REQUEST_DRAFT_NOT_FOUND until one is saved.
      x-roles: [ADMIN, HR]
      responses:
        '200':
          description: The message.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerMessage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    put:
      operationId: saveWorkerMessage
      tags: [tasks]
      summary: Write the worker's message
      description: |
        Clears a guide review. A changed message voids the approval and kills the link; the same message changes nothing.
        409 DOCUMENT_REQUEST_DRAFT_VERSION_CONFLICT; 422 TASK_WORKER_TARGET_REQUIRED, SENSITIVE_TASK_DATA_REJECTED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerMessageChange'}}}
      responses:
        '200':
          description: The saved message.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerMessage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /tasks/{taskId}/activities:
    parameters: [{$ref: '#/components/parameters/TaskId'}]
    get:
      operationId: listTaskActivities
      tags: [tasks]
      summary: The task's history
      responses:
        '200':
          description: Up to 200 events, oldest first.
          content:
            application/json:
              schema: {type: array, items: {$ref: 'common.yaml#/components/schemas/AuditEvent'}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    TaskId: {name: taskId, in: path, required: true, schema: {type: string, format: uuid}}
  schemas:
    TaskStatus:
      type: string
      description: WAITING_EXTERNAL is "filed, waiting for the result". COMPLETED and CANCELLED are final.
      enum: [DRAFT, NEEDS_INFO, READY_FOR_REVIEW, APPROVED, WAITING_WORKER, WAITING_EXTERNAL, COMPLETED, CANCELLED]
    TaskType:
      type: string
      enum: [RECONTRACT, DOCUMENT_REQUEST, EMPLOYMENT_PERIOD_EXTENSION, STAY_PERIOD_EXTENSION, WORKER_ONBOARDING, PAYROLL_EXPLANATION, EMPLOYMENT_CHANGE, WORK_INSTRUCTION]
    TaskTarget:
      type: string
      enum: [WORKER, COMPANY]
    TaskSource:
      type: string
      enum: [MANUAL, SYSTEM_DDAY, AI_CANDIDATE]
    TaskAction:
      type: string
      description: Something that HR can do now; docs/tasks.md gives the route of each.
      enum:
        - COMPLETE_PREVIOUS_TASK
        - RUN_RENEWAL
        - PROVIDE_REQUIRED_INFORMATION
        - COMPLETE_CHECKLIST
        - REVIEW_WORKER_GUIDE
        - REVIEW_OCR
        - REVIEW_GENERATED_DOCUMENT
        - REQUEST_APPROVAL
        - APPROVE
        - ISSUE_WORKER_LINK
        - REVIEW_WORKER_RESPONSE
        - PROVIDE_DOCUMENTS
        - RECORD_EXTERNAL_SUBMISSION
        - COMPLETE_TASK
    TaskBlocker:
      type: string
      description: Why the task cannot go further before its next action.
      enum:
        - PREVIOUS_TASK_OPEN
        - RENEWAL_INPUT_REQUIRED
        - REQUIRED_INFORMATION_MISSING
        - CHECKLIST_INCOMPLETE
        - WORKER_GUIDE_REVIEW_REQUIRED
        - WORKER_MESSAGE_REQUIRED
        - OCR_REVIEW_REQUIRED
        - APPROVAL_REQUIRED_BEFORE_CONTINUATION
        - HR_REVIEW_REQUIRED
        - WORKER_LINK_EXPIRED
        - WORKER_RESPONSE_PENDING
        - DOCUMENTS_NOT_READY
        - EXTERNAL_EVIDENCE_REQUIRED
        - TASK_TERMINAL
    TaskData:
      type: object
      description: |
        The workflow's slots, by name, and any notes of the caller's own; 16 KiB at most. It may hold no registration
        or phone number and no credential. `renewal_execution` is the server's, and is ignored in a request.
      maxProperties: 100
      additionalProperties: true
      examples: [{change_type: ABSENCE, incident_at: '2027-03-02T09:00:00+09:00'}]
    TaskSummary:
      type: object
      required: [task_id, target_type, worker_id, case_id, task_type, workflow_id, workflow_catalog_version, title, source, status, due_date, filed_at, content_revision, version, created_at, updated_at]
      properties:
        task_id: {type: string, format: uuid}
        target_type: {$ref: '#/components/schemas/TaskTarget'}
        worker_id: {type: [string, 'null'], format: uuid}
        case_id: {type: [string, 'null'], format: uuid}
        task_type: {$ref: '#/components/schemas/TaskType'}
        workflow_id: {type: string, examples: [WF-STY-001]}
        workflow_catalog_version: {type: string, examples: [0.3.1]}
        title: {type: string}
        source: {$ref: '#/components/schemas/TaskSource'}
        status: {$ref: '#/components/schemas/TaskStatus'}
        due_date: {type: [string, 'null'], format: date}
        filed_at: {type: [string, 'null'], format: date-time, description: When it was first filed with an office.}
        content_revision: {type: integer, description: Rises whenever what an approval covers changes.}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
    Task:
      allOf:
        - $ref: '#/components/schemas/TaskSummary'
        - type: object
          required: [description, business_data, assignee, missing_required_slots, checklist_items, next_action, available_actions, blocked_reason, waiting_for_task_ids, records, created_by, updated_by]
          properties:
            description: {type: [string, 'null']}
            business_data: {$ref: '#/components/schemas/TaskData'}
            assignee: {$ref: '#/components/schemas/TaskAssignee'}
            missing_required_slots: {type: array, items: {type: string}}
            checklist_items: {type: array, items: {$ref: '#/components/schemas/ChecklistItem'}}
            next_action: {anyOf: [{$ref: '#/components/schemas/TaskAction'}, {type: 'null'}], description: Null only for a closed task.}
            available_actions: {type: array, items: {$ref: '#/components/schemas/TaskAction'}, description: The next action and the other ways forward.}
            blocked_reason: {anyOf: [{$ref: '#/components/schemas/TaskBlocker'}, {type: 'null'}]}
            waiting_for_task_ids: {type: array, items: {type: string, format: uuid}, description: 'Earlier steps of the case that are still open, in order.'}
            records: {type: array, items: {$ref: '#/components/schemas/TaskRecord'}, description: Oldest first.}
            created_by: {type: string, format: uuid}
            updated_by: {type: string, format: uuid, description: The last member to change it.}
    TaskAssignee:
      type: object
      additionalProperties: false
      required: [user_id, display_name]
      properties:
        user_id: {type: string, format: uuid}
        display_name: {type: string}
    TaskRecord:
      type: object
      description: A filing, a piece of evidence, or the reason for a decision.
      additionalProperties: false
      required: [record_id, kind, destination, reference, note, occurred_at, recorded_by]
      properties:
        record_id: {type: string, format: uuid}
        kind: {type: string, description: 'An evidence type, SUBMISSION, APPROVAL, REJECTION or CANCELLATION.'}
        destination: {type: [string, 'null']}
        reference: {type: [string, 'null']}
        note: {type: [string, 'null']}
        occurred_at: {type: string, format: date-time}
        recorded_by: {type: string, format: uuid}
    ChecklistItem:
      type: object
      additionalProperties: false
      required: [checklist_item_id, item_code, label, required, completed, completed_by, completed_at, version]
      properties:
        checklist_item_id: {type: string, format: uuid}
        item_code: {type: string, examples: [SIGNED_CONTRACT_STORED]}
        label: {type: string}
        required: {type: boolean}
        completed: {type: boolean}
        completed_by: {type: [string, 'null'], format: uuid}
        completed_at: {type: [string, 'null'], format: date-time}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    TaskPage:
      type: object
      additionalProperties: false
      required: [items, page, size, total_elements, total_pages]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TaskSummary'}}
        page: {type: integer}
        size: {type: integer}
        total_elements: {type: integer}
        total_pages: {type: integer}
    TaskCreation:
      type: object
      additionalProperties: false
      required: [task_type, workflow_id, title]
      properties:
        task_type: {$ref: '#/components/schemas/TaskType'}
        workflow_id: {type: string, minLength: 1, maxLength: 100}
        title: {type: string, minLength: 1, maxLength: 160}
        target_type: {anyOf: [{$ref: '#/components/schemas/TaskTarget'}, {type: 'null'}], description: WORKER unless given. A COMPANY task has no worker or case.}
        worker_id: {type: [string, 'null'], format: uuid}
        case_id: {type: [string, 'null'], format: uuid}
        description: {type: [string, 'null'], maxLength: 2000}
        due_date: {type: [string, 'null'], format: date, description: 'Unless given, it follows from the slots; for a change report, 15 days after the event or the day it was learned.'}
        business_data: {anyOf: [{$ref: '#/components/schemas/TaskData'}, {type: 'null'}]}
      examples:
        - {task_type: STAY_PERIOD_EXTENSION, workflow_id: WF-STY-001, title: 체류기간 연장, worker_id: 0195a1b2-7c3d-7e4f-8a5b-6c7d8e9f0a1b, due_date: '2027-04-30'}
    TaskChange:
      type: object
      additionalProperties: false
      required: [title, business_data, expected_version]
      properties:
        title: {type: string, minLength: 1, maxLength: 160}
        description: {type: [string, 'null'], maxLength: 2000}
        due_date: {type: [string, 'null'], format: date}
        business_data: {$ref: '#/components/schemas/TaskData'}
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
    TaskAssignment:
      type: object
      additionalProperties: false
      required: [assignee_id, expected_version]
      properties:
        assignee_id: {type: string, format: uuid}
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
    TaskRefusal:
      type: object
      additionalProperties: false
      required: [expected_version, reason]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        reason: {type: string, minLength: 1, maxLength: 500}
    ChecklistItemChange:
      type: object
      additionalProperties: false
      required: [completed, expected_version, expected_task_version]
      properties:
        completed: {type: boolean}
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        expected_task_version: {$ref: 'common.yaml#/components/schemas/Version'}
    DocumentReadiness:
      type: object
      additionalProperties: false
      required: [required, available, missing, expired, completion_blocked]
      properties:
        required: {type: array, items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}}
        available: {type: array, items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}}
        missing: {type: array, items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}}
        expired: {type: array, items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}}
        completion_blocked: {type: boolean}
    WorkerQuestion:
      type: string
      description: What a worker can be asked. Identity, phone and account details never are.
      enum: [continue_employment, lodging, accommodation_provided, accommodation_cost, meal_cost]
    WorkerMessage:
      type: object
      additionalProperties: false
      required: [draft_id, language, document_types, questions, message, version, review_status, updated_at]
      properties:
        draft_id: {type: string, format: uuid}
        language: {type: string}
        document_types: {type: array, items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}}
        questions: {type: array, items: {$ref: '#/components/schemas/WorkerQuestion'}}
        message: {type: [string, 'null']}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        review_status: {type: string, description: Always DRAFT; the task's status says whether it is approved.}
        updated_at: {type: string, format: date-time}
    WorkerMessageChange:
      type: object
      additionalProperties: false
      required: [language, document_types, expected_version]
      properties:
        language: {type: string, minLength: 1, maxLength: 20}
        document_types:
          type: array
          description: A document request or a renewal step must ask for a document or a question; a notice need not.
          maxItems: 20
          items: {$ref: 'documents.yaml#/components/schemas/DocumentType'}
        questions: {type: array, maxItems: 20, items: {$ref: '#/components/schemas/WorkerQuestion'}, description: Unchanged if absent.}
        message: {type: [string, 'null'], maxLength: 1000}
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
      examples:
        - {language: vi, document_types: [PASSPORT_COPY], message: Hãy gửi ảnh hộ chiếu của bạn., expected_version: 0}
