package contract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/fixtures"
	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
)

// Calls is every call, in the order in which Verify makes them: a later one
// uses what an earlier one returned.
func Calls() []gate.Call {
	return []gate.Call{gate.CallReadiness, gate.CallPlan, gate.CallAnalyze, gate.CallOCR, gate.CallRenewal, gate.CallGenerate, gate.CallConvert}
}

// CheckCalls fails for a name that is not one of Calls.
func CheckCalls(calls ...gate.Call) error {
	if slices.ContainsFunc(calls, func(call gate.Call) bool { return !slices.Contains(Calls(), call) }) {
		return fmt.Errorf("a call is one of %v", Calls())
	}
	return nil
}

// Target is a runtime to verify.
type Target struct {
	URL        string // its base, or its analyses endpoint
	Credential string
	Timeout    time.Duration // for one call
	Skip       []gate.Call
	Strict     bool // a warning is a failure
}

type verifier struct {
	Target
	client, impostor *gate.Client
	report           VerifyReport

	// What the runtime has returned so far.
	versions *api.Versions
	drafts   map[string]api.Draft // by template
	file     []byte
}

// Verify sends the consumer fixtures, a wrong credential and bad requests to a
// live runtime. All that it sends is synthetic. What the runtime does wrong is
// in the report; the error is for a wrong target, or the end of ctx.
func Verify(ctx context.Context, target Target) (*VerifyReport, error) {
	v := &verifier{Target: target, drafts: map[string]api.Draft{}}
	v.URL = strings.TrimSuffix(strings.TrimRight(v.URL, "/"), gate.AnalysesPath)
	err := CheckCalls(v.Skip...)
	if err != nil {
		return nil, err
	}
	if v.impostor, err = v.newClient("wrong-" + uuid.NewString()); err != nil || strings.ContainsAny(v.URL, "?#") {
		return nil, errors.New("the URL must be like http://127.0.0.1:8000, with no user name or query, and the timeout above 0 and at most 5m")
	}
	if v.client, err = v.newClient(v.Credential); err != nil {
		return nil, errors.New("set AI_RUNTIME_SERVICE_CREDENTIAL to the runtime's credential: printable ASCII, with no space")
	}
	requests, err := ReadFixtures(fixtures.FS, FixtureFolder+"/consumer")
	if err != nil {
		return nil, err
	}
	requests = append(requests, Fixture{Name: "ready", Exchange: gate.Exchange{Call: gate.CallReadiness}})
	for _, call := range Calls() {
		own := slices.DeleteFunc(slices.Clone(requests), func(f Fixture) bool { return f.Call != call })
		if len(own) == 0 {
			return nil, fmt.Errorf("this binary has no consumer fixture for %s: run make fixtures, and build it again", call)
		}
		if slices.Contains(v.Skip, call) {
			v.add(Step{Call: call, Name: "all", Result: Skipped, Detail: "not asked for"})
		} else if !v.verifyCall(ctx, own) {
			break
		}
	}
	return &v.report, ctx.Err()
}

func (v *verifier) newClient(credential string) (*gate.Client, error) {
	s := gate.DefaultSettings().At(v.URL, credential)
	s.OverallTimeout, s.OCROverallTimeout, s.ConversionTimeout = v.Timeout, min(v.Timeout, s.OCROverallTimeout), min(v.Timeout, s.ConversionTimeout)
	s.BreakerThreshold, s.OCRBreakerThreshold = 1000, 1000 // every step is tried
	return gate.NewClient(s)
}

func (v *verifier) add(step Step) {
	if v.Strict && step.Result == Warned {
		step.Result = Failed
	}
	v.report.add(step)
}

// verifyCall tests one call by its fixtures. It returns false when the runtime
// cannot be reached, so that nothing else is worth trying.
func (v *verifier) verifyCall(ctx context.Context, own []Fixture) bool {
	for _, f := range own {
		step, failure := v.sendFixture(ctx, f)
		v.add(step)
		switch {
		case failure == nil:
		case !failure.Sent && failure.Violations == nil:
			return false
		case failure.Code == gate.DeadlineExceeded, isSwitchedOff(f.Call, failure.Status):
			return true
		}
	}
	if own[0].Call == gate.CallPlan && v.versions != nil {
		v.add(Step{Call: gate.CallPlan, Name: "versions", Result: Passed,
			Detail: fmt.Sprintf("contract %s, catalog %s", v.versions.ContractVersion, v.versions.WorkflowCatalogVersion)})
	}
	v.probe(ctx, own[0].Exchange)
	return true
}

