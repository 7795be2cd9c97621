// Package audit keeps the append-only record of who changed what. A row is
// written in the transaction of its change, and names fields, never values.
package audit

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Change is what an actor did.
type Change struct {
	Action     string // such as TASK_CREATED
	TargetType string // such as TASK
	TargetID   uuid.UUID
	// TaskID and WorkerID put the change in that task's or worker's history.
	TaskID, WorkerID *uuid.UUID
	// Fields are the names of what changed, or fixed codes. Never values.
	Fields []string
}

// Event is a stored Change. Ids are in time order.
type Event struct {
	ID            uuid.UUID       `db:"audit_event_id"`
	Company       actor.CompanyID `db:"company_id"`
	ActorType     actor.Type      `db:"actor_type"`
	ActorID       *uuid.UUID      `db:"actor_id"`
	UserRole      *actor.Role     `db:"user_role"`
	Action        string          `db:"action"`
	TargetType    string          `db:"target_type"`
	TargetID      uuid.UUID       `db:"target_id"`
	TaskID        *uuid.UUID      `db:"task_id"`
	WorkerID      *uuid.UUID      `db:"worker_id"`
	RequestID     string          `db:"request_id"`
	TraceID       *string         `db:"trace_id"`
	ChangeSummary *string         `db:"change_summary"`
	CreatedAt     time.Time       `db:"created_at"`
}

// Record appends the changes. If it fails, so must the transaction.
func Record(ctx context.Context, tx *db.Tx, by actor.Actor, changes ...Change) error {
	events := make([]Event, len(changes))
	for i, c := range changes {
		events[i] = Event{
			ID: db.NewID(), Company: by.Company,
			ActorType: by.Type, ActorID: db.NullIfZero(by.ID), UserRole: db.NullIfZero(by.Role),
			Action: c.Action, TargetType: c.TargetType, TargetID: c.TargetID, TaskID: c.TaskID, WorkerID: c.WorkerID,
			RequestID: by.RequestID, TraceID: db.NullIfZero(traceID(by.Traceparent)),
			ChangeSummary: db.NullIfZero(strings.Join(c.Fields, ", ")), CreatedAt: tx.Now,
		}
	}
	return db.Append(ctx, tx, "audit_event", events...)
}

func traceID(traceparent string) string {
	_, rest, _ := strings.Cut(traceparent, "-")
	id, _, _ := strings.Cut(rest, "-")
	return id
}
