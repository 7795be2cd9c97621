package gate

import (
	"slices"
	"strings"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
)

// renewal is a renewal reply with what it is judged against.
type renewal struct {
	*trial
	*api.RenewalResponse
	asked   *api.RenewalRequest
	catalog *catalog.Catalog
}

func renewalRule(id string, code Code, reason string, check func(renewal)) Rule {
	return replyRule(id, code, reason, func(t *trial, asked *api.RenewalRequest, reply *api.RenewalResponse) {
		check(renewal{t, reply, asked, t.catalog(asked.Task.WorkflowCatalogVersion)})
	})
}

func renewalRules() []Rule {
	return []Rule{
		requestRule("renewal.task-workflow", InvalidRequestContract, "The task is of a renewal type, under that type's workflow.", func(t *trial, r *api.RenewalRequest) {
			workflow, renews := t.catalog(r.Task.WorkflowCatalogVersion).RenewalWorkflow(r.Task.TaskType)
			t.require(renews, "/task/taskType")
			t.require(!renews || workflow == r.Task.WorkflowID, "/task/workflowId")
		}),
		requestRule("renewal.snapshot-ids", InvalidRequestContract, "The snapshots are those of the request's worker, company and task.", snapshotIDs),
		renewalRule("renewal.request-id", RequestIDMismatch, "The reply echoes the request's id.", func(r renewal) {
			r.require(r.RequestID == r.asked.RequestID, "/requestId")
		}),
		renewalRule("renewal.echo", InvalidResponseContract, "The reply echoes the attempt's id and the task's.", func(r renewal) {
			r.require(r.AttemptID == r.asked.AttemptID, "/attemptId")
			r.require(r.TaskID == r.asked.TaskID, "/taskId")
		}),
		renewalRule("renewal.workflow", UnexpectedWorkflow, "The reply keeps the renewal intent and the task's workflow; only out_of_scope has the intent OUT_OF_SCOPE and no workflow.", renewal.keepsWorkflow),
		renewalRule("renewal.requested-fields", UnexpectedSlot, "Requested fields are distinct, and among the missing slots.", renewal.requestsOnlyMissing),
		renewalRule("renewal.status", InvalidResponseContract, "The scenario is a final one, with its own status and outcome.", func(r renewal) {
			ending, final := r.ending()
			r.require(final, "/scenario")
			r.require(!final || r.Status == ending.status, "/status")
			r.require(!final || r.Outcome == ending.outcome, "/outcome")
		}),
		renewalRule("renewal.signals", InvalidResponseContract, "The signals include the scenario's own, and none of another scenario.", renewal.signalsFit),
		renewalRule("renewal.missing-slots", InvalidResponseContract, "ask_hr names what is missing, and generate misses nothing.", func(r renewal) {
			r.require(r.Scenario != api.ScenarioAskHR || len(r.MissingSlots) > 0, "/missingSlots")
			r.require(r.Scenario != api.ScenarioGenerate || len(r.MissingSlots) == 0, "/missingSlots")
		}),
		renewalRule("renewal.guide-review", InvalidResponseContract, "Only ask_worker needs a guide review, and there is a failure code exactly when it does.", func(r renewal) {
			r.require(!r.GuideReviewRequired || r.Scenario == api.ScenarioAskWorker, "/guideReviewRequired")
			r.require(r.GuideReviewRequired == (r.GuideFailureCode != nil), "/guideFailureCode")
		}),
		renewalRule("renewal.guide-status", InvalidResponseContract, "A guide that is not a success needs review, and the guide and the reply agree on that.", func(r renewal) {
			if guide := r.LanguageAssistant; guide != nil {
				needed := guide.GenerationStatus != api.GuideStatusSuccess
				r.require(guide.RequiresHumanReview == needed && r.GuideReviewRequired == needed, "/languageAssistant/requires_human_review")
			}
		}),
		renewalRule("renewal.guide-language", InvalidResponseContract, "A guide that needs no review is in the worker's language.", renewal.guideInWorkersLanguage),
		renewalRule("renewal.message", InvalidResponseContract, "There is a message for the worker exactly when ask_worker needs no review.", func(r renewal) {
			r.require((strings.TrimSpace(valueOf(r.WorkerRequestMessage)) != "") == r.messagesWorker(), "/workerRequestMessage")
		}),
		renewalRule("renewal.message-wording", InvalidResponseContract, "The worker's message holds no slot key or document combination code.", renewal.messageIsProse),
		renewalRule("renewal.drafts", InvalidResponseContract, "Only generate has drafts: each of a different catalog template, and all of the task type's own.", renewal.draftsFit),
		renewalRule("renewal.draft-values", InvalidResponseContract, "The task type's own drafts have their required values.", renewal.draftsComplete),
		renewalRule("renewal.draft-identity", CoreValueMismatch, "The identity values of those drafts, once complete, equal the approved OCR in this request.", renewal.draftsMatchOCR),
	}
}

