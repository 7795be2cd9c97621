package gate_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
)

const (
	requestID   = "10000000-0000-0000-0000-000000000001"
	workerID    = "30000000-0000-0000-0000-000000000001"
	instruction = "응웬반안 체류연장 준비해줘"
	png         = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
)

func failureOf(t *testing.T, err error, want gate.Code) *gate.Failure {
	t.Helper()
	failure, ok := errors.AsType[*gate.Failure](err)
	if !ok || failure.Code != want {
		t.Fatalf("err = %v, want %s", err, want)
	}
	return failure
}

func plan(ctx context.Context, client *gate.Client) error {
	_, err := client.Plan(ctx, requestID, instruction)
	return err
}

func analyzeRequest() api.AnalysisRequest {
	return api.AnalysisRequest{RequestID: requestID, AnalysisInput: api.AnalysisInput{
		Instruction: instruction, PlannedIntent: "EXPIRY_RENEWAL", PlannedWorkflowID: "WF-STY-001", RequestedFieldKeys: []string{"due_at"},
		Workers: []api.WorkerContext{{WorkerRef: workerID, RequestedFields: api.Slots{"due_at": "2027-04-30"}}},
	}}
}

func TestPlanThenAnalyze(t *testing.T) {
	const traceparent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
	runtime := gatetest.New(t, gatetest.ContextRequired("WF-STY-001", "응웬반안"), gatetest.Analyze(), gatetest.Analyze())
	client := runtime.Client()
	planned, err := client.Plan(gate.WithTraceparent(t.Context(), traceparent), requestID, instruction)
	if err != nil {
		t.Fatal(err)
	}
	analyzed, err := client.Analyze(t.Context(), analyzeRequest(), planned.Versions.WorkflowCatalogVersion)
	if err != nil || len(analyzed.Candidates) != 1 {
		t.Fatalf("got %+v, %v", analyzed, err)
	}
	_, err = client.Analyze(t.Context(), analyzeRequest(), "0.3.0")
	_ = failureOf(t, err, gate.KnowledgeVersionMismatch)

	sent := runtime.Requests()[0]
	if want := `{"analysisInput":{"instruction":"` + instruction + `"},"phase":"PLAN","requestId":"` + requestID + `"}`; string(sent.Body) != want {
		t.Errorf("PLAN sent %s", sent.Body)
	}
	for name, want := range map[string]string{"Authorization": "Bearer " + gatetest.Credential, "X-Request-Id": requestID, "Traceparent": traceparent} {
		if got := sent.Header.Get(name); got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
}

func TestInvalidTraceparentIsDropped(t *testing.T) {
	for _, header := range []string{
		"", "00-00000000000000000000000000000000-b7ad6b7169203331-01", "00-0af7651916cd43dd8448eb211c80319c-0000000000000000-01",
		"ff-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01", "00-0AF7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
		"00-0af7651916cd43dd8448eb211c80319c-b7ad6b71\r\n203331-01",
	} {
		if got := gate.Traceparent(gate.WithTraceparent(t.Context(), header)); got != "" {
			t.Errorf("%q was kept", got)
		}
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestAFailedCallIsDeliveredOnce(t *testing.T) {
	const passport = "M12345678"
	flush := func(w http.ResponseWriter, text string) {
		_, _ = io.WriteString(w, text)
		_ = http.NewResponseController(w).Flush()
	}
	for name, tt := range map[string]struct {
		step gatetest.Step
		want gate.Code
	}{
		"403":      {gatetest.Status(http.StatusForbidden), gate.AuthenticationFailed},
		"503":      {gatetest.Status(http.StatusServiceUnavailable), gate.RuntimeUnavailable},
		"422 echo": {func(w http.ResponseWriter, _ *http.Request) { http.Error(w, passport, http.StatusUnprocessableEntity) }, gate.InvalidRequestContract},
		"redirect": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/"+passport, http.StatusTemporaryRedirect)
		}, gate.InvalidRequestContract},
		"hang-up":  {hangUp, gate.TransportFailure},
		"cut off":  {func(w http.ResponseWriter, r *http.Request) { flush(w, "{"); hangUp(w, r) }, gate.TransportFailure},
		"not JSON": {gatetest.Body([]byte(passport)), gate.ResponseParsingFailed},
		"large":    {gatetest.Body(bytes.Repeat([]byte(" "), 1001)), gate.ResponseTooLarge},
		"endless": {func(w http.ResponseWriter, r *http.Request) {
			flush(w, strings.Repeat(" ", 1001))
			<-r.Context().Done()
		}, gate.ResponseTooLarge},
		"our credential": {gatetest.ContextRequired("WF-STY-001", "x"+gatetest.Credential), gate.SensitiveDataRejected},
	} {
		t.Run(name, func(t *testing.T) {
			// The first call leaves a connection to reuse, on which net/http would resend.
			runtime := gatetest.New(t, gatetest.OutOfScope(), tt.step)
			client := runtime.Client(func(s *gate.Settings) { s.MaxResponseBytes = 1000 })
			if err := plan(t.Context(), client); err != nil {
				t.Fatal(err)
			}
			failure := failureOf(t, plan(t.Context(), client), tt.want)
			if !failure.Sent || len(runtime.Requests()) != 2 || strings.Contains(failure.Error(), passport) {
				t.Errorf("%v: sent %t, %d requests", failure, failure.Sent, len(runtime.Requests()))
			}
		})
	}
}

func TestAStalledBodyEndsAtTheDeadline(t *testing.T) {
	runtime := gatetest.New(t)
	runtime.Otherwise(gatetest.Step(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	client := runtime.Client(func(s *gate.Settings) { s.OverallTimeout = 30 * time.Millisecond })
	for range 5 {
		_ = failureOf(t, plan(t.Context(), client), gate.DeadlineExceeded)
	}
	if health := client.Health(gate.Analyses); health.Busy != 0 || health.Breaker != "open" {
		t.Errorf("health = %+v", health)
	}

	shorter, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	_ = failureOf(t, plan(shorter, runtime.Client()), gate.DeadlineExceeded)
}

func TestRefusedBeforeSending(t *testing.T) {
	runtime := gatetest.New(t)
	client, ctx := runtime.Client(), t.Context()
	off := runtime.Client(func(s *gate.Settings) { s.Enabled = false })
	errOf := func(_ any, err error) error { return err }
	scan := func(nationality, content string) gate.Scan {
		return gate.Scan{RequestID: requestID, WorkerDocumentID: workerID, DocumentType: api.OCRDocumentTypePassportCopy, Nationality: nationality, Content: []byte(content)}
	}
	for _, tt := range []struct {
		err  error
		want gate.Code
	}{
		{plan(ctx, off), gate.RuntimeDisabled},
		{errOf(client.Plan(ctx, requestID, "비밀번호: hunter2")), gate.SensitiveDataRejected},
		{errOf(client.Plan(ctx, requestID, " ")), gate.InvalidRequestContract},
		{errOf(client.Plan(ctx, requestID, "\xff")), gate.InvalidRequestContract},
		{errOf(client.OCR(ctx, scan("TH", png))), gate.UnsupportedOCRCountry},
		{errOf(client.OCR(ctx, scan("VN", "GIF89a"))), gate.InvalidRequestContract},
		{errOf(client.Convert(ctx, []byte(png))), gate.InvalidRequestContract},
	} {
		if failureOf(t, tt.err, tt.want).Sent {
			t.Errorf("%v counts as sent", tt.err)
		}
	}
}

func TestPassportCountries(t *testing.T) {
	for nationality, want := range map[string]string{"KR": "KOR", "PH": "PHL", "JP": "JPN", "CN": "CHN", "VN": "VNM", "TH": "", "NP": ""} {
		if got, supported := gate.PassportCountry(nationality); got != want || supported != (want != "") {
			t.Errorf("%s: %q, %t", nationality, got, supported)
		}
	}
}

func TestOCRForm(t *testing.T) {
	reading := gatetest.Reading(map[string]string{"alien_registration_number": "920607-5000001"})
	runtime := gatetest.New(t, func(w http.ResponseWriter, r *http.Request) {
		_, file, err := r.FormFile("file")
		if err != nil || file.Header.Get("Content-Type") != "image/png" || r.Form.Has("country_code") || r.Header.Get("X-Request-Id") != requestID {
			t.Errorf("form = %v, %v", r.MultipartForm, err)
		}
		reading(w, r)
	})
	scan := gate.Scan{RequestID: requestID, WorkerDocumentID: workerID, DocumentType: api.OCRDocumentTypeARC, Nationality: "TH", Content: []byte(png)}
	if _, err := runtime.Client().OCR(t.Context(), scan); err != nil {
		t.Fatal(err)
	}
	if got := runtime.Requests()[0].Path; got != gate.OCRPath+"/"+workerID {
		t.Errorf("path = %s", got)
	}
}

func TestFilesAreWhatTheyClaim(t *testing.T) {
	hwpx := filetest.HWPX("")
	runtime := gatetest.New(t, gatetest.Body(hwpx), gatetest.Body(filetest.ZIP(filetest.Entry{Name: "a"})), gatetest.Body([]byte("%PDF-1.7")), gatetest.Body(hwpx))
	client := runtime.Client()
	request := api.GenerateRequest{TemplateID: "identity_guaranty_v129", Format: api.DocumentFormatHWPX, Values: api.DraftValues{"foreign_name": "TRAN THI MAI"}}
	if file, err := client.Generate(t.Context(), request); err != nil || !bytes.Equal(file.Content, hwpx) {
		t.Fatal(err)
	}
	if sent := string(runtime.Requests()[0].Body); !strings.Contains(sent, "name=\"payload\"\r\n") {
		t.Errorf("payload must be a field with no file name: %s", sent)
	}
	_, err := client.Generate(t.Context(), request)
	_ = failureOf(t, err, gate.InvalidResponseContract)
	if _, err := client.Convert(t.Context(), hwpx); err != nil {
		t.Fatal(err)
	}
	_, err = client.Convert(t.Context(), hwpx)
	_ = failureOf(t, err, gate.InvalidResponseContract)
}
