// Package agent is the reference AI runtime: the other side of the runtime
// contract. It keeps nothing between requests, and never invents a value.
package agent

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/munjigi/munjigi/gen/runtimeserver"
	"github.com/munjigi/munjigi/internal/agent/forms"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/render"
)

// Settings are the runtime's environment variables.
type Settings struct {
	Credential string `env:"AI_RUNTIME_SERVICE_CREDENTIAL"`
	Font       string `env:"MUNJIGI_FONT"`
	FormsDir   string `env:"MUNJIGI_FORMS_DIR"`
	LLM        llm.Settings
}

// Server answers every route of the runtime contract.
type Server struct {
	// Now is the clock by which "내일" is read.
	Now func() time.Time

	log    *slog.Logger
	router *echo.Echo

	readers *semaphore.Weighted // one scan a core at a time, which bounds the decoded pictures in memory

	model        *llm.Client // nil when offline
	modelFailing atomic.Bool // its last call gave nothing usable

	forms       *forms.Set
	fonts       *render.Fonts
	conversions *semaphore.Weighted
}

// New fails on a wrong or unsafe setting, and names the variable.
func New(settings Settings, log *slog.Logger) (*Server, error) {
	if strings.TrimSpace(settings.Credential) == "" {
		return nil, errors.New("AI_RUNTIME_SERVICE_CREDENTIAL is required; make one with: openssl rand -hex 32")
	}
	s := &Server{Now: time.Now, log: log, router: echo.New(), readers: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}
	if settings.LLM.Configured() {
		var err error
		if s.model, err = llm.New(settings.LLM); err != nil {
			return nil, err
		}
		if !settings.LLM.Local() && !settings.LLM.Trusted {
			return nil, errors.New("MUNJIGI_LLM_BASE_URL is not on loopback, and instructions hold workers' names; " +
				"set MUNJIGI_LLM_TRUSTED=true only if the model is self-hosted or the data is synthetic")
		}
	}
	if err := s.openDocuments(settings); err != nil {
		return nil, err
	}
	s.router.Binder = contractBinder{}
	s.router.HTTPErrorHandler = s.answerError
	s.router.Use(s.observe, requireCredential(strings.TrimSpace(settings.Credential)), limitBody)
	runtimeserver.RegisterHandlers(s.router, runtimeserver.NewStrictHandler(s, nil))
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// Serve answers on listener until ctx ends, then gives calls in flight 20
// seconds to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    16 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       5 * time.Minute, // the longest call that the contract allows
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	s.log.Info("runtime listening", "address", listener.Addr().String())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		s.log.Warn("cutting off runtime calls that outlasted the shutdown")
	}
	return server.Close()
}
