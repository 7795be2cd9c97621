package gate

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
)

// analysis is an analysis reply with what it is judged against.
type analysis struct {
	*trial
	*api.AnalysisResponse
	asked   *api.AnalysisRequest
	worker  api.WorkerContext // zero in PLAN
	catalog *catalog.Catalog
}

func analysisRule(id string, code Code, reason string, check func(analysis)) Rule {
	return replyRule(id, code, reason, func(t *trial, asked *api.AnalysisRequest, reply *api.AnalysisResponse) {
		a := analysis{trial: t, AnalysisResponse: reply, asked: asked, catalog: t.catalog(reply.Versions.WorkflowCatalogVersion)}
		if workers := asked.AnalysisInput.Workers; len(workers) > 0 {
			a.worker = workers[0]
		}
		check(a)
	})
}

func analysisRules() []Rule {
	return []Rule{
		requestRule("analysis.plan-known", InvalidRequestContract, "ANALYZE names a workflow of the run's catalog, and that workflow's intent.", planKnown),
		requestRule("analysis.sent-fields", InvalidRequestContract, "The server sends values only for requested keys, each of its slot's type.", sentFields),
		analysisRule("analysis.request-id", RequestIDMismatch, "The reply echoes the request's id.", func(a analysis) {
			a.require(a.RequestID == a.asked.RequestID, "/requestId")
		}),
		analysisRule("analysis.contract-version", ContractVersionMismatch, "The runtime speaks the server's contract version.", func(a analysis) {
			a.require(a.Versions.ContractVersion == a.version, "/versions/contractVersion")
		}),
		analysisRule("analysis.catalog-version", KnowledgeVersionMismatch, "The runtime's catalog version is one that the server has loaded, and stays that of the run's PLAN.", func(a analysis) {
			a.require(a.Versions.WorkflowCatalogVersion == a.catalog.Version, "/versions/workflowCatalogVersion")
		}),
		analysisRule("analysis.worker", UnexpectedWorkerReference, "A candidate is for the worker in the request.", func(a analysis) {
			for i, c := range a.Candidates {
				a.require(c.WorkerRef == a.worker.WorkerRef, "/candidates/%d/workerRef", i)
			}
		}),
		analysisRule("analysis.workflow-known", UnexpectedWorkflow, "The detected workflow is in the catalog, and belongs to the detected intent.", analysis.workflowKnown),
		analysisRule("analysis.workflow-planned", UnexpectedWorkflow, "ANALYZE keeps to PLAN's workflow, for which alone the worker's data was released.", analysis.workflowPlanned),
		analysisRule("analysis.slot-allowed", UnexpectedSlot, "Questions, extracted slots and missing slots name only slots of that one workflow.", analysis.slotsAllowed),
		analysisRule("analysis.value-unchanged", CoreValueMismatch, "A value that the server sent comes back unchanged.", analysis.valuesUnchanged),
		analysisRule("analysis.value-invented", CoreValueMismatch, "A candidate holds a stored slot or an id only if the server sent it.", analysis.nothingInvented),
		analysisRule("analysis.slot-type", InvalidResponseContract, "An extracted value is of its slot's type in the catalog.", analysis.slotsTyped),
		analysisRule("analysis.slot-missing", InvalidResponseContract, "A slot is not both extracted and missing.", analysis.missingAreAbsent),
		analysisRule("analysis.outcome-phase", InvalidResponseContract, "OUT_OF_SCOPE answers only PLAN; NEEDS_INFO and REVIEW_REQUIRED answer only ANALYZE.", func(a analysis) {
			a.require(a.Outcome == api.AnalysisOutcomeContextRequired || !a.Outcome.Valid() ||
				(a.Outcome == api.AnalysisOutcomeOutOfScope) == (a.asked.Phase == api.PhasePlan), "/outcome")
		}),
		analysisRule("analysis.outcome-content", InvalidResponseContract, "A reply has the context, questions or candidates of its outcome, and nothing of another's.", analysis.contentFitsOutcome),
		analysisRule("analysis.candidate-ref", InvalidResponseContract, "No two candidates share a reference.", func(a analysis) {
			distinct(a.trial, a.Candidates, func(c api.Candidate) string { return c.CandidateRef }, "/candidates/%d/candidateRef")
		}),
		analysisRule("analysis.question-key", InvalidResponseContract, "No two questions ask for the same slot.", func(a analysis) {
			distinct(a.trial, a.Questions, func(q api.Question) string { return q.SlotKey }, "/questions/%d/slotKey")
		}),
		analysisRule("analysis.confidence-source", InvalidResponseContract, "The confidence is null exactly when its source is UNAVAILABLE.", func(a analysis) {
			c := a.ContextRequirement
			a.require(c == nil || (c.Confidence == nil) == (c.ConfidenceSource == api.ConfidenceSourceUnavailable), "/contextRequirement/confidence")
		}),
		analysisRule("analysis.evidence", InvalidResponseContract, "The evidence is a part of the instruction.", func(a analysis) {
			c := a.ContextRequirement
			a.require(c == nil || c.Evidence == nil || quotes(*c.Evidence, a.asked.AnalysisInput.Instruction), "/contextRequirement/evidence")
		}),
		analysisRule("analysis.provider-attempts", InvalidResponseContract, "PLAN has no earlier decision to reuse, so it counts at least one attempt.", func(a analysis) {
			a.require(a.asked.Phase != api.PhasePlan || a.ProviderAttemptCount > 0, "/providerAttemptCount")
		}),
	}
}

