paths:
  /workflow-catalogs:
    get:
      operationId: getWorkflowCatalog
      tags: [catalog]
      summary: The workflows of the newest catalog version
      responses:
        '200':
          description: The catalog.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkflowCatalog'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  schemas:
    WorkflowCatalog:
      type: object
      additionalProperties: false
      required: [bundle_id, bundle_version, bundle_status, source_repository, generated_at, workflows]
      properties:
        bundle_id: {type: string}
        bundle_version: {type: string, examples: [0.3.1]}
        bundle_status: {type: string, examples: [ACTIVE]}
        source_repository: {type: string, description: Where the catalog's data is kept.}
        generated_at: {type: string, format: date-time, description: When this reply was made from it.}
        workflows: {type: array, items: {$ref: '#/components/schemas/CatalogWorkflow'}}
    CatalogWorkflow:
      type: object
      additionalProperties: false
      required: [workflow_id, name, intent, sensitivity, supported_task_types, required_slots, allowed_slot_keys, resolvable_slot_keys, checklist_items, completion_evidence, source_ids]
      properties:
        workflow_id: {type: string, examples: [WF-STY-001]}
        name: {type: string}
        intent: {type: string, examples: [EXPIRY_RENEWAL]}
        sensitivity: {type: string, examples: [high]}
        supported_task_types: {type: array, items: {type: string}}
        required_slots: {type: array, items: {type: string}}
        allowed_slot_keys: {type: array, items: {type: string}}
        resolvable_slot_keys: {type: array, items: {type: string}, description: The slots that the AI runtime may ask the server for.}
        checklist_items: {type: array, items: {$ref: '#/components/schemas/CatalogChecklistItem'}}
        completion_evidence: {type: array, items: {type: string}}
        source_ids: {type: array, items: {type: string}, description: 'Empty, since the catalog cites no sources.'}
    CatalogChecklistItem:
      type: object
      additionalProperties: false
      required: [item_code, label, required]
      properties:
        item_code: {type: string}
        label: {type: string}
        required: {type: boolean}
