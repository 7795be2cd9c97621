package airun_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

func TestAnalyzeGetsOnlyTheAskedValuesOfTheCompanysWorker(t *testing.T) {
	o := newOffice(t)
	o.hire(o.app.Company(), name, "2031-01-01")
	run := o.want(o.run(" "+instruction+"\n",
		gatetest.ContextRequired(stay, name+" 씨", asking("worker_id", "due_at", "stay_expiry_date")), gatetest.Analyze()), "NEEDS_INFO")

	sent := o.sent()
	plan, analyze := sent[0], sent[1]
	if plan.RequestID != run.RequestID.String() || analyze.RequestID != plan.RequestID || run.Attempts[0].AttemptID == run.Attempts[1].AttemptID {
		t.Errorf("request ids %s, %s; attempts %+v", plan.RequestID, analyze.RequestID, run.Attempts)
	}
	if plan.AnalysisInput.Instruction != instruction || analyze.AnalysisInput.Instruction != instruction || plan.AnalysisInput.Workers != nil {
		t.Errorf("sent %+v", sent)
	}
	// due_at has no stored value: it stays among the keys and is not forbidden.
	want := map[string]string{"worker_id": o.worker.String(), "stay_expiry_date": "2027-06-30"}
	if got := analyze.AnalysisInput; !maps.Equal(got.Workers[0].RequestedFields, want) || !slices.Contains(got.RequestedFieldKeys, "due_at") {
		t.Errorf("ANALYZE input = %+v", got)
	}
	if a := run.Attempts[0]; a.Versions == nil || a.Versions.ContractVersion != gate.ContractVersion || a.LatencyMs == nil || *a.Outcome != "CONTEXT_REQUIRED" {
		t.Errorf("attempt = %+v", a)
	}
}

func TestEachAttemptIsCommittedBeforeItsCall(t *testing.T) {
	o := newOffice(t)
	committed := func(attempts int, step gatetest.Step) gatetest.Step {
		return func(w http.ResponseWriter, r *http.Request) {
			if all, sent := o.count("attempt"), o.count("attempt WHERE state = 'SENT'"); all != attempts || sent != 1 {
				t.Errorf("call %d found %d attempts, %d of them sent", attempts, all, sent)
			}
			step(w, r)
		}
	}
	o.want(o.run(instruction, committed(1, gatetest.ContextRequired(stay, name)), committed(2, gatetest.Analyze())), "NEEDS_INFO")
}

func TestLookupFailuresAreToldApartAndSendNothing(t *testing.T) {
	o := newOffice(t)
	o.hire(o.app.Company(), "솜차이", "2027-01-01")
	o.hire(o.Company, "쩐티흐엉", "2027-01-01")
	o.hire(o.Company, "쩐 티 흐엉", "2028-01-01")
	for i, tt := range []struct {
		target, want string
		keys         []string
	}{
		{"솜차이", "TARGET_NOT_FOUND", []string{"worker_id"}}, // only in another company
		{"쩐티흐엉", "TARGET_AMBIGUOUS", []string{"worker_id"}},
		{name, "FORBIDDEN_FIELD", []string{"worker_id", "password_hash"}},
		{name, "FORBIDDEN_FIELD", []string{"contract_end_date"}}, // another workflow's
	} {
		run := o.want(o.run(tt.target+" 체류연장", gatetest.ContextRequired(stay, tt.target, asking(tt.keys...))), tt.want)
		if len(o.sent()) != i+1 || run.WorkerID != nil || run.Message == nil {
			t.Errorf("%s: %d calls, run %+v", tt.want, len(o.sent()), run)
		}
	}
}

func TestChosenWorkerContinuesTheRun(t *testing.T) {
	o := newOffice(t)
	namesake := o.hire(o.Company, name, "2028-02-29")
	run := o.want(o.run(instruction, gatetest.ContextRequired(stay, name)), "TARGET_AMBIGUOUS")
	if len(run.NearMatches) != 2 || *run.NearMatches[0].NationalityCode != "VN" || run.NearMatches[0].StayExpiryDate == nil {
		t.Fatalf("near matches = %+v", run.NearMatches)
	}
	apptest.Refused(o.retry(run, nil))(t, 422, "AI_RUN_WORKER_REQUIRED")
	apptest.Refused(o.retry(run, new(o.hire(o.app.Company(), name, "2031-01-01"))))(t, 404, "WORKER_NOT_FOUND")

	// The runtime asks once more under the ambiguous name, which is still HR's choice.
	o.runtime.Script(gatetest.ContextRequired(stay, name), gatetest.Analyze())
	o.want(apptest.OK(o.retry(run, &namesake))(t).JSON202, "QUEUED")
	run = o.want(o.await(run.AiRunID), "NEEDS_INFO")
	if last := o.sent()[2]; last.RequestID != run.RequestID.String() || last.AnalysisInput.Workers[0].RequestedFields["stay_expiry_date"] != "2028-02-29" {
		t.Errorf("sent %+v", last)
	}
}

