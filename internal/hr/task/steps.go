package task

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Lifecycle is a case's status.
type Lifecycle string

// A case is active while a task is open, and cancelled if all of them were.
const (
	Active        Lifecycle = "ACTIVE"
	CaseCompleted Lifecycle = "COMPLETED"
	CaseCancelled Lifecycle = "CANCELLED"
)

// Words that sort after every date, in this order.
const (
	undated = "none"
	closed  = "over"
)

// Steps are the tasks of one case, in order. All that a case shows follows from them.
type Steps []Summary

const stepOrder = " ORDER BY stage = 0, stage, task_id"

func stepsOf(ctx context.Context, q db.Querier, caseID uuid.UUID) (steps Steps, err error) {
	err = q.Select(ctx, &steps, selectSummary+"case_id = ?"+stepOrder, caseID)
	return steps, err
}

// waitingFor returns the open steps that come before t.
func waitingFor(ctx context.Context, q db.Querier, t Summary) (Steps, error) {
	if t.Stage <= 1 || !t.Status.Open() {
		return nil, nil
	}
	steps, err := stepsOf(ctx, q, *t.CaseID)
	return steps.holdingUp(t), err
}

func (s Steps) holdingUp(t Summary) Steps {
	return slices.DeleteFunc(slices.Clone(s), func(other Summary) bool { return !other.Status.Open() || !t.Follows(other) })
}

func (s Steps) count(statuses ...Status) int {
	return countOf(s, func(t Summary) bool { return slices.Contains(statuses, t.Status) })
}

// Current is the first open step, which by their order waits for no other, or nil.
func (s Steps) Current() *Summary {
	if i := slices.IndexFunc(s, func(t Summary) bool { return t.Status.Open() }); i >= 0 {
		return &s[i]
	}
	return nil
}

// Progress counts the completed steps, and all that are not cancelled.
func (s Steps) Progress() (completed, total int) {
	return s.count(Completed), len(s) - s.count(Cancelled)
}

// DueDate is the earliest of the open steps, or nil.
func (s Steps) DueDate() (due *calendar.Date) {
	for _, t := range s {
		if t.Status.Open() && t.DueDate != nil && (due == nil || *t.DueDate < *due) {
			due = t.DueDate
		}
	}
	return due
}

// Priority is URGENT, HIGH, NORMAL or LOW, by the days left.
func (s Steps) Priority(today calendar.Date) string {
	switch due := s.DueDate(); {
	case due == nil || *due > today.AddDays(30):
		return "LOW"
	case *due > today.AddDays(7):
		return "NORMAL"
	case *due > today.AddDays(3):
		return "HIGH"
	}
	return "URGENT"
}

// HasUnreadResponse reports whether the worker sent something that HR has not read.
func (s Steps) HasUnreadResponse() bool {
	return slices.ContainsFunc(s, func(t Summary) bool { return t.UnreadResponse })
}

// AwaitingResult reports whether the current step is filed and not yet answered.
func (s Steps) AwaitingResult() bool {
	current := s.Current()
	return current != nil && current.FiledAt != nil
}

// DisplayStatus is the one word that a list shows for the case.
func (s Steps) DisplayStatus() string {
	switch {
	case s.Current() == nil:
		return string(s.lifecycle())
	case s.count(ReadyForReview) > 0 || s.HasUnreadResponse():
		return "REVIEW_REQUIRED"
	case s.count(WaitingWorker, WaitingExternal) > 0:
		return "REQUEST_SENT"
	}
	return "DOCUMENT_PENDING"
}

func (s Steps) lifecycle() Lifecycle {
	switch {
	case s.Current() != nil:
		return Active
	case s.count(Completed) > 0:
		return CaseCompleted
	}
	return CaseCancelled
}

// refreshCase makes a case's row follow its tasks. The caller holds the worker's lock.
func refreshCase(ctx context.Context, tx *db.Tx, id uuid.UUID) (Steps, error) {
	steps, err := stepsOf(ctx, tx, id)
	if err != nil {
		return nil, err
	}
	urgency := undated
	if due := steps.DueDate(); due != nil {
		urgency = string(*due)
	} else if steps.Current() == nil {
		urgency = closed
	}
	return steps, tx.Exec(ctx, "UPDATE work_case SET status = ?, urgency = ?, updated_at = ? WHERE case_id = ?", steps.lifecycle(), urgency, tx.Now, id)
}
