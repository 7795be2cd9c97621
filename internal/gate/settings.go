package gate

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
)

// The runtime's routes. An endpoint is a base URL and one of these.
const (
	AnalysesPath  = "/internal/v1/analyses"
	ReadinessPath = "/internal/v1/intent/readiness"
	RenewalPath   = "/internal/v1/workflows/renewal/run"
	OCRPath       = "/internal/v1/ocr/worker-documents"
	GeneratePath  = "/api/v1/documents/generate"
	ConvertPath   = "/api/v1/documents/convert"
)

const (
	defaultJSONBytes = 1 << 20
	defaultFileBytes = 20 << 20
	longestTimeout   = 5 * time.Minute
)

// Settings are the AI_* variables. An endpoint that is unset takes the base of
// Endpoint, so that personal data never goes to whatever else listens on the
// default port.
type Settings struct {
	Enabled          bool          `env:"AI_RUNTIME_ENABLED"`
	Endpoint         string        `env:"AI_RUNTIME_ENDPOINT" envDefault:"http://127.0.0.1:8000/internal/v1/analyses"`
	RenewalEndpoint  string        `env:"AI_RUNTIME_RENEWAL_ENDPOINT"`
	Credential       string        `env:"AI_RUNTIME_SERVICE_CREDENTIAL"`
	ConnectTimeout   time.Duration `env:"AI_RUNTIME_CONNECT_TIMEOUT" envDefault:"2s"`
	OverallTimeout   time.Duration `env:"AI_RUNTIME_OVERALL_TIMEOUT" envDefault:"300s"`
	MaxResponseBytes int           `env:"AI_RUNTIME_MAX_RESPONSE_BYTES" envDefault:"1048576"`
	MaxCalls         int           `env:"AI_RUNTIME_MAX_CONCURRENT_CALLS" envDefault:"8"`
	BreakerThreshold int           `env:"AI_RUNTIME_CIRCUIT_BREAKER_FAILURE_THRESHOLD" envDefault:"5"`
	BreakerOpenFor   time.Duration `env:"AI_RUNTIME_CIRCUIT_BREAKER_OPEN_DURATION" envDefault:"30s"`

	GenerationEndpoint string        `env:"AI_DOCUMENT_GENERATION_ENDPOINT"`
	ConversionEndpoint string        `env:"AI_DOCUMENT_CONVERSION_ENDPOINT"`
	ConversionTimeout  time.Duration `env:"AI_DOCUMENT_CONVERSION_TIMEOUT" envDefault:"60s"`
	MaxFileBytes       int           `env:"AI_DOCUMENT_GENERATION_MAX_RESPONSE_BYTES" envDefault:"20971520"`

	OCREnabled          bool          `env:"AI_OCR_ENABLED"`
	OCREndpoint         string        `env:"AI_OCR_ENDPOINT"`
	OCRCredential       string        `env:"AI_OCR_SERVICE_CREDENTIAL"`
	OCRConnectTimeout   time.Duration `env:"AI_OCR_CONNECT_TIMEOUT" envDefault:"2s"`
	OCROverallTimeout   time.Duration `env:"AI_OCR_OVERALL_TIMEOUT" envDefault:"20s"`
	OCRMaxResponseBytes int           `env:"AI_OCR_MAX_RESPONSE_BYTES" envDefault:"1048576"`
	OCRMaxCalls         int           `env:"AI_OCR_MAX_CONCURRENT_CALLS" envDefault:"4"`
	OCRBreakerThreshold int           `env:"AI_OCR_CIRCUIT_BREAKER_FAILURE_THRESHOLD" envDefault:"5"`
	OCRBreakerOpenFor   time.Duration `env:"AI_OCR_CIRCUIT_BREAKER_OPEN_DURATION" envDefault:"30s"`
}

// DefaultSettings is what an empty environment gives: everything off.
func DefaultSettings() Settings {
	return env.Must(env.ParseAsWithOptions[Settings](env.Options{Environment: map[string]string{}}))
}

// At is s with every call, OCR included, switched on and sent to the one
// runtime at base, such as "http://127.0.0.1:8000".
func (s Settings) At(base, credential string) Settings {
	s.Enabled, s.OCREnabled = true, true
	s.Endpoint, s.Credential = strings.TrimRight(base, "/")+AnalysesPath, credential
	s.RenewalEndpoint, s.GenerationEndpoint, s.ConversionEndpoint, s.OCREndpoint, s.OCRCredential = "", "", "", "", ""
	return s
}

