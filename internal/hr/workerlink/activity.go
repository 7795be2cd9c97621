package workerlink

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

// The audit actions that a worker's page shows.
const (
	actionSent      = "WORKER_LINK_SENT"
	actionOpened    = "WORKER_LINK_ACCESSED"
	actionResponded = "WORKER_RESPONSE_SUBMITTED"
	actionReviewed  = "WORKER_RESPONSES_REVIEWED"
)

// Activity is one thing that passed between HR and a worker.
type Activity struct {
	ID, TaskID               uuid.UUID
	Type, TaskTitle, Summary string
	OccurredAt               time.Time
}

var activities = map[string]Activity{
	actionSent:      {Type: "GUIDANCE_SENT", Summary: "안내 링크를 전달했습니다."},
	actionOpened:    {Type: "GUIDANCE_OPENED", Summary: "근로자가 안내를 열었습니다."},
	actionResponded: {Type: "WORKER_RESPONSE_SUBMITTED", Summary: "근로자가 응답을 보냈습니다."},
	actionReviewed:  {Type: "RESPONSE_REVIEWED", Summary: "담당자가 응답을 확인했습니다."},
}

// Activities returns a page of a worker's activities, newest first, and the
// cursor of the next page or nil. It fails with worker.ErrNotFound.
func (s *Service) Activities(ctx context.Context, by actor.Actor, workerID, cursor uuid.UUID, limit int) (found []Activity, next *uuid.UUID, err error) {
	if _, err := worker.Find(ctx, s.DB, by.Company, workerID); err != nil {
		return nil, nil, err
	}
	page, err := audit.List(ctx, s.DB, by.Company, audit.Filter{
		WorkerID: workerID, Actions: slices.Sorted(maps.Keys(activities)), Cursor: cursor, Limit: limit,
	})
	if err != nil {
		return nil, nil, err
	}
	var t task.Task
	for _, event := range page.Events {
		if t.ID != *event.TaskID {
			if t, err = task.Find(ctx, s.DB, by.Company, *event.TaskID); err != nil {
				return nil, nil, err
			}
		}
		a := activities[event.Action]
		a.ID, a.TaskID, a.TaskTitle, a.OccurredAt = event.ID, t.ID, t.Title, event.CreatedAt
		found = append(found, a)
	}
	return found, page.Next, nil
}
