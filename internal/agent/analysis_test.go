package agent_test

import (
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/llm/llmtest"
)

func plan(t *testing.T, client *gate.Client, instruction string) *api.AnalysisResponse {
	t.Helper()
	reply, err := client.Plan(t.Context(), requestID, instruction)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func analyze(t *testing.T, client *gate.Client, instruction string, planned *api.ContextRequirement, sent api.Slots) *api.AnalysisResponse {
	t.Helper()
	keys := slices.AppendSeq(slices.Clone(planned.RequiredFieldKeys), maps.Keys(sent))
	slices.Sort(keys)
	reply, err := client.Analyze(t.Context(), api.AnalysisRequest{RequestID: requestID, Phase: api.PhaseAnalyze, AnalysisInput: api.AnalysisInput{
		Instruction: instruction, PlannedIntent: planned.DetectedIntent, PlannedWorkflowID: planned.WorkflowID,
		RequestedFieldKeys: slices.Compact(keys), Workers: []api.WorkerContext{{WorkerRef: workerID, RequestedFields: sent}},
	}}, catalog.Latest().Version)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestEveryWorkflowReachesACandidate(t *testing.T) {
	client := throughGate(t, newServer(t, llm.Settings{}, io.Discard))
	for _, tt := range []struct {
		instruction, workflow, name string
		read, answers               api.Slots // from the sentence, and from HR
	}{
		{"응웬반안 체류연장 준비해줘", "WF-STY-001", "응웬반안", nil, api.Slots{"due_at": "2027-02-01"}},
		{"체류연장 준비해줘", "WF-STY-001", "unknown", nil, api.Slots{"due_at": "2027-02-01"}},
		{"솜차이 재계약 다음주 금요일까지 준비해줘", "WF-CON-001", "솜차이", api.Slots{"due_at": "2027-01-22"}, nil},
		{"아구스 비자가 어제 만료됐어", "WF-STY-EXC-001", "아구스", nil, api.Slots{"stay_expiry_date": "2027-01-12", "stay_verification_status": "UNKNOWN"}},
		{"셍 소카한테 여권 사본 내일까지 받아줘", "WF-DOC-001", "셍 소카", api.Slots{"document_type": "PASSPORT_COPY", "due_at": "2027-01-14"}, api.Slots{"submission_channel": "링크"}},
		{"Bikash Rai 재직증명서 발급해줘", "WF-ADM-001", "Bikash Rai", api.Slots{"document_type": "재직증명서"}, api.Slots{"due_at": "2027-02-01"}},
		{"왕웨이 12월 급여 설명해줘", "WF-PAY-001", "왕웨이", api.Slots{"pay_period": "2026-12"}, api.Slots{"source_document_id": requestID}},
		{"라메시한테 내일 오전 7시에 2공장으로 오라고 해줘", "WF-INS-001", "라메시",
			api.Slots{"effective_at": "2027-01-14T07:00:00+09:00", "work_location": "2공장", "work_action": "내일 오전 7시에 2공장으로 오라고 안내"}, nil},
		{"자수르가 어제 퇴사했어", "WF-CHG-001", "자수르", api.Slots{"change_type": "RESIGNATION", "incident_at": "2027-01-12"}, nil},
		{"새로 온 아웅민 등록해줘", "WF-WRK-001", "아웅민", nil, api.Slots{"source_document_id": requestID}},
	} {
		t.Run(tt.instruction, func(t *testing.T) {
			planned := plan(t, client, tt.instruction).ContextRequirement
			if planned == nil || planned.WorkflowID != tt.workflow || planned.TargetDisplayName != tt.name || !maps.Equal(planned.ExtractedSlots, tt.read) {
				t.Fatalf("planned %+v", planned)
			}
			asked := api.Slots{}
			for _, question := range analyze(t, client, tt.instruction, planned, api.Slots{}).Questions {
				asked[question.SlotKey] = tt.answers[question.SlotKey]
			}
			if !maps.Equal(asked, tt.answers) {
				t.Fatalf("asked for %v, want %v", asked, tt.answers)
			}
			want := api.Slots{}
			if tt.workflow != "WF-WRK-001" {
				want["worker_id"] = workerID
			}
			maps.Copy(want, tt.read)
			maps.Copy(want, tt.answers)
			if got := analyze(t, client, tt.instruction, planned, asked).Candidates; len(got) != 1 || !maps.Equal(got[0].ExtractedSlots, want) {
				t.Errorf("candidates %+v, want slots %v", got, want)
			}
		})
	}
}

func TestWhatTheServerSentWins(t *testing.T) {
	const instruction = "응웬반안 체류연장 내일까지 준비해줘"
	client := throughGate(t, newServer(t, llm.Settings{}, io.Discard))
	reply := analyze(t, client, instruction, plan(t, client, instruction).ContextRequirement, api.Slots{"due_at": "2027-03-02"})
	if got := reply.Candidates[0].ExtractedSlots["due_at"]; got != "2027-03-02" {
		t.Errorf("due_at = %s", got)
	}
}

func TestOutOfScopeEndsAtPlan(t *testing.T) {
	if got := plan(t, throughGate(t, newServer(t, llm.Settings{}, io.Discard)), "오늘 점심 메뉴 골라줘").Outcome; got != api.AnalysisOutcomeOutOfScope {
		t.Error(got)
	}
}

func TestALanguageModelSeesOnlyTheInstruction(t *testing.T) {
	const instruction = "응웬반안 건 내일까지 챙겨줘"
	var seen []llm.Request
	client := throughGate(t, newServer(t, llmtest.Serve(t, func(request llm.Request) string {
		seen = append(seen, request)
		return `{"workflow":"WF-CON-001","name":"응웬반안"}`
	}), io.Discard))
	reply := plan(t, client, instruction)
	planned := reply.ContextRequirement
	if planned.WorkflowID != "WF-CON-001" || planned.ConfidenceSource != api.ConfidenceSourceUnavailable ||
		planned.ExtractedSlots["due_at"] != "2027-01-14" || reply.Versions.ModelName != "test-model" {
		t.Errorf("got %+v, %+v", planned, reply.Versions)
	}
	analyze(t, client, instruction, planned, api.Slots{"contract_end_date": "2027-05-31"})
	if len(seen) != 1 || seen[0].User != instruction {
		t.Fatalf("the model saw %+v", seen)
	}
	for _, workflow := range catalog.Latest().Workflows {
		if !strings.Contains(seen[0].System, workflow.ID+":") {
			t.Errorf("the prompt does not explain %s", workflow.ID)
		}
	}
}

func TestALyingModelIsReplacedByTheOfflineOne(t *testing.T) {
	for _, lie := range []string{
		`{"workflow":"WF-STY-999","name":"응웬반안"}`, `{"workflow":"WF-CHG-001","name":"쩐티타오"}`, `{}`,
		`{"workflow":"WF-CHG-001","name":"응웬반안","due_at":"2030-01-01"}`, `응웬반안`,
	} {
		var logs strings.Builder
		server := newServer(t, llmtest.Serve(t, func(llm.Request) string { return lie }), &logs)
		client := throughGate(t, server)
		reply := plan(t, client, "응웬반안 체류연장 준비해줘")
		if got := reply.ContextRequirement; got.WorkflowID != "WF-STY-001" || got.TargetDisplayName != "응웬반안" || reply.Versions.ModelProvider != "internal" {
			t.Errorf("%s: got %+v from %+v", lie, got, reply.Versions)
		}
		if readiness, err := client.Readiness(t.Context()); err != nil || !readiness.Ready || !readiness.Degraded {
			t.Errorf("%s: readiness %+v, %v", lie, readiness, err)
		}
		if strings.Contains(logs.String(), "응웬반안") {
			t.Errorf("the log names the worker: %s", &logs)
		}
	}
}
