package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/notify"
)

func (s *Server) ListNotifications(ctx context.Context, req hrserver.ListNotificationsRequestObject) (hrserver.ListNotificationsResponseObject, error) {
	p := req.Params
	page, err := s.Notify.List(ctx, actor.From(ctx), orZero(p.UnreadOnly), orZero(p.Cursor), orDefault(p.Size, defaultPageSize))
	return hrserver.ListNotifications200JSONResponse{
		Items: each(page.Items, wireNotification), UnreadCount: page.Unread, HasNext: page.Next != nil, NextCursor: page.Next,
	}, err
}

func wireNotification(n notify.Notification) hrapi.Notification {
	return hrapi.Notification{
		ID: n.ID, TargetType: hrapi.NotificationTargetType(n.TargetType), TargetID: n.TargetID,
		Route: n.Route(), Title: n.Title, Read: n.Read, OccurredAt: n.OccurredAt,
	}
}

func (s *Server) ReadNotification(ctx context.Context, req hrserver.ReadNotificationRequestObject) (hrserver.ReadNotificationResponseObject, error) {
	return hrserver.ReadNotification204Response{}, s.Notify.MarkRead(ctx, actor.From(ctx), req.NotificationID)
}

func (s *Server) ListNotificationPreferences(ctx context.Context, _ hrserver.ListNotificationPreferencesRequestObject) (hrserver.ListNotificationPreferencesResponseObject, error) {
	preferences, err := s.Notify.Preferences(ctx, actor.From(ctx))
	return hrserver.ListNotificationPreferences200JSONResponse(each(preferences, wirePreference)), err
}

func (s *Server) SetNotificationPreference(ctx context.Context, req hrserver.SetNotificationPreferenceRequestObject) (hrserver.SetNotificationPreferenceResponseObject, error) {
	if err := s.Notify.SetPreference(ctx, actor.From(ctx), notify.Topic(req.Key), req.Body.Enabled); err != nil {
		return nil, err
	}
	preferences, err := s.Notify.Preferences(ctx, actor.From(ctx))
	return hrserver.SetNotificationPreference200JSONResponse(each(preferences, wirePreference)), err
}

func wirePreference(p notify.Preference) hrapi.NotificationPreference {
	return hrapi.NotificationPreference{Key: string(p.Topic), Enabled: p.Enabled, Required: p.Required}
}
