package gate_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/caarlos0/env/v11"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

func TestWrongSettingsAreNamedAndNotQuoted(t *testing.T) {
	for variable, value := range map[string]string{
		"AI_RUNTIME_ENDPOINT":             "ai.example/internal/v1/analyses",
		"AI_RUNTIME_RENEWAL_ENDPOINT":     "https://ai.example/internal/v1/analyses",
		"AI_OCR_ENDPOINT":                 "https://user:word@ai.example/internal/v1/ocr/worker-documents",
		"AI_RUNTIME_SERVICE_CREDENTIAL":   "Bearer abcdefgh",
		"AI_RUNTIME_OVERALL_TIMEOUT":      "301s",
		"AI_RUNTIME_MAX_CONCURRENT_CALLS": "-3",
		"AI_RUNTIME_ENABLED":              "TRUE",
		"AI_OCR_ENABLED":                  "TRUE",
	} {
		settings := env.Must(env.ParseAsWithOptions[gate.Settings](env.Options{Environment: map[string]string{variable: value}}))
		if _, err := gate.NewClient(settings); err == nil || !strings.Contains(err.Error(), variable) || strings.Contains(err.Error(), value) {
			t.Errorf("%s: %v", variable, err)
		}
	}
}

func TestDefaults(t *testing.T) {
	s := gate.DefaultSettings()
	got := fmt.Sprint(s.Enabled, s.OCREnabled, s.ConnectTimeout, s.OverallTimeout, s.ConversionTimeout,
		s.MaxResponseBytes, s.MaxFileBytes, s.MaxCalls, s.BreakerThreshold, s.BreakerOpenFor)
	if want := "false false 2s 5m0s 1m0s 1048576 20971520 8 5 30s"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheRuntimesCredentialIsNotLentToAnotherOCRHost(t *testing.T) {
	settings := gate.DefaultSettings().At("https://ai.example", "runtime-credential")
	settings.OCREndpoint = "https://ocr.example" + gate.OCRPath
	if err := settings.Check(); err == nil || !strings.Contains(err.Error(), "AI_OCR_SERVICE_CREDENTIAL") {
		t.Errorf("err = %v", err)
	}
}

func TestUnsetEndpointsFollowTheRuntime(t *testing.T) {
	runtime := gatetest.New(t)
	runtime.Otherwise(gatetest.Status(http.StatusServiceUnavailable))
	client := runtime.Client(func(s *gate.Settings) { s.Endpoint = runtime.URL + "/proxy/ai" + gate.AnalysesPath + "/" })
	_, err := client.Renewal(t.Context(), decode[api.RenewalRequest](t, loadFixture(t, "renewal-ask-hr").Request))
	_ = failureOf(t, err, gate.RuntimeUnavailable)
	if got := runtime.Requests()[0].Path; got != "/proxy/ai"+gate.RenewalPath {
		t.Errorf("path = %s", got)
	}
}

func TestAnUntrustedCertificateGetsNothing(t *testing.T) {
	server := httptest.NewTLSServer(gatetest.OutOfScope())
	defer server.Close()
	client := gatetest.New(t).Client(func(s *gate.Settings) { s.Endpoint = server.URL + gate.AnalysesPath + "?key=" + planted })
	failure := failureOf(t, plan(t.Context(), client), gate.TransportFailure)
	if failure.Sent || !strings.Contains(failure.Error(), "certificate") || strings.Contains(failure.Error(), planted) {
		t.Errorf("%v, sent %t", failure, failure.Sent)
	}
}
