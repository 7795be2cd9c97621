package airun

import (
	"context"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of retrying and cancelling.
var (
	ErrNoRetry        = fault.New(fault.Unprocessable, "AI_RUN_RETRY_NOT_ALLOWED", "실패한 요청만 다시 시도할 수 있습니다.")
	ErrWorkerRequired = fault.New(fault.Unprocessable, "AI_RUN_WORKER_REQUIRED", "이름만으로는 근로자를 정할 수 없습니다. 근로자를 골라 주세요.")
	ErrNoCancel       = fault.New(fault.Unprocessable, "AI_RUN_CANCEL_NOT_ALLOWED", "이미 끝난 요청은 취소할 수 없습니다.")
)

// MayRetry reports whether Retry can take the run further.
func (r *Run) MayRetry() bool { return r.Status == Failed && r.Instruction != "" }

// NeedsWorker reports whether the run waits for HR to say whom it is about.
func (r *Run) NeedsWorker() bool { return r.FailedWith(TargetNotFound, TargetAmbiguous) }

// MayCancel reports whether the run is waiting, working or asking.
func (r *Run) MayCancel() bool { return !r.Status.AtRest() || r.Came(NeedsInfo) }

// Retry queues a failed run again, from the call that it had reached. chosen,
// if not nil, is the worker of a run that NeedsWorker. The faults are
// fault.ErrAccessDenied, ErrNotFound, ErrStale, ErrNoRetry, ErrWorkerRequired
// and worker.ErrNotFound.
func (s *Service) Retry(ctx context.Context, by actor.Actor, id uuid.UUID, version *int, chosen *uuid.UUID) (View, error) {
	var queued Run
	err := s.change(ctx, by, id, version, func(tx *db.Tx, run *Run) (err error) {
		var fields []string
		switch {
		case run.Status != Failed:
			err = ErrNoRetry
		case !run.MayRetry():
			err = ErrNoRetry.Saying("인증정보가 든 요청은 저장하지 않았습니다. 인증정보를 빼고 새로 요청해 주세요.")
		case run.NeedsWorker():
			fields, err = []string{workerSlot}, run.choose(ctx, tx, chosen)
		case chosen != nil:
			err = ErrNoRetry.Saying("근로자를 찾지 못한 요청에서만 근로자를 고를 수 있습니다.")
		case run.WorkerID != nil:
			err = run.reread(ctx, tx)
		}
		if err != nil {
			return err
		}
		if queued, err = s.resume(ctx, tx, by, run); err != nil {
			return err
		}
		return record(ctx, tx, by, run, "AI_RUN_RETRIED", fields...)
	})
	if err != nil {
		return View{}, err
	}
	return s.view(ctx, &queued)
}

func (r *Run) choose(ctx context.Context, tx *db.Tx, chosen *uuid.UUID) error {
	if chosen == nil {
		// HR may have added or renamed the worker since.
		match, err := worker.Lookup(ctx, tx, r.Company, r.Plan.Target, r.Instruction)
		if err != nil {
			return err
		}
		if match.Outcome != worker.Found {
			return ErrWorkerRequired
		}
		return r.read(ctx, tx, match.Worker)
	}
	w, err := worker.Find(ctx, tx, r.Company, *chosen)
	if err != nil {
		return err
	}
	if w.ArchivedAt != nil {
		return worker.ErrNotFound
	}
	return r.read(ctx, tx, w)
}

// Cancel ends a run that MayCancel, and drops any reply that is on its way.
// The faults are fault.ErrAccessDenied, ErrNotFound, ErrStale and ErrNoCancel.
func (s *Service) Cancel(ctx context.Context, by actor.Actor, id uuid.UUID, version *int) (View, error) {
	if err := by.MayWrite(); err != nil {
		return View{}, err
	}
	var run *Run
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		leased, err := s.runner.Cancel(ctx, tx, by.Company, id)
		if err != nil {
			return err
		}
		switch run, err = s.lock(ctx, tx, by.Company, id); {
		case err != nil || run.FailedWith(gate.Cancelled):
			return err
		// A working run without a lease was resumed between the two locks.
		case version != nil && *version != run.Version, !leased && !run.Status.AtRest():
			return ErrStale
		case !run.MayCancel():
			return ErrNoCancel
		}
		run.fail(gate.Cancelled)
		if err := s.update(ctx, tx, run); err != nil {
			return err
		}
		return record(ctx, tx, by, run, "AI_RUN_CANCELLED")
	})
	if err != nil {
		return View{}, err
	}
	return s.view(ctx, run)
}
