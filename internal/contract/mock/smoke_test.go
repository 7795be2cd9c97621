package mock_test

import (
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/contract/mock"
	"github.com/munjigi/munjigi/internal/gate"
)

// office is the real server, with one worker, calling a runtime.
type office struct {
	*apptest.User
	t      *testing.T
	app    *apptest.App
	worker uuid.UUID
}

func openOffice(t *testing.T, runtimeURL string, settings ...string) *office {
	app := apptest.Start(t, append([]string{
		"AI_RUNTIME_ENABLED=true", "AI_RUNTIME_ENDPOINT=" + runtimeURL + gate.AnalysesPath, "AI_RUNTIME_SERVICE_CREDENTIAL=" + credential,
	}, settings...)...)
	app.SetTime(captureTime)
	o := &office{User: app.Company().Admin, t: t, app: app}
	o.worker = o.hire("쩐티마이")
	return o
}

func (o *office) hire(name string) uuid.UUID {
	return apptest.OK(o.CreateWorkerWithResponse(o.t.Context(), hrapi.WorkerCreateRequest{
		DisplayName: name, NationalityCode: new("VN"), PreferredLanguage: new("vi"), VisaType: new("E-9"),
		StayExpiryDate: new("2027-07-15"), ContractStartDate: new("2026-07-16"), ContractEndDate: new("2027-07-15"),
	}))(o.t).JSON201.WorkerID
}

// ask starts a run, and returns it once it has come to rest.
func (o *office) ask(instruction string) *hrapi.AIRun {
	params := &hrapi.CreateAIRunParams{IdempotencyKey: uuid.NewString()}
	return o.rested(apptest.OK(o.CreateAIRunWithResponse(o.t.Context(), params, hrapi.CreateAIRunRequest{Instruction: instruction}))(o.t).JSON202)
}

func (o *office) answer(run *hrapi.AIRun, answers map[string]string) *hrapi.AIRun {
	request := hrapi.AnswerAIRunRequest{ExpectedVersion: run.Version, Answers: answers}
	return o.rested(apptest.OK(o.AnswerAIRunWithResponse(o.t.Context(), run.AiRunID, request))(o.t).JSON202)
}

// The stream of events closes when the run comes to rest.
func (o *office) rested(run *hrapi.AIRun) *hrapi.AIRun {
	apptest.OK(o.StreamAIRunEventsWithResponse(o.t.Context(), run.AiRunID, nil))(o.t)
	return apptest.OK(o.GetAIRunWithResponse(o.t.Context(), run.AiRunID))(o.t).JSON200
}

func endOf(run *hrapi.AIRun) string {
	switch {
	case run.ErrorCode != nil:
		return string(run.Status) + " " + *run.ErrorCode
	case run.AnalysisOutcome != nil:
		return string(run.Status) + " " + string(*run.AnalysisOutcome)
	}
	return string(run.Status)
}

func TestStagingSmokeList(t *testing.T) {
	t.Parallel()
	m, url := serve(t)
	patient, hasty := openOffice(t, url), openOffice(t, url, "AI_RUNTIME_OVERALL_TIMEOUT=100ms")
	for _, c := range []struct {
		fault  string
		office *office
		want   string
	}{
		{"", patient, "SUCCEEDED NEEDS_INFO"},
		{"401", patient, "FAILED AUTHENTICATION_FAILED"},
		{"429", patient, "FAILED RATE_LIMITED"},
		{"503", patient, "FAILED RUNTIME_UNAVAILABLE"},
		{"stall", hasty, "FAILED DEADLINE_EXCEEDED"},
		{"oversize", patient, "FAILED RESPONSE_TOO_LARGE"},
		{"analyze-changed-value", patient, "FAILED CORE_VALUE_MISMATCH"},
		{"analyze-catalog-changed", patient, "FAILED KNOWLEDGE_VERSION_MISMATCH"},
		{"malformed", patient, "FAILED RESPONSE_PARSING_FAILED"},
		{"", patient, "SUCCEEDED NEEDS_INFO"},
	} {
		must(t, m.Set(mock.Fault{Name: c.fault}))
		if got := endOf(c.office.ask("쩐티마이 체류연장 준비해줘")); got != c.want {
			t.Errorf("fault %q: the run ended %s, want %s", c.fault, got, c.want)
		}
	}
}
