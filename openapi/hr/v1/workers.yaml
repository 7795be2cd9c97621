paths:
  /workers:
    get:
      operationId: listWorkers
      tags: [workers]
      summary: List unarchived workers, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/WorkStatus'}}
        - {name: language, in: query, description: The preferred language., schema: {type: string, maxLength: 20}}
        - {name: stayExpiryBefore, in: query, description: Only stays that expire before this day., schema: {type: string, format: date}}
        - {name: expiryBefore, in: query, description: Another name for `stayExpiryBefore`., schema: {type: string, format: date}}
        - name: keyword
          in: query
          description: Part of a name, from the start of a word or from any Hangul syllable. Spacing, case and accents do not matter.
          schema: {type: string, maxLength: 120}
        - {$ref: 'common.yaml#/components/parameters/Page'}
        - {$ref: 'common.yaml#/components/parameters/Size'}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkerPage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    post:
      operationId: createWorker
      tags: [workers]
      summary: Add an ACTIVE worker
      description: An unknown nationality, or a contract that ends before it starts, is 400 VALIDATION_FAILED.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerCreateRequest'}}}
      responses:
        '201':
          description: The new worker.
          content: {application/json: {schema: {$ref: '#/components/schemas/Worker'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /workers/{workerId}:
    get:
      operationId: getWorker
      tags: [workers]
      summary: Read a worker, archived or not
      description: 404 WORKER_NOT_FOUND.
      parameters: [{$ref: '#/components/parameters/WorkerID'}]
      responses:
        '200':
          description: The worker.
          content: {application/json: {schema: {$ref: '#/components/schemas/Worker'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    patch:
      operationId: patchWorker
      tags: [workers]
      summary: Change the given fields
      description: 404 WORKER_NOT_FOUND, 409 WORKER_VERSION_CONFLICT, 409 WORKER_ARCHIVED.
      parameters: [{$ref: '#/components/parameters/WorkerID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WorkerPatchRequest'}}}
      responses:
        '200':
          description: The worker. Its version rises only if something changed.
          content: {application/json: {schema: {$ref: '#/components/schemas/Worker'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    WorkerID: {name: workerId, in: path, required: true, schema: {type: string, format: uuid}}
  schemas:
    WorkStatus:
      type: string
      description: ACTIVE and ON_LEAVE workers can get new tasks.
      enum: [ACTIVE, ON_LEAVE, RESIGNED, TERMINATED]
    Worker:
      type: object
      additionalProperties: false
      required: [worker_id, company_id, display_name, nationality_code, preferred_language, work_status, visa_type, stay_expiry_date,
        contract_start_date, contract_end_date, employment_permit_end_date, employment_activity_end_date, created_at, updated_at, version]
      properties:
        worker_id: {type: string, format: uuid}
        company_id: {type: string, format: uuid}
        display_name: {type: string}
        nationality_code: {type: string, description: 'ISO 3166 alpha-2, or empty.', examples: [VN]}
        preferred_language: {type: string, description: May be empty., examples: [vi]}
        work_status: {$ref: '#/components/schemas/WorkStatus'}
        visa_type: {type: [string, 'null'], examples: [E-9]}
        stay_expiry_date: {type: [string, 'null'], format: date}
        contract_start_date: {type: [string, 'null'], format: date}
        contract_end_date: {type: [string, 'null'], format: date}
        employment_permit_end_date: {type: [string, 'null'], format: date, description: 고용허가기간 만료일}
        employment_activity_end_date: {type: [string, 'null'], format: date, description: 취업활동기간 만료일}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    WorkerPage:
      type: object
      additionalProperties: false
      required: [items, page, size, total_elements]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Worker'}}
        page: {type: integer}
        size: {type: integer}
        total_elements: {type: integer}
    WorkerCreateRequest:
      type: object
      additionalProperties: false
      required: [display_name]
      properties:
        display_name: {type: string, minLength: 1, maxLength: 120}
        nationality_code: {type: [string, 'null'], maxLength: 10, description: An ISO 3166 code or a country's name; stored as alpha-2.}
        preferred_language: {type: [string, 'null'], maxLength: 20}
        visa_type: {type: [string, 'null'], maxLength: 20}
        stay_expiry_date: {type: [string, 'null'], format: date}
        contract_start_date: {type: [string, 'null'], format: date}
        contract_end_date: {type: [string, 'null'], format: date}
        employment_permit_end_date: {type: [string, 'null'], format: date}
        employment_activity_end_date: {type: [string, 'null'], format: date}
      examples:
        - {display_name: 응웬반안, nationality_code: VN, preferred_language: vi, visa_type: E-9, stay_expiry_date: '2027-06-30'}
    WorkerPatchRequest:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        display_name: {type: string, minLength: 1, maxLength: 120}
        work_status: {$ref: '#/components/schemas/WorkStatus'}
        nationality_code: {type: [string, 'null'], maxLength: 10, x-null-clears: true}
        preferred_language: {type: [string, 'null'], maxLength: 20, x-null-clears: true}
        visa_type: {type: [string, 'null'], maxLength: 20, x-null-clears: true}
        stay_expiry_date: {type: [string, 'null'], format: date, x-null-clears: true}
        contract_start_date: {type: [string, 'null'], format: date, x-null-clears: true}
        contract_end_date: {type: [string, 'null'], format: date, x-null-clears: true}
        employment_permit_end_date: {type: [string, 'null'], format: date, x-null-clears: true}
        employment_activity_end_date: {type: [string, 'null'], format: date, x-null-clears: true}
      examples:
        - {expected_version: 0, stay_expiry_date: '2028-06-30'}
