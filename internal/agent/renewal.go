package agent

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/gen/runtimeserver"
	"github.com/munjigi/munjigi/internal/agent/understand"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/phrasebook"
)

const (
	passport = string(runtimeapi.OCRDocumentTypePassportCopy)
	arc      = string(runtimeapi.OCRDocumentTypeARC)
)

// RunRenewal decides, from this request alone, who must act next: the worker,
// for an identity document; HR, for the terms; or nobody, and then it drafts.
func (s *Server) RunRenewal(_ context.Context, request runtimeserver.RunRenewalRequestObject) (runtimeserver.RunRenewalResponseObject, error) {
	body := request.Body
	if err := checkRequestID(request.Params.XRequestID, body.RequestID); err != nil {
		return nil, err
	}
	if workflow, ok := catalog.Latest().RenewalWorkflow(body.Task.TaskType); !ok || workflow != body.Task.WorkflowID {
		return nil, refuse(http.StatusUnprocessableEntity, "task.taskType and task.workflowId are not a renewal pair of the catalog")
	}
	if body.TaskID != body.Task.TaskID || body.WorkerID != body.Worker.WorkerID || body.CompanyID != body.Company.CompanyID {
		return nil, refuse(http.StatusUnprocessableEntity, "taskId, workerId and companyId must agree with the snapshots")
	}
	reply := runtimeapi.RenewalResponse{RequestID: body.RequestID, AttemptID: body.AttemptID, TaskID: body.TaskID}
	if unrelated(body.Instruction) {
		reply.Intent, reply.Scenario = catalog.OutOfScope, runtimeapi.ScenarioOutOfScope
		reply.Status, reply.Outcome = runtimeapi.RenewalStatusCancelled, runtimeapi.RenewalOutcomeOutOfScope
		reply.CaseSignals = []runtimeapi.CaseSignal{runtimeapi.CaseSignalCancelOutOfScope}
		return runtimeserver.RunRenewal200JSONResponse(reply), nil
	}
	reply.Intent, reply.WorkflowID = catalog.Latest().Renewal.Intent, body.Task.WorkflowID
	factsOf(body).decide(&reply)
	return runtimeserver.RunRenewal200JSONResponse(reply), nil
}

// unrelated is true only of a sentence that is about no HR work at all. The task
// has already fixed the workflow, so "계속 진행해줘" and "여권 받았어" go on with it.
func unrelated(instruction string) bool {
	reading := understand.Read(instruction)
	aboutTheTask := strings.Fields("연장 갱신 계약 체류 비자 재고용 취업 서류 문서 초안 신청 진행 실행 계속 다시 준비 여권 등록증 OCR 답변 입력")
	return reading.Workflow == "" && !slices.ContainsFunc(aboutTheTask, func(word string) bool { return strings.Contains(reading.Request, word) })
}

// renewalFacts are what one request says.
type renewalFacts struct {
	taskType string
	ocr      map[string]string // approved; the only source of identity values
	slots    map[string]string // from the records and from HR
}

func factsOf(request *runtimeapi.RenewalRequest) renewalFacts {
	facts := renewalFacts{request.Task.TaskType, request.OCRResult, map[string]string{
		"enterprise_name":              request.Company.Name,
		"nationality_code":             request.Worker.NationalityCode,
		"preferred_language":           request.Worker.PreferredLanguage,
		"contract_end_date":            request.Worker.ContractEndDate,
		"employment_activity_end_date": request.Worker.EmploymentActivityEndDate,
		"stay_expiry_date":             request.Worker.StayExpiryDate,
		"due_at":                       request.Task.DueDate,
	}}
	for _, slot := range catalog.Latest().Renewal.Slots {
		if answer, ok := request.Task.BusinessDataJSON[slot.Key].(string); ok && slot.Accepts(answer) {
			facts.slots[slot.Key] = answer
		}
	}
	for key, value := range request.Slots {
		facts.slots[key] = cmp.Or(strings.TrimSpace(value), facts.slots[key])
	}
	// An answer of the wrong type is asked for again.
	maps.DeleteFunc(facts.slots, func(key, value string) bool {
		slot, fromHR := catalog.Latest().Renewal.Slot(key)
		return fromHR && !slot.Accepts(value)
	})
	return facts
}

