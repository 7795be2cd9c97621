paths:
  /company-members:
    get:
      operationId: listMembers
      tags: [company]
      summary: The company's members, in the order they joined
      parameters:
        - {name: role, in: query, schema: {$ref: 'common.yaml#/components/schemas/Role'}}
        - {name: approval_capable, in: query, description: Whether the approval policy lets them approve., schema: {type: boolean}}
        - {name: active_only, in: query, schema: {type: boolean, default: true}}
      responses:
        '200':
          description: The members.
          content: {application/json: {schema: {$ref: '#/components/schemas/MemberList'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    post:
      operationId: addMember
      tags: [company]
      summary: Add a member with a first password
      description: 409 EMAIL_ALREADY_REGISTERED.
      x-roles: [ADMIN]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewMember'}}}
      responses:
        '201':
          description: The new member.
          content: {application/json: {schema: {$ref: '#/components/schemas/Member'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /company-members/{userId}:
    patch:
      operationId: updateMember
      tags: [company]
      summary: Change a member's role, or disable or enable them
      description: The member's tokens stop working at once. 404 MEMBER_NOT_FOUND, 422 LAST_ADMIN_REQUIRED.
      x-roles: [ADMIN]
      parameters:
        - {name: userId, in: path, required: true, schema: {type: string, format: uuid}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/MemberChange'}}}
      responses:
        '200':
          description: The changed member.
          content: {application/json: {schema: {$ref: '#/components/schemas/Member'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /settings:
    get:
      operationId: getSettings
      tags: [company]
      summary: The company's settings
      responses:
        '200':
          description: The settings.
          content: {application/json: {schema: {$ref: '#/components/schemas/Settings'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    patch:
      operationId: updateSettings
      tags: [company]
      summary: Change some settings
      x-roles: [ADMIN]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SettingsChange'}}}
      responses:
        '200':
          description: All the settings.
          content: {application/json: {schema: {$ref: '#/components/schemas/Settings'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    Member:
      type: object
      additionalProperties: false
      required: [user_id, display_name, email, roles, active, approval_permission, version]
      properties:
        user_id: {type: string, format: uuid}
        display_name: {type: string}
        email: {type: [string, 'null'], description: Only an ADMIN sees it.}
        roles: {type: array, items: {$ref: 'common.yaml#/components/schemas/Role'}}
        active: {type: boolean}
        approval_permission: {type: boolean}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    MemberList:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Member'}}
    NewMember:
      type: object
      additionalProperties: false
      required: [email, display_name, role, password]
      properties:
        email: {$ref: 'auth.yaml#/components/schemas/Email'}
        display_name: {$ref: 'auth.yaml#/components/schemas/MemberName'}
        role: {$ref: 'common.yaml#/components/schemas/Role'}
        password: {$ref: 'auth.yaml#/components/schemas/NewPassword'}
    MemberChange:
      type: object
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        role: {$ref: 'common.yaml#/components/schemas/Role'}
        active: {type: boolean}
    SettingsApprovalPolicy:
      type: string
      description: Who may approve a task.
      enum: [ADMIN_OR_HR, ADMIN_ONLY]
    SettingsAuditVisibility:
      type: string
      description: Who may list audit events.
      enum: [ADMIN_ONLY, ADMIN_AND_HR]
    SettingsEvidenceRules:
      type: object
      description: By task type, the evidence types that completion needs.
      propertyNames:
        enum: [RECONTRACT, DOCUMENT_REQUEST, EMPLOYMENT_PERIOD_EXTENSION, STAY_PERIOD_EXTENSION, WORKER_ONBOARDING, PAYROLL_EXPLANATION, EMPLOYMENT_CHANGE, WORK_INSTRUCTION]
      additionalProperties:
        type: array
        maxItems: 4
        uniqueItems: true
        items: {type: string, enum: [DOCUMENT, RECEIPT, OFFICIAL_RESULT, HR_CONFIRMATION], x-go-type: string}
      examples: [{STAY_PERIOD_EXTENSION: [OFFICIAL_RESULT]}]
    Settings:
      type: object
      additionalProperties: false
      required: [approval_policy, link_expiry_hours, evidence_rules, file_retention_days, ai_log_retention_days, audit_visibility, version]
      properties:
        approval_policy: {$ref: '#/components/schemas/SettingsApprovalPolicy'}
        link_expiry_hours: {type: integer, description: 'How long a worker link lasts, unless its request says.', examples: [72]}
        evidence_rules: {$ref: '#/components/schemas/SettingsEvidenceRules'}
        file_retention_days: {type: integer, description: "How long a worker's files and readings are kept once the worker is archived.", examples: [365]}
        ai_log_retention_days: {type: integer, description: How long an AI run is kept after its last change., examples: [90]}
        audit_visibility: {$ref: '#/components/schemas/SettingsAuditVisibility'}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
    SettingsChange:
      type: object
      description: An absent field keeps its value. `evidence_rules` replaces all the rules.
      additionalProperties: false
      required: [expected_version]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        approval_policy: {$ref: '#/components/schemas/SettingsApprovalPolicy'}
        link_expiry_hours: {type: integer, minimum: 1, maximum: 168}
        evidence_rules: {$ref: '#/components/schemas/SettingsEvidenceRules'}
        file_retention_days: {type: integer, minimum: 30, maximum: 3650}
        ai_log_retention_days: {type: integer, minimum: 7, maximum: 3650}
        audit_visibility: {$ref: '#/components/schemas/SettingsAuditVisibility'}
