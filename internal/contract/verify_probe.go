package contract

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"slices"
	"time"

	"github.com/munjigi/munjigi/internal/gate"
)

// probe sends what a runtime must refuse, made from a request that it takes.
func (v *verifier) probe(ctx context.Context, e gate.Exchange) {
	e = withFreshIDs(e)
	// PLAN has tested the credential on the route that ANALYZE shares.
	if e.Call != gate.CallAnalyze {
		start := time.Now()
		_, err := Send(ctx, v.impostor, e, v.file)
		status := http.StatusOK
		if failure, ok := errors.AsType[*gate.Failure](err); ok {
			status = failure.Status
		}
		v.wantUnauthorized(Step{Call: e.Call, Name: "wrong credential", LatencyMS: since(start)}, status)
	}
	if e.Call == gate.CallPlan {
		v.wantUnauthorized(v.post(ctx, e.Call, "", jsonRequest("no credential", gate.AnalysesPath, e.Request)))
	}
	for _, bad := range badRequests(e) {
		step, status := v.post(ctx, e.Call, v.Credential, bad)
		// These refuse the caller, and say nothing of the request.
		aboutCaller := slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusRequestTimeout, http.StatusTooManyRequests}, status)
		v.add(step.wanting(status/100 == 4 && !aboutCaller, status, "a 4xx that refuses the request"))
	}
}

func (v *verifier) wantUnauthorized(step Step, status int) {
	step = step.wanting(status == http.StatusUnauthorized, status, "401")
	// The document routes return only what the caller sent, and runtimes in
	// service leave them open.
	if step.Result == Failed && status != 0 && status < 500 && (step.Call == gate.CallGenerate || step.Call == gate.CallConvert) {
		step.Result, step.Detail = Warned, fmt.Sprintf("HTTP %d: the route does not check the credential", status)
	}
	v.add(step)
}

func (s Step) wanting(holds bool, status int, want string) Step {
	switch {
	case holds:
		s.Result, s.Detail = Passed, fmt.Sprintf("HTTP %d", status)
	case status == 0:
		s.Result, s.Detail = Failed, "no reply, want "+want
	default:
		s.Result, s.Detail = Failed, fmt.Sprintf("HTTP %d, want %s", status, want)
	}
	return s
}

// rawRequest is one that the gate would not send.
type rawRequest struct {
	name, path, contentType string
	body                    []byte
}

func jsonRequest(name, path string, body []byte) rawRequest {
	return rawRequest{name, path, "application/json", body}
}

func formRequest(name, path string, fields map[string]string) rawRequest {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for field, value := range fields {
		_ = form.WriteField(field, value) // a buffer never fails
	}
	_ = form.Close()
	return rawRequest{name, path, form.FormDataContentType(), body.Bytes()}
}

// badRequests break only types, enums and required keys. A runtime may skip
// unknown keys, and leave lengths and patterns to the server.
func badRequests(e gate.Exchange) []rawRequest {
	replaced := func(from, to string) []byte { return bytes.Replace(e.Request, []byte(from), []byte(to), 1) }
	id := string(UUIDs.Find(e.Request))
	switch e.Call {
	case gate.CallPlan:
		return []rawRequest{
			jsonRequest("cut-off JSON", gate.AnalysesPath, e.Request[:bytes.LastIndexByte(e.Request, '}')]),
			jsonRequest("empty object", gate.AnalysesPath, []byte("{}")),
			jsonRequest("unknown phase", gate.AnalysesPath, replaced(`"PLAN"`, `"GUESS"`)),
			jsonRequest("ANALYZE with no plan", gate.AnalysesPath, replaced(`"PLAN"`, `"ANALYZE"`)),
		}
	case gate.CallOCR:
		return []rawRequest{formRequest("no file", gate.OCRPath+"/"+id, map[string]string{"request_id": id, "document_type": "ARC"})}
	case gate.CallRenewal:
		return []rawRequest{jsonRequest("no ids, null list", gate.RenewalPath, []byte(`{"documents":null}`))}
	case gate.CallGenerate:
		return []rawRequest{formRequest("unknown template", gate.GeneratePath, map[string]string{
			"payload": `{"template_id":"no_such_form","format":"hwpx","values":{"name":"none"}}`,
		})}
	case gate.CallConvert:
		return []rawRequest{formRequest("no file", gate.ConvertPath, map[string]string{"target_format": "pdf"})}
	}
	return nil
}

// post returns the status, or 0 when there was none. As the gate does, it
// follows no redirect and no proxy, and leaves the body unread.
func (v *verifier) post(ctx context.Context, call gate.Call, credential string, raw rawRequest) (step Step, status int) {
	ctx, cancel := context.WithTimeout(ctx, v.Timeout)
	defer cancel()
	start := time.Now()
	if request, err := http.NewRequestWithContext(ctx, http.MethodPost, v.URL+raw.path, bytes.NewReader(raw.body)); err == nil {
		request.Header.Set("Content-Type", raw.contentType)
		if credential != "" {
			request.Header.Set("Authorization", "Bearer "+credential)
		}
		if id := UUIDs.Find(raw.body); id != nil {
			request.Header.Set("X-Request-Id", string(id))
		}
		if response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request); err == nil {
			defer response.Body.Close()
			status = response.StatusCode
		}
	}
	return Step{Call: call, Name: raw.name, LatencyMS: since(start)}, status
}
