package document

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/tally"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/blob"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

// Service is what HR does with documents and files.
type Service struct {
	DB    *db.DB
	Ring  *seal.Ring
	Blobs *blob.Store
	// Converter makes the previews of Hancom files; without it they have none.
	Converter *Converter
}

var errTaskNotFound = fault.New(fault.NotFound, "TASK_NOT_FOUND", "업무를 찾을 수 없습니다.")

// Keep records a file that a member has staged, and discards it on any failure:
// fault.ErrAccessDenied, fault.ErrValidation, or an unknown worker or task.
func (s *Service) Keep(ctx context.Context, by actor.Actor, staged Staged, use Use) (f File, err error) {
	defer s.Discard(ctx, staged)
	if err := by.MayWrite(); err != nil {
		return File{}, err
	}
	if use.Purpose = worker.Tidy(use.Purpose); use.Purpose == "" || tooLong(&use.Purpose, 120) {
		return File{}, fault.ErrValidation.At("purpose", "용도를 120자 이하로 적어 주세요.")
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		if err := checkOwners(ctx, tx, by.Company, use.WorkerID, use.TaskID); err != nil {
			return err
		}
		f, err = Record(ctx, tx, by, staged, use)
		return err
	})
	return f, err
}

// checkOwners makes sure that the worker and task are the company's, and agree.
func checkOwners(ctx context.Context, q db.Querier, company actor.CompanyID, workerID, taskID *uuid.UUID) error {
	if workerID != nil {
		if _, err := worker.Find(ctx, q, company, *workerID); err != nil {
			return err
		}
	}
	if taskID == nil {
		return nil
	}
	var taskWorker *uuid.UUID
	err := q.Get(ctx, &taskWorker, "SELECT worker_id FROM task WHERE task_id = ? AND company_id = ?", *taskID, company)
	if errors.Is(err, db.ErrNoRows) {
		return errTaskNotFound
	}
	if err == nil && workerID != nil && taskWorker != nil && *taskWorker != *workerID {
		return fault.ErrValidation.At("task_id", "다른 근로자의 업무입니다.")
	}
	return err
}

// Create adds a document that HR has entered. It returns fault.ErrAccessDenied,
// fault.ErrValidation, or that the worker, task or file was not found.
func (s *Service) Create(ctx context.Context, by actor.Actor, d Document) (Document, error) {
	if err := by.MayWrite(); err != nil {
		return Document{}, err
	}
	d.Source = HRUpload
	err := s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if err := checkOwners(ctx, tx, by.Company, &d.WorkerID, d.TaskID); err != nil {
			return err
		}
		if err := d.check(); err != nil {
			return err
		}
		d, err = Add(ctx, tx, by, d)
		return err
	})
	return d, err
}

// Patch lets change edit a worker's document. It fails as Create does, or with
// ErrNotFound or ErrStale.
func (s *Service) Patch(ctx context.Context, by actor.Actor, workerID, id uuid.UUID, expectedVersion int64, change func(*Document)) (d Document, err error) {
	if err := by.MayWrite(); err != nil {
		return Document{}, err
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		before, err := Lock(ctx, tx, by.Company, id)
		switch {
		case err != nil:
			return err
		case before.WorkerID != workerID:
			return ErrNotFound
		case before.Version != expectedVersion:
			return ErrStale
		}
		d = before
		change(&d)
		if err := d.check(); err != nil {
			return err
		}
		d, err = Update(ctx, tx, by, before, d)
		return err
	})
	return d, err
}

func (d Document) check() error {
	switch {
	case !slices.Contains(Types, d.Type):
		return fault.ErrValidation.At("document_type", "서류 종류를 골라 주세요.")
	case !slices.Contains(Statuses, d.Status):
		return fault.ErrValidation.At("submission_status", "제출 상태를 골라 주세요.")
	case tooLong(d.Destination, 120):
		return fault.ErrValidation.At("destination", "120자 이하로 적어 주세요.")
	case tooLong(d.Note, 500):
		return fault.ErrValidation.At("note", "500자 이하로 적어 주세요.")
	}
	return nil
}

func tooLong(text *string, limit int) bool {
	return text != nil && utf8.RuneCountInString(*text) > limit
}

// Listed is a document with its worker's name.
type Listed struct {
	Document
	WorkerName string `db:"display_name"`
}

// Get returns a document and its file, which may be nil, or ErrNotFound.
func (s *Service) Get(ctx context.Context, by actor.Actor, id uuid.UUID) (Listed, *File, error) {
	d, err := Find(ctx, s.DB, by.Company, id)
	if err != nil {
		return Listed{}, nil, err
	}
	w, err := worker.Find(ctx, s.DB, by.Company, d.WorkerID)
	if err != nil || d.FileID == nil {
		return Listed{d, w.DisplayName}, nil, err
	}
	f, err := s.FindFile(ctx, s.DB, by.Company, *d.FileID)
	return Listed{d, w.DisplayName}, &f, err
}

// Filter picks a page of documents. A zero field filters nothing.
type Filter struct {
	WorkerID, TaskID uuid.UUID
	Type             Type
	Status           Status
	ExpiryBefore     calendar.Date // that day is left out
	Page, Size       int
}

// List returns a page, newest first, and how many documents match in all.
func (s *Service) List(ctx context.Context, by actor.Actor, f Filter) (page []Listed, total int, err error) {
	from, args := " FROM worker_document AS d WHERE company_id = ?", []any{by.Company}
	where := func(given bool, condition string, arg any) {
		if given {
			from, args = from+" AND "+condition, append(args, arg)
		}
	}
	// A worker or a task has few documents, so the "|| ''" keeps the planner off
	// the indexes of type and status then.
	few, hint := f.WorkerID != uuid.Nil || f.TaskID != uuid.Nil, ""
	if few {
		hint = " || ''"
	}
	where(f.WorkerID != uuid.Nil, "worker_id = ?", f.WorkerID)
	where(f.TaskID != uuid.Nil, "task_id = ?", f.TaskID)
	where(f.Type != "", "document_type"+hint+" = ?", f.Type)
	where(f.Status != "", "submission_status"+hint+" = ?", f.Status)
	where(f.ExpiryBefore != "", "expiry_date < ?", f.ExpiryBefore)

	switch {
	case !few && f.ExpiryBefore == "":
		total, err = tally.Count(ctx, s.DB, by.Company, byTypeAndStatus, string(f.Type), string(f.Status))
	case !few && f.Type == "" && f.Status == "":
		total, err = tally.Between(ctx, s.DB, by.Company, tally.KeyOf(byExpiry), tally.KeyOf(byExpiry, string(f.ExpiryBefore)))
	default:
		err = s.DB.Get(ctx, &total, "SELECT COUNT(*)"+from, args...)
	}
	// Many matches are met sooner by walking from the newest than by sorting them all.
	if total > 200 {
		from = strings.Replace(from, "expiry_date <", "expiry_date || '' <", 1)
	}
	if skipped := f.Page * f.Size; err == nil && skipped < total {
		err = s.DB.Select(ctx, &page, "SELECT "+db.Columns[Document]()+
			", (SELECT display_name FROM worker WHERE worker.worker_id = d.worker_id) AS display_name"+
			from+" ORDER BY worker_document_id DESC LIMIT ? OFFSET ?", append(args, min(f.Size, total-skipped), skipped)...)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("list documents: %w", err)
	}
	return page, total, nil
}
