package agent

import (
	"cmp"
	"context"
	"maps"
	"math"
	"net/http"
	"time"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/gen/runtimeserver"
	"github.com/munjigi/munjigi/internal/agent/slots"
	"github.com/munjigi/munjigi/internal/agent/understand"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

const (
	agentVersion = "munjigi-1"
	// nobody stands for the name, which the contract requires, when there is none.
	nobody = "unknown"
)

// Analyze answers PLAN and ANALYZE.
func (s *Server) Analyze(ctx context.Context, request runtimeserver.AnalyzeRequestObject) (runtimeserver.AnalyzeResponseObject, error) {
	start, body := time.Now(), request.Body
	if err := checkRequestID(request.Params.XRequestID, body.RequestID); err != nil {
		return nil, err
	}
	reply := runtimeapi.AnalysisResponse{
		RequestID:        body.RequestID,
		Questions:        []runtimeapi.Question{},
		Candidates:       []runtimeapi.Candidate{},
		ValidationErrors: []runtimeapi.ValidationError{},
		Versions: runtimeapi.Versions{
			AgentVersion:           agentVersion,
			ModelProvider:          "internal",
			ModelName:              "munjigi-linear",
			ModelVersion:           understand.ModelVersion(),
			PromptVersion:          s.promptVersion(),
			ContextPackVersion:     catalog.Latest().Version,
			WorkflowCatalogVersion: catalog.Latest().Version,
			ContractVersion:        gate.ContractVersion,
		},
	}
	if body.Phase == runtimeapi.PhasePlan {
		s.plan(ctx, body.AnalysisInput.Instruction, &reply)
	} else if err := s.complete(body.AnalysisInput, &reply); err != nil {
		return nil, err
	}
	reply.LatencyMs = int(time.Since(start).Milliseconds())
	return runtimeserver.Analyze200JSONResponse(reply), nil
}

// plan picks the workflow, and asks for what the server may look up for it.
func (s *Server) plan(ctx context.Context, instruction string, reply *runtimeapi.AnalysisResponse) {
	reading := understand.Read(instruction)
	// The model's own probability, which rounding must not turn into certainty.
	confidence := new(min(math.Round(reading.Confidence*1000)/1000, 0.999))
	source := runtimeapi.ConfidenceSourceModel
	reply.ProviderAttemptCount = 1
	if s.model != nil && s.consultModel(ctx, instruction, &reading, reply) {
		confidence, source = nil, runtimeapi.ConfidenceSourceUnavailable
	}
	workflow, inScope := catalog.Latest().Workflow(reading.Workflow)
	if !inScope {
		reply.Outcome = runtimeapi.AnalysisOutcomeOutOfScope
		return
	}
	keys := workflow.ResolvableSlots
	if len(keys) == 0 {
		keys = []string{"worker_id"} // the contract allows no empty list
	}
	reply.Outcome = runtimeapi.AnalysisOutcomeContextRequired
	reply.ContextRequirement = &runtimeapi.ContextRequirement{
		DetectedIntent:    workflow.Intent,
		WorkflowID:        workflow.ID,
		Confidence:        confidence,
		ConfidenceSource:  source,
		TargetDisplayName: cmp.Or(reading.Name, nobody),
		ExtractedSlots:    slots.Extract(workflow, reading.Request, calendar.Of(s.Now())),
		RequiredFieldKeys: keys,
	}
}

// complete puts what the server sent over what the sentence says, then asks for
// the required slots that are still absent, or offers the candidate.
func (s *Server) complete(input runtimeapi.AnalysisInput, reply *runtimeapi.AnalysisResponse) error {
	workflow, known := catalog.Latest().Workflow(input.PlannedWorkflowID)
	if !known || workflow.Intent != input.PlannedIntent {
		return refuse(http.StatusUnprocessableEntity, "plannedWorkflowId is not a workflow of plannedIntent in catalog "+catalog.Latest().Version)
	}
	worker := input.Workers[0]
	values := slots.Extract(workflow, understand.Read(input.Instruction).Request, calendar.Of(s.Now()))
	values["worker_id"] = worker.WorkerRef
	maps.Copy(values, worker.RequestedFields)
	maps.DeleteFunc(values, func(key, _ string) bool { return !workflow.Allows(key) })

	for _, key := range workflow.RequiredSlots {
		if slot, _ := catalog.Latest().Slot(key); values[key] == "" {
			reply.Questions = append(reply.Questions, runtimeapi.Question{SlotKey: key, Prompt: slot.Question})
		}
	}
	if len(reply.Questions) > 0 {
		reply.Outcome = runtimeapi.AnalysisOutcomeNeedsInfo
		return nil
	}
	reply.Outcome = runtimeapi.AnalysisOutcomeReviewRequired
	reply.Candidates = []runtimeapi.Candidate{{
		CandidateRef: "candidate-1", WorkerRef: worker.WorkerRef, WorkflowID: workflow.ID,
		ExtractedSlots: values, MissingSlots: []string{},
	}}
	return nil
}

// GetReadiness is always ready, because the offline models are in the binary.
func (s *Server) GetReadiness(context.Context, runtimeserver.GetReadinessRequestObject) (runtimeserver.GetReadinessResponseObject, error) {
	understand.Read("준비") // unpacks them, if no call has yet
	return runtimeserver.GetReadiness200JSONResponse{
		Ready: true, Initialized: true, WarmupCompleted: true, IntentModelEnabled: true,
		Degraded: s.modelFailing.Load(), PromptVersion: s.promptVersion(),
	}, nil
}