// A runtime may do without OCR and conversion, and says so by these statuses.
func isSwitchedOff(call gate.Call, status int) bool {
	return call == gate.CallOCR && status == http.StatusServiceUnavailable ||
		call == gate.CallConvert && (status == http.StatusServiceUnavailable || status == http.StatusUnprocessableEntity)
}

// UUIDs finds the ids in a request.
var UUIDs = regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// A runtime may remember a task by its id, so each request gets new ones.
func withFreshIDs(e gate.Exchange) gate.Exchange {
	salt := uuid.New()
	e.Request = UUIDs.ReplaceAllFunc(e.Request, func(id []byte) []byte { return []byte(uuid.NewSHA1(salt, id).String()) })
	return e
}

func (v *verifier) sendFixture(ctx context.Context, f Fixture) (Step, *gate.Failure) {
	exchange := withFreshIDs(f.Exchange)
	if v.versions != nil {
		exchange.CatalogVersion = v.versions.WorkflowCatalogVersion
	}
	start := time.Now()
	var reply any
	var err error
	if f.Call == gate.CallGenerate {
		reply, err = with(exchange, func(r api.GenerateRequest) (any, error) { return v.generate(ctx, r) })
	} else {
		reply, err = Send(ctx, v.client, exchange, v.file)
	}
	step := Step{Call: f.Call, Name: f.Name, Result: Failed, LatencyMS: since(start)}
	failure, refused := errors.AsType[*gate.Failure](err)
	switch {
	case err == nil:
		step.Result, step.Detail = v.learn(reply)
	case !refused:
		step.Detail = err.Error()
	case isSwitchedOff(f.Call, failure.Status):
		step.Result, step.Detail = Warned, fmt.Sprintf("HTTP %d: switched off, so not tested", failure.Status)
	default:
		step.Code, step.Violations, step.Detail = failure.Code, failure.Violations, explain(failure)
	}
	return step, failure
}

// generate does as the server does: it sends the runtime's own draft, since
// forms differ in their keys, and after a 422 asks for the other format.
func (v *verifier) generate(ctx context.Context, request api.GenerateRequest) (*gate.File, error) {
	if draft, drafted := v.drafts[request.TemplateID]; drafted {
		request.Format, request.Values = draft.Format, draft.Values
	}
	file, err := v.client.Generate(ctx, request)
	if failure, ok := errors.AsType[*gate.Failure](err); ok && failure.Status == http.StatusUnprocessableEntity {
		request.Format = map[api.DocumentFormat]api.DocumentFormat{"hwp": "hwpx", "hwpx": "hwp"}[request.Format]
		return v.client.Generate(ctx, request)
	}
	return file, err
}

// learn keeps what later calls need from an accepted reply, and describes it.
func (v *verifier) learn(reply any) (Result, string) {
	switch r := reply.(type) {
	case *api.Readiness:
		if !r.Ready {
			return Failed, "200, but ready is false"
		}
		if r.Degraded {
			return Warned, "degraded: a fallback answers in place of a model"
		}
	case *api.AnalysisResponse:
		v.versions = cmp.Or(v.versions, &r.Versions)
		if asksForbidden(r) {
			return Failed, "FORBIDDEN_FIELD: it asks for a key that the server does not release for that workflow"
		}
		return Passed, string(r.Outcome)
	case *api.OCRResponse:
		return Passed, string(r.OCRStatus)
	case *api.RenewalResponse:
		for _, draft := range r.GeneratedDocuments {
			v.drafts[draft.TemplateID] = draft
		}
		return Passed, string(r.Scenario)
	case *gate.File:
		if v.file == nil {
			v.file = r.Content
		}
		return Passed, fmt.Sprintf("%s, %d bytes", r.Type, len(r.Content))
	}
	return Passed, "ready"
}

// The gate leaves this to the server's slot resolver, where it ends the run.
func asksForbidden(reply *api.AnalysisResponse) bool {
	asked := reply.ContextRequirement
	if asked == nil {
		return false
	}
	workflow, _ := catalog.Latest().Workflow(asked.WorkflowID)
	return slices.ContainsFunc(asked.RequiredFieldKeys, func(key string) bool { return !slices.Contains(workflow.ResolvableSlots, key) })
}

func explain(failure *gate.Failure) string {
	text := strings.TrimPrefix(failure.Error(), "AI runtime: ")
	switch failure.Code {
	case gate.ContractVersionMismatch:
		text += "; the server speaks " + gate.ContractVersion
	case gate.KnowledgeVersionMismatch:
		text += "; the server has " + strings.Join(catalog.Embedded().Versions(), ", ")
	}
	return text
}
