package attempt

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/munjigi/munjigi/internal/platform/db"
)

const (
	// maxBreakerWait is how long a run waits for an open breaker before it fails.
	maxBreakerWait  = time.Hour
	breakerPoll     = 100 * time.Millisecond
	startAgainAfter = 2 * time.Second
	// A company's runs drop one of River's four priorities for each
	// priorityStep of them that wait, so its burst cannot starve others.
	priorityStep   = 8
	lowestPriority = 4
)

// startJob starts a waiting run, if its lease still has that epoch.
type startJob struct {
	RunKind     string    `json:"kind"`
	Run         uuid.UUID `json:"run"`
	Epoch       uuid.UUID `json:"epoch"`
	SubmittedAt time.Time `json:"submitted_at"`
}

func (startJob) Kind() string { return "start_run" }

// enqueue makes l a waiting lease, which the caller then stores.
func (r *Runner) enqueue(ctx context.Context, tx *db.Tx, l *Lease) error {
	l.Owner, l.Deadline, l.Epoch = nil, nil, uuid.New()
	var waiting int
	err := tx.Get(ctx, &waiting, `
		SELECT COUNT(*) FROM (SELECT 1 FROM lease WHERE company_id = ? AND kind = ? AND owner IS NULL LIMIT ?) AS waiting`,
		l.Company, l.Kind, priorityStep*(lowestPriority-1))
	if err != nil {
		return err
	}
	return r.queue.Insert(ctx, tx,
		startJob{RunKind: l.Kind, Run: l.RunID, Epoch: l.Epoch, SubmittedAt: l.SubmittedAt},
		&river.InsertOpts{Queue: l.Kind, Priority: 1 + waiting/priorityStep})
}

func (r *Runner) requeue(ctx context.Context, tx *db.Tx, l *Lease) error {
	if err := r.enqueue(ctx, tx, l); err != nil {
		return err
	}
	if err := l.save(ctx, tx); err != nil {
		return err
	}
	return r.kind.Moved(ctx, tx, l, Requeued)
}

// postpone returns a run to the queue with the attempt that it did not send.
func (r *Runner) postpone(ctx context.Context, held *Lease) error {
	return r.db.Write(ctx, func(tx *db.Tx) error {
		l, err := lockLease(ctx, tx, held.RunID, held.Epoch)
		if err != nil {
			return err
		}
		if err := l.markAttempt(ctx, tx, Pending); err != nil {
			return err
		}
		return r.requeue(ctx, tx, l)
	})
}

func (r *Runner) mayWait(since time.Time) bool { return r.db.Now().Sub(since) < maxBreakerWait }

// startWaiting returns as soon as the run has started: no call runs in a job.
func (r *Runner) startWaiting(ctx context.Context, job startJob) error {
	if !r.awaitSlot(ctx, job) {
		return river.JobSnooze(time.Second)
	}
	owned := false
	err := r.db.Write(ctx, func(tx *db.Tx) error {
		l, err := lockLease(ctx, tx, job.Run, job.Epoch)
		if err != nil {
			return err
		}
		r.own(tx, l)
		owned = true
		if err := l.save(ctx, tx); err != nil {
			return err
		}
		if err := l.markAttempt(ctx, tx, Sent); err != nil {
			return err
		}
		return r.kind.Moved(ctx, tx, l, Started)
	})
	if !owned {
		r.slots.Release(1)
	}
	if err == nil || errors.Is(err, ErrLost) {
		return nil
	}
	// River's retries would wait for minutes after a short outage, and at last give up.
	r.log.WarnContext(ctx, "run could not start", "kind", r.kind.Name, "run", job.Run, "error", err)
	return river.JobSnooze(startAgainAfter)
}

// awaitSlot gives up when the job's time is over or the server is stopping.
func (r *Runner) awaitSlot(ctx context.Context, job startJob) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.admitting, cancel)()
	for r.admitting.Err() == nil && r.slots.Acquire(ctx, 1) == nil {
		if r.ready() || !r.mayWait(job.SubmittedAt) {
			return true
		}
		r.slots.Release(1)
		select {
		case <-ctx.Done():
		case <-time.After(breakerPoll):
		}
	}
	return false
}
