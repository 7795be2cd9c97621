package ocr

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/event"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of a review.
var (
	ErrStale         = fault.New(fault.Conflict, "DOCUMENT_OCR_VERSION_CONFLICT", "그사이 판독 상태가 바뀌었습니다. 새로 고친 뒤 다시 시도해 주세요.")
	ErrNotReviewable = fault.New(fault.Conflict, "DOCUMENT_OCR_NOT_REVIEWABLE", "검토를 기다리는 판독 결과가 아닙니다.")
	ErrFileChanged   = fault.New(fault.Unprocessable, "DOCUMENT_OCR_FILE_MISMATCH", "판독한 뒤 서류의 파일이나 종류가 바뀌었습니다. 다시 판독하거나 직접 입력해 주세요.")
	ErrValues        = fault.New(fault.Unprocessable, "DOCUMENT_OCR_CORRECTION_INVALID", "입력한 값을 확인해 주세요.")
	ErrNoExpiry      = fault.New(fault.Unprocessable, "DOCUMENT_OCR_EXPIRY_NOT_APPLICABLE", "만료일이 들어 있고 승인된 판독 결과만 반영할 수 있습니다.")
)

const maxReasonLength = 300

// Approve accepts a reading with HR's corrections, and has the worker's waiting
// renewals run again. It changes no worker and no document. It fails with
// ErrNotFound, ErrStale, ErrNotReviewable, ErrFileChanged or ErrValues.
func (s *Service) Approve(ctx context.Context, by actor.Actor, documentID, id uuid.UUID, version int, review Review) (View, error) {
	return s.change(ctx, by, documentID, id, version, func(tx *db.Tx, r *Run, d document.Document) (err error) {
		if !r.Status.Reviewable() {
			return ErrNotReviewable
		}
		if err := s.mustBeCurrent(ctx, tx, *r, d); err != nil {
			return err
		}
		if r.Review.Corrections, err = s.clean(*r, "corrected_fields", review.Corrections); err != nil {
			return err
		}
		// A form sends every field, changed or not.
		maps.DeleteFunc(r.Review.Corrections, func(key, value string) bool { return value == r.Result.Fields[key] })
		if err := complete(r.Type, "corrected_fields", r.Values()); err != nil {
			return err
		}
		if err := s.decide(ctx, tx, by, r, Approved, review.Reason); err != nil {
			return err
		}
		return s.queue.Insert(ctx, tx, event.ReadingApproved{Origin: event.From(by), Worker: r.WorkerID}, nil)
	})
}

// Reject needs a reason and takes no corrections. It fails with ErrNotFound,
// ErrStale, ErrNotReviewable or fault.ErrValidation.
func (s *Service) Reject(ctx context.Context, by actor.Actor, documentID, id uuid.UUID, version int, review Review) (View, error) {
	return s.change(ctx, by, documentID, id, version, func(tx *db.Tx, r *Run, _ document.Document) error {
		switch {
		case !r.Status.Reviewable():
			return ErrNotReviewable
		case worker.Tidy(review.Reason) == "":
			return fault.ErrValidation.At("reason", "반려하는 이유를 적어 주세요.")
		case len(review.Corrections) > 0:
			return ErrValues.At("corrected_fields", "반려할 때는 값을 고칠 수 없습니다.")
		}
		return s.decide(ctx, tx, by, r, Rejected, review.Reason)
	})
}

func (s *Service) decide(ctx context.Context, tx *db.Tx, by actor.Actor, r *Run, status Status, reason string) (err error) {
	if r.Review.Reason = worker.Tidy(reason); utf8.RuneCountInString(r.Review.Reason) > maxReasonLength {
		return fault.ErrValidation.At("reason", "300자까지 적을 수 있습니다.")
	}
	r.Status, r.ReviewedBy, r.ReviewedAt = status, &by.ID, new(tx.Now)
	if r.SealedReview, err = s.keys.SealJSON(r.Review, r.binding(SealedReview)); err != nil {
		return err
	}
	return record(ctx, tx, by, *r, string(status), keysOf(r.Review.Corrections)...)
}

// Expiry is the day on which the passport, or the stay on a card, ends; or nil.
func (r Run) Expiry() *calendar.Date {
	values := r.Values()
	day, _ := calendar.Parse(cmp.Or(values[passportExpiry], values[stayExpiry]))
	return db.NullIfZero(day)
}

// ApplyExpiry copies an approved Expiry to the document and, from a card, to the
// worker's stay. It fails with ErrNoExpiry or worker.ErrArchived, or as Approve does.
func (s *Service) ApplyExpiry(ctx context.Context, by actor.Actor, documentID, id uuid.UUID, version int) (View, error) {
	return s.change(ctx, by, documentID, id, version, func(tx *db.Tx, r *Run, d document.Document) error {
		dated, field := d, passportExpiry
		if dated.Expiry = r.Expiry(); r.Status != Approved || dated.Expiry == nil {
			return ErrNoExpiry
		}
		if err := s.mustBeCurrent(ctx, tx, *r, d); err != nil {
			return err
		}
		if r.Type == document.ARC {
			field = stayExpiry
			if _, err := worker.Set(ctx, tx, by, r.WorkerID, worker.Values{worker.StayExpiry: string(*dated.Expiry)}, nil); err != nil {
				return err
			}
		}
		if _, err := document.Update(ctx, tx, by, d, dated); err != nil {
			return err
		}
		r.ExpiryAppliedAt = new(tx.Now)
		return record(ctx, tx, by, *r, "EXPIRY_APPLIED", field)
	})
}

// mustBeCurrent keeps an older reading from taking the place of a newer one.
func (s *Service) mustBeCurrent(ctx context.Context, tx *db.Tx, r Run, d document.Document) error {
	if !r.reads(d) {
		return ErrFileChanged
	}
	_, err := s.find(ctx, tx, r.Company, "worker_document_id = ? AND ocr_run_id > ? AND status = 'APPROVED' LIMIT 1", d.ID, r.ID)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return cmp.Or(err, error(ErrNotReviewable.Saying("이 서류에는 더 나중에 판독해 승인한 결과가 있습니다.")))
}

// change edits a run under its document's lock, and so its worker's, under which
// a renewal also checks that what it sent still holds.
func (s *Service) change(ctx context.Context, by actor.Actor, documentID, id uuid.UUID, version int, apply func(*db.Tx, *Run, document.Document) error) (View, error) {
	if err := by.MayWrite(); err != nil {
		return View{}, err
	}
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		d, err := document.Lock(ctx, tx, by.Company, documentID)
		if err != nil {
			return err
		}
		r, err := s.find(ctx, tx, by.Company, "ocr_run_id = ? AND worker_document_id = ? FOR UPDATE", id, documentID)
		if err != nil {
			return err
		}
		if r.Version != version {
			return ErrStale
		}
		if err := apply(tx, &r, d); err != nil {
			return err
		}
		return update(ctx, tx, &r)
	})
	if err != nil {
		return View{}, err
	}
	return s.viewOf(ctx, by, documentID, "ocr_run_id = ?", id)
}
