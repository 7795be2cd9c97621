openapi: 3.1.0
info:
  title: munjigi HR API
  version: 1.0.0
  description: |
    The API behind the HR screens and the worker's link. Names are snake_case, `*_date` is a day in
    Seoul, `*_at` is a UTC instant. A nullable reply field is always sent; lists and maps are never null.
    The company comes from the login alone, and another company's id is a 404.
    Text with a `minLength` may not be blank, and no text may hold U+0000.

    The server enforces this file, including these extensions:

    | extension | on | meaning |
    |---|---|---|
    | `x-roles` | operation | who may call it; without it, every role may GET and only ADMIN and HR may do anything else |
    | `x-max-bytes` | operation | the largest body; without it, 1 MiB of JSON or 21 MiB of multipart |
    | `x-max-items` | operation | the longest list in its JSON body; without it, 1,000 |
    | `x-error-code` | parameter | the code of the 400 for a missing or bad value |
    | `x-null-clears` | property | null removes the stored value, and an absent key keeps it |
servers:
  - url: /api/v1
security:
  - accessToken: []
components:
  schemas:
    AIRunEvent: {$ref: 'ai-runs.yaml#/components/schemas/AIRunEvent'}
  securitySchemes:
    accessToken:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: From `POST /auth/login` or `POST /auth/refresh`; valid for 15 minutes.
