package app

import (
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/munjigi/munjigi/internal/agent"
	"github.com/munjigi/munjigi/internal/gate"
)

// NewRuntime builds the reference runtime for this process alone to call, with
// a credential that nobody else has. It fails when the settings name another.
func (s *Settings) NewRuntime(log *slog.Logger) (*agent.Server, error) {
	endpoints := s.AI.RenewalEndpoint + s.AI.OCREndpoint + s.AI.GenerationEndpoint + s.AI.ConversionEndpoint
	if s.AI.Endpoint != gate.DefaultSettings().Endpoint || endpoints != "" {
		return nil, errors.New("--with-runtime contradicts AI_RUNTIME_ENDPOINT and the other AI_*_ENDPOINT variables; unset them")
	}
	s.Runtime.Credential = rand.Text()
	return agent.New(s.Runtime, log)
}

// UseRuntime serves NewRuntime's result on a free loopback port, and sends every
// AI call there. Call it before Open, and close it after Serve has returned.
func (s *Settings) UseRuntime(runtime http.Handler) (io.Closer, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s.AI = s.AI.At("http://"+listener.Addr().String(), s.Runtime.Credential)
	s.OCR.ownRuntime = true
	server := &http.Server{Handler: runtime, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	return server, nil
}