// Check returns every wrong or contradictory setting, by variable and never by value.
func (s Settings) Check() error {
	var faults []error
	need := func(holds bool, variable, requirement string) {
		if !holds {
			faults = append(faults, fmt.Errorf("%s %s", variable, requirement))
		}
	}
	endpoint := func(variable, value, route string) {
		need(value == "" || baseOf(value, route) != nil, variable, "must be an http or https URL with no user name, whose path ends in "+route)
	}
	timeout := func(variable string, value time.Duration) {
		need(value > 0 && value <= longestTimeout, variable, "must be above 0 and at most 5m")
	}
	count := func(variable string, value, most int) {
		need(value >= 1 && value <= most, variable, fmt.Sprintf("must be from 1 to %d", most))
	}
	credential := func(variable, value, switchedBy string, on bool) {
		need(!on || value != "", variable, "is required when "+switchedBy+" is true")
		need(!strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }), variable, `must be printable ASCII with no space, line end or "Bearer " prefix`)
	}

	endpoint("AI_RUNTIME_ENDPOINT", cmp.Or(s.Endpoint, "unset"), AnalysesPath)
	endpoint("AI_RUNTIME_RENEWAL_ENDPOINT", s.RenewalEndpoint, RenewalPath)
	endpoint("AI_DOCUMENT_GENERATION_ENDPOINT", s.GenerationEndpoint, GeneratePath)
	endpoint("AI_DOCUMENT_CONVERSION_ENDPOINT", s.ConversionEndpoint, ConvertPath)
	endpoint("AI_OCR_ENDPOINT", s.OCREndpoint, OCRPath)
	credential("AI_RUNTIME_SERVICE_CREDENTIAL", s.Credential, "AI_RUNTIME_ENABLED", s.Enabled)
	credential("AI_OCR_SERVICE_CREDENTIAL", s.OCRCredential, "AI_OCR_ENABLED", s.OCREnabled && s.ocrCredential() == "")
	timeout("AI_RUNTIME_CONNECT_TIMEOUT", s.ConnectTimeout)
	timeout("AI_RUNTIME_OVERALL_TIMEOUT", s.OverallTimeout)
	timeout("AI_DOCUMENT_CONVERSION_TIMEOUT", s.ConversionTimeout)
	timeout("AI_OCR_CONNECT_TIMEOUT", s.OCRConnectTimeout)
	timeout("AI_OCR_OVERALL_TIMEOUT", s.OCROverallTimeout)
	count("AI_RUNTIME_MAX_RESPONSE_BYTES", s.MaxResponseBytes, 1<<30)
	count("AI_DOCUMENT_GENERATION_MAX_RESPONSE_BYTES", s.MaxFileBytes, 1<<30)
	count("AI_OCR_MAX_RESPONSE_BYTES", s.OCRMaxResponseBytes, 1<<30)
	count("AI_RUNTIME_MAX_CONCURRENT_CALLS", s.MaxCalls, 10_000)
	count("AI_OCR_MAX_CONCURRENT_CALLS", s.OCRMaxCalls, 10_000)
	count("AI_RUNTIME_CIRCUIT_BREAKER_FAILURE_THRESHOLD", s.BreakerThreshold, 1_000_000)
	count("AI_OCR_CIRCUIT_BREAKER_FAILURE_THRESHOLD", s.OCRBreakerThreshold, 1_000_000)
	need(s.BreakerOpenFor > 0, "AI_RUNTIME_CIRCUIT_BREAKER_OPEN_DURATION", "must be above 0")
	need(s.OCRBreakerOpenFor > 0, "AI_OCR_CIRCUIT_BREAKER_OPEN_DURATION", "must be above 0")
	return errors.Join(faults...)
}

// ocrCredential lends the runtime's credential only to the runtime itself.
func (s Settings) ocrCredential() string {
	if s.OCREndpoint == "" {
		return cmp.Or(s.OCRCredential, s.Credential)
	}
	return s.OCRCredential
}

// baseOf is the endpoint less its route, or nil for a wrong endpoint.
func baseOf(endpoint, route string) *url.URL {
	base, err := url.Parse(endpoint)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" || base.User != nil {
		return nil
	}
	prefix, fits := strings.CutSuffix(strings.TrimRight(base.Path, "/"), route)
	if !fits {
		return nil
	}
	base.Path, base.RawPath = prefix, ""
	return base
}

// resolve is the URL of a route, for settings that passed Check.
func (s Settings) resolve(endpoint, route string) url.URL {
	base := baseOf(s.Endpoint, AnalysesPath)
	if endpoint != "" {
		base = baseOf(endpoint, route)
	}
	base.Path += route
	return *base
}
