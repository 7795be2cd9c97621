paths:
  /ai-runs:
    post:
      operationId: createAIRun
      tags: [ai-runs]
      summary: Start a run from an instruction
      description: |
        The run is stored before the reply and survives a restart. A failed analysis is never an HTTP error:
        it is a run whose status is FAILED. An instruction that holds a credential is not stored, and its run
        has failed with SENSITIVE_DATA_REJECTED. A replay gives the run as it is now.
        400 AI_RUN_INVALID_IDEMPOTENCY_KEY, 409 AI_RUN_IDEMPOTENCY_CONFLICT.
      parameters: [{$ref: '#/components/parameters/AIRunIdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CreateAIRunRequest'}}}
      responses:
        '202':
          description: The run, QUEUED at version 0.
          headers: {Location: {required: true, schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/AIRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
    get:
      operationId: listAIRuns
      tags: [ai-runs]
      summary: The company's runs, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/AIRunStatus'}}
        - $ref: 'common.yaml#/components/parameters/Cursor'
        - $ref: 'common.yaml#/components/parameters/Size'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/AIRunList'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /ai-runs/{aiRunId}:
    get:
      operationId: getAIRun
      tags: [ai-runs]
      summary: One run, with its attempts
      description: 404 AI_RUN_NOT_FOUND.
      parameters: [{$ref: '#/components/parameters/AIRunID'}]
      responses:
        '200':
          description: The run.
          content: {application/json: {schema: {$ref: '#/components/schemas/AIRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /ai-runs/{aiRunId}/events:
    get:
      operationId: streamAIRunEvents
      tags: [ai-runs]
      summary: The run's steps, as server-sent events
      description: |
        A frame is `id:<event_id>`, `event:<type>` and `data:<AIRunEvent>`. The stream replays the steps after
        `Last-Event-ID`, follows the run, and closes when it comes to rest or after five minutes. A resting
        event that a later step has superseded is left out. A `:heartbeat` comment comes every 15 seconds.
        404 AI_RUN_NOT_FOUND; 429 AI_RUN_SSE_CONNECTION_LIMIT for a member's third stream of one run.
      parameters:
        - $ref: '#/components/parameters/AIRunID'
        - name: Last-Event-ID
          in: header
          description: The last `event_id` that the caller has.
          x-error-code: AI_RUN_INVALID_LAST_EVENT_ID
          schema: {type: integer, minimum: 0, maximum: 2147483647}
      responses:
        '200':
          description: The stream.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: 'common.yaml#/components/responses/StreamFailure'}
  /ai-runs/{aiRunId}/answers:
    post:
      operationId: answerAIRun
      tags: [ai-runs]
      summary: Answer some or all of the run's questions
      description: |
        Starts a new attempt and replies at once. 400 AI_RUN_INVALID_ANSWER names each wrong answer in
        `field_errors`. 404 AI_RUN_NOT_FOUND, 409 AI_RUN_VERSION_CONFLICT, 422 AI_RUN_ANSWERS_NOT_ALLOWED.
      parameters: [{$ref: '#/components/parameters/AIRunID'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AnswerAIRunRequest'}}}
      responses:
        '202':
          description: The run, RUNNING, or QUEUED when every call slot is busy.
          content: {application/json: {schema: {$ref: '#/components/schemas/AIRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /ai-runs/{aiRunId}/candidate-decisions:
    post:
      operationId: decideAIRunCandidates
      tags: [ai-runs]
      summary: Accept one candidate, or discard candidates
      description: |
        Accepting is the only way that a run makes a case and tasks, and a run has one accepted candidate at
        most. 400 AI_RUN_INVALID_DECISION; 404 AI_RUN_NOT_FOUND; 409 AI_RUN_IDEMPOTENCY_CONFLICT,
        AI_RUN_VERSION_CONFLICT, AI_RUN_CANDIDATE_ALREADY_DECIDED; 422 AI_RUN_DECISION_NOT_ALLOWED,
        AI_RUN_CANDIDATE_NOT_READY; and the refusals of opening a case.
      parameters:
        - $ref: '#/components/parameters/AIRunID'
        - $ref: '#/components/parameters/AIRunIdempotencyKey'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CandidateDecisionsRequest'}}}
      responses:
        '200':
          description: What was decided and made.
          content: {application/json: {schema: {$ref: '#/components/schemas/CandidateDecisionBatch'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /ai-runs/{aiRunId}/retry:
    post:
      operationId: retryAIRun
      tags: [ai-runs]
      summary: Try a failed run again, or go on with a chosen worker
      description: |
        The run keeps its `request_id`, its plan and HR's answers. After TARGET_NOT_FOUND or TARGET_AMBIGUOUS,
        `worker_id` says whom the instruction is about; without it the name is looked up again.
        404 AI_RUN_NOT_FOUND, WORKER_NOT_FOUND; 409 AI_RUN_VERSION_CONFLICT; 422 AI_RUN_RETRY_NOT_ALLOWED,
        AI_RUN_WORKER_REQUIRED.
      parameters: [{$ref: '#/components/parameters/AIRunID'}]
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/RetryAIRunRequest'}}}
      responses:
        '202':
          description: The run, QUEUED.
          content: {application/json: {schema: {$ref: '#/components/schemas/AIRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}
  /ai-runs/{aiRunId}/cancel:
    post:
      operationId: cancelAIRun
      tags: [ai-runs]
      summary: End a run that is waiting, working or asking
      description: |
        The run ends FAILED with the code CANCELLED, and a reply that is still on its way is dropped.
        Cancelling again changes nothing. 404 AI_RUN_NOT_FOUND, 409 AI_RUN_VERSION_CONFLICT, 422 AI_RUN_CANCEL_NOT_ALLOWED.
      parameters: [{$ref: '#/components/parameters/AIRunID'}]
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/CancelAIRunRequest'}}}
      responses:
        '200':
          description: The cancelled run.
          content: {application/json: {schema: {$ref: '#/components/schemas/AIRun'}}}
        default: {$ref: 'common.yaml#/components/responses/Failure'}

components:
  parameters:
    AIRunID:
      name: aiRunId
      in: path
      required: true
      schema: {type: string, format: uuid}
    AIRunIdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: A repeat with the same key and payload returns the first result; another payload is a 409.
      x-error-code: AI_RUN_INVALID_IDEMPOTENCY_KEY
      schema: {type: string, minLength: 1, maxLength: 100}
      example: 0b1f6c1e-6f0e-4c55-9a53-3f4f1d2a7c10

  schemas:
    CreateAIRunRequest:
      type: object
      additionalProperties: false
      required: [instruction]
      properties:
        instruction:
          type: string
          minLength: 1
          maxLength: 10000
          description: HR's own words. They are trimmed and otherwise sent to the runtime as typed.
      examples: [{instruction: 응웬반안 체류연장 준비해줘}]
    AnswerAIRunRequest:
      type: object
      additionalProperties: false
      required: [expected_version, answers]
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        answers:
          type: object
          description: By `slot_key`; each is not blank and has at most 2,000 characters. A time with no zone is in Seoul.
          minProperties: 1
          maxProperties: 50
          additionalProperties: {type: string}
      examples: [{expected_version: 3, answers: {due_at: '2027-04-30T18:00'}}]
    RetryAIRunRequest:
      type: object
      additionalProperties: false
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
        worker_id: {type: [string, 'null'], format: uuid, description: 'Any current worker of the company, near match or not.'}
    CancelAIRunRequest:
      type: object
      additionalProperties: false
      properties:
        expected_version: {$ref: 'common.yaml#/components/schemas/Version'}
    CandidateDecisionsRequest:
      type: object
      additionalProperties: false
      required: [expected_run_version, decisions]
      properties:
        expected_run_version: {$ref: 'common.yaml#/components/schemas/Version'}
        decisions:
          type: array
          minItems: 1
          maxItems: 20
          items: {$ref: '#/components/schemas/CandidateDecision'}
    CandidateDecision:
      type: object
      additionalProperties: false
      required: [candidate_id, action]
      properties:
        candidate_id: {type: string, format: uuid}
        action: {$ref: '#/components/schemas/CandidateAction'}
    CandidateAction:
      type: string
      enum: [ACCEPT, DISCARD]
    CandidateDecisionBatch:
      type: object
      additionalProperties: false
      required: [decision_batch_id, ai_run_id, case_id, task_ids, decisions, run_version]
      properties:
        decision_batch_id: {type: string, format: uuid}
        ai_run_id: {type: string, format: uuid}
        case_id: {type: [string, 'null'], format: uuid, description: Null when nothing was accepted.}
        task_ids: {type: array, description: In the order of the work., items: {type: string, format: uuid}}
        decisions: {type: array, items: {$ref: '#/components/schemas/CandidateDecision'}}
        run_version: {$ref: 'common.yaml#/components/schemas/Version'}

    AIRunList:
      type: object
      additionalProperties: false
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/AIRun'}}
        next_cursor: {type: [string, 'null'], format: uuid}
    AIRun:
      type: object
      additionalProperties: false
      required: [ai_run_id, request_id, instruction, status, analysis_outcome, detected_intent, workflow_id, evidence,
        worker_id, error_code, message, near_matches, attempt_count, attempts, version, questions, candidates,
        case_id, task_ids, created_at, updated_at]
      properties:
        ai_run_id: {type: string, format: uuid}
        request_id: {type: string, format: uuid, description: The `requestId` of every call of this run.}
        instruction: {type: string}
        status: {$ref: '#/components/schemas/AIRunStatus'}
        analysis_outcome: {anyOf: [{$ref: '#/components/schemas/AIRunOutcome'}, {type: 'null'}]}
        detected_intent: {type: [string, 'null'], examples: [EXPIRY_RENEWAL]}
        workflow_id: {type: [string, 'null'], examples: [WF-STY-001]}
        evidence: {type: [string, 'null'], description: The words of the instruction that the runtime went by.}
        worker_id: {type: [string, 'null'], format: uuid, description: The worker that the server found or HR chose.}
        error_code: {type: [string, 'null'], description: Set when the status is FAILED., examples: [TARGET_AMBIGUOUS]}
        message:
          type: [string, 'null']
          description: After a failure or OUT_OF_SCOPE, what happened and what HR can do, in Korean.
        near_matches:
          type: array
          description: After TARGET_NOT_FOUND or TARGET_AMBIGUOUS, the workers that HR may have meant.
          items: {$ref: '#/components/schemas/AIRunNearMatch'}
        attempt_count: {type: integer}
        attempts: {type: array, items: {$ref: '#/components/schemas/RuntimeAttempt'}}
        version: {$ref: 'common.yaml#/components/schemas/Version'}
        questions:
          type: array
          description: What the latest attempt asks, or the slots that its candidates miss.
          items: {$ref: '#/components/schemas/AIRunQuestion'}
        candidates: {type: array, items: {$ref: '#/components/schemas/AIRunCandidate'}}
        case_id: {type: [string, 'null'], format: uuid, description: Set once HR has accepted a candidate.}
        task_ids: {type: array, items: {type: string, format: uuid}}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
    AIRunStatus:
      type: string
      enum: [QUEUED, RUNNING, SUCCEEDED, FAILED]
    AIRunOutcome:
      type: string
      description: Set when the status is SUCCEEDED. While the server looks up slots, a run is RUNNING.
      enum: [NEEDS_INFO, REVIEW_REQUIRED, OUT_OF_SCOPE]
    AIRunNearMatch:
      type: object
      additionalProperties: false
      required: [worker_id, display_name, nationality_code, stay_expiry_date]
      properties:
        worker_id: {type: string, format: uuid}
        display_name: {type: string}
        nationality_code: {type: [string, 'null']}
        stay_expiry_date: {type: [string, 'null'], format: date}
    AIRunQuestion:
      type: object
      additionalProperties: false
      required: [slot_key, label, input_type, options, required, answer, suggestion]
      properties:
        slot_key: {type: string, examples: [due_at]}
        label: {type: string, examples: ['언제까지 끝낼까요?']}
        input_type: {type: string, description: 'TEXT, DATE, DATETIME, MONTH, SELECT, NUMBER or MONEY, by the type of the slot.'}
        options: {type: array, description: The choices of a SELECT., items: {$ref: '#/components/schemas/AIRunOption'}}
        required: {type: boolean}
        answer: {type: [string, 'null'], description: 'What HR answered before, if the runtime asks again.'}
        suggestion: {type: [string, 'null'], description: A value to offer. It counts only if HR sends it as the answer.}
    AIRunOption:
      type: object
      additionalProperties: false
      required: [value, label]
      properties:
        value: {type: string}
        label: {type: string}
    AIRunCandidate:
      type: object
      additionalProperties: false
      required: [candidate_id, candidate_ref, worker_id, workflow_id, extracted_slots, slot_sources, missing_slots, confidence, decision]
      properties:
        candidate_id: {type: string, format: uuid}
        candidate_ref: {type: string, description: The runtime's name for it.}
        worker_id: {type: [string, 'null'], format: uuid}
        workflow_id: {type: string}
        extracted_slots:
          type: object
          description: Every value that accepting would use.
          additionalProperties: {type: string}
        slot_sources:
          type: object
          description: For each of those values, where it came from.
          additionalProperties: {$ref: '#/components/schemas/SlotSource'}
        missing_slots: {type: array, description: Answer these before accepting., items: {type: string}}
        confidence: {type: [number, 'null'], format: double, minimum: 0, maximum: 1}
        decision: {anyOf: [{$ref: '#/components/schemas/CandidateAction'}, {type: 'null'}]}
    SlotSource:
      type: string
      enum: [RECORD, HR_ANSWER, MODEL]
    AIRunEvent:
      type: object
      description: The data of one frame of the event stream.
      additionalProperties: false
      required: [event_id, ai_run_id, type, status, analysis_outcome, attempt_count, version, occurred_at]
      properties:
        event_id: {type: integer, description: The run's version after this step.}
        ai_run_id: {type: string, format: uuid}
        type:
          type: string
          enum: [RUN_QUEUED, RUN_STARTED, SLOT_CHECKING, NEEDS_INFO, REVIEW_REQUIRED, COMPLETED, FAILED]
        status: {$ref: '#/components/schemas/AIRunStatus'}
        analysis_outcome: {anyOf: [{$ref: '#/components/schemas/AIRunOutcome'}, {type: 'null'}]}
        attempt_count: {type: integer}
        version: {type: integer}
        occurred_at: {type: string, format: date-time}

    RuntimeAttempt:
      type: object
      description: One call to the runtime. It is stored before it is sent, and sent at most once.
      additionalProperties: false
      required: [attempt_id, number, phase, state, outcome, failure_code, violations, versions, latency_ms, created_at]
      properties:
        attempt_id: {type: string, format: uuid}
        number: {type: integer}
        phase: {type: string, examples: [PLAN, ANALYZE]}
        state:
          type: string
          description: INTERRUPTED means that the server stopped before it had stored the result.
          enum: [PENDING, SENT, SUCCEEDED, FAILED, INTERRUPTED, CANCELLED]
        outcome: {type: [string, 'null'], description: Of a reply that the gate accepted.}
        failure_code: {type: [string, 'null']}
        violations: {type: array, items: {$ref: '#/components/schemas/RuleViolation'}}
        versions: {anyOf: [{$ref: '#/components/schemas/RuntimeVersions'}, {type: 'null'}]}
        latency_ms: {type: [integer, 'null'], format: int64, description: As the server measured it.}
        created_at: {type: string, format: date-time}
    RuleViolation:
      type: object
      description: Which rule of the gate was broken, and where. Never the value.
      additionalProperties: false
      required: [rule, code, pointer]
      properties:
        rule: {type: string}
        code: {type: string}
        pointer: {type: string, description: A JSON pointer into the body., examples: [/candidates/0/workflowId]}
    RuntimeVersions:
      type: object
      description: What the runtime said that it ran.
      additionalProperties: false
      required: [agent_version, model_provider, model_name, model_version, prompt_version, context_pack_version, workflow_catalog_version, contract_version]
      properties:
        agent_version: {type: string}
        model_provider: {type: string}
        model_name: {type: string}
        model_version: {type: string}
        prompt_version: {type: string}
        context_pack_version: {type: string}
        workflow_catalog_version: {type: string}
        contract_version: {type: string}
