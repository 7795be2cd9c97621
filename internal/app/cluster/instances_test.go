//go:build integration && linux

package cluster

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/platform/blob"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

const rateLimit = 3

// fleet is instances that started together on an empty database, with one member logged in to all.
type fleet struct {
	instances []instance
	clients   []*client
	runtime   *gatetest.Runtime
	db        *db.DB
}

func newFleet(t *testing.T, where dbtest.Location, size int, settings ...string) *fleet {
	f := &fleet{runtime: gatetest.New(t)}
	f.runtime.Otherwise(honest[0])
	settings = append(append(f.runtime.Environ(), settings...),
		"MUNJIGI_DATABASE_URL="+where.URL, "MUNJIGI_DATA_DIR="+where.DataDir, "AI_RUNTIME_MAX_CONCURRENT_CALLS=1")
	for i := range size {
		f.instances = append(f.instances, newInstance(t, i, settings...))
	}
	startTogether(t, f.instances)
	token := openOffice(t, f.instances[0])
	for _, i := range f.instances {
		f.clients = append(f.clients, newClient(t, i.address(), token, http.DefaultClient))
	}
	f.db = where.Open(t)
	return f
}

func TestThreeInstancesWithS3(t *testing.T) {
	t.Parallel()
	where := dbtest.New(t)
	f := newFleet(t, where, 3, append(startS3(t), "MUNJIGI_SECRET_KEY="+seal.NewSecret(),
		"MUNJIGI_REMIND_EVERY=1s", fmt.Sprint("MUNJIGI_RATE_LIMIT=", rateLimit), "MUNJIGI_TRUSTED_PROXIES=127.0.0.1")...)
	t.Run("migrations ran once", f.migratedOnce)
	t.Run("any serves any file", f.serveEveryFile)
	if _, err := os.Stat(filepath.Join(where.DataDir, blob.Folder)); err == nil {
		t.Error("files were kept outside S3")
	}
	t.Run("any serves any stream", func(t *testing.T) { f.streamLive(t, f.clients...) })
	t.Run("a stream passes nginx", func(t *testing.T) {
		f.streamLive(t, newClient(t, startNginx(t, f.instances[1].address()), f.clients[0].token, http.DefaultClient))
	})
	t.Run("the login rate is shared", f.shareTheLoginRate)
	t.Run("the lock-out is shared", f.shareTheLockOut)
	t.Run("one reminder", func(t *testing.T) { f.remindOnce(t, "셍 소카") })
	t.Run("SIGTERM drains", func(t *testing.T) { f.drain(t, 0) })
	t.Run("a paused owner is fenced off", func(t *testing.T) { f.outliveAPause(t, 1) })
	t.Run("one reminder, from the last instance", func(t *testing.T) { f.remindOnce(t, "쩐티타오") })
}

func TestTwoProcessesOnOneSQLiteFolder(t *testing.T) {
	t.Parallel()
	f := newFleet(t, dbtest.Location{DataDir: t.TempDir()}, 2) // they also race to make the key
	t.Run("migrations ran once", f.migratedOnce)
	t.Run("any serves any file", f.serveEveryFile)
	t.Run("any serves any stream", func(t *testing.T) { f.streamLive(t, f.clients...) })
	t.Run("SIGTERM drains", func(t *testing.T) { f.drain(t, 0) })
}

func (f *fleet) last() *client { return f.clients[len(f.clients)-1] }

func (f *fleet) count(t *testing.T, query string, args ...any) (n int) {
	t.Helper()
	must(t, f.db.Get(t.Context(), &n, query, args...))
	return n
}

func (f *fleet) migratedOnce(t *testing.T) {
	if n := f.count(t, "SELECT COUNT(*) - COUNT(DISTINCT version_id) FROM goose_db_version"); n != 0 {
		t.Errorf("%d migrations ran twice", n)
	}
}

func (f *fleet) serveEveryFile(t *testing.T) {
	for from, size := range []int{100, 6 << 20} { // the larger is a multipart upload
		id, content := f.clients[from].upload(t, size)
		for to, c := range f.clients {
			if !c.holds(t.Context(), id, content) {
				t.Errorf("instance %d does not serve the file that %d stored", to, from)
			}
		}
	}
}

// hold starts a run on an instance, and returns while its PLAN is in flight.
func (f *fleet) hold(t *testing.T, on int, reply gatetest.Step) (id uuid.UUID, release func()) {
	arrived, released := make(chan struct{}), make(chan struct{})
	f.runtime.Script(gatetest.Hold(arrived, released, reply))
	id = f.clients[on].instruct(t, uuid.NewString(), instruction)
	<-arrived
	return id, func() { close(released) }
}

// follow opens a stream. Each call of next reads event types, up to the given one or the stream's end.
func follow(t *testing.T, c *client, id uuid.UUID) (next func(until string) string) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	response, err := c.StreamAIRunEvents(ctx, id, &hrapi.StreamAIRunEventsParams{})
	must(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(until string) string {
		var types []string
		for lines.Scan() {
			if name, isEvent := strings.CutPrefix(lines.Text(), "event:"); isEvent {
				if types = append(types, name); name == until {
					break
				}
			}
		}
		must(t, lines.Err())
		return strings.Join(types, " ")
	}
}

