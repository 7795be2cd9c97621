package contract_test

import (
	"bytes"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/agent"
	"github.com/munjigi/munjigi/internal/contract"
	"github.com/munjigi/munjigi/internal/contract/mock"
	"github.com/munjigi/munjigi/internal/gate"
)

const credential = "the-runtime-under-test"

func verify(t *testing.T, runtime http.Handler, target contract.Target) *contract.VerifyReport {
	t.Helper()
	server := httptest.NewServer(runtime)
	defer server.Close()
	target.URL, target.Credential, target.Timeout = server.URL+target.URL, credential, time.Minute
	report, err := contract.Verify(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func newMock(t *testing.T, credential string, fault mock.Fault) *mock.Mock {
	m, err := mock.New(credential)
	if err == nil {
		err = m.Set(fault)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func only(calls ...gate.Call) contract.Target {
	return contract.Target{Skip: slices.DeleteFunc(contract.Calls(), func(call gate.Call) bool { return slices.Contains(calls, call) })}
}

// rewriting changes the text of each reply.
func rewriting(runtime http.Handler, from, to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		runtime.ServeHTTP(reply, r)
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = io.WriteString(w, strings.ReplaceAll(reply.Body.String(), from, to))
	}
}

func TestTheReferenceRuntimePasses(t *testing.T) {
	t.Setenv("PATH", "") // on a busy machine, tesseract would outlast OCR's deadline
	runtime, err := agent.New(agent.Settings{Credential: credential}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	report := verify(t, runtime, contract.Target{URL: gate.AnalysesPath})
	for _, call := range contract.Calls() {
		if !slices.ContainsFunc(report.Steps, func(s contract.Step) bool { return s.Call == call && s.LatencyMS > 0 }) {
			t.Errorf("%s was not tried", call)
		}
	}
	if report.Failed > 0 {
		t.Error(report.Text())
	}
}

// It has OCR and conversion off, leaves the document routes open, and refuses
// the format that its own drafts name.
func TestARuntimeWithItsOptionsOffPassesWithWarnings(t *testing.T) {
	t.Parallel()
	inner := rewriting(newMock(t, credential, mock.Fault{}), `"format":"hwpx"`, `"format":"hwp"`)
	runtime := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, gate.OCRPath):
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == gate.ConvertPath:
			w.WriteHeader(http.StatusUnprocessableEntity)
		case r.URL.Path == gate.GeneratePath:
			r.Header.Set("Authorization", "Bearer "+credential)
			fallthrough
		default:
			inner(w, r)
		}
	})
	if report := verify(t, runtime, contract.Target{}); report.Failed != 0 || report.Warnings != 3 {
		t.Error(report.Text())
	}
	if report := verify(t, runtime, contract.Target{Strict: true}); report.Failed != 3 {
		t.Error(report.Text())
	}
}

func TestAWrongRuntimeFailsForTheRightReason(t *testing.T) {
	t.Parallel()
	good := newMock(t, credential, mock.Fault{})
	faulty := func(name string) http.Handler { return newMock(t, credential, mock.Fault{Name: name}) }
	crashing := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); string(body) == "{}" {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		good.ServeHTTP(w, r)
	})
	for _, c := range []struct {
		call    gate.Call
		runtime http.Handler
		want    string
	}{
		{gate.CallReadiness, rewriting(good, `"ready":true`, `"ready":false`), "ready is false"},
		{gate.CallPlan, rewriting(good, `"`+gate.ContractVersion+`"`, `"0.9.0"`), "CONTRACT_VERSION_MISMATCH"},
		{gate.CallPlan, rewriting(good, `"0.3.1"`, `"0.9.0"`), "the server has 0.3.0, 0.3.1"},
		{gate.CallPlan, rewriting(good, `"arc_status"`, `"passport_number"`), "FORBIDDEN_FIELD"},
		{gate.CallPlan, newMock(t, "", mock.Fault{}), "HTTP 200, want 401"},
		{gate.CallPlan, crashing, "HTTP 500, want a 4xx"},
		{gate.CallAnalyze, rewriting(good, `"MISSING"`, `"VERIFIED"`), "CORE_VALUE_MISMATCH"},
		{gate.CallOCR, rewriting(good, `"SUCCEEDED"`, `"REVIEW_REQUIRED"`), "at response/review_reasons"},
		{gate.CallRenewal, faulty("renewal-other-request"), "REQUEST_ID_MISMATCH"},
		{gate.CallGenerate, faulty("generate-plain-zip"), "document.bytes"},
		{gate.CallConvert, faulty("convert-error-page"), "document.bytes"},
	} {
		report := verify(t, c.runtime, only(c.call))
		first := slices.IndexFunc(report.Steps, func(s contract.Step) bool { return s.Result == contract.Failed })
		if first < 0 || !strings.Contains(report.Steps[first].Detail, c.want) {
			t.Errorf("want the first failure to be %q:\n%s", c.want, report.Text())
		}
	}
}

func TestVerifyStopsWhenNothingListens(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	report, err := contract.Verify(t.Context(), contract.Target{URL: server.URL, Credential: credential, Timeout: time.Minute})
	if err != nil || len(report.Steps) != 1 || report.Steps[0].Code != gate.TransportFailure {
		t.Error(err, report.Text())
	}
}
