package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

type database string

const (
	sqlite   database = "SQLite"
	postgres database = "PostgreSQL"
)

const workerName = "응웬반안"

type bench struct{ dir, munjigi, peer, postgres string }

// site is a fresh database with one company, a runtime, and what runs on them.
type site struct {
	dir     string
	environ []string
	hr      actor.Actor
	token   string
	undo    []func()
}

// instantRuntime answers PLAN, and then asks for the due date.
var instantRuntime = gatetest.Conversation("WF-STY-001", workerName, gatetest.Analyze())

func (b *bench) newSite(ctx context.Context, on database, runtime http.Handler) (_ *site, err error) {
	s := &site{}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	if s.dir, err = os.MkdirTemp(b.dir, ""); err != nil {
		return nil, err
	}
	server := httptest.NewServer(runtime)
	s.undo = append(s.undo, func() { _ = os.RemoveAll(s.dir) }, server.Close)
	s.environ = []string{
		"MUNJIGI_DATA_DIR=" + s.dir, "MUNJIGI_SECRET_KEY=" + seal.NewSecret(), "AI_RUNTIME_ENABLED=true",
		"AI_RUNTIME_ENDPOINT=" + server.URL + gate.AnalysesPath, "AI_RUNTIME_SERVICE_CREDENTIAL=" + gatetest.Credential,
	}
	if on == postgres {
		name := "bench_" + strings.ToLower(rand.Text())
		address, err := url.Parse(b.postgres)
		if err = errors.Join(err, b.administer(ctx, "CREATE DATABASE "+name)); err != nil {
			return nil, err
		}
		s.undo = append(s.undo, func() { _ = b.administer(context.WithoutCancel(ctx), "DROP DATABASE "+name+" WITH (FORCE)") })
		address.Path = name
		s.environ = append(s.environ, "MUNJIGI_DATABASE_URL="+address.String())
	}
	return s, s.with(ctx, func(product *app.App) error { return s.hire(ctx, product) })
}

func (b *bench) administer(ctx context.Context, statement string) error {
	conn, err := pgx.Connect(ctx, b.postgres)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

// with opens the site's database for setting it up.
func (s *site) with(ctx context.Context, use func(*app.App) error) error {
	settings, err := app.LoadSettings(s.environ)
	if err != nil {
		return err
	}
	product, err := app.Open(ctx, settings, slog.New(slog.DiscardHandler), nil)
	if err != nil {
		return err
	}
	return errors.Join(use(product), product.Close())
}

func (s *site) hire(ctx context.Context, product *app.App) error {
	member := auth.NewMember{Email: "hr@example.com", DisplayName: "HR", Password: "benchmark-1"}
	_, admin, err := product.Auth.CreateCompany(ctx, "한빛정밀", member)
	if err != nil {
		return err
	}
	s.hr = admin.Actor(actor.Actor{})
	login, err := product.Auth.Login(ctx, actor.Actor{}, auth.Credentials{Email: member.Email, Password: member.Password, AccessLifetime: time.Hour})
	if err != nil {
		return err
	}
	s.token = login.Access
	_, err = product.Workers.Create(ctx, s.hr, worker.Values{worker.DisplayName: workerName, worker.StayExpiry: "2027-06-30"})
	return err
}

func (s *site) close() {
	for _, undo := range slices.Backward(s.undo) {
		undo()
	}
}

// process is a server that is ready.
type process struct {
	*hrapi.ClientWithResponses
	command *exec.Cmd
	startMS float64
}

// spawn starts a command with its output in a file, as a server's would be.
func (s *site) spawn(ctx context.Context, environ []string, ready func() bool, command ...string) (*exec.Cmd, error) {
	logs, err := os.CreateTemp(s.dir, "*.log")
	if err != nil {
		return nil, err
	}
	started := exec.CommandContext(ctx, command[0], command[1:]...)
	started.Env, started.Stdout, started.Stderr = slices.Concat(s.environ, environ, []string{"HOME=" + s.dir}), logs, logs
	if err := errors.Join(started.Start(), logs.Close()); err != nil {
		return nil, err
	}
	s.undo = append(s.undo, func() { _, _ = started.Process.Kill(), started.Wait() })
	for limit := time.Now().Add(time.Minute); !ready(); time.Sleep(time.Millisecond) {
		if time.Now().After(limit) || ctx.Err() != nil {
			said, _ := os.ReadFile(logs.Name())
			return nil, fmt.Errorf("%s did not start: %s", filepath.Base(command[0]), said)
		}
	}
	return started, nil
}

func (s *site) serve(ctx context.Context, environ []string, command ...string) (*process, error) {
	address := freeAddress()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	s.undo = append(s.undo, client.CloseIdleConnections)
	began := time.Now()
	started, err := s.spawn(ctx, append(environ, "MUNJIGI_LISTEN="+address), func() bool {
		reply, err := client.Get("http://" + address + "/readyz")
		return err == nil && reply.Body.Close() == nil && reply.StatusCode == http.StatusOK
	}, command...)
	if err != nil {
		return nil, err
	}
	p := &process{command: started, startMS: milliseconds(began)}
	p.ClientWithResponses, err = hrapi.NewClientWithResponses("http://"+address+"/api/v1", hrapi.WithHTTPClient(client),
		hrapi.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
			r.Header.Set("Authorization", "Bearer "+s.token)
			return nil
		}))
	return p, err
}

func freeAddress() string {
	server := httptest.NewUnstartedServer(nil)
	defer server.Close()
	return server.Listener.Addr().(*net.TCPAddr).String()
}

// megabytes reads VmRSS, the resident memory now, or VmHWM, its peak. Linux only.
func (p *process) megabytes(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	var kilobytes float64
	if found := regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status); found != nil {
		kilobytes, _ = strconv.ParseFloat(string(found[1]), 64)
	}
	return kilobytes / 1024
}