// quotes allows for a runtime that normalizes what it reads. The test of
// length only spares normalizing a text that is far too long.
func quotes(part, whole string) bool {
	return strings.Contains(whole, part) ||
		len(part) <= 4*len(whole) && strings.Contains(norm.NFKC.String(whole), norm.NFKC.String(part))
}

func planKnown(t *trial, request *api.AnalysisRequest) {
	if input := request.AnalysisInput; request.Phase == api.PhaseAnalyze {
		workflow, known := t.catalog("").Workflow(input.PlannedWorkflowID)
		t.require(known, "/analysisInput/plannedWorkflowId")
		t.require(!known || workflow.Intent == input.PlannedIntent, "/analysisInput/plannedIntent")
	}
}

func sentFields(t *trial, request *api.AnalysisRequest) {
	for i, worker := range request.AnalysisInput.Workers {
		for key, value := range worker.RequestedFields {
			slot, known := t.catalog("").Slot(key)
			t.require(slices.Contains(request.AnalysisInput.RequestedFieldKeys, key), "/analysisInput/workers/%d/requestedFields", i)
			t.require(!known || slot.Accepts(value), "/analysisInput/workers/%d/requestedFields/%s", i, slot.Key)
		}
	}
}

func (a analysis) workflowKnown() {
	if c := a.ContextRequirement; c != nil && !a.received.lacks("/contextRequirement/detectedIntent") {
		workflow, known := a.catalog.Workflow(c.WorkflowID)
		a.require(known && workflow.Intent == c.DetectedIntent, "/contextRequirement/workflowId")
	}
}

func (a analysis) workflowPlanned() {
	if a.asked.Phase == api.PhasePlan {
		return
	}
	planned := a.asked.AnalysisInput.PlannedWorkflowID
	a.require(a.ContextRequirement == nil || a.ContextRequirement.WorkflowID == planned, "/contextRequirement/workflowId")
	for i, c := range a.Candidates {
		a.require(c.WorkflowID == planned, "/candidates/%d/workflowId", i)
	}
}

// eachExtracted visits every map of extracted slots, with its pointer.
func (a analysis) eachExtracted(visit func(slots api.Slots, pointer string)) {
	if c := a.ContextRequirement; c != nil {
		visit(c.ExtractedSlots, "/contextRequirement/extractedSlots")
	}
	for i, c := range a.Candidates {
		visit(c.ExtractedSlots, fmt.Sprintf("/candidates/%d/extractedSlots", i))
	}
}

func (a analysis) slotsAllowed() {
	id := a.asked.AnalysisInput.PlannedWorkflowID
	if id == "" && a.ContextRequirement != nil {
		id = a.ContextRequirement.WorkflowID
	}
	workflow, known := a.catalog.Workflow(id)
	if !known {
		return // another rule's finding
	}
	a.eachExtracted(func(slots api.Slots, pointer string) {
		for key := range slots {
			if !workflow.Allows(key) {
				a.report(pointer, "")
				return
			}
		}
	})
	for i, q := range a.Questions {
		a.require(workflow.Allows(q.SlotKey), "/questions/%d/slotKey", i)
	}
	for i, c := range a.Candidates {
		for j, key := range c.MissingSlots {
			a.require(workflow.Allows(key), "/candidates/%d/missingSlots/%d", i, j)
		}
	}
}

// sentValue counts the worker's reference as a sent worker_id.
func (a analysis) sentValue(key string) (string, bool) {
	if key == "worker_id" && a.worker.WorkerRef != "" {
		return a.worker.WorkerRef, true
	}
	value, sent := a.worker.RequestedFields[key]
	return value, sent
}

// A key outside the catalog is analysis.slot-allowed's finding.
func (a analysis) valuesUnchanged() {
	a.eachExtracted(func(slots api.Slots, pointer string) {
		for key, value := range slots {
			if sent, ok := a.sentValue(key); ok && value != sent {
				slot, known := a.catalog.Slot(key)
				a.require(!known, "%s/%s", pointer, slot.Key)
			}
		}
	})
}

func (a analysis) nothingInvented() {
	for i, c := range a.Candidates {
		for key := range c.ExtractedSlots {
			if slot, _ := a.catalog.Slot(key); slot.Stored || slot.Type == catalog.TypeID {
				_, sent := a.sentValue(key)
				a.require(sent, "/candidates/%d/extractedSlots/%s", i, slot.Key)
			}
		}
	}
}

func (a analysis) slotsTyped() {
	a.eachExtracted(func(slots api.Slots, pointer string) {
		for key, value := range slots {
			if slot, known := a.catalog.Slot(key); known {
				a.require(slot.Accepts(value), "%s/%s", pointer, slot.Key)
			}
		}
	})
}

func (a analysis) missingAreAbsent() {
	for i, c := range a.Candidates {
		for j, key := range c.MissingSlots {
			_, extracted := c.ExtractedSlots[key]
			a.require(!extracted, "/candidates/%d/missingSlots/%d", i, j)
		}
	}
}

func (a analysis) contentFitsOutcome() {
	if !a.Outcome.Valid() {
		return // the schema's finding
	}
	a.require((a.ContextRequirement != nil) == (a.Outcome == api.AnalysisOutcomeContextRequired), "/contextRequirement")
	a.require((len(a.Questions) > 0) == (a.Outcome == api.AnalysisOutcomeNeedsInfo), "/questions")
	a.require((len(a.Candidates) > 0) == (a.Outcome == api.AnalysisOutcomeReviewRequired), "/candidates")
	a.require(len(a.ValidationErrors) == 0 || a.Outcome != api.AnalysisOutcomeOutOfScope, "/validationErrors")
}
