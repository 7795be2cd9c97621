package airun_test

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

const accept, discard = hrapi.CandidateActionACCEPT, hrapi.CandidateActionDISCARD

func TestCreateIsQueuedAndRepeatable(t *testing.T) {
	o := newOffice(t)
	o.runtime.Script(gatetest.OutOfScope())
	first := apptest.OK(o.create("k", instruction))(t)
	run := o.want(first.JSON202, "QUEUED")
	if run.Version != 0 || run.AttemptCount != 1 || first.HTTPResponse.Header.Get("Location") != "/api/v1/ai-runs/"+run.AiRunID.String() {
		t.Errorf("run = %+v, headers %v", run, first.HTTPResponse.Header)
	}
	o.await(run.AiRunID)
	if replay := o.want(apptest.OK(o.create("k", instruction))(t).JSON202, "OUT_OF_SCOPE"); replay.AiRunID != run.AiRunID {
		t.Errorf("a replay made run %s", replay.AiRunID)
	}
	apptest.Refused(o.create("k", "다른 요청"))(t, 409, "AI_RUN_IDEMPOTENCY_CONFLICT")
	apptest.Refused(o.create(strings.Repeat("k", 101), instruction))(t, 400, "AI_RUN_INVALID_IDEMPOTENCY_KEY")
	apptest.Refused(o.app.Company().HR.GetAIRunWithResponse(t.Context(), run.AiRunID))(t, 404, "AI_RUN_NOT_FOUND")
}

func TestListPagesNewestFirst(t *testing.T) {
	o := newOffice(t)
	var want []uuid.UUID
	for range 3 {
		want = slices.Insert(want, 0, o.run(instruction, gatetest.OutOfScope()).AiRunID)
		o.run(instruction, gatetest.Body([]byte("{")))
	}
	var got []uuid.UUID
	params := hrapi.ListAIRunsParams{Status: new(hrapi.AIRunStatusSUCCEEDED), Size: new(2)}
	for more := true; more; more = params.Cursor != nil {
		page := apptest.OK(o.Viewer.ListAIRunsWithResponse(t.Context(), &params))(t).JSON200
		for _, run := range page.Items {
			got = append(got, run.AiRunID)
		}
		params.Cursor = page.NextCursor
	}
	if !slices.Equal(got, want) {
		t.Errorf("listed %v, want %v", got, want)
	}
}

func TestWrongAnswersAreRefusedByName(t *testing.T) {
	o := newOffice(t)
	run := o.run(name+" 급여 설명", gatetest.ContextRequired("WF-PAY-001", name), gatetest.Analyze())
	if q := run.Questions[0]; q.SlotKey != "pay_period" || q.InputType != "MONTH" {
		t.Errorf("questions = %+v", run.Questions)
	}
	for _, tt := range []struct{ key, value, field string }{
		{"pay_period", "다음에", "answers.pay_period"},
		{"pay_period", " ", "answers.pay_period"},
		{"pay_period", "Bearer abcdefghijklmnopqrstuvwxyz012345", "answers.pay_period"},
		{"source_document_id", uuid.NewString(), "answers.source_document_id"},
		{"due_at", "2027-04-30", "answers.due_at"},
		{"M12345678", "x", "answers"},
	} {
		refusal := apptest.Refused(o.answer(run, map[string]string{tt.key: tt.value}))(t, 400, "AI_RUN_INVALID_ANSWER")
		if len(refusal.FieldErrors) != 1 || refusal.FieldErrors[0].Field != tt.field || strings.Count(refusal.Message, ": ") > 1 {
			t.Errorf("%s: %+v", tt.value, refusal)
		}
	}
	run.Version--
	apptest.Refused(o.answer(run, map[string]string{"pay_period": "2027-02"}))(t, 409, "AI_RUN_VERSION_CONFLICT")
}

func TestCandidateSaysWhereEachValueCameFrom(t *testing.T) {
	o := newOffice(t)
	fromModel := func(r *runtimeapi.AnalysisResponse) {
		r.Outcome, r.Questions = runtimeapi.AnalysisOutcomeReviewRequired, nil
		r.Candidates = []runtimeapi.Candidate{{
			CandidateRef: "c", WorkerRef: o.worker.String(), WorkflowID: "WF-ADM-001",
			ExtractedSlots: runtimeapi.Slots{"document_type": "재직증명서"},
		}}
	}
	missing := func(r *runtimeapi.AnalysisResponse) { r.Candidates[0].MissingSlots = []string{"due_at"} }
	run := o.want(o.run(name+" 재직증명서", gatetest.ContextRequired("WF-ADM-001", name),
		gatetest.Analyze(fromModel, missing), gatetest.Analyze(fromModel)), "REVIEW_REQUIRED")
	apptest.Refused(o.decide("k", run, accept))(t, 422, "AI_RUN_CANDIDATE_NOT_READY")

	// The second reply leaves HR's answer out, and the candidate has it all the same.
	o.want(apptest.OK(o.answer(run, map[string]string{"due_at": "2027-04-30T18:00"}))(t).JSON202, "RUNNING")
	run = o.await(run.AiRunID)
	want := map[string]hrapi.SlotSource{"worker_id": "RECORD", "due_at": "HR_ANSWER", "document_type": "MODEL"}
	if c := run.Candidates[0]; !maps.Equal(c.SlotSources, want) || c.ExtractedSlots["due_at"] != "2027-04-30T18:00:00+09:00" {
		t.Errorf("candidate = %+v", c)
	}
	apptest.Refused(o.answer(run, map[string]string{"due_at": "2027-05-01"}))(t, 422, "AI_RUN_ANSWERS_NOT_ALLOWED")
}

