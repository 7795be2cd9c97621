paths:
  /imports:
    post:
      operationId: createImport
      tags: [roster]
      summary: Upload a roster
      description: |
        An xlsx, or delimited text in UTF-8, CP949 or UTF-16; up to 20 MiB, 50,000 rows and 100 columns. Known headers
        are mapped already, so validation can follow at once. The file is not stored, and sensitive columns are dropped.
        409 IMPORT_IDEMPOTENCY_CONFLICT, 413 IMPORT_FILE_TOO_LARGE, 415 IMPORT_FILE_TYPE_UNSUPPORTED,
        422 IMPORT_FILE_INVALID, IMPORT_FILE_EMPTY or IMPORT_FILE_LIMIT_EXCEEDED.
      parameters: [{$ref: 'common.yaml#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
                sheet: {type: string, description: 'The sheet to read; without it, the one most like a roster.'}
      responses:
        '201':
          description: The import, UPLOADED.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /imports/{importId}:
    get:
      operationId: getImport
      tags: [roster]
      summary: Read an import, a page of its rows, and a running step's progress
      description: 404 IMPORT_NOT_FOUND, also once it has expired.
      x-roles: [ADMIN, HR]
      parameters:
        - {$ref: '#/components/parameters/ImportID'}
        - {name: status, in: query, description: Only rows with this status., schema: {$ref: '#/components/schemas/ImportRowStatus'}}
        - {$ref: 'common.yaml#/components/parameters/Page'}
        - {name: size, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        '200':
          description: The import.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /imports/{importId}/mappings:
    put:
      operationId: mapImport
      tags: [roster]
      summary: Replace the mapping from headers to fields
      description: 409 IMPORT_VERSION_CONFLICT or IMPORT_STATE_INVALID, 422 IMPORT_MAPPING_INVALID or IMPORT_SENSITIVE_COLUMN_NOT_ALLOWED.
      parameters: [{$ref: '#/components/parameters/ImportID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ImportMappingRequest'}}}
      responses:
        '200':
          description: The import, MAPPED.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /imports/{importId}/rows:
    patch:
      operationId: editImportRows
      tags: [roster]
      summary: Correct or exclude rows
      description: Validate afterwards. 409 IMPORT_VERSION_CONFLICT or IMPORT_STATE_INVALID, 422 IMPORT_MAPPING_INVALID.
      parameters: [{$ref: '#/components/parameters/ImportID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ImportRowsRequest'}}}
      responses:
        '200':
          description: The import, MAPPED.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /imports/{importId}/validate:
    post:
      operationId: validateImport
      tags: [roster]
      summary: Preview what each row would do
      description: Changes no worker. 409 IMPORT_VERSION_CONFLICT or IMPORT_STATE_INVALID, 422 IMPORT_MAPPING_INVALID.
      parameters: [{$ref: '#/components/parameters/ImportID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ImportValidateRequest'}}}
      responses:
        '200':
          description: The import, READY or REVIEW_REQUIRED.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /imports/{importId}/retry:
    post:
      operationId: retryImport
      tags: [roster]
      summary: The same as validate
      parameters: [{$ref: '#/components/parameters/ImportID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ImportValidateRequest'}}}
      responses:
        '200':
          description: The import, READY or REVIEW_REQUIRED.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /imports/{importId}/commit:
    post:
      operationId: commitImport
      tags: [roster]
      summary: Create and update workers as the preview showed
      description: |
        Answers when it is done. Rows go in 200 at a time; after a crash, the same request does the rest.
        409 IMPORT_VERSION_CONFLICT, IMPORT_STATE_INVALID or IMPORT_IDEMPOTENCY_CONFLICT,
        422 IMPORT_NO_VALID_ROWS or IMPORT_DATES_AMBIGUOUS.
      x-max-items: 50000
      parameters: [{$ref: '#/components/parameters/ImportID'}, {$ref: 'common.yaml#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ImportCommitRequest'}}}
      responses:
        '200':
          description: The import; COMMITTED unless valid or invalid rows remain.
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /exports/workers:
    get:
      operationId: exportWorkers
      tags: [roster]
      summary: Download the roster
      description: The unarchived workers, with their ids, in a file that can be edited and imported again. Leaves an audit event.
      x-roles: [ADMIN, HR]
      parameters:
        - {name: format, in: query, schema: {$ref: '#/components/schemas/ExportFormat'}}
      responses:
        '200':
          description: The file, as an attachment.
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
            text/csv: {schema: {type: string, format: binary}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    ImportID: {name: importId, in: path, required: true, schema: {type: string, format: uuid}}
  schemas:
    ExportFormat: {type: string, enum: [xlsx, csv], default: xlsx}
    ImportStatus: {type: string, enum: [UPLOADED, MAPPED, READY, REVIEW_REQUIRED, COMMITTED]}
    ImportRowStatus: {type: string, enum: [PENDING, VALID, INVALID, EXCLUDED, COMMITTED]}
    ImportAction: {type: string, enum: [CREATE, UPDATE, UNCHANGED]}
    ImportStep: {type: string, enum: [EDITING, VALIDATING, COMMITTING]}
    ImportDateOrder:
      type: string
      description: How to read a date that ends in its year, such as 03/04/2027.
      enum: [DAY_FIRST, MONTH_FIRST]
    ImportValues:
      type: object
      description: |
        Text by field: the nine of `WorkerCreateRequest`, `work_status` and `worker_id`. A `worker_id` says which
        worker a row is, or with `NEW` that it is none of its namesakes.
      maxProperties: 11
      additionalProperties: {type: string, maxLength: 500}
    Import:
      type: object
      additionalProperties: false
      required: [import_id, source_file_id, status, sheet, source_headers, skipped_headers, mappings, date_order, notices, total_rows, valid_rows,
        invalid_rows, excluded_rows, committed_rows, create_rows, update_rows, unchanged_rows, progress, source_file_expires_at, version, rows, page, size]
      properties:
        import_id: {type: string, format: uuid}
        source_file_id: {type: string, format: uuid, description: 'The same as `import_id`. No file is stored, so it opens nothing under `/files`.'}
        status: {$ref: '#/components/schemas/ImportStatus'}
        sheet: {type: [string, 'null'], description: The sheet that was read.}
        source_headers: {type: array, items: {type: string}}
        skipped_headers: {type: array, items: {type: string}, description: The sensitive columns. Their values are kept nowhere.}
        mappings: {type: object, description: Field by header., additionalProperties: {type: string}}
        date_order: {anyOf: [{$ref: '#/components/schemas/ImportDateOrder'}, {type: 'null'}]}
        notices: {type: array, items: {$ref: '#/components/schemas/ImportNotice'}}
        total_rows: {type: integer}
        valid_rows: {type: integer}
        invalid_rows: {type: integer}
        excluded_rows: {type: integer}
        committed_rows: {type: integer}
        create_rows: {type: integer, description: Valid and committed rows that add a worker.}
        update_rows: {type: integer, description: Valid and committed rows that change a worker.}
        unchanged_rows: {type: integer}
        progress: {anyOf: [{$ref: '#/components/schemas/ImportProgress'}, {type: 'null'}]}
        source_file_expires_at: {type: string, format: date-time, description: When the import and its cells are removed. Workers stay.}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        rows: {type: array, items: {$ref: '#/components/schemas/ImportRow'}}
        page: {type: integer}
        size: {type: integer}
    ImportNotice:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: {type: string, examples: [SENSITIVE_COLUMNS_SKIPPED, SENSITIVE_VALUES_MASKED, COLUMNS_UNKNOWN, ROWS_SKIPPED, SHEETS_SKIPPED]}
        message: {type: string}
    ImportProgress:
      type: object
      description: Present while another request is working through the rows.
      additionalProperties: false
      required: [step, done_rows]
      properties:
        step: {$ref: '#/components/schemas/ImportStep'}
        done_rows: {type: integer, description: Out of `total_rows`.}
    ImportRow:
      type: object
      additionalProperties: false
      required: [row_number, source_values, override_values, normalized_values, status, errors, warnings, action, changes, worker_id, candidate_worker_ids, version]
      properties:
        row_number: {type: integer, description: The row as Excel shows it.}
        source_values: {type: object, description: Text by header., additionalProperties: {type: string}}
        override_values: {$ref: '#/components/schemas/ImportValues'}
        normalized_values: {$ref: '#/components/schemas/ImportValues'}
        status: {$ref: '#/components/schemas/ImportRowStatus'}
        errors: {type: array, items: {$ref: '#/components/schemas/ImportRowError'}}
        warnings: {type: array, items: {type: string}}
        action: {anyOf: [{$ref: '#/components/schemas/ImportAction'}, {type: 'null'}]}
        changes: {type: array, items: {$ref: '#/components/schemas/ImportChange'}}
        worker_id: {type: [string, 'null'], format: uuid, description: The worker whom the row updates or created.}
        candidate_worker_ids: {type: array, items: {type: string, format: uuid}, description: The namesakes to choose from.}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    ImportRowError:
      type: object
      additionalProperties: false
      required: [field, code, message]
      properties:
        field: {type: string}
        code: {type: string, examples: [REQUIRED, TOO_LONG, INVALID_FORMAT, INVALID_DATE, AMBIGUOUS_DATE, DATE_ORDER, DUPLICATE_CANDIDATE, PREVIEW_OUTDATED]}
        message: {type: string}
    ImportChange:
      type: object
      additionalProperties: false
      required: [field, from, to]
      properties:
        field: {type: string}
        from: {type: string, description: Empty if nothing was recorded.}
        to: {type: string}
    ImportMappingRequest:
      type: object
      additionalProperties: false
      required: [expected_version, mappings]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        mappings:
          type: object
          description: Field by header. `display_name` must be among them, and no field twice.
          maxProperties: 101
          additionalProperties: {type: string, maxLength: 40}
        date_order: {$ref: '#/components/schemas/ImportDateOrder'}
      examples:
        - {expected_version: 0, mappings: {성명: display_name, 만기: stay_expiry_date}}
    ImportRowsRequest:
      type: object
      additionalProperties: false
      required: [expected_version, rows]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        rows: {type: array, minItems: 1, maxItems: 1000, items: {$ref: '#/components/schemas/ImportRowEdit'}}
      examples:
        - {expected_version: 1, rows: [{row_number: 7, values: {stay_expiry_date: '2027-02-28'}}, {row_number: 9, excluded: true}]}
    ImportRowEdit:
      type: object
      additionalProperties: false
      required: [row_number]
      properties:
        row_number: {type: integer, minimum: 1, maximum: 2147483647}
        excluded: {type: [boolean, 'null']}
        values: {$ref: '#/components/schemas/ImportValues'}
    ImportValidateRequest:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
    ImportCommitRequest:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        selected_row_numbers:
          type: [array, 'null']
          description: Empty or absent for every VALID row.
          maxItems: 50000
          items: {type: integer, minimum: 1, maximum: 2147483647}