func snapshotIDs(t *trial, r *api.RenewalRequest) {
	t.require(r.Worker.WorkerID == r.WorkerID, "/worker/workerId")
	t.require(r.Company.CompanyID == r.CompanyID, "/company/companyId")
	t.require(r.Task.TaskID == r.TaskID, "/task/taskId")
	t.require(r.Worker.CompanyID == "" || r.Worker.CompanyID == r.CompanyID, "/worker/companyId")
	t.require(r.Task.CompanyID == "" || r.Task.CompanyID == r.CompanyID, "/task/companyId")
	t.require(r.Task.WorkerID == "" || r.Task.WorkerID == r.WorkerID, "/task/workerId")
}

func (r renewal) keepsWorkflow() {
	intent, workflow := r.catalog.Renewal.Intent, r.asked.Task.WorkflowID
	if r.Scenario == api.ScenarioOutOfScope {
		intent, workflow = catalog.OutOfScope, ""
	}
	r.require(r.Intent == intent, "/intent")
	r.require(r.WorkflowID == workflow, "/workflowId")
}

func (r renewal) requestsOnlyMissing() {
	distinct(r.trial, r.RequestedFields, func(f api.RequestedField) string { return f.Key }, "/requestedFields/%d/key")
	missing := make(map[string]bool, len(r.MissingSlots))
	for _, key := range r.MissingSlots {
		missing[key] = true
	}
	for i, field := range r.RequestedFields {
		r.require(missing[field.Key], "/requestedFields/%d/key", i)
	}
}

// ending is how a scenario ends a run. Its first signal is required.
type ending struct {
	status  api.RenewalStatus
	outcome api.RenewalOutcome
	signals []api.CaseSignal
}

func (r renewal) ending() (ending, bool) {
	switch {
	case r.Scenario == api.ScenarioOutOfScope:
		return ending{api.RenewalStatusCancelled, api.RenewalOutcomeOutOfScope, []api.CaseSignal{api.CaseSignalCancelOutOfScope}}, true
	case r.messagesWorker():
		return ending{api.RenewalStatusWaitingWorker, api.RenewalOutcomeWaitingWorker,
			[]api.CaseSignal{api.CaseSignalRequestIdentityDocument, api.CaseSignalRequestPassport, api.CaseSignalRequestAlienRegistration}}, true
	case r.Scenario == api.ScenarioAskWorker:
		return ending{api.RenewalStatusReadyForReview, api.RenewalOutcomeReviewRequired, []api.CaseSignal{api.CaseSignalReviewWorkerGuide}}, true
	case r.Scenario == api.ScenarioAskHR:
		return ending{api.RenewalStatusNeedsInfo, api.RenewalOutcomeNeedsInfo, []api.CaseSignal{api.CaseSignalRequestContractSlots, api.CaseSignalNeedsInfo}}, true
	case r.Scenario == api.ScenarioGenerate:
		return ending{api.RenewalStatusReadyForReview, api.RenewalOutcomeReviewRequired, []api.CaseSignal{api.CaseSignalGenerateDrafts, api.CaseSignalReadyForReview}}, true
	}
	return ending{}, false
}

func (r renewal) messagesWorker() bool {
	return r.Scenario == api.ScenarioAskWorker && !r.GuideReviewRequired
}

func (r renewal) signalsFit() {
	ending, final := r.ending()
	if !final {
		return
	}
	r.require(slices.Contains(r.CaseSignals, ending.signals[0]), "/caseSignals")
	for i, signal := range r.CaseSignals {
		// A signal that the generated type lacks is for the schema to judge.
		neutral := signal == api.CaseSignalRunOCR || signal == api.CaseSignalOCRSaved || !signal.Valid()
		r.require(neutral || slices.Contains(ending.signals, signal), "/caseSignals/%d", i)
	}
}

func (r renewal) guideInWorkersLanguage() {
	if !r.messagesWorker() {
		return
	}
	guide, preferred := r.LanguageAssistant, r.asked.Worker.PreferredLanguage
	r.require(guide != nil, "/languageAssistant")
	r.require(guide == nil || preferred == "" || language(guide.TargetLanguage) == language(preferred), "/languageAssistant/target_language")
}

// language drops a tag's region and script: vi-VN is vi.
func language(tag string) string {
	primary, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(tag, "_", "-")), "-")
	return primary
}

// A key without an underscore, such as wage, is also an English word.
func (r renewal) messageIsProse() {
	codes := slices.Concat(r.catalog.Renewal.IdentitySlots, r.MissingSlots, []string{
		string(api.DocumentComboBothPresent), string(api.DocumentComboPassportOnly), string(api.DocumentComboAlienOnly),
		string(api.DocumentComboBothMissing), string(api.DocumentComboPartialUnknown),
	})
	for _, slot := range slices.Concat(r.catalog.Slots, r.catalog.Renewal.Slots) {
		codes = append(codes, slot.Key)
	}
	isCode := make(map[string]bool, len(codes))
	for _, code := range codes {
		isCode[code] = strings.Contains(code, "_")
	}
	for word := range strings.FieldsFuncSeq(valueOf(r.WorkerRequestMessage), func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') }) {
		if isCode[word] {
			r.report("/workerRequestMessage", "")
			return
		}
	}
}
