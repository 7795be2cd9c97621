// Package gatetest is a scripted runtime on loopback. Tests reach it through
// the real gate.Client, so a scripted reply is judged as any other is.
package gatetest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/munjigi/munjigi/internal/gate"
)

// Credential is the one in Runtime.Settings.
const Credential = "scripted-runtime-credential"

// Step answers one call.
type Step = http.HandlerFunc

// Request is a call that the runtime received.
type Request struct {
	Path   string
	Header http.Header
	Body   []byte
}

// Runtime answers each call, on any route, with the next step of its script.
type Runtime struct {
	URL string

	t        testing.TB
	mu       sync.Mutex
	script   []Step
	fallback http.Handler
	requests []Request
}

// New starts a runtime that stops with the test. A call beyond the script
// fails the test, unless Otherwise was given.
func New(t testing.TB, script ...Step) *Runtime {
	r := &Runtime{t: t, script: script}
	server := httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.URL = server.URL
	return r
}

// Script adds steps.
func (r *Runtime) Script(steps ...Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.script = append(r.script, steps...)
}

// Otherwise answers the calls for which no step is left.
func (r *Runtime) Otherwise(handler http.Handler) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fallback = handler
}

// Requests is the calls so far, oldest first.
func (r *Runtime) Requests() []Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.requests)
}

// Settings are the defaults, with every call sent here.
func (r *Runtime) Settings() gate.Settings { return gate.DefaultSettings().At(r.URL, Credential) }

// Client calls this runtime, under Settings after the given changes.
func (r *Runtime) Client(changes ...func(*gate.Settings)) *gate.Client {
	r.t.Helper()
	settings := r.Settings()
	for _, change := range changes {
		change(&settings)
	}
	client, err := gate.NewClient(settings)
	if err != nil {
		r.t.Fatal(err)
	}
	return client
}

func (r *Runtime) serve(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	request.Body = io.NopCloser(bytes.NewReader(body))
	r.mu.Lock()
	r.requests = append(r.requests, Request{request.URL.Path, request.Header, body})
	handler := r.fallback
	if len(r.script) > 0 {
		handler, r.script = r.script[0], r.script[1:]
	}
	r.mu.Unlock()
	if handler == nil {
		r.t.Errorf("the runtime has no step left for %s", request.URL.Path)
		handler = Status(http.StatusInternalServerError)
	}
	handler.ServeHTTP(w, request)
}

// Environ is the variables that send a server's calls here, OCR's excepted.
func (r *Runtime) Environ() []string {
	return []string{"AI_RUNTIME_ENABLED=true", "AI_RUNTIME_ENDPOINT=" + r.URL + gate.AnalysesPath, "AI_RUNTIME_SERVICE_CREDENTIAL=" + Credential}
}
