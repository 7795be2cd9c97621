package attempt

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/platform/db"
)

// ErrStalled means that a run is waiting and will not start soon: the breaker
// is open, or the server is stopping.
var ErrStalled = errors.New("the run cannot start now")

// awaitPoll is how soon Await notices what another process has done.
const awaitPoll = 200 * time.Millisecond

// Await returns once the run has no lease, whichever process drives it, or
// with ErrStalled or ctx's error. Giving up leaves the run as it is.
func (r *Runner) Await(ctx context.Context, run uuid.UUID) error {
	defer r.wake(run)
	for {
		woken := r.watch(run)
		var owner *string
		err := r.db.Get(ctx, &owner, "SELECT owner FROM lease WHERE run_id = ?", run)
		switch {
		case errors.Is(err, db.ErrNoRows):
			return nil
		case err != nil:
			return err
		case owner == nil && (!r.ready() || r.admitting.Err() != nil):
			return ErrStalled
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-woken:
		case <-time.After(awaitPoll):
		}
	}
}

func (r *Runner) watch(run uuid.UUID) <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.watched[run] == nil {
		r.watched[run] = make(chan struct{})
	}
	return r.watched[run]
}

func (r *Runner) wake(run uuid.UUID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if woken := r.watched[run]; woken != nil {
		close(woken)
		delete(r.watched, run)
	}
}
