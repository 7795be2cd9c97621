paths:
  /cases:
    get:
      operationId: listCases
      tags: [cases]
      summary: Cases, the most urgent first and closed ones last
      parameters:
        - {name: keyword, in: query, description: Part of the title or of the worker's name., schema: {type: string, maxLength: 160}}
        - $ref: 'common.yaml#/components/parameters/Page'
        - $ref: 'common.yaml#/components/parameters/Size'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/CasePage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    post:
      operationId: openCase
      tags: [cases]
      summary: Open by hand the case that accepting a candidate would
      description: |
        WF-STY-001 and WF-CON-001 make the renewal chain; any other workflow makes one task. 404 WORKER_NOT_FOUND;
        409 RENEWAL_CASE_ALREADY_OPEN; 422 WORKER_NOT_ELIGIBLE, WORKFLOW_TASK_TYPE_MISMATCH, SENSITIVE_TASK_DATA_REJECTED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CaseOpening'}}}
      responses:
        '201':
          description: The case and its tasks.
          content: {application/json: {schema: {$ref: '#/components/schemas/CaseProjection'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /cases/{caseId}/projection:
    parameters: [{name: caseId, in: path, required: true, schema: {type: string, format: uuid}}]
    get:
      operationId: getCase
      tags: [cases]
      summary: One case, with its steps in order
      description: 404 CASE_NOT_FOUND.
      responses:
        '200':
          description: The case.
          content: {application/json: {schema: {$ref: '#/components/schemas/CaseProjection'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    CaseOpening:
      type: object
      additionalProperties: false
      required: [worker_id, workflow_id]
      properties:
        worker_id: {type: string, format: uuid}
        workflow_id: {type: string, minLength: 1, maxLength: 100}
        slots:
          type: object
          description: The workflow's slots. A renewal without `due_at` is due when the stay ends, or else the contract.
          maxProperties: 50
          additionalProperties: {type: string, maxLength: 2000}
      examples:
        - {worker_id: 0195a1b2-7c3d-7e4f-8a5b-6c7d8e9f0a1b, workflow_id: WF-STY-001, slots: {due_at: '2027-04-30'}}
    CaseDisplayStatus:
      type: string
      description: The first that fits. A task that awaits approval or has an unread response is REVIEW_REQUIRED; one that waits for the worker or an office is REQUEST_SENT.
      enum: [CANCELLED, COMPLETED, REVIEW_REQUIRED, REQUEST_SENT, DOCUMENT_PENDING]
    CaseLifecycle:
      type: string
      description: ACTIVE while a task is open; CANCELLED if every task was cancelled.
      enum: [ACTIVE, COMPLETED, CANCELLED]
    CasePriority:
      type: string
      description: By the days left in Seoul, up to 3, 7 and 30.
      enum: [URGENT, HIGH, NORMAL, LOW]
    Case:
      type: object
      required: [case_id, worker_id, worker_display_name, title, display_status, has_unread_response, awaiting_result, priority, progress, due_date, current_task, updated_at]
      properties:
        case_id: {type: string, format: uuid}
        worker_id: {type: string, format: uuid}
        worker_display_name: {type: string}
        title: {type: string}
        display_status: {$ref: '#/components/schemas/CaseDisplayStatus'}
        has_unread_response: {type: boolean}
        awaiting_result: {type: boolean, description: 'The current task is filed, and the office has yet to answer.'}
        priority: {$ref: '#/components/schemas/CasePriority'}
        progress: {$ref: '#/components/schemas/CaseProgress'}
        due_date: {type: [string, 'null'], format: date, description: The earliest of its open tasks.}
        current_task: {anyOf: [{$ref: '#/components/schemas/CaseTask'}, {type: 'null'}], description: The first open task that waits for no other.}
        updated_at: {type: string, format: date-time}
    CaseProgress:
      type: object
      description: Cancelled steps are not counted.
      additionalProperties: false
      required: [completed_steps, total_steps, percentage]
      properties:
        completed_steps: {type: integer}
        total_steps: {type: integer}
        percentage: {type: integer}
    CaseTask:
      type: object
      additionalProperties: false
      required: [task_id, task_type, title, status, due_date]
      properties:
        task_id: {type: string, format: uuid}
        task_type: {$ref: 'tasks.yaml#/components/schemas/TaskType'}
        title: {type: string}
        status: {$ref: 'tasks.yaml#/components/schemas/TaskStatus'}
        due_date: {type: [string, 'null'], format: date}
    CaseProjection:
      allOf:
        - $ref: '#/components/schemas/Case'
        - type: object
          required: [lifecycle_status, readiness, tasks, workflow_catalog_version, workflow_snapshot]
          properties:
            lifecycle_status: {$ref: '#/components/schemas/CaseLifecycle'}
            readiness: {$ref: '#/components/schemas/CaseReadiness'}
            tasks: {type: array, items: {$ref: '#/components/schemas/CaseTask'}}
            workflow_catalog_version: {type: string}
            workflow_snapshot: {$ref: '#/components/schemas/CasePlan'}
    CaseReadiness:
      type: object
      description: Counts over the case's tasks. The documents are the types that they require.
      additionalProperties: false
      required: [completed_checklist_items, total_checklist_items, verified_documents, total_documents, pending_approvals, approved_approvals, worker_responses, evidence_items]
      properties:
        completed_checklist_items: {type: integer}
        total_checklist_items: {type: integer}
        verified_documents: {type: integer}
        total_documents: {type: integer}
        pending_approvals: {type: integer}
        approved_approvals: {type: integer}
        worker_responses: {type: integer}
        evidence_items: {type: integer}
    CasePlan:
      type: object
      additionalProperties: false
      required: [steps]
      properties:
        steps: {type: array, items: {$ref: '#/components/schemas/CasePlanStep'}}
    CasePlanStep:
      type: object
      additionalProperties: false
      required: [order, task_id, task_type, workflow_id, depends_on_task_ids]
      properties:
        order: {type: integer, description: From 1.}
        task_id: {type: string, format: uuid}
        task_type: {$ref: 'tasks.yaml#/components/schemas/TaskType'}
        workflow_id: {type: string}
        depends_on_task_ids: {type: array, items: {type: string, format: uuid}}
    CasePage:
      type: object
      additionalProperties: false
      required: [items, page, size, total_elements, total_pages]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Case'}}
        page: {type: integer}
        size: {type: integer}
        total_elements: {type: integer}
        total_pages: {type: integer}
