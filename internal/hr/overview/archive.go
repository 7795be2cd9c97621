package overview

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// ErrNotArchivable names the blockers in its message.
var ErrNotArchivable = fault.New(fault.Conflict, "WORKER_ARCHIVE_NOT_ALLOWED", "지금은 보관 처리할 수 없습니다.")

// Blocker is why a worker cannot be archived.
type Blocker string

// The blockers.
const (
	AlreadyArchived Blocker = "ALREADY_ARCHIVED"
	StillEmployed   Blocker = "ACTIVE_EMPLOYMENT_STATUS"
	OpenTask        Blocker = "OPEN_TASK"
)

// Label says in Korean what HR can do about it.
func (b Blocker) Label() string {
	return map[Blocker]string{
		AlreadyArchived: "이미 보관 처리된 근로자입니다.",
		StillEmployed:   "근무 상태를 먼저 퇴사나 계약 종료로 바꿔 주세요.",
		OpenTask:        "진행 중인 업무를 먼저 끝내거나 취소해 주세요.",
	}[b]
}

// ArchiveBlockers returns a worker and all that keeps them from being archived.
// It fails with fault.ErrAccessDenied or worker.ErrNotFound.
func (s *Service) ArchiveBlockers(ctx context.Context, by actor.Actor, id uuid.UUID) (worker.Worker, []Blocker, error) {
	if err := by.MayWrite(); err != nil {
		return worker.Worker{}, nil, err
	}
	w, err := worker.Find(ctx, s.DB, by.Company, id)
	if err != nil {
		return w, nil, err
	}
	blockers, err := blockersOf(ctx, s.DB, w)
	return w, blockers, err
}

func blockersOf(ctx context.Context, q db.Querier, w worker.Worker) (blockers []Blocker, err error) {
	if w.ArchivedAt != nil {
		blockers = append(blockers, AlreadyArchived)
	}
	if w.Employed {
		blockers = append(blockers, StillEmployed)
	}
	open, err := task.Select(ctx, q, w.Company, task.Filter{WorkerID: &w.ID, OpenOnly: true}, 0, 1)
	if len(open) > 0 {
		blockers = append(blockers, OpenTask)
	}
	return blockers, err
}

// Archive takes a worker who has left out of lists and lookups, and deletes
// nothing. It fails as ArchiveBlockers does, or with worker.ErrStale,
// ErrNotArchivable, fault.ErrValidation or task.ErrSensitive.
func (s *Service) Archive(ctx context.Context, by actor.Actor, id uuid.UUID, version int64, reason string) (w worker.Worker, err error) {
	if err := by.MayWrite(); err != nil {
		return w, err
	}
	if reason, err = task.CleanText("reason", reason, 500); err != nil {
		return w, err
	}
	if reason == "" {
		return w, fault.ErrValidation.At("reason", "보관 사유를 적어 주세요.")
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		if w, err = worker.Lock(ctx, tx, by.Company, id); err != nil {
			return err
		}
		if w.Version != version {
			return worker.ErrStale
		}
		blockers, err := blockersOf(ctx, tx, w)
		if err != nil {
			return err
		}
		if len(blockers) > 0 {
			var why []string
			for _, blocker := range blockers {
				why = append(why, blocker.Label())
			}
			return ErrNotArchivable.Saying(strings.Join(why, " "))
		}
		w, err = worker.MarkArchived(ctx, tx, by, w, reason)
		return err
	})
	return w, err
}
