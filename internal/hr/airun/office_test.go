package airun_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

const (
	name        = "응웬반안"
	instruction = name + " 체류연장 준비해줘"
	stay        = "WF-STY-001"
)

// office is a company with one worker, on a server whose runtime is scripted.
type office struct {
	*apptest.Company
	t       *testing.T
	app     *apptest.App
	runtime *gatetest.Runtime
	worker  uuid.UUID
}

func newOffice(t *testing.T, settings ...string) *office {
	t.Helper()
	t.Parallel()
	o := &office{t: t, runtime: gatetest.New(t)}
	o.app = apptest.Start(t, append(o.runtime.Environ(), settings...)...)
	o.Company = o.app.Company()
	o.worker = o.hire(o.Company, name, "2027-06-30")
	return o
}

func (o *office) hire(company *apptest.Company, name, expiry string) uuid.UUID {
	o.t.Helper()
	return apptest.OK(company.HR.CreateWorkerWithResponse(o.t.Context(), hrapi.WorkerCreateRequest{
		DisplayName: name, NationalityCode: new("VN"), StayExpiryDate: &expiry,
	}))(o.t).JSON201.WorkerID
}

func (o *office) create(key, instruction string) (*hrapi.CreateAIRunResponse, error) {
	return o.HR.CreateAIRunWithResponse(o.t.Context(), &hrapi.CreateAIRunParams{IdempotencyKey: key}, hrapi.CreateAIRunRequest{Instruction: instruction})
}

func (o *office) start(instruction string, script ...gatetest.Step) uuid.UUID {
	o.t.Helper()
	o.runtime.Script(script...)
	return apptest.OK(o.create(uuid.NewString(), instruction))(o.t).JSON202.AiRunID
}

// run starts a run and waits until it is at rest.
func (o *office) run(instruction string, script ...gatetest.Step) *hrapi.AIRun {
	o.t.Helper()
	return o.await(o.start(instruction, script...))
}

func (o *office) await(id uuid.UUID) *hrapi.AIRun {
	o.t.Helper()
	readEvents(o.t, o.stream(o.HR, id, nil))
	return o.get(id)
}

func (o *office) get(id uuid.UUID) *hrapi.AIRun {
	o.t.Helper()
	return apptest.OK(o.HR.GetAIRunWithResponse(o.t.Context(), id))(o.t).JSON200
}

func (o *office) answer(run *hrapi.AIRun, answers map[string]string) (*hrapi.AnswerAIRunResponse, error) {
	return o.HR.AnswerAIRunWithResponse(o.t.Context(), run.AiRunID, hrapi.AnswerAIRunRequest{ExpectedVersion: run.Version, Answers: answers})
}

// review takes a renewal of the office's worker to its candidate.
func (o *office) review(edits ...gatetest.Edit) *hrapi.AIRun {
	o.t.Helper()
	run := o.run(instruction, gatetest.ContextRequired(stay, name), gatetest.Analyze(), gatetest.Analyze(edits...))
	apptest.OK(o.answer(run, map[string]string{"due_at": "2027-04-30T18:00"}))(o.t)
	return o.await(run.AiRunID)
}

func (o *office) decide(key string, run *hrapi.AIRun, actions ...hrapi.CandidateAction) (*hrapi.DecideAIRunCandidatesResponse, error) {
	request := hrapi.CandidateDecisionsRequest{ExpectedRunVersion: run.Version}
	for i, action := range actions {
		request.Decisions = append(request.Decisions, hrapi.CandidateDecision{CandidateID: run.Candidates[i].CandidateID, Action: action})
	}
	return o.HR.DecideAIRunCandidatesWithResponse(o.t.Context(), run.AiRunID, &hrapi.DecideAIRunCandidatesParams{IdempotencyKey: key}, request)
}

func (o *office) retry(run *hrapi.AIRun, worker *uuid.UUID) (*hrapi.RetryAIRunResponse, error) {
	return o.HR.RetryAIRunWithResponse(o.t.Context(), run.AiRunID, hrapi.RetryAIRunRequest{ExpectedVersion: &run.Version, WorkerID: worker})
}

func (o *office) stream(user *apptest.User, id uuid.UUID, after *int) io.ReadCloser {
	o.t.Helper()
	response, err := user.StreamAIRunEvents(o.t.Context(), id, &hrapi.StreamAIRunEventsParams{LastEventID: after})
	if err != nil || response.StatusCode != http.StatusOK {
		o.t.Fatalf("open the stream: %v, %v", response, err)
	}
	o.t.Cleanup(func() { _ = response.Body.Close() })
	return response.Body
}

// readEvents returns the types of a stream's events, once it has closed.
func readEvents(t *testing.T, stream io.Reader) string {
	t.Helper()
	var types []string
	for lines := bufio.NewScanner(stream); lines.Scan(); {
		if data, isData := strings.CutPrefix(lines.Text(), "data:"); isData {
			var event hrapi.AIRunEvent
			if err := json.Unmarshal([]byte(data), &event); err != nil || event.EventID != event.Version {
				t.Fatalf("event %s: %v", data, err)
			}
			types = append(types, string(event.Type))
		}
	}
	return strings.Join(types, " ")
}

// sent is every request that the runtime has received.
func (o *office) sent() (requests []runtimeapi.AnalysisRequest) {
	o.t.Helper()
	for _, call := range o.runtime.Requests() {
		var request runtimeapi.AnalysisRequest
		if err := json.Unmarshal(call.Body, &request); err != nil {
			o.t.Fatal(err)
		}
		requests = append(requests, request)
	}
	return requests
}

func (o *office) count(table string) (rows int) {
	o.t.Helper()
	if err := o.app.DB.Get(o.t.Context(), &rows, "SELECT COUNT(*) FROM "+table); err != nil {
		o.t.Error(err)
	}
	return rows
}

// want checks the run's outcome, or its error code, or else its status.
func (o *office) want(run *hrapi.AIRun, want string) *hrapi.AIRun {
	o.t.Helper()
	got := string(run.Status)
	if run.ErrorCode != nil {
		got = *run.ErrorCode
	} else if run.AnalysisOutcome != nil {
		got = string(*run.AnalysisOutcome)
	}
	if got != want {
		o.t.Fatalf("run is %s, want %s; attempts: %+v", got, want, run.Attempts)
	}
	return run
}

func states(run *hrapi.AIRun) string {
	var all []string
	for _, a := range run.Attempts {
		all = append(all, a.Phase+":"+string(a.State))
	}
	return strings.Join(all, " ")
}

func asking(keys ...string) gatetest.Edit {
	return func(r *runtimeapi.AnalysisResponse) { r.ContextRequirement.RequiredFieldKeys = keys }
}
