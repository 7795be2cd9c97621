// Package apptest runs the real server for a test: on loopback, over a dbtest
// database, with every reply checked against the contract.
package apptest

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

// App is a running server, with its services for what a test sets up directly.
type App struct {
	*app.App
	URL string // such as http://127.0.0.1:40123
	// ExpectServerErrors keeps a 500 from failing the test.
	ExpectServerErrors bool
	// Stop shuts the server down. The end of the test does so too.
	Stop func()

	t         testing.TB
	environ   []string
	transport *http.Transport
	skew      *atomic.Int64
	logs      lockedBuffer
}

// Start serves a new database. Each setting is NAME=value. Signup is open, reminders
// are off and the rate limit is out of reach, unless they say otherwise.
func Start(t testing.TB, settings ...string) *App {
	t.Helper()
	where := dbtest.New(t)
	return start(t, new(atomic.Int64), append([]string{
		"MUNJIGI_LISTEN=127.0.0.1:0", "MUNJIGI_SIGNUP=open", "MUNJIGI_RATE_LIMIT=100000000", "MUNJIGI_SECRET_KEY=" + seal.NewSecret(),
		"MUNJIGI_DATABASE_URL=" + where.URL, "MUNJIGI_DATA_DIR=" + where.DataDir, "MUNJIGI_REMIND_EVERY=0",
	}, settings...))
}

// Another starts a second server on the same database, key and clock: a
// restart after Stop, or else another instance. User.On gives its clients.
func (a *App) Another(settings ...string) *App {
	a.t.Helper()
	return start(a.t, a.skew, append(append([]string{}, a.environ...), settings...))
}

func start(t testing.TB, skew *atomic.Int64, environ []string) *App {
	t.Helper()
	a := &App{t: t, environ: environ, skew: skew, transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	settings, err := app.LoadSettings(environ)
	check(t, "load the settings", err)
	settings.PasswordHashCost = bcrypt.MinCost
	listener, err := settings.Bind()
	check(t, "listen", err)
	a.URL = "http://" + settings.Listen
	log := slog.New(slog.NewJSONHandler(&a.logs, &slog.HandlerOptions{Level: settings.LogLevel}))
	a.App, err = app.Open(t.Context(), settings, log, a.Now)
	check(t, "open the app", err)

	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error)
	go func() { served <- a.Serve(ctx, listener) }()
	a.Stop = sync.OnceFunc(func() {
		a.transport.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Errorf("serve: %v", err)
		}
	})
	t.Cleanup(func() {
		a.Stop()
		_ = a.Close()
	})
	return a
}

// Now is the server's time. It runs on from wherever a test has put it.
func (a *App) Now() time.Time { return time.Now().Add(time.Duration(a.skew.Load())) }

// SetTime moves the server's clock to now.
func (a *App) SetTime(now time.Time) { a.skew.Store(int64(time.Until(now))) }

// Advance moves the server's clock on.
func (a *App) Advance(by time.Duration) { a.skew.Add(int64(by)) }

// Logs is all that the server has logged. A request is logged after its
// reply, so call Stop first to be sure of the last one.
func (a *App) Logs() string {
	a.logs.mu.Lock()
	defer a.logs.mu.Unlock()
	return a.logs.text.String()
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func check(t testing.TB, doing string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", doing, err)
	}
}
