package gatetest

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"path"

	"github.com/go-json-experiment/json"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
)

// Status answers with a status and no body.
func Status(status int) Step {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// Body answers 200 with these bytes: a file, or text that is not JSON.
func Body(body []byte) Step {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }
}

// Hold sends on arrived, waits for release, and then runs step. It ends early
// when the caller hangs up. A nil arrived is skipped; a nil release stalls.
func Hold(arrived chan<- struct{}, release <-chan struct{}, step Step) Step {
	return func(w http.ResponseWriter, r *http.Request) {
		if arrived != nil {
			select {
			case arrived <- struct{}{}:
			case <-r.Context().Done():
			}
		}
		select {
		case <-release:
			step(w, r)
		case <-r.Context().Done():
		}
	}
}

// JSON answers a JSON request with what reply makes of it.
func JSON[Request, Reply any](reply func(Request) Reply) Step {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.UnmarshalRead(r.Body, &request); err != nil {
			w.WriteHeader(http.StatusUnprocessableEntity)
			return
		}
		write(w, reply(request))
	}
}

func write(w io.Writer, reply any) { _ = json.MarshalWrite(w, reply) }

// Edit changes a valid analysis reply before it is sent.
type Edit func(*api.AnalysisResponse)

func analysis(outcome api.AnalysisOutcome, edits []Edit, fill func(api.AnalysisInput, *api.AnalysisResponse)) Step {
	return JSON(func(request api.AnalysisRequest) api.AnalysisResponse {
		version := catalog.Latest().Version
		reply := api.AnalysisResponse{RequestID: request.RequestID, Outcome: outcome, ProviderAttemptCount: 1, Versions: api.Versions{
			AgentVersion: "1", ModelProvider: "test", ModelName: "script", ModelVersion: "1", PromptVersion: "none",
			ContextPackVersion: version, WorkflowCatalogVersion: version, ContractVersion: gate.ContractVersion,
		}}
		fill(request.AnalysisInput, &reply)
		for _, edit := range edits {
			edit(&reply)
		}
		return reply
	})
}

// OutOfScope ends PLAN.
func OutOfScope(edits ...Edit) Step {
	return analysis(api.AnalysisOutcomeOutOfScope, edits, func(api.AnalysisInput, *api.AnalysisResponse) {})
}

// ContextRequired picks a workflow and a name, and asks for the resolvable slots.
func ContextRequired(workflowID, name string, edits ...Edit) Step {
	return analysis(api.AnalysisOutcomeContextRequired, edits, func(_ api.AnalysisInput, reply *api.AnalysisResponse) {
		workflow, _ := catalog.Latest().Workflow(workflowID)
		keys := workflow.ResolvableSlots
		if len(keys) == 0 {
			keys = workflow.RequiredSlots
		}
		reply.ContextRequirement = &api.ContextRequirement{
			DetectedIntent: workflow.Intent, WorkflowID: workflowID, ConfidenceSource: api.ConfidenceSourceUnavailable,
			TargetDisplayName: name, ExtractedSlots: api.Slots{}, RequiredFieldKeys: append([]string{}, keys...),
		}
	})
}

// Analyze asks for the planned workflow's absent required slots, or with none
// absent offers one candidate that holds the values sent.
func Analyze(edits ...Edit) Step {
	return analysis(api.AnalysisOutcomeNeedsInfo, edits, func(input api.AnalysisInput, reply *api.AnalysisResponse) {
		worker := input.Workers[0]
		slots := api.Slots{"worker_id": worker.WorkerRef}
		maps.Copy(slots, worker.RequestedFields)
		workflow, _ := catalog.Latest().Workflow(input.PlannedWorkflowID)
		for _, key := range workflow.RequiredSlots {
			if slot, _ := catalog.Latest().Slot(key); slots[key] == "" {
				reply.Questions = append(reply.Questions, api.Question{SlotKey: key, Prompt: slot.Question})
			}
		}
		if reply.Questions == nil {
			reply.Outcome = api.AnalysisOutcomeReviewRequired
			reply.Candidates = []api.Candidate{{CandidateRef: "candidate-1", WorkerRef: worker.WorkerRef, WorkflowID: workflow.ID, ExtractedSlots: slots}}
		}
	})
}

// Conversation serves any number of runs: each PLAN picks the workflow and the
// name, and every other call goes to rest.
func Conversation(workflowID, name string, rest Step) Step {
	plan := ContextRequired(workflowID, name)
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(`"phase":"PLAN"`)) {
			plan(w, r)
		} else {
			rest(w, r)
		}
	}
}

// Reading answers OCR with a SUCCEEDED reading of these fields: a passport of
// the country sent, or the card side that the fields are on.
func Reading(fields map[string]string, edits ...func(*api.OCRResponse)) Step {
	return func(w http.ResponseWriter, r *http.Request) {
		reply := api.OCRResponse{
			RequestID: r.FormValue("request_id"), WorkerDocumentID: path.Base(r.URL.Path), OCRStatus: api.OCRStatusSucceeded,
			Fields: maps.Clone(fields), FieldConfidences: map[string]float64{},
		}
		for field := range fields {
			reply.FieldConfidences[field] = 0.99
		}
		template, isPassport := gate.PassportTemplate(r.FormValue("country_code"))
		if !isPassport && fields["alien_registration_number"] != "" {
			template, reply.DocumentSide = gate.ARCFrontTemplate, new(api.DocumentSideFront)
		} else if !isPassport {
			template, reply.DocumentSide = gate.ARCBackTemplate, new(api.DocumentSideBack)
		}
		reply.MatchedTemplateID = &template
		for _, edit := range edits {
			edit(&reply)
		}
		write(w, reply)
	}
}

// Renewal answers with the echoes, intent and workflow filled in; fill gives
// the scenario and the rest.
func Renewal(fill func(api.RenewalRequest, *api.RenewalResponse)) Step {
	return JSON(func(request api.RenewalRequest) api.RenewalResponse {
		reply := api.RenewalResponse{
			RequestID: request.RequestID, AttemptID: request.AttemptID, TaskID: request.TaskID,
			Intent: catalog.Latest().Renewal.Intent, WorkflowID: request.Task.WorkflowID,
		}
		fill(request, &reply)
		return reply
	})
}