paths:
  # Login
  /auth/signup-policy: {$ref: 'auth.yaml#/paths/~1auth~1signup-policy'}
  /auth/signup: {$ref: 'auth.yaml#/paths/~1auth~1signup'}
  /auth/login: {$ref: 'auth.yaml#/paths/~1auth~1login'}
  /auth/refresh: {$ref: 'auth.yaml#/paths/~1auth~1refresh'}
  /auth/logout: {$ref: 'auth.yaml#/paths/~1auth~1logout'}
  /auth/me: {$ref: 'auth.yaml#/paths/~1auth~1me'}
  /auth/me/profile: {$ref: 'auth.yaml#/paths/~1auth~1me~1profile'}
  /auth/me/password: {$ref: 'auth.yaml#/paths/~1auth~1me~1password'}
  /auth/password-reset-requests: {$ref: 'auth.yaml#/paths/~1auth~1password-reset-requests'}
  /auth/password-resets: {$ref: 'auth.yaml#/paths/~1auth~1password-resets'}

  # Members and settings
  /company-members: {$ref: 'company.yaml#/paths/~1company-members'}
  /company-members/{userId}: {$ref: 'company.yaml#/paths/~1company-members~1{userId}'}
  /settings: {$ref: 'company.yaml#/paths/~1settings'}

  # AI runs
  /ai-runs: {$ref: 'ai-runs.yaml#/paths/~1ai-runs'}
  /ai-runs/{aiRunId}: {$ref: 'ai-runs.yaml#/paths/~1ai-runs~1{aiRunId}'}
  /ai-runs/{aiRunId}/events: {$ref: 'ai-runs.yaml#/paths/~1ai-runs~1{aiRunId}~1events'}
  /ai-runs/{aiRunId}/answers: {$ref: 'ai-runs.yaml#/paths/~1ai-runs~1{aiRunId}~1answers'}
  /ai-runs/{aiRunId}/candidate-decisions: {$ref: 'ai-runs.yaml#/paths/~1ai-runs~1{aiRunId}~1candidate-decisions'}
  /ai-runs/{aiRunId}/retry: {$ref: 'ai-runs.yaml#/paths/~1ai-runs~1{aiRunId}~1retry'}
  /ai-runs/{aiRunId}/cancel: {$ref: 'ai-runs.yaml#/paths/~1ai-runs~1{aiRunId}~1cancel'}

  # Workers
  /workers: {$ref: 'workers.yaml#/paths/~1workers'}
  /workers/{workerId}: {$ref: 'workers.yaml#/paths/~1workers~1{workerId}'}

  # Roster import and export
  /imports: {$ref: 'roster.yaml#/paths/~1imports'}
  /imports/{importId}: {$ref: 'roster.yaml#/paths/~1imports~1{importId}'}
  /imports/{importId}/mappings: {$ref: 'roster.yaml#/paths/~1imports~1{importId}~1mappings'}
  /imports/{importId}/rows: {$ref: 'roster.yaml#/paths/~1imports~1{importId}~1rows'}
  /imports/{importId}/validate: {$ref: 'roster.yaml#/paths/~1imports~1{importId}~1validate'}
  /imports/{importId}/retry: {$ref: 'roster.yaml#/paths/~1imports~1{importId}~1retry'}
  /imports/{importId}/commit: {$ref: 'roster.yaml#/paths/~1imports~1{importId}~1commit'}
  /exports/workers: {$ref: 'roster.yaml#/paths/~1exports~1workers'}

  # Documents and files
  /documents: {$ref: 'documents.yaml#/paths/~1documents'}
  /documents/{documentId}: {$ref: 'documents.yaml#/paths/~1documents~1{documentId}'}
  /workers/{workerId}/documents: {$ref: 'documents.yaml#/paths/~1workers~1{workerId}~1documents'}
  /workers/{workerId}/documents/{documentId}: {$ref: 'documents.yaml#/paths/~1workers~1{workerId}~1documents~1{documentId}'}
  /files: {$ref: 'documents.yaml#/paths/~1files'}
  /files/{fileId}/content: {$ref: 'documents.yaml#/paths/~1files~1{fileId}~1content'}
  /files/{fileId}/preview: {$ref: 'documents.yaml#/paths/~1files~1{fileId}~1preview'}

  # OCR
  /documents/{documentId}/ocr-runs: {$ref: 'ocr.yaml#/paths/~1documents~1{documentId}~1ocr-runs'}
  /documents/{documentId}/ocr-runs/manual: {$ref: 'ocr.yaml#/paths/~1documents~1{documentId}~1ocr-runs~1manual'}
  /documents/{documentId}/ocr-runs/latest: {$ref: 'ocr.yaml#/paths/~1documents~1{documentId}~1ocr-runs~1latest'}
  /documents/{documentId}/ocr-runs/{ocrRunId}: {$ref: 'ocr.yaml#/paths/~1documents~1{documentId}~1ocr-runs~1{ocrRunId}'}
  /documents/{documentId}/ocr-runs/{ocrRunId}/review: {$ref: 'ocr.yaml#/paths/~1documents~1{documentId}~1ocr-runs~1{ocrRunId}~1review'}
  /documents/{documentId}/ocr-runs/{ocrRunId}/apply-expiry: {$ref: 'ocr.yaml#/paths/~1documents~1{documentId}~1ocr-runs~1{ocrRunId}~1apply-expiry'}

  # Tasks and cases
  /tasks: {$ref: 'tasks.yaml#/paths/~1tasks'}
  /tasks/{taskId}: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}'}
  /tasks/{taskId}/assignee: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}~1assignee'}
  /tasks/{taskId}/checklist-items/{itemId}: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}~1checklist-items~1{itemId}'}
  /tasks/{taskId}/cancel: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}~1cancel'}
  /tasks/{taskId}/document-readiness: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}~1document-readiness'}
  /tasks/{taskId}/document-request-draft: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}~1document-request-draft'}
  /tasks/{taskId}/activities: {$ref: 'tasks.yaml#/paths/~1tasks~1{taskId}~1activities'}
  /tasks/{taskId}/approval-requests: {$ref: 'approvals.yaml#/paths/~1tasks~1{taskId}~1approval-requests'}
  /tasks/{taskId}/approve: {$ref: 'approvals.yaml#/paths/~1tasks~1{taskId}~1approve'}
  /tasks/{taskId}/reject: {$ref: 'approvals.yaml#/paths/~1tasks~1{taskId}~1reject'}
  /tasks/{taskId}/external-submissions: {$ref: 'approvals.yaml#/paths/~1tasks~1{taskId}~1external-submissions'}
  /tasks/{taskId}/evidence: {$ref: 'approvals.yaml#/paths/~1tasks~1{taskId}~1evidence'}
  /tasks/{taskId}/complete: {$ref: 'approvals.yaml#/paths/~1tasks~1{taskId}~1complete'}
  /cases: {$ref: 'cases.yaml#/paths/~1cases'}
  /cases/{caseId}/projection: {$ref: 'cases.yaml#/paths/~1cases~1{caseId}~1projection'}

  # Renewal
  /tasks/{taskId}/renewal-run: {$ref: 'renewal.yaml#/paths/~1tasks~1{taskId}~1renewal-run'}
  /tasks/{taskId}/renewal-runs: {$ref: 'renewal.yaml#/paths/~1tasks~1{taskId}~1renewal-runs'}

  # Worker links
  /tasks/{taskId}/worker-link: {$ref: 'worker-links.yaml#/paths/~1tasks~1{taskId}~1worker-link'}
  /worker-links/{linkId}/sent: {$ref: 'worker-links.yaml#/paths/~1worker-links~1{linkId}~1sent'}
  /worker-links/{linkId}/sms-deliveries: {$ref: 'worker-links.yaml#/paths/~1worker-links~1{linkId}~1sms-deliveries'}
  /tasks/{taskId}/worker-responses: {$ref: 'worker-links.yaml#/paths/~1tasks~1{taskId}~1worker-responses'}
  /tasks/{taskId}/worker-responses/read: {$ref: 'worker-links.yaml#/paths/~1tasks~1{taskId}~1worker-responses~1read'}
  /tasks/{taskId}/worker-responses/{responseId}/documents/adopt: {$ref: 'worker-links.yaml#/paths/~1tasks~1{taskId}~1worker-responses~1{responseId}~1documents~1adopt'}
  /workers/{workerId}/activities: {$ref: 'worker-links.yaml#/paths/~1workers~1{workerId}~1activities'}
  /public/worker-links/{token}: {$ref: 'portal.yaml#/paths/~1public~1worker-links~1{token}'}
  /public/worker-links/{token}/documents: {$ref: 'portal.yaml#/paths/~1public~1worker-links~1{token}~1documents'}
  /public/worker-links/{token}/responses: {$ref: 'portal.yaml#/paths/~1public~1worker-links~1{token}~1responses'}

  # Dashboard and deadlines
  /dashboard/today: {$ref: 'overview.yaml#/paths/~1dashboard~1today'}
  /deadlines: {$ref: 'overview.yaml#/paths/~1deadlines'}
  /workers/{workerId}/deadlines: {$ref: 'overview.yaml#/paths/~1workers~1{workerId}~1deadlines'}
  /exports/deadlines: {$ref: 'overview.yaml#/paths/~1exports~1deadlines'}

  # Expired stays and archiving
  /stay-verifications/scan: {$ref: 'stays.yaml#/paths/~1stay-verifications~1scan'}
  /stay-verifications: {$ref: 'stays.yaml#/paths/~1stay-verifications'}
  /stay-verifications/{verificationId}: {$ref: 'stays.yaml#/paths/~1stay-verifications~1{verificationId}'}
  /workers/{workerId}/archive-eligibility: {$ref: 'stays.yaml#/paths/~1workers~1{workerId}~1archive-eligibility'}
  /workers/{workerId}/archive: {$ref: 'stays.yaml#/paths/~1workers~1{workerId}~1archive'}
  /workers/{workerId}/erasure: {$ref: 'stays.yaml#/paths/~1workers~1{workerId}~1erasure'}

  # Audit
  /audit-events: {$ref: 'audit.yaml#/paths/~1audit-events'}

  # Notifications
  /notifications: {$ref: 'notification.yaml#/paths/~1notifications'}
  /notifications/{notificationId}/read: {$ref: 'notification.yaml#/paths/~1notifications~1{notificationId}~1read'}
  /notifications/preferences: {$ref: 'notification.yaml#/paths/~1notifications~1preferences'}
  /notifications/preferences/{key}: {$ref: 'notification.yaml#/paths/~1notifications~1preferences~1{key}'}

  # Workflow catalog
  /workflow-catalogs: {$ref: 'catalog.yaml#/paths/~1workflow-catalogs'}
