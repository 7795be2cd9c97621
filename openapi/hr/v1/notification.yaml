paths:
  /notifications:
    get:
      operationId: listNotifications
      tags: [notifications]
      summary: The caller's notifications, newest first
      parameters:
        - {name: unreadOnly, in: query, schema: {type: boolean, default: false}}
        - $ref: 'common.yaml#/components/parameters/Cursor'
        - $ref: 'common.yaml#/components/parameters/Size'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/NotificationPage'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /notifications/{notificationId}/read:
    post:
      operationId: readNotification
      tags: [notifications]
      summary: Mark a notification as read, for the caller alone
      description: 404 NOTIFICATION_NOT_FOUND.
      x-roles: [ADMIN, HR, VIEWER]
      parameters:
        - {name: notificationId, in: path, required: true, schema: {type: string, format: uuid}}
      responses:
        '204': {description: Read.}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /notifications/preferences:
    get:
      operationId: listNotificationPreferences
      tags: [notifications]
      summary: Which topics the caller sees
      responses:
        '200':
          description: Every topic.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/NotificationPreference'}}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /notifications/preferences/{key}:
    patch:
      operationId: setNotificationPreference
      tags: [notifications]
      summary: Switch a topic on or off, for the caller alone
      description: 404 NOTIFICATION_PREFERENCE_NOT_FOUND, 422 NOTIFICATION_PREFERENCE_REQUIRED.
      x-roles: [ADMIN, HR, VIEWER]
      parameters:
        - {name: key, in: path, required: true, schema: {type: string}, example: approval}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NotificationPreferenceChange'}}}
      responses:
        '200':
          description: Every topic.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/NotificationPreference'}}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    Notification:
      type: object
      additionalProperties: false
      required: [id, target_type, target_id, route, title, read, occurred_at]
      properties:
        id: {type: string, format: uuid}
        target_type: {type: string, enum: [TASK, WORKER, DOCUMENT]}
        target_id: {type: string, format: uuid}
        route: {type: string, description: The web client's path to the target.}
        title: {type: string}
        read: {type: boolean}
        occurred_at: {type: string, format: date-time}
    NotificationPage:
      type: object
      additionalProperties: false
      required: [items, unread_count, has_next, next_cursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Notification'}}
        unread_count: {type: integer, description: In all pages.}
        has_next: {type: boolean}
        next_cursor: {type: [string, 'null'], format: uuid}
    NotificationPreference:
      type: object
      additionalProperties: false
      required: [key, enabled, required]
      properties:
        key: {type: string, examples: [deadline, due-soon, approval-request, assigned, document-submitted, document-needs-fix]}
        enabled: {type: boolean}
        required: {type: boolean, description: A required topic cannot be switched off.}
    NotificationPreferenceChange:
      type: object
      additionalProperties: false
      required: [enabled]
      properties:
        enabled: {type: boolean}
