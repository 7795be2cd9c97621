package audit

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// taskHistoryLimit is how many of its latest events a task shows.
const taskHistoryLimit = 200

// Filter chooses events. A zero field chooses all; Limit is required.
type Filter struct {
	ActorType                  actor.Type
	Actions                    []string
	TargetType                 string
	TargetID, TaskID, WorkerID uuid.UUID
	From, To                   time.Time // both included
	Cursor                     uuid.UUID // the Next of the page before
	Limit                      int
}

// Page is some events, newest first. Next is nil on the last page.
type Page struct {
	Events []Event
	Next   *uuid.UUID
}

// List returns a company's events. The caller decides who may see them.
func List(ctx context.Context, q db.Querier, company actor.CompanyID, f Filter) (Page, error) {
	query, args := "SELECT "+db.Columns[Event]()+" FROM audit_event WHERE company_id = ?", []any{company}
	where := func(given bool, condition string, values ...any) {
		if given {
			query, args = query+" AND "+condition, append(args, values...)
		}
	}
	where(f.ActorType != "", "actor_type = ?", f.ActorType)
	where(len(f.Actions) > 0, "action IN ("+db.Marks(len(f.Actions))+")", db.Args(f.Actions)...)
	where(f.TargetType != "", "target_type = ?", f.TargetType)
	where(f.TargetID != uuid.Nil, "target_id = ?", f.TargetID)
	where(f.TaskID != uuid.Nil, "task_id = ?", f.TaskID)
	where(f.WorkerID != uuid.Nil, "worker_id = ?", f.WorkerID)
	where(!f.From.IsZero(), "created_at >= ?", f.From.UTC())
	where(!f.To.IsZero(), "created_at <= ?", f.To.UTC())
	where(f.Cursor != uuid.Nil, "audit_event_id < ?", f.Cursor)

	var page Page
	err := q.Select(ctx, &page.Events, query+" ORDER BY audit_event_id DESC LIMIT ?", append(args, f.Limit+1)...)
	if len(page.Events) > f.Limit {
		page.Events, page.Next = page.Events[:f.Limit], &page.Events[f.Limit-1].ID
	}
	return page, err
}

// OfTask returns a task's latest 200 events, oldest first.
func OfTask(ctx context.Context, q db.Querier, company actor.CompanyID, task uuid.UUID) ([]Event, error) {
	page, err := List(ctx, q, company, Filter{TaskID: task, Limit: taskHistoryLimit})
	slices.Reverse(page.Events)
	return page.Events, err
}