func TestInstructionThatNamesNobodyGoesOnWithAChosenWorker(t *testing.T) {
	o := newOffice(t)
	run := o.want(o.run("체류연장 준비해줘", gatetest.ContextRequired(stay, "unknown"), gatetest.Analyze()), "TARGET_NOT_FOUND")
	apptest.OK(o.retry(run, &o.worker))(t)
	if run = o.want(o.await(run.AiRunID), "NEEDS_INFO"); *run.WorkerID != o.worker {
		t.Errorf("worker = %s", run.WorkerID)
	}
}

func TestAfterTwoLookupsHRIsAsked(t *testing.T) {
	o := newOffice(t)
	again := gatetest.ContextRequired(stay, name)
	run := o.want(o.run(instruction, gatetest.ContextRequired(stay, name, asking("worker_id")), again, again), "NEEDS_INFO")
	if sent := o.sent(); len(sent) != 3 || sent[2].AnalysisInput.Workers[0].RequestedFields["arc_status"] != "MISSING" {
		t.Fatalf("sent %+v", sent)
	}
	if len(run.Questions) != 1 || run.Questions[0].SlotKey != "due_at" || run.Questions[0].Label == "" {
		t.Fatalf("questions = %+v", run.Questions)
	}

	o.runtime.Script(again)
	apptest.OK(o.answer(run, map[string]string{"due_at": "2027-04-30"}))(t)
	o.want(o.await(run.AiRunID), "CONTEXT_ROUND_LIMIT")
}

func TestRuntimeCannotTurnToAnotherWorker(t *testing.T) {
	o := newOffice(t)
	o.hire(o.Company, "솜차이", "2031-01-01")
	o.want(o.run(instruction, gatetest.ContextRequired(stay, name), gatetest.ContextRequired(stay, "솜차이")), "TARGET_CHANGED")
}

func TestRunStaysOnItsPlansCatalogVersion(t *testing.T) {
	o := newOffice(t)
	o.want(o.run(instruction, gatetest.ContextRequired(stay, name, under("0.3.0")), gatetest.Analyze()), "KNOWLEDGE_VERSION_MISMATCH")
}

func under(version string) gatetest.Edit {
	return func(r *runtimeapi.AnalysisResponse) { r.Versions.WorkflowCatalogVersion = version }
}

func TestOutOfScopeEndsAtPlan(t *testing.T) {
	o := newOffice(t)
	id := o.start("점심 메뉴 골라줘", gatetest.OutOfScope())
	if got := readEvents(t, o.stream(o.HR, id, nil)); got != "RUN_QUEUED RUN_STARTED COMPLETED" {
		t.Errorf("events = %s", got)
	}
	if run := o.want(o.get(id), "OUT_OF_SCOPE"); run.Status != hrapi.AIRunStatusSUCCEEDED || run.AttemptCount != 1 || run.Message == nil {
		t.Errorf("run = %+v", run)
	}
}

func TestRefusedReplyLeavesItsRulesAndNoneOfItsText(t *testing.T) {
	o := newOffice(t)
	const planted = "M90817263"
	run := o.want(o.review(func(r *runtimeapi.AnalysisResponse) {
		r.Candidates[0].WorkerRef = uuid.NewString()
		r.Candidates[0].ExtractedSlots[planted] = planted
	}), "UNEXPECTED_WORKER_REFERENCE")
	if last := run.Attempts[2]; len(last.Violations) < 2 || last.Violations[0].Pointer != "/candidates/0/workerRef" || len(run.Candidates) != 0 {
		t.Errorf("run = %+v", run)
	}
	body := apptest.OK(o.HR.GetAIRunWithResponse(t.Context(), run.AiRunID))(t).Body
	audit := apptest.OK(o.Admin.Do("GET", "/audit-events", ""))(t).Body
	if all := string(body) + string(audit) + o.app.Logs(); strings.Contains(all, planted) {
		t.Errorf("the refused value was kept: %s", all)
	}
}

func TestInstructionWithACredentialIsNeitherSentNorStored(t *testing.T) {
	o := newOffice(t)
	run := o.want(o.run(instruction+" 비밀번호: hunter2!x"), "SENSITIVE_DATA_REJECTED")
	if run.Instruction != "" || len(o.sent()) != 0 {
		t.Errorf("run = %+v", run)
	}
	apptest.Refused(o.retry(run, nil))(t, 422, "AI_RUN_RETRY_NOT_ALLOWED")
}

func TestInstructionAndAnswersAreSealed(t *testing.T) {
	o := newOffice(t)
	o.want(o.review(), "REVIEW_REQUIRED")
	var stored []byte
	if err := o.app.DB.Get(t.Context(), &stored, "SELECT sealed_analysis FROM ai_run"); err != nil {
		t.Fatal(err)
	}
	if all := string(stored) + o.app.Logs(); strings.Contains(all, name) || strings.Contains(all, "2027-04-30") {
		t.Errorf("found in the clear: %q", all)
	}
}
