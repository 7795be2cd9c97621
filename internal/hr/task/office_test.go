package task_test

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
	"github.com/munjigi/munjigi/internal/platform/jobs"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

const (
	today    calendar.Date = "2027-03-02"
	stayEnds calendar.Date = "2027-05-31"
)

// office is one company with one member, on a clock that stands still.
type office struct {
	t       testing.TB
	ctx     context.Context
	now     time.Time
	db      *db.DB
	hr      actor.Actor
	auth    *auth.Service
	workers *worker.Service
	tasks   *task.Service
}

func newOffice(t testing.TB) *office {
	o := &office{t: t, ctx: t.Context(), now: today.Time().Add(9 * time.Hour), db: dbtest.Open(t)}
	o.db.Clock = func() time.Time { return o.now }
	queue := must(jobs.New(o.db, slog.New(slog.DiscardHandler)))(t)
	o.auth = auth.New(o.db, queue, must(seal.ParseKey(seal.NewSecret(), ""))(t), auth.Config{HashCost: 4})
	_, admin, err := o.auth.CreateCompany(o.ctx, "한빛정밀", auth.NewMember{Email: "hr@example.com", DisplayName: "담당자", Password: "gate-keeper-27"})
	if err != nil {
		t.Fatal(err)
	}
	o.hr, o.workers, o.tasks = admin.Actor(actor.Actor{RequestID: "test"}), &worker.Service{DB: o.db}, &task.Service{DB: o.db}
	return o
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func refused[T any](_ T, err error) func(testing.TB, error) {
	return func(t testing.TB, want error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
}

func (o *office) write(fn func(*db.Tx) error) {
	o.t.Helper()
	if err := o.db.Write(o.ctx, fn); err != nil {
		o.t.Fatal(err)
	}
}

func (o *office) worker() uuid.UUID {
	return must(o.workers.Create(o.ctx, o.hr, worker.Values{
		worker.DisplayName: "응웬반안", worker.StayExpiry: string(stayEnds), worker.ContractEnd: "2027-05-20",
	}))(o.t).ID
}

func (o *office) workerWithPapers() uuid.UUID {
	w := o.worker()
	for _, kind := range []document.Type{document.Passport, document.ARC, document.Contract, document.Permit} {
		o.file(w, kind, document.Verified, "")
	}
	return w
}

func (o *office) file(w uuid.UUID, kind document.Type, status document.Status, expiry calendar.Date) {
	o.store(document.Document{WorkerID: w, Type: kind, Status: status, Source: document.HRUpload, Expiry: db.NullIfZero(expiry)})
}

func (o *office) store(d document.Document) {
	d.ID, d.Company = db.NewID(), o.hr.Company
	o.write(func(tx *db.Tx) error { return db.Insert(o.ctx, tx, "worker_document", d) })
}

func (o *office) renew(w uuid.UUID) []uuid.UUID {
	o.t.Helper()
	return must(o.tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: w, WorkflowID: "WF-STY-001"}))(o.t).TaskIDs
}

func (o *office) get(id uuid.UUID) task.Detail {
	o.t.Helper()
	return must(o.tasks.Get(o.ctx, o.hr, id))(o.t)
}
