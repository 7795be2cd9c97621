//go:build integration && linux

// Package cluster tests real `munjigi serve` processes together, and under faults.
package cluster

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait, so that a hang fails with its own name.
const patience = 2 * time.Minute

var binary = flag.String("binary", "", "the munjigi to test; by default it is built")

func TestMain(m *testing.M) {
	flag.Parse()
	if *binary == "" {
		dir, err := os.MkdirTemp("", "munjigi-cluster")
		if err != nil {
			panic(err)
		}
		defer func() { _ = os.RemoveAll(dir) }()
		*binary = filepath.Join(dir, "munjigi")
		if out, err := exec.Command("go", "build", "-o", *binary, "../../../cmd/munjigi").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("build munjigi: %v\n%s", err, out))
		}
	}
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually polls, since other processes give no signal. Any goroutine may call it.
func eventually(t testing.TB, what string, holds func() bool) bool {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for !holds() {
		if !pause(ctx, 50*time.Millisecond) {
			t.Errorf("gave up waiting until %s", what)
			return false
		}
	}
	return true
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// process is a program that can be started again and again, with one log for
// all its lives. `go test -artifacts` keeps the log.
type process struct {
	t       testing.TB
	name    string
	command []string
	environ []string // all of it: nothing is inherited
	user    *syscall.Credential

	mu      sync.Mutex
	log     bytes.Buffer
	lifeLog int // where the log of the present life begins
	life    *exec.Cmd
	exited  chan struct{}
}

func newProcess(t testing.TB, name string, lastSignal syscall.Signal, command ...string) *process {
	p := &process{t: t, name: name, command: command, environ: []string{"PATH=" + os.Getenv("PATH")}, exited: make(chan struct{})}
	close(p.exited)
	kept := filepath.Join(t.ArtifactDir(), name+".log")
	t.Cleanup(func() {
		p.stop(lastSignal)
		log := p.logged()
		if t.Failed() {
			t.Logf("the log of %s ends:\n%s", name, log[max(0, len(log)-1000):])
		}
		must(t, os.WriteFile(kept, log, 0o600))
	})
	return p
}

func (p *process) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.Write(output)
}

func (p *process) logged() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.log.Bytes())
}

func (p *process) start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	life, exited := exec.Command(p.command[0], p.command[1:]...), make(chan struct{})
	life.Env, life.Dir, life.Stdout, life.Stderr = p.environ, os.TempDir(), p, p
	life.SysProcAttr = &syscall.SysProcAttr{Credential: p.user, Pdeathsig: syscall.SIGKILL}
	if err := life.Start(); err != nil {
		p.t.Errorf("start %s: %v", p.name, err)
		return
	}
	p.life, p.exited, p.lifeLog = life, exited, p.log.Len()
	go func() {
		_ = life.Wait()
		_, _ = fmt.Fprintf(p, "-- ended at %s: %s\n", time.Now().Format(time.TimeOnly), life.ProcessState)
		close(exited)
	}()
}

func (p *process) present() (life *exec.Cmd, exited <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.life, p.exited
}

func (p *process) running() bool {
	_, exited := p.present()
	select {
	case <-exited:
		return false
	default:
		return true
	}
}

func (p *process) signal(signal syscall.Signal) {
	if life, _ := p.present(); life != nil {
		_ = life.Process.Signal(signal)
	}
}

// stop returns once the process has exited, and reports whether with status 0.
func (p *process) stop(signal syscall.Signal) bool {
	p.signal(signal)
	return p.wait()
}

func (p *process) wait() bool {
	life, exited := p.present()
	<-exited
	return life != nil && life.ProcessState.Success()
}

// instance is one `munjigi serve`, on a new port in each life.
type instance struct{ *process }

func newInstance(t testing.TB, number int, settings ...string) instance {
	p := newProcess(t, fmt.Sprint("munjigi-", number), syscall.SIGKILL, *binary, "serve")
	p.environ = slices.Concat(p.environ, []string{"MUNJIGI_LISTEN=127.0.0.1:0", "MUNJIGI_SIGNUP=open"}, settings)
	return instance{p}
}

var listening = regexp.MustCompile(`"listening","address":"([^"]+)"`)

// address is empty unless the instance is listening.
func (i instance) address() string {
	if !i.running() {
		return ""
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if found := listening.FindSubmatch(i.log.Bytes()[i.lifeLog:]); found != nil {
		return string(found[1])
	}
	return ""
}

// startTogether ends the test unless every instance comes up at its first try.
func startTogether(t testing.TB, instances []instance) {
	t.Helper()
	for _, i := range instances {
		i.start()
	}
	for _, i := range instances {
		eventually(t, i.name+" listens", func() bool { return i.address() != "" || !i.running() })
		if i.address() == "" {
			t.Fatalf("%s did not start", i.name)
		}
	}
}

// startUntil ends the test unless the process becomes ready.
func (p *process) startUntil(ready func() bool) {
	p.t.Helper()
	p.start()
	if !eventually(p.t, p.name+" is ready", func() bool { return !p.running() || ready() }) || !p.running() {
		p.t.Fatalf("%s did not start", p.name)
	}
}

// supervise starts the process, as often as it exits, until it is ready.
func (p *process) supervise(ready func() bool) bool {
	return eventually(p.t, p.name+" is ready", func() bool {
		if !p.running() && pause(p.t.Context(), 200*time.Millisecond) {
			p.start()
		}
		return ready()
	})
}
