package notify

import (
	"context"
	"slices"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Topic is what a member can switch on and off.
type Topic string

// The topics. The web client has its own wording for all but the first key.
const (
	Deadline       Topic = "deadline"           // a filing window or an expiry; cannot be muted
	TaskDue        Topic = "due-soon"           // a task is due soon or overdue
	Approval       Topic = "approval-request"   // an approval is asked for, given or refused
	Assignment     Topic = "assigned"           // a task has a new assignee
	WorkerResponse Topic = "document-submitted" // a worker answered or uploaded
	DocumentReview Topic = "document-needs-fix" // an OCR result or a draft is ready
)

var topics = []Topic{Deadline, TaskDue, Approval, Assignment, WorkerResponse, DocumentReview}

// Faults of preferences.
var (
	ErrUnknownTopic  = fault.New(fault.NotFound, "NOTIFICATION_PREFERENCE_NOT_FOUND", "그런 알림 항목은 없습니다.")
	ErrRequiredTopic = fault.New(fault.Unprocessable, "NOTIFICATION_PREFERENCE_REQUIRED", "법정 기한 알림은 끌 수 없습니다.")
)

// Preference is whether a member sees a topic.
type Preference struct {
	Topic             Topic
	Enabled, Required bool
}

// Preferences returns the caller's preference for every topic.
func (s *Service) Preferences(ctx context.Context, by actor.Actor) ([]Preference, error) {
	var muted []Topic
	if err := s.DB.Select(ctx, &muted, "SELECT topic FROM notification_mute WHERE user_id = ?", by.ID); err != nil {
		return nil, err
	}
	preferences := make([]Preference, len(topics))
	for i, topic := range topics {
		preferences[i] = Preference{Topic: topic, Enabled: !slices.Contains(muted, topic), Required: topic == Deadline}
	}
	return preferences, nil
}

// SetPreference fails with ErrUnknownTopic or ErrRequiredTopic.
func (s *Service) SetPreference(ctx context.Context, by actor.Actor, topic Topic, enabled bool) error {
	statement := "INSERT INTO notification_mute (user_id, topic) VALUES (?, ?) ON CONFLICT DO NOTHING"
	switch {
	case !slices.Contains(topics, topic):
		return ErrUnknownTopic
	case enabled:
		statement = "DELETE FROM notification_mute WHERE user_id = ? AND topic = ?"
	case topic == Deadline:
		return ErrRequiredTopic
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error { return tx.Exec(ctx, statement, by.ID, topic) })
}
