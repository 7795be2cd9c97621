package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/munjigi/munjigi/internal/platform/db"
)

// A process holds one short lease for all its work, so the cost of renewing
// does not grow with the work. Every process sweeps for what dead ones left.
const (
	leaseTerm     = 5 * time.Second
	renewInterval = time.Second
	sweepPage     = 1000
)

// Process names this process as the owner of work.
func (q *Queue) Process() string { return q.process }

// Sweep runs step every second while the queue is started. Register it
// before Start.
func (q *Queue) Sweep(step func(context.Context) error) { q.sweeps = append(q.sweeps, step) }

// LiveProcesses lists this process and every other whose lease holds. Read it
// after the work whose owner is in question: an owner has a lease before it
// has work.
func (q *Queue) LiveProcesses(ctx context.Context) ([]string, error) {
	live, now := []string{q.process}, time.Now()
	// While the database was away nobody could renew, so all get a term to do so.
	if now.Sub(time.Unix(0, q.cutOffAt.Load())) < leaseTerm {
		now = time.Time{}
	}
	var others []string
	err := q.db.Select(ctx, &others, "SELECT process_id FROM process WHERE expires_at > ?", now)
	return append(live, others...), err
}

func (q *Queue) repeat(ctx context.Context, step func(context.Context) error) {
	ticker := time.NewTicker(renewInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := step(ctx); err != nil && ctx.Err() == nil {
			q.log.WarnContext(ctx, "job queue upkeep failed", "error", err)
		}
	}
}

// Renew extends this process's lease, which also shows that the database can be written.
func (q *Queue) Renew(ctx context.Context) error {
	err := q.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Queue(ctx, `
			INSERT INTO process (process_id, key_names, expires_at) VALUES (?, ?, ?)
			ON CONFLICT (process_id) DO UPDATE SET expires_at = excluded.expires_at`,
			q.process, q.KeyNames, time.Now().Add(leaseTerm))
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		q.cutOffAt.Store(time.Now().UnixNano())
	}
	return err
}

func (q *Queue) endPresence(ctx context.Context) error {
	return q.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(ctx, "DELETE FROM process WHERE process_id = ? OR expires_at < ?", q.process, time.Now())
	})
}

// freeOrphanedJobs offers again the jobs that a dead process had fetched,
// and this process's own whose fetch committed but never arrived. River would
// leave them running for an hour.
func (q *Queue) freeOrphanedJobs(ctx context.Context) error {
	running, err := q.client.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(sweepPage))
	if err != nil || len(running.Jobs) == 0 {
		return err
	}
	live, err := q.LiveProcesses(ctx)
	if err != nil {
		return err
	}
	unheldBefore := q.unheld
	q.unheld = map[int64]time.Time{}
	for _, job := range running.Jobs {
		var owner string
		if len(job.AttemptedBy) > 0 {
			owner = job.AttemptedBy[len(job.AttemptedBy)-1]
		}
		orphaned := !slices.Contains(live, owner)
		if _, held := q.working.Load(job.ID); owner == q.process && !held {
			// It may as well be about to start, or done and about to be recorded.
			q.unheld[job.ID] = cmp.Or(unheldBefore[job.ID], time.Now())
			orphaned = time.Since(q.unheld[job.ID]) > leaseTerm
		}
		if !orphaned {
			continue
		}
		err := q.db.Write(ctx, func(tx *db.Tx) error {
			return tx.Exec(ctx, `
				UPDATE river_job SET state = 'available', max_attempts = max_attempts + 1
				WHERE id = ? AND state = 'running' AND attempt = ?`, job.ID, job.Attempt)
		})
		if err != nil {
			return fmt.Errorf("free job %d: %w", job.ID, err)
		}
	}
	return nil
}