// streamLive lets the run go on only once every reader has its first events, so
// a reader behind a buffer would wait for ever.
func (f *fleet) streamLive(t *testing.T, readers ...*client) {
	id, release := f.hold(t, 0, honest[0])
	var streams []func(string) string
	for n, reader := range readers {
		streams = append(streams, follow(t, reader, id))
		if got := streams[n]("RUN_STARTED"); got != "RUN_QUEUED RUN_STARTED" {
			t.Errorf("reader %d began with %q", n, got)
		}
	}
	release()
	for n, next := range streams {
		if got := next(""); got != "SLOT_CHECKING NEEDS_INFO" {
			t.Errorf("reader %d went on with %q", n, got)
		}
	}
}

// logInFrom makes try number n on the next instance, as if a proxy had passed it on.
func (f *fleet) logInFrom(t *testing.T, n int, address string, login hrapi.LoginRequest) int {
	reply, err := f.clients[n%len(f.clients)].LoginWithResponse(t.Context(), login, func(_ context.Context, r *http.Request) error {
		r.Header.Set("X-Forwarded-For", address)
		return nil
	})
	must(t, err)
	return reply.StatusCode()
}

func (f *fleet) shareTheLoginRate(t *testing.T) {
	began, admitted, guess := time.Now(), 0, hrapi.LoginRequest{Email: "nobody@example.com", Password: "a-guess-1"}
	for n := range rateLimit * len(f.clients) {
		if f.logInFrom(t, n, "192.0.2.1", guess) == http.StatusUnauthorized {
			admitted++
		}
	}
	if refilled := int(time.Since(began).Minutes() * rateLimit); admitted < rateLimit || admitted > rateLimit+refilled {
		t.Errorf("%d tries were admitted, want %d", admitted, rateLimit)
	}
	if status := f.logInFrom(t, 0, "192.0.2.2", guess); status != http.StatusUnauthorized {
		t.Errorf("another address got %d", status)
	}
}

func (f *fleet) shareTheLockOut(t *testing.T) {
	const failures = auth.MaxFailedLogins
	for n := range failures {
		f.logInFrom(t, n, fmt.Sprint("198.51.100.", 1+n), hrapi.LoginRequest{Email: email, Password: "a-guess-1"})
	}
	if status := f.logInFrom(t, failures, "198.51.100.99", hrapi.LoginRequest{Email: email, Password: apptest.Password}); status != http.StatusLocked {
		t.Errorf("the right password got %d", status)
	}
}

func (f *fleet) remindOnce(t *testing.T, name string) {
	worker := apptest.OK(f.last().CreateWorkerWithResponse(t.Context(), hrapi.WorkerCreateRequest{
		DisplayName: name, StayExpiryDate: new(string(calendar.Of(time.Now()).AddDays(5))),
	}))(t).JSON201.WorkerID
	hired := time.Now()
	eventually(t, "the daily job has run twice", func() bool {
		return f.count(t, "SELECT COUNT(*) FROM river_job WHERE kind = 'overview.remind' AND state = 'completed' AND attempted_at > ?", hired) >= 2
	})
	if n := f.count(t, "SELECT COUNT(*) FROM notification WHERE target_id = ?", worker); n != 1 {
		t.Errorf("%d reminders", n)
	}
}

func states(run *hrapi.AIRun) (all string) {
	for _, a := range run.Attempts {
		all += a.Phase + ":" + string(a.State) + " "
	}
	return strings.TrimSpace(all)
}

// drain stops an instance that has a call in flight, a stream open and runs waiting.
func (f *fleet) drain(t *testing.T, stopping int) {
	working, release := f.hold(t, stopping, honest[0])
	stream := follow(t, f.clients[stopping], working)
	var waiting []uuid.UUID
	for range 4 {
		waiting = append(waiting, f.clients[stopping].instruct(t, uuid.NewString(), instruction))
	}
	f.instances[stopping].signal(syscall.SIGTERM)
	if got := stream(""); got != "RUN_QUEUED RUN_STARTED" {
		t.Errorf("the stream ended after %q", got)
	}
	finishUndisturbed := func(id uuid.UUID) {
		if got := states(f.last().await(t, id)); got != "PLAN:SUCCEEDED ANALYZE:SUCCEEDED" {
			t.Errorf("attempts = %s", got)
		}
	}
	for _, id := range waiting {
		finishUndisturbed(id)
	}
	release()
	finishUndisturbed(working)
	if !f.instances[stopping].wait() {
		t.Error("the instance did not exit with status 0")
	}
}

// outliveAPause gives a frozen owner a reply that would end the run otherwise
// than its successor does, and then lets it wake and stop.
func (f *fleet) outliveAPause(t *testing.T, frozen int) {
	id, release := f.hold(t, frozen, gatetest.OutOfScope())
	f.instances[frozen].signal(syscall.SIGSTOP)
	takenOver := f.last().await(t, id)
	release()
	f.instances[frozen].signal(syscall.SIGCONT)
	if !f.instances[frozen].stop(syscall.SIGTERM) {
		t.Error("the instance did not exit with status 0")
	}
	if run := f.last().await(t, id); run.Version != takenOver.Version || states(run) != "PLAN:INTERRUPTED PLAN:SUCCEEDED ANALYZE:SUCCEEDED" {
		t.Errorf("version %d after %d, attempts = %s", run.Version, takenOver.Version, states(run))
	}
}
