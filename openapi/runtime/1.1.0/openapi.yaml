openapi: 3.1.0
info:
  title: munjigi AI runtime
  version: 1.1.0
  description: |
    What the HR server asks of an AI runtime. The runtime has no database: it
    gets the values that it may see, and the server checks all that it returns.

    The bodies are JSON Schemas in `jsonschema/runtime/1.1.0`. What a schema
    cannot say is in `docs/rules.md`. The server parses strictly, so a new reply
    field or enum value breaks it. It sends each request once, follows no
    redirect, and never reads the body of an error.
servers:
  - url: http://127.0.0.1:8000
security:
  - serviceCredential: []

paths:
  /internal/v1/analyses:
    post:
      operationId: analyze
      summary: Understand an instruction (PLAN), or make candidates from it (ANALYZE)
      description: By default the server waits 300 s, reads 1 MiB and has 8 calls in flight.
      parameters:
        - $ref: "#/components/parameters/RequestIDHeader"
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: ../../../jsonschema/runtime/1.1.0/AnalysisRequest.schema.json}
      responses:
        "200":
          description: One of the four outcomes. None of them is a failure.
          content:
            application/json:
              schema: {$ref: ../../../jsonschema/runtime/1.1.0/AnalysisResponse.schema.json}
        default: {$ref: "#/components/responses/Failure"}

  /internal/v1/intent/readiness:
    get:
      operationId: getReadiness
      summary: Say whether analyses can be sent
      responses:
        "200":
          description: Ready.
          content:
            application/json:
              schema: {$ref: ../../../jsonschema/runtime/1.1.0/Readiness.schema.json}
        "503":
          description: Not ready yet.
          content:
            application/json:
              schema: {$ref: ../../../jsonschema/runtime/1.1.0/Readiness.schema.json}
        default: {$ref: "#/components/responses/Failure"}

  /internal/v1/ocr/worker-documents/{workerDocumentId}:
    post:
      operationId: readDocument
      summary: Read a passport or a residence card
      description: |
        By default the server waits 20 s, reads 1 MiB and has 4 calls in flight.
        X-Request-Id is required here. A wrong part is 400, a file over 20 MiB
        413, and OCR that is switched off 503.
      parameters:
        - name: workerDocumentId
          in: path
          required: true
          schema: {$ref: ../../../jsonschema/runtime/1.1.0/common.schema.json#/$defs/ID}
        - $ref: "#/components/parameters/RequestIDHeader"
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [request_id, document_type, file]
              properties:
                request_id: {$ref: ../../../jsonschema/runtime/1.1.0/common.schema.json#/$defs/ID}
                document_type: {$ref: ../../../jsonschema/runtime/1.1.0/OCRRequest.schema.json#/$defs/OCRDocumentType}
                country_code: {$ref: ../../../jsonschema/runtime/1.1.0/OCRRequest.schema.json#/$defs/CountryCode}
                file: {type: string, format: binary, description: 1 byte to 20 MiB.}
            encoding:
              file: {contentType: "image/jpeg, image/png, application/pdf"}
      responses:
        "200":
          description: The reading, for HR to review.
          content:
            application/json:
              schema: {$ref: ../../../jsonschema/runtime/1.1.0/OCRResponse.schema.json}
        default: {$ref: "#/components/responses/Failure"}

  /internal/v1/workflows/renewal/run:
    post:
      operationId: runRenewal
      summary: Say what a renewal task needs next, or give the values of its drafts
      description: By default the server waits 300 s, reads 1 MiB and has 8 calls in flight.
      parameters:
        - $ref: "#/components/parameters/RequestIDHeader"
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: ../../../jsonschema/runtime/1.1.0/RenewalRequest.schema.json}
      responses:
        "200":
          description: One scenario.
          content:
            application/json:
              schema: {$ref: ../../../jsonschema/runtime/1.1.0/RenewalResponse.schema.json}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/documents/generate:
    post:
      operationId: generateDocument
      summary: Fill a form
      description: |
        By default the server waits 300 s and reads 20 MiB. An unknown template
        is 404. Values or a format that the form does not take are 422.
      parameters:
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [payload]
              properties:
                payload: {$ref: ../../../jsonschema/runtime/1.1.0/GenerateRequest.schema.json}
            encoding:
              payload: {contentType: application/json}
      responses:
        "200":
          description: The file, in the format that was asked for.
          headers:
            Content-Disposition:
              required: true
              description: The form's name, as `attachment; filename*=utf-8''...`.
              schema: {type: string}
            X-Document-Template-Id:
              required: true
              description: The request's template_id.
              schema: {type: string}
            X-Changed-Field-Count:
              required: true
              description: How many items were filled.
              schema: {type: integer, minimum: 0}
          content:
            application/vnd.hancom.hwp:
              schema: {type: string, format: binary}
            application/vnd.hancom.hwpx:
              schema: {type: string, format: binary}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/documents/convert:
    post:
      operationId: convertDocument
      summary: Make a PDF of an HWP or HWPX file
      description: |
        By default the server waits 60 s and reads 20 MiB. An extension that
        contradicts the bytes is 400, a file over 50 MiB 413, an unreadable
        file 422, and a missing converter 503.
      parameters:
        - $ref: "#/components/parameters/TraceparentHeader"
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [target_format, file]
              properties:
                target_format: {$ref: ../../../jsonschema/runtime/1.1.0/ConvertRequest.schema.json#/$defs/TargetFormat}
                file: {type: string, format: binary, description: 1 byte to 50 MiB.}
      responses:
        "200":
          description: The PDF.
          headers:
            X-Detected-Source-Format:
              required: true
              description: hwp or hwpx.
              schema: {type: string}
          content:
            application/pdf:
              schema: {type: string, format: binary}
        default: {$ref: "#/components/responses/Failure"}

components:
  securitySchemes:
    serviceCredential:
      type: http
      scheme: bearer
      description: The server's service credential. A missing or wrong one is 401.
  parameters:
    RequestIDHeader:
      name: X-Request-Id
      in: header
      description: The request id in the body.
      schema: {type: string}
    TraceparentHeader:
      name: traceparent
      in: header
      description: The W3C trace context of HR's request, where it had a valid one.
      schema: {type: string}
  responses:
    Failure:
      description: |
        The server goes by the status alone. 401 and 403 are
        AUTHENTICATION_FAILED, 408 DEADLINE_EXCEEDED, 429 RATE_LIMITED, 5xx
        RUNTIME_UNAVAILABLE, and any other INVALID_REQUEST_CONTRACT.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorBody"}
  schemas:
    ErrorBody:
      type: object
      required: [detail]
      properties:
        detail:
          description: A sentence, or a list or object of findings. It should not quote the request.
    # The two calls that carry a file, as fixtures record them.
    OCRRequest: {$ref: ../../../jsonschema/runtime/1.1.0/OCRRequest.schema.json}
    ConvertRequest: {$ref: ../../../jsonschema/runtime/1.1.0/ConvertRequest.schema.json}
