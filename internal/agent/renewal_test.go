package agent_test

import (
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/phrasebook"
)

const recontract, stay, employment = "RECONTRACT", "STAY_PERIOD_EXTENSION", "EMPLOYMENT_PERIOD_EXTENSION"

var approved = map[string]api.OCRFields{
	"PASSPORT_COPY": {"passport_number": "TEST00002", "surname": "DELA PENA", "given_names": "RICO", "date_of_birth": "1994-07-09", "passport_expiry_date": "2031-05-09", "sex": "M"},
	"ARC":           {"alien_registration_number": "940709-5000000"},
}

// renewal is a request with all of HR's answers and the given documents.
func renewal(taskType string, documents ...string) api.RenewalRequest {
	workflow, _ := catalog.Latest().RenewalWorkflow(taskType)
	request := api.RenewalRequest{
		RequestID: requestID, AttemptID: requestID, TaskID: requestID, CompanyID: requestID, WorkerID: workerID,
		Instruction: "리코 연장 준비해줘", Documents: []api.ApprovedDocument{}, OCRResult: map[string]string{},
		Slots: map[string]string{
			"due_at": "2027-04-30", "wage": "2500000", "working_hours": "40", "job_description": "부품 조립",
			"work_location": "제2공장", "lodging": "회사 기숙사", "contract_period": "1년",
		},
		Worker:  api.WorkerSnapshot{WorkerID: workerID, DisplayName: "리코", NationalityCode: "PH", PreferredLanguage: "fil"},
		Company: api.CompanySnapshot{CompanyID: requestID, Name: "한빛정밀"},
		Task:    api.TaskSnapshot{TaskID: requestID, TaskType: taskType, WorkflowID: workflow},
	}
	for _, document := range documents {
		request.Documents = append(request.Documents, api.ApprovedDocument{DocumentType: document, Fields: approved[document]})
		maps.Copy(request.OCRResult, approved[document])
	}
	return request
}