func TestOnlyAcceptMakesTasksAndOnlyOnce(t *testing.T) {
	o := newOffice(t)
	run := o.want(o.review(), "REVIEW_REQUIRED")
	if made := o.count("task") + o.count("work_case"); made != 0 {
		t.Fatalf("%d rows exist before HR has accepted", made)
	}
	var racers sync.WaitGroup
	batches := make(chan *hrapi.CandidateDecisionBatch, 8)
	for i := range cap(batches) {
		racers.Go(func() {
			reply, err := o.decide([]string{"one", "two"}[i%2], run, accept)
			if err == nil && reply.JSON200 != nil {
				batches <- reply.JSON200
			} else if err != nil || reply.StatusCode() != 409 {
				t.Errorf("decide: %v", err)
			}
		})
	}
	racers.Wait()
	close(batches)
	first, replays := <-batches, 0
	for replay := range batches {
		if replays++; replay.DecisionBatchID != first.DecisionBatchID || !slices.Equal(replay.TaskIds, first.TaskIds) {
			t.Errorf("replay %+v differs from %+v", replay, first)
		}
	}
	run = o.get(run.AiRunID)
	if replays != 3 || o.count("work_case") != 1 || o.count("task") != 4 || run.Version != first.RunVersion || *run.CaseID != *first.CaseID {
		t.Errorf("%d replays, %d tasks, run %+v", replays, o.count("task"), run)
	}
	apptest.Refused(o.decide("three", run, accept))(t, 409, "AI_RUN_CANDIDATE_ALREADY_DECIDED")
	apptest.Refused(o.decide("four", o.review(), accept))(t, 409, "RENEWAL_CASE_ALREADY_OPEN")
}

func TestDiscardMakesNothing(t *testing.T) {
	o := newOffice(t)
	run := o.review(func(r *runtimeapi.AnalysisResponse) {
		r.Candidates = append(r.Candidates, r.Candidates[0])
		r.Candidates[1].CandidateRef = "second"
	})
	apptest.Refused(o.decide("k", run, accept, accept))(t, 400, "AI_RUN_INVALID_DECISION")
	if batch := apptest.OK(o.decide("k", run, discard, discard))(t).JSON200; batch.CaseID != nil || o.count("task") != 0 {
		t.Errorf("batch = %+v", batch)
	}
}

func TestEveryWorkflowEndsInTasksOrNamesTheManualRoute(t *testing.T) {
	t.Parallel()
	chain := []string{"RECONTRACT", "DOCUMENT_REQUEST", "EMPLOYMENT_PERIOD_EXTENSION", "STAY_PERIOD_EXTENSION"}
	for _, tt := range []struct {
		workflow, version string
		want              []string
	}{
		{stay, "0.3.0", chain},
		{stay, "0.3.1", chain},
		{"WF-CON-001", "0.3.1", chain},
		{"WF-STY-EXC-001", "0.3.1", []string{"STAY_PERIOD_EXTENSION"}},
		{"WF-DOC-001", "0.3.1", []string{"DOCUMENT_REQUEST"}},
		{"WF-ADM-001", "0.3.1", []string{"DOCUMENT_REQUEST"}},
		{"WF-PAY-001", "0.3.1", []string{"PAYROLL_EXPLANATION"}},
		{"WF-INS-001", "0.3.1", []string{"WORK_INSTRUCTION"}},
		{"WF-CHG-001", "0.3.1", []string{"EMPLOYMENT_CHANGE"}},
		{"WF-WRK-001", "0.3.1", nil},
	} {
		t.Run(tt.workflow+" "+tt.version, func(t *testing.T) {
			o := newOffice(t)
			o.runtime.Otherwise(gatetest.Analyze(under(tt.version)))
			run := o.run(name+" 처리해줘", gatetest.ContextRequired(tt.workflow, name, under(tt.version)))
			if tt.want == nil {
				if run.Message == nil || !strings.Contains(*run.Message, "근로자 메뉴") {
					t.Errorf("run = %+v", run)
				}
				return
			}
			apptest.OK(o.answer(run, o.answersTo(run)))(t)
			var got []string
			for _, id := range apptest.OK(o.decide("k", o.want(o.await(run.AiRunID), "REVIEW_REQUIRED"), accept))(t).JSON200.TaskIds {
				got = append(got, string(apptest.OK(o.HR.GetTaskWithResponse(t.Context(), id))(t).JSON200.TaskType))
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("tasks = %v, want %v", got, tt.want)
			}
		})
	}
}

func (o *office) answersTo(run *hrapi.AIRun) map[string]string {
	answers := map[string]string{}
	for _, q := range run.Questions {
		answers[q.SlotKey] = map[string]string{"TEXT": "사무실", "DATETIME": "2027-04-30T18:00", "MONTH": "2027-02"}[q.InputType]
		if slot, _ := catalog.Latest().Slot(q.SlotKey); slot.Type == catalog.TypeID {
			answers[q.SlotKey] = apptest.OK(o.HR.CreateWorkerDocumentWithResponse(o.t.Context(), o.worker, hrapi.WorkerDocumentCreateRequest{
				DocumentType: "CONTRACT", SubmissionStatus: "SUBMITTED",
			}))(o.t).JSON201.WorkerDocumentID.String()
		} else if len(q.Options) > 0 {
			answers[q.SlotKey] = q.Options[0].Value
		}
	}
	return answers
}