func (f renewalFacts) decide(reply *runtimeapi.RenewalResponse) {
	need := func(key string, source runtimeapi.SourceHint) {
		reply.MissingSlots = append(reply.MissingSlots, key)
		reply.RequestedFields = append(reply.RequestedFields, runtimeapi.RequestedField{Key: key, SourceHint: source})
	}
	reply.DocumentValidation = f.documents()
	lacking := catalog.Latest().LackingDocuments(f.taskType, f.ocr)
	if len(lacking) > 0 {
		for _, key := range reply.DocumentValidation.MissingIdentitySlots {
			need(key, runtimeapi.SourceHintDocumentOCR)
		}
	}
	for _, slot := range catalog.Latest().Renewal.Slots {
		if f.slots[slot.Key] == "" {
			need(slot.Key, runtimeapi.SourceHintUserInput)
		}
	}
	if f.slots["enterprise_name"] == "" {
		need("enterprise_name", runtimeapi.SourceHintWorkerDB)
	}
	switch {
	// Where a document is here and one of its fields is not, HR corrects the OCR.
	case slices.ContainsFunc(lacking, func(document string) bool { return !f.has(document) }):
		f.askWorker(reply)
	case len(reply.MissingSlots) > 0:
		reply.Scenario, reply.Status, reply.Outcome = runtimeapi.ScenarioAskHR, runtimeapi.RenewalStatusNeedsInfo, runtimeapi.RenewalOutcomeNeedsInfo
		reply.CaseSignals = []runtimeapi.CaseSignal{runtimeapi.CaseSignalRequestContractSlots, runtimeapi.CaseSignalNeedsInfo}
	default:
		reply.Scenario, reply.Status, reply.Outcome = runtimeapi.ScenarioGenerate, runtimeapi.RenewalStatusReadyForReview, runtimeapi.RenewalOutcomeReviewRequired
		reply.CaseSignals = []runtimeapi.CaseSignal{runtimeapi.CaseSignalGenerateDrafts, runtimeapi.CaseSignalReadyForReview}
		reply.GeneratedDocuments = f.drafts()
	}
}

func (f renewalFacts) has(document string) bool {
	if document == arc {
		return f.ocr["alien_registration_number"] != ""
	}
	return f.ocr["passport_number"] != ""
}

func (f renewalFacts) documents() *runtimeapi.DocumentValidation {
	presence := map[bool]runtimeapi.Presence{true: runtimeapi.PresencePresent, false: runtimeapi.PresenceMissing}
	state := &runtimeapi.DocumentValidation{Passport: presence[f.has(passport)], AlienRegistration: presence[f.has(arc)]}
	switch {
	case f.has(passport) && f.has(arc):
		state.Combo = runtimeapi.DocumentComboBothPresent
	case f.has(passport):
		state.Combo = runtimeapi.DocumentComboPassportOnly
	case f.has(arc):
		state.Combo = runtimeapi.DocumentComboAlienOnly
	default:
		state.Combo = runtimeapi.DocumentComboBothMissing
	}
	for _, key := range []string{"passport_number", "given_names", "date_of_birth", "alien_registration_number"} {
		// A surname alone is a whole name.
		if f.ocr[key] == "" && (key != "given_names" || f.ocr["surname"] == "") {
			state.MissingIdentitySlots = append(state.MissingIdentitySlots, key)
		}
	}
	return state
}

// askWorker asks for every absent document at once, since a later task of the
// case will need what this one does not.
func (f renewalFacts) askWorker(reply *runtimeapi.RenewalResponse) {
	request, signals := phrasebook.SendBoth, []runtimeapi.CaseSignal{runtimeapi.CaseSignalRequestPassport, runtimeapi.CaseSignalRequestAlienRegistration}
	if f.has(passport) {
		request, signals = phrasebook.SendARC, signals[1:]
	} else if f.has(arc) {
		request, signals = phrasebook.SendPassport, signals[:1]
	}
	in := func(language phrasebook.Language) string {
		return language.Say(request) + " " + language.Say(phrasebook.PhotoTips)
	}
	// Few rosters have a language column.
	preferred := cmp.Or(f.slots["preferred_language"], string(phrasebook.OfCountry(f.slots["nationality_code"])))
	guide := &runtimeapi.LanguageAssistant{
		TargetLanguage: preferred, GenerationStatus: runtimeapi.GuideStatusSuccess,
		StandardKoreanText: in(phrasebook.Korean), EasyKoreanText: in(phrasebook.EasyKorean),
	}
	if preferred == "" || len(preferred) > 20 {
		guide.TargetLanguage = "und" // BCP 47 for "undetermined"
	}
	reply.Scenario, reply.LanguageAssistant = runtimeapi.ScenarioAskWorker, guide

	language, known := phrasebook.Match(guide.TargetLanguage)
	if !known {
		// HR gets the Korean as a suggestion, and writes the message.
		guide.GenerationStatus, guide.RequiresHumanReview = runtimeapi.GuideStatusFailed, true
		guide.Warnings = []runtimeapi.GuideWarning{{Component: "translation", Code: "UNSUPPORTED_LANGUAGE"}}
		reply.GuideReviewRequired, reply.GuideFailureCode = true, new(runtimeapi.GuideFailureCodeLanguageAssistantNotConfigured)
		reply.Status, reply.Outcome = runtimeapi.RenewalStatusReadyForReview, runtimeapi.RenewalOutcomeReviewRequired
		reply.CaseSignals = []runtimeapi.CaseSignal{runtimeapi.CaseSignalReviewWorkerGuide}
		return
	}
	message := guide.StandardKoreanText + "\n\n" + guide.EasyKoreanText
	if language != phrasebook.Korean {
		guide.TranslatedText = in(language)
		message += "\n\n" + guide.TranslatedText
	}
	reply.WorkerRequestMessage = &message
	reply.Status, reply.Outcome = runtimeapi.RenewalStatusWaitingWorker, runtimeapi.RenewalOutcomeWaitingWorker
	reply.CaseSignals = append([]runtimeapi.CaseSignal{runtimeapi.CaseSignalRequestIdentityDocument}, signals...)
}