func renewer(t *testing.T) func(api.RenewalRequest) *api.RenewalResponse {
	client := throughGate(t, newServer(t, llm.Settings{}, io.Discard))
	return func(request api.RenewalRequest) *api.RenewalResponse {
		t.Helper()
		reply, err := client.Renewal(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
}

// All the requests share one task id, so a value that was remembered would show.
func TestRenewalAsksForWhatIsLacking(t *testing.T) {
	run := renewer(t)
	for _, tt := range []struct {
		taskType, documents string
		scenario            api.Scenario
		phrase              phrasebook.Phrase
	}{
		{employment, "PASSPORT_COPY ARC", api.ScenarioGenerate, ""},
		{employment, "PASSPORT_COPY", api.ScenarioAskWorker, phrasebook.SendARC},
		{recontract, "PASSPORT_COPY", api.ScenarioGenerate, ""},
		{recontract, "", api.ScenarioAskWorker, phrasebook.SendBoth},
		{stay, "PASSPORT_COPY ARC", api.ScenarioGenerate, ""},
		{stay, "ARC", api.ScenarioAskWorker, phrasebook.SendPassport},
	} {
		reply := run(renewal(tt.taskType, strings.Fields(tt.documents)...))
		if reply.Scenario != tt.scenario || tt.phrase != "" && !strings.Contains(*reply.WorkerRequestMessage, phrasebook.Language("fil").Say(tt.phrase)) {
			t.Errorf("%s with %q: %+v", tt.taskType, tt.documents, reply)
		}
	}
	request := renewal(stay, "PASSPORT_COPY", "ARC")
	delete(request.Slots, "wage")
	if reply := run(request); reply.Scenario != api.ScenarioAskHR || !slices.Equal(reply.RequestedFields, []api.RequestedField{{Key: "wage", SourceHint: api.SourceHintUserInput}}) {
		t.Errorf("without a wage: %+v", reply)
	}
}

func TestGuidanceIsInTheWorkersLanguageOrGoesToHR(t *testing.T) {
	run := renewer(t)
	for language, supported := range map[string]bool{
		"vi": true, "vi-VN": true, "en": true, "zh-Hans": true, "th": true, "id": true, "fil": true, "ne": true, "km": true, "uz": true, "ko": true,
		"tet": false,
	} {
		request := renewal(stay)
		request.Worker.PreferredLanguage = language
		reply := run(request)
		if reply.GuideReviewRequired == supported || (reply.WorkerRequestMessage != nil) != supported || reply.LanguageAssistant.StandardKoreanText == "" {
			t.Errorf("%q: %+v", language, reply)
		}
	}
}

func TestWithoutAPreferenceGuidanceFollowsNationality(t *testing.T) {
	run := renewer(t)
	for country, want := range map[string]string{"VN": "vi", "CN": "zh-Hans", "PH": "fil", "NP": "ne", "MM": "und", "": "und"} {
		request := renewal(stay)
		request.Worker.PreferredLanguage, request.Worker.NationalityCode = "", country
		if reply := run(request); reply.LanguageAssistant.TargetLanguage != want || reply.GuideReviewRequired != (want == "und") {
			t.Errorf("%q: %+v", country, reply.LanguageAssistant)
		}
	}
}

func TestDraftsHoldOnlyWhatWasSent(t *testing.T) {
	run := renewer(t)
	request := renewal(stay, "PASSPORT_COPY", "ARC")
	request.Slots["family_name"] = "NOT FROM OCR"
	want := api.DraftValues{
		"family_name": "DELA PENA", "given_names": "RICO", "birth_year": "1994", "birth_month": "07", "birth_day": "09",
		"passport_number": "TEST00002", "passport_expiry_date": "2031-05-09", "foreign_registration_number": "940709-5000000",
		"nationality": "PHL", "current_workplace": "한빛정밀", "occupation": "부품 조립", "application_stay_extension": true, "sex_male": true,
	}
	if drafts := run(request).GeneratedDocuments; len(drafts) != 2 || !maps.Equal(drafts[0].Values, want) {
		t.Errorf("got %+v", drafts)
	}
	contract := run(renewal(recontract, "PASSPORT_COPY")).GeneratedDocuments[0].Values
	if contract["contract_months"] != "12" || contract["monthly_wage"] != "2500000" || contract["work_location"] != "제2공장" || contract["enterprise_address"] != nil {
		t.Errorf("got %v", contract)
	}
}

func TestASingleNameStaysWhereThePassportPrintsIt(t *testing.T) {
	run := renewer(t)
	for _, tt := range []struct{ absent, kept, blank string }{{"given_names", "family_name", "given_names"}, {"surname", "given_names", "family_name"}} {
		request := renewal(stay, "PASSPORT_COPY")
		delete(request.OCRResult, tt.absent)
		if drafts := run(request).GeneratedDocuments; len(drafts) != 2 || drafts[0].Values[tt.kept] == nil || drafts[0].Values[tt.blank] != nil {
			t.Errorf("without %s: %+v", tt.absent, drafts)
		}
	}
}

func TestOnlyAnUnrelatedSentenceLeavesTheTask(t *testing.T) {
	run := renewer(t)
	for instruction, want := range map[string]api.Scenario{
		"오늘 점심 메뉴 골라줘": api.ScenarioOutOfScope, "리코의 여권 사본 요청해줘": api.ScenarioAskWorker,
		"계속 진행해줘": api.ScenarioAskWorker, "리코 체류연장 준비해줘": api.ScenarioAskWorker,
	} {
		request := renewal(recontract)
		request.Instruction = instruction
		if got := run(request).Scenario; got != want {
			t.Errorf("%s: %s", instruction, got)
		}
	}
}

func TestEveryDraftBecomesAFile(t *testing.T) {
	run, client := renewer(t), throughGate(t, newServer(t, llm.Settings{}, io.Discard))
	files := 0
	for _, taskType := range []string{recontract, employment, stay} {
		for _, draft := range run(renewal(taskType, "PASSPORT_COPY", "ARC")).GeneratedDocuments {
			if _, err := client.Generate(t.Context(), api.GenerateRequest{TemplateID: draft.TemplateID, Format: draft.Format, Values: draft.Values}); err != nil {
				t.Errorf("%s: %v", draft.TemplateID, err)
			}
			files++
		}
	}
	if files != len(catalog.Latest().Templates) {
		t.Errorf("%d files", files)
	}
}
