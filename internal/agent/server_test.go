package agent_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/agent"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

const (
	credential = "a-credential-for-tests"
	requestID  = "10000000-0000-0000-0000-000000000001"
	workerID   = "30000000-0000-0000-0000-000000000001"
)

// newServer's today is Wednesday, 13 January 2027, though in UTC it is still the 12th.
func newServer(t testing.TB, model llm.Settings, logs io.Writer) *agent.Server {
	t.Helper()
	server, err := agent.New(agent.Settings{Credential: credential, LLM: model}, slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelDebug})))
	if err != nil {
		t.Fatal(err)
	}
	server.Now = func() time.Time { return time.Date(2027, 1, 13, 1, 0, 0, 0, calendar.Seoul).UTC() }
	return server
}

// throughGate is a client of a running server, so every reply is judged as the HR server judges it.
func throughGate(t testing.TB, server *agent.Server) *gate.Client {
	t.Helper()
	listening := httptest.NewServer(server)
	t.Cleanup(listening.Close)
	client, err := gate.NewClient(gate.DefaultSettings().At(listening.URL, credential))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestRefusalsQuoteNothing(t *testing.T) {
	const private, analyses = "M12345678", "/internal/v1/analyses"
	plan := func(input string) string {
		return `{"requestId":"` + requestID + `","phase":"PLAN","analysisInput":{` + input + `}}`
	}
	good := plan(`"instruction":"` + private + `"`)
	analyze := strings.Replace(plan(`"instruction":"x","plannedIntent":"EXPIRY_RENEWAL","plannedWorkflowId":"`+private+
		`","requestedFieldKeys":["worker_id"],"workers":[{"workerRef":"`+workerID+`","requestedFields":{}}]`), "PLAN", "ANALYZE", 1)
	var logs bytes.Buffer
	server := newServer(t, llm.Settings{}, &logs)
	for name, tt := range map[string]struct {
		path, header, value, body string
		want                      int
	}{
		"nothing wrong":        {analyses, "X-Request-Id", requestID, good, 200},
		"no credential":        {analyses, "Authorization", "", good, 401},
		"wrong credential":     {"/api/v1/documents/convert", "Authorization", "Bearer " + private, good, 401},
		"another request id":   {analyses, "X-Request-Id", private, good, 400},
		"not JSON by type":     {analyses, "Content-Type", "text/plain", good, 415},
		"not multipart":        {"/api/v1/documents/generate", "Accept", "", good, 415},
		"no such route":        {"/" + private, "Accept", "", good, 404},
		"cut off":              {analyses, "Accept", "", good[:len(good)-1], 422},
		"unknown key":          {analyses, "Accept", "", plan(`"instruction":"x","` + private + `":1`), 422},
		"blank instruction":    {analyses, "Accept", "", plan(`"instruction":" "`), 422},
		"long instruction":     {analyses, "Accept", "", plan(`"instruction":"` + strings.Repeat(private, 1200) + `"`), 422},
		"plan with a workflow": {analyses, "Accept", "", plan(`"instruction":"x","plannedIntent":"` + private + `"`), 422},
		"analyze with no plan": {analyses, "Accept", "", strings.Replace(good, "PLAN", "ANALYZE", 1), 422},
		"unknown workflow":     {analyses, "Accept", "", analyze, 422},
		"analysis as renewal":  {"/internal/v1/workflows/renewal/run", "Accept", "", good, 422},
		"too large":            {analyses, "Accept", "", good + strings.Repeat(" ", 1<<20), 413},
	} {
		// A body of undeclared length must be capped as it is read.
		request := httptest.NewRequest(http.MethodPost, tt.path, io.MultiReader(strings.NewReader(tt.body)))
		request.Header.Set("Authorization", "Bearer "+credential)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set(tt.header, tt.value)
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, request)
		if body := reply.Body.String(); reply.Code != tt.want || strings.Contains(body, private) || tt.want != 200 && !strings.HasPrefix(body, `{"detail":"`) {
			t.Errorf("%s: got %d %s, want %d", name, reply.Code, body, tt.want)
		}
	}
	if strings.Contains(logs.String(), private) || strings.Contains(logs.String(), credential) {
		t.Errorf("the log quotes a request:\n%s", &logs)
	}
}

func TestUnsafeSettingsStopStartUp(t *testing.T) {
	remote := llm.Settings{BaseURL: "https://model.invalid/v1", Model: "m", Timeout: time.Second}
	trusted := remote
	trusted.Trusted = true
	for want, settings := range map[string]agent.Settings{
		"AI_RUNTIME_SERVICE_CREDENTIAL": {Credential: " "},
		"MUNJIGI_LLM_TRUSTED":           {Credential: credential, LLM: remote},
		"MUNJIGI_LLM_BASE_URL":          {Credential: credential, LLM: llm.Settings{Model: "m"}},
		"":                              {Credential: credential, LLM: trusted},
	} {
		_, err := agent.New(settings, slog.New(slog.DiscardHandler))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want an error about %q, got %v", want, err)
		}
	}
}

func TestShutdownLetsACallFinish(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	server, stopped := newServer(t, llm.Settings{}, io.Discard), make(chan error)
	server.Now = func() time.Time { stop(); return time.Now() } // asked in the middle of a call
	go func() { stopped <- server.Serve(ctx, listener) }()
	client, err := gate.NewClient(gate.DefaultSettings().At("http://"+listener.Addr().String(), credential))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.Plan(t.Context(), requestID, "응웬반안 체류연장 준비해줘"); err != nil {
		t.Error(err)
	}
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
