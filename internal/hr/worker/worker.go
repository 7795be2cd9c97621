// Package worker keeps a company's foreign workers, and finds the one that an
// instruction names.
package worker

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// The package's faults.
var (
	ErrNotFound    = fault.New(fault.NotFound, "WORKER_NOT_FOUND", "근로자를 찾을 수 없습니다.")
	ErrStale       = fault.New(fault.Conflict, "WORKER_VERSION_CONFLICT", "그사이 근로자 정보가 바뀌었습니다. 새로 고친 뒤 다시 시도해 주세요.")
	ErrArchived    = fault.New(fault.Conflict, "WORKER_ARCHIVED", "보관 처리된 근로자의 정보는 바꿀 수 없습니다.")
	ErrNotEligible = fault.New(fault.Unprocessable, "WORKER_NOT_ELIGIBLE", "재직 또는 휴직 중인 근로자에게만 새 업무를 만들 수 있습니다.")
)

// Status is whether a worker works for the company.
type Status string

// The statuses.
const (
	Active     Status = "ACTIVE"
	OnLeave    Status = "ON_LEAVE"
	Resigned   Status = "RESIGNED"
	Terminated Status = "TERMINATED"
)

// Statuses lists every Status.
var Statuses = []Status{Active, OnLeave, Resigned, Terminated}

// Worker is one row of the worker table.
type Worker struct {
	ID          uuid.UUID       `db:"worker_id"`
	Company     actor.CompanyID `db:"company_id"`
	DisplayName string          `db:"display_name"`
	NameKey     string          `db:"name_key"`
	Nationality string          `db:"nationality_code"`   // ISO 3166 alpha-2, or empty
	Language    string          `db:"preferred_language"` // may be empty
	VisaType    *string         `db:"visa_type"`
	Status      Status          `db:"work_status"`

	StayExpiry    *calendar.Date `db:"stay_expiry_date"`
	ContractStart *calendar.Date `db:"contract_start_date"`
	ContractEnd   *calendar.Date `db:"contract_end_date"`
	PermitEnd     *calendar.Date `db:"employment_permit_end_date"`
	ActivityEnd   *calendar.Date `db:"employment_activity_end_date"`

	// Employed is unarchived and Active or OnLeave: the workers who have deadlines.
	Employed      bool       `db:"employed"`
	ArchivedAt    *time.Time `db:"archived_at"`
	ArchivedBy    *uuid.UUID `db:"archived_by"`
	ArchiveReason *string    `db:"archive_reason"`

	CreatedAt time.Time `db:"created_at"`
	UpdatedAt time.Time `db:"updated_at"`
	Version   int64     `db:"version"`
}

// MayGetTasks returns ErrNotEligible for a worker who has left or is archived.
func (w Worker) MayGetTasks() error {
	if !w.Employed {
		return ErrNotEligible
	}
	return nil
}

// derive sets the columns that follow from the others.
func (w *Worker) derive() {
	w.NameKey = NameKey(w.DisplayName)
	w.Employed = w.ArchivedAt == nil && slices.Contains([]Status{Active, OnLeave}, w.Status)
}
