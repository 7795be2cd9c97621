paths:
  /dashboard/today:
    get:
      operationId: getDashboard
      tags: [overview]
      summary: Summarise one day
      description: Counts are exact; each list holds its most urgent items. 400 INVALID_TIMEZONE.
      parameters:
        - name: timezone
          in: query
          description: The IANA zone whose day is today.
          x-error-code: INVALID_TIMEZONE
          schema: {type: string, maxLength: 64, default: Asia/Seoul}
        - {name: date, in: query, description: A day in place of today., schema: {type: string, format: date}}
      responses:
        '200':
          description: The dashboard.
          content: {application/json: {schema: {$ref: '#/components/schemas/Dashboard'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /deadlines:
    get:
      operationId: listDeadlines
      tags: [overview]
      summary: List every worker's filing deadlines, overdue first
      description: In the order of `DeadlineState`, and then by due date. Today is the day in Seoul. A deadline needs no task.
      parameters:
        - {$ref: '#/components/parameters/DaysAhead'}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/DeadlineState'}}
        - {name: workerId, in: query, schema: {type: string, format: uuid}}
        - {$ref: 'common.yaml#/components/parameters/Page'}
        - {$ref: 'common.yaml#/components/parameters/Size'}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/DeadlinePage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}/deadlines:
    patch:
      operationId: setDeadline
      tags: [overview]
      summary: Give a deadline a due date of HR's own
      description: |
        The day holds until the date that the deadline follows from changes, and may not be after that date.
        A change report's day is its task's. 404 WORKER_NOT_FOUND, 404 DEADLINE_NOT_FOUND.
      parameters: [{$ref: 'workers.yaml#/components/parameters/WorkerID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DeadlineChange'}}}
      responses:
        '200':
          description: The deadline.
          content: {application/json: {schema: {$ref: '#/components/schemas/Deadline'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /exports/deadlines:
    get:
      operationId: exportDeadlines
      tags: [overview]
      summary: Download the deadline list
      description: All its pages, in Korean, with each window's source. Leaves an audit event.
      x-roles: [ADMIN, HR]
      parameters:
        - {$ref: '#/components/parameters/DaysAhead'}
        - {name: format, in: query, schema: {$ref: 'roster.yaml#/components/schemas/ExportFormat'}}
      responses:
        '200':
          description: The file, as an attachment.
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
            text/csv: {schema: {type: string, format: binary}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    DaysAhead:
      name: days
      in: query
      description: Only deadlines due within this many days. Overdue ones and missing dates are always listed.
      schema: {type: integer, minimum: 0, maximum: 3660, default: 120}
  schemas:
    Dashboard:
      type: object
      additionalProperties: false
      required: [summary_counts, priority_tasks, upcoming_7_days, upcoming_has_more, recommendations, approval_count, worker_response_count]
      properties:
        summary_counts: {$ref: '#/components/schemas/DashboardCounts'}
        priority_tasks: {type: array, maxItems: 5, description: The open tasks due soonest., items: {$ref: '#/components/schemas/PriorityTask'}}
        upcoming_7_days:
          type: array
          maxItems: 100
          description: Dates of employed workers, and of their current documents, from today through 7 days on; soonest first.
          items: {$ref: '#/components/schemas/UpcomingExpiry'}
        upcoming_has_more: {type: boolean, description: Whether `upcoming_7_days` was cut short. The deadline list has every page.}
        recommendations: {$ref: '#/components/schemas/Recommendations'}
        approval_count: {type: integer, description: The same as `pending_approval`.}
        worker_response_count: {type: integer, description: The same as `worker_response`.}
    DashboardCounts:
      type: object
      additionalProperties: false
      required: [pending_approval, due_today, needs_info, worker_response]
      properties:
        pending_approval: {type: integer, description: READY_FOR_REVIEW tasks.}
        due_today: {type: integer, description: Open tasks due on the day.}
        needs_info: {type: integer, description: NEEDS_INFO tasks.}
        worker_response: {type: integer, description: WAITING_WORKER tasks.}
    PriorityTask:
      type: object
      additionalProperties: false
      required: [task_id, worker_id, title, status, due_date]
      properties:
        task_id: {type: string, format: uuid}
        worker_id: {type: [string, 'null'], format: uuid, description: Null for a company's task.}
        title: {type: string}
        status: {$ref: 'tasks.yaml#/components/schemas/TaskStatus'}
        due_date: {type: [string, 'null'], format: date}
    ExpiryCategory:
      type: string
      enum: [STAY_EXPIRY, CONTRACT_END, EMPLOYMENT_PERMIT_END, EMPLOYMENT_ACTIVITY_END, DOCUMENT_EXPIRY]
    UpcomingExpiry:
      type: object
      additionalProperties: false
      required: [worker_id, display_name, category, expiry_date, document_type]
      properties:
        worker_id: {type: string, format: uuid}
        display_name: {type: string}
        category: {$ref: '#/components/schemas/ExpiryCategory'}
        expiry_date: {type: string, format: date}
        document_type: {anyOf: [{$ref: 'documents.yaml#/components/schemas/DocumentType'}, {type: 'null'}]}
    Recommendations:
      type: object
      additionalProperties: false
      required: [connected_count, prepared, review, after_approval]
      properties:
        connected_count: {type: integer, description: Open tasks.}
        prepared: {type: array, maxItems: 20, description: DRAFT tasks made from a candidate., items: {$ref: '#/components/schemas/RecommendedTask'}}
        review: {type: array, maxItems: 20, description: NEEDS_INFO and READY_FOR_REVIEW tasks., items: {$ref: '#/components/schemas/RecommendedTask'}}
        after_approval: {type: array, maxItems: 20, description: WAITING_WORKER and WAITING_EXTERNAL tasks., items: {$ref: '#/components/schemas/RecommendedTask'}}
    RecommendedTask:
      type: object
      additionalProperties: false
      required: [task_id, title, status]
      properties:
        task_id: {type: string, format: uuid}
        title: {type: string}
        status: {$ref: 'tasks.yaml#/components/schemas/TaskStatus'}

    DeadlineKind:
      type: string
      enum: [STAY_EXPIRY, CONTRACT_END, EMPLOYMENT_PERMIT_END, EMPLOYMENT_ACTIVITY_END, PASSPORT_EXPIRY, CHANGE_REPORT]
    DeadlineState:
      type: string
      description: FILED waits for the office's answer and is never OVERDUE. NO_DATE stands once for a worker who lacks a date.
      enum: [OVERDUE, DUE, FILED, NO_DATE]
    DeadlineWarning:
      type: string
      description: The passport ends before the present stay does, or before a year's extension or the contract would.
      enum: [PASSPORT_ENDS_BEFORE_STAY, PASSPORT_LIMITS_RENEWAL]
    SourceGrade:
      type: string
      description: STATUTE was read in a copy of the law that may be outdated, and SECONDARY on another page only. RECORD is the company's own date, not law.
      enum: [STATUTE, SECONDARY, RECORD]
    Deadline:
      type: object
      additionalProperties: false
      required: [worker_id, display_name, nationality_code, kind, state, due_date, days_left, set_by_hr, first_filing_date, last_filing_date,
        expiry_date, passport_expiry_date, task_id, warnings, missing_dates]
      properties:
        worker_id: {type: string, format: uuid}
        display_name: {type: string}
        nationality_code: {type: string}
        kind: {$ref: '#/components/schemas/DeadlineKind'}
        state: {$ref: '#/components/schemas/DeadlineState'}
        due_date: {type: [string, 'null'], format: date, description: 'The day to act by: the last filing day, an earlier one where sources conflict, or HR''s own.'}
        days_left: {type: [integer, 'null'], description: 0 on the due date and negative after it.}
        set_by_hr: {type: boolean}
        first_filing_date: {type: [string, 'null'], format: date, description: Null where no source gives one.}
        last_filing_date: {type: [string, 'null'], format: date, description: By the window's source.}
        expiry_date: {type: [string, 'null'], format: date, description: The recorded date that the deadline follows from.}
        passport_expiry_date: {type: [string, 'null'], format: date, description: On a stay's or a passport's deadline.}
        task_id: {type: [string, 'null'], format: uuid, description: The open task that deals with it.}
        warnings: {type: array, items: {$ref: '#/components/schemas/DeadlineWarning'}}
        missing_dates: {type: array, description: 'For NO_DATE, the worker''s fields to fill in.', items: {type: string}}
    FilingWindow:
      type: object
      description: Its texts are in Korean.
      additionalProperties: false
      required: [kind, label, rule, grade, source]
      properties:
        kind: {$ref: '#/components/schemas/DeadlineKind'}
        label: {type: string}
        rule: {type: string}
        grade: {$ref: '#/components/schemas/SourceGrade'}
        source: {type: [string, 'null']}
    DeadlineCounts:
      type: object
      description: Of all pages, whatever `state` was asked for.
      additionalProperties: false
      required: [overdue, due, filed, no_date]
      properties:
        overdue: {type: integer}
        due: {type: integer}
        filed: {type: integer}
        no_date: {type: integer}
    DeadlinePage:
      type: object
      additionalProperties: false
      required: [today, items, windows, counts, page, size, total_elements, total_pages]
      properties:
        today: {type: string, format: date}
        items: {type: array, items: {$ref: '#/components/schemas/Deadline'}}
        windows: {type: array, description: The rule and source of each kind., items: {$ref: '#/components/schemas/FilingWindow'}}
        counts: {$ref: '#/components/schemas/DeadlineCounts'}
        page: {type: integer}
        size: {type: integer}
        total_elements: {type: integer}
        total_pages: {type: integer}
    DeadlineChange:
      type: object
      additionalProperties: false
      required: [kind, due_date]
      properties:
        kind: {$ref: '#/components/schemas/DeadlineKind'}
        due_date: {type: [string, 'null'], format: date, description: Null gives the window's day again.}
      examples:
        - {kind: STAY_EXPIRY, due_date: '2027-02-26'}
