paths:
  /auth/signup-policy:
    get:
      operationId: getSignupPolicy
      tags: [auth]
      summary: The rules for passwords, lock-out and consent
      security: []
      responses:
        '200':
          description: The policy.
          content: {application/json: {schema: {$ref: '#/components/schemas/SignupPolicy'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/signup:
    post:
      operationId: signup
      tags: [auth]
      summary: Make a company and its first ADMIN
      description: Gives no token; log in next. 403 SIGNUP_CLOSED, 409 EMAIL_ALREADY_REGISTERED, 422 INVALID_AGREEMENT_CONSENT.
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SignupRequest'}}}
      responses:
        '201':
          description: The new account.
          content: {application/json: {schema: {$ref: '#/components/schemas/SignupResult'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/login:
    post:
      operationId: login
      tags: [auth]
      summary: Log in
      description: 401 INVALID_CREDENTIALS, 403 PASSWORD_EXPIRED, 423 ACCOUNT_TEMPORARILY_LOCKED.
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/LoginRequest'}}}
      responses:
        '200':
          description: An access token, and the refresh cookie.
          headers: {Set-Cookie: {required: true, schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/LoginResult'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/refresh:
    post:
      operationId: refresh
      tags: [auth]
      summary: Trade the refresh cookie for a new token and a new cookie
      description: A cookie works once. Its second use ends the session that it belongs to. 401 INVALID_REFRESH_TOKEN.
      security: []
      parameters:
        - &refreshCookie
          name: munjigi_refresh
          in: cookie
          description: HttpOnly and SameSite=Strict; valid for 14 days.
          content: {text/plain: {schema: {type: string}}}
      responses:
        '200':
          description: An access token, and the next refresh cookie.
          headers: {Set-Cookie: {required: true, schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/RefreshResult'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/logout:
    post:
      operationId: logout
      tags: [auth]
      summary: End the cookie's session, with its access tokens
      security: []
      parameters: [*refreshCookie]
      responses:
        '204':
          description: The cookie is cleared.
          headers: {Set-Cookie: {required: true, schema: {type: string}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/me:
    get:
      operationId: getMe
      tags: [auth]
      summary: Whose token this is
      responses:
        '200':
          description: The caller.
          content: {application/json: {schema: {$ref: '#/components/schemas/Me'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/me/profile:
    get:
      operationId: getProfile
      tags: [auth]
      summary: The caller's profile
      responses:
        '200':
          description: The profile.
          content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    patch:
      operationId: updateProfile
      tags: [auth]
      summary: Change the caller's name or phone number
      x-roles: [ADMIN, HR, VIEWER]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ProfileChange'}}}
      responses:
        '200':
          description: The changed profile.
          content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/me/password:
    put:
      operationId: changePassword
      tags: [auth]
      summary: Change the caller's password
      description: Ends the caller's other sessions. A wrong current password counts towards lock-out. 422 INVALID_CURRENT_PASSWORD, 423 ACCOUNT_TEMPORARILY_LOCKED.
      x-roles: [ADMIN, HR, VIEWER]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PasswordChange'}}}
      responses:
        '204': {description: Changed.}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/password-reset-requests:
    post:
      operationId: requestPasswordReset
      tags: [auth]
      summary: Have a reset link sent by mail
      description: The reply is the same whether or not the address is known, and whether or not the server can send mail.
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PasswordResetRequest'}}}
      responses:
        '202': {description: Taken.}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /auth/password-resets:
    post:
      operationId: resetPassword
      tags: [auth]
      summary: Set a password with a reset token
      description: A token works once, for 30 minutes. Ends every session and lifts a lock-out. 400 INVALID_PASSWORD_RESET_TOKEN.
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PasswordReset'}}}
      responses:
        '204': {description: Changed.}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    Email:
      type: string
      maxLength: 254
      description: Case and surrounding spaces are ignored.
      examples: [hr@example.com]
    NewPassword:
      type: string
      minLength: 8
      maxLength: 72
      description: With a letter and a digit, in at most 72 bytes.
      examples: [gate-keeper-27]
    MemberName: {type: string, minLength: 1, maxLength: 80, examples: [인사 담당자]}
    SignupPolicy:
      type: object
      additionalProperties: false
      required: [password_policy, account_protection, agreements]
      properties:
        password_policy: {$ref: '#/components/schemas/PasswordPolicy'}
        account_protection: {$ref: '#/components/schemas/AccountProtection'}
        agreements: {$ref: '#/components/schemas/AgreementPolicies'}
    PasswordPolicy:
      type: object
      additionalProperties: false
      required: [min_length, max_length, require_letter, require_digit]
      properties:
        min_length: {type: integer}
        max_length: {type: integer}
        require_letter: {type: boolean}
        require_digit: {type: boolean}
    AccountProtection:
      type: object
      additionalProperties: false
      required: [max_failed_attempts, lock_duration_seconds, password_max_age_days]
      properties:
        max_failed_attempts: {type: integer}
        lock_duration_seconds: {type: integer}
        password_max_age_days: {type: integer, description: 0 when passwords do not expire.}
    AgreementPolicies:
      type: object
      additionalProperties: false
      required: [service_terms, privacy_policy, marketing]
      properties:
        service_terms: {$ref: '#/components/schemas/AgreementPolicy'}
        privacy_policy: {$ref: '#/components/schemas/AgreementPolicy'}
        marketing: {$ref: '#/components/schemas/AgreementPolicy'}
    AgreementPolicy:
      type: object
      additionalProperties: false
      required: [version, required, content_path]
      properties:
        version: {type: string, examples: ['1.0']}
        required: {type: boolean}
        content_path: {type: [string, 'null']}
    SignupRequest:
      type: object
      additionalProperties: false
      required: [company_name, display_name, email, password, agreements]
      properties:
        company_name: {type: string, minLength: 1, maxLength: 120, examples: [한빛정밀]}
        display_name: {$ref: '#/components/schemas/MemberName'}
        phone: {type: [string, 'null'], maxLength: 30}
        email: {$ref: '#/components/schemas/Email'}
        password: {$ref: '#/components/schemas/NewPassword'}
        agreements: {$ref: '#/components/schemas/Consents'}
    Consents:
      type: object
      additionalProperties: false
      required: [service_terms, privacy_policy, marketing]
      properties:
        service_terms: {$ref: '#/components/schemas/Consent'}
        privacy_policy: {$ref: '#/components/schemas/Consent'}
        marketing: {$ref: '#/components/schemas/Consent'}
    Consent:
      type: object
      additionalProperties: false
      required: [agreed, version]
      properties:
        agreed: {type: boolean}
        version: {type: string, maxLength: 20, examples: ['1.0']}
    SignupResult:
      type: object
      additionalProperties: false
      required: [user_id, company_id, company_name, display_name, email, role, created_at]
      properties:
        user_id: {type: string, format: uuid}
        company_id: {type: string, format: uuid}
        company_name: {type: string}
        display_name: {type: string}
        email: {type: string}
        role: {$ref: 'common.yaml#/components/schemas/Role'}
        created_at: {type: string, format: date-time}
    LoginRequest:
      type: object
      additionalProperties: false
      required: [email, password]
      properties:
        email: {$ref: '#/components/schemas/Email'}
        password: {type: string, minLength: 1, maxLength: 256}
    LoginResult:
      type: object
      additionalProperties: false
      required: [user_id, company_id, company_name, display_name, role, access_token, token_type, expires_in_seconds, expires_at]
      properties:
        user_id: {type: string, format: uuid}
        company_id: {type: string, format: uuid}
        company_name: {type: string}
        display_name: {type: string}
        role: {$ref: 'common.yaml#/components/schemas/Role'}
        access_token: {type: string}
        token_type: {type: string, examples: [Bearer]}
        expires_in_seconds: {type: integer}
        expires_at: {type: string, format: date-time}
    RefreshResult:
      type: object
      additionalProperties: false
      required: [access_token, token_type, expires_in_seconds, expires_at]
      properties:
        access_token: {type: string}
        token_type: {type: string, examples: [Bearer]}
        expires_in_seconds: {type: integer}
        expires_at: {type: string, format: date-time}
    Me:
      type: object
      additionalProperties: false
      required: [user_id, company_id, roles]
      properties:
        user_id: {type: string, format: uuid}
        company_id: {type: string, format: uuid}
        roles: {type: array, items: {$ref: 'common.yaml#/components/schemas/Role'}}
    Profile:
      type: object
      additionalProperties: false
      required: [display_name, phone, role, account_status, password_changed_at, last_login_at, last_login_device, recent_device_count]
      properties:
        display_name: {type: string}
        phone: {type: [string, 'null']}
        role: {$ref: 'common.yaml#/components/schemas/Role'}
        account_status: {type: string, enum: [ACTIVE]}
        password_changed_at: {type: string, format: date-time}
        last_login_at: {type: [string, 'null'], format: date-time}
        last_login_device: {type: [string, 'null'], examples: [Chrome · Windows]}
        recent_device_count: {type: integer, description: The kinds of device with a live session.}
    ProfileChange:
      type: object
      additionalProperties: false
      required: [display_name]
      properties:
        display_name: {$ref: '#/components/schemas/MemberName'}
        phone: {type: [string, 'null'], maxLength: 30, x-null-clears: true}
    PasswordChange:
      type: object
      additionalProperties: false
      required: [current_password, new_password]
      properties:
        current_password: {type: string, minLength: 1, maxLength: 256}
        new_password: {$ref: '#/components/schemas/NewPassword'}
    PasswordResetRequest:
      type: object
      additionalProperties: false
      required: [email]
      properties:
        email: {$ref: '#/components/schemas/Email'}
    PasswordReset:
      type: object
      additionalProperties: false
      required: [token, new_password]
      properties:
        token: {type: string, minLength: 1, maxLength: 256}
        new_password: {$ref: '#/components/schemas/NewPassword'}
