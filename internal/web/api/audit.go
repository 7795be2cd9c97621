package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
)

const defaultAuditLimit = 50

func (s *Server) ListAuditEvents(ctx context.Context, req hrserver.ListAuditEventsRequestObject) (hrserver.ListAuditEventsResponseObject, error) {
	p := req.Params
	filter := audit.Filter{
		ActorType: actor.Type(orZero(p.ActorType)), TargetType: orZero(p.TargetType), TargetID: orZero(p.TargetID),
		From: orZero(p.CreatedFrom), To: orZero(p.CreatedTo), Cursor: orZero(p.Cursor), Limit: orDefault(p.Limit, defaultAuditLimit),
	}
	if p.Action != nil {
		filter.Actions = []string{*p.Action}
	}
	page, err := s.Auth.AuditTrail(ctx, actor.From(ctx), filter)
	return hrserver.ListAuditEvents200JSONResponse{Items: each(page.Events, wireAuditEvent), NextCursor: page.Next}, err
}

func wireAuditEvent(e audit.Event) hrapi.AuditEvent {
	return hrapi.AuditEvent{
		AuditEventID: e.ID, ActorType: hrapi.ActorType(e.ActorType), ActorID: e.ActorID, UserRole: (*hrapi.Role)(e.UserRole),
		Action: e.Action, TargetType: e.TargetType, TargetID: e.TargetID, RequestID: e.RequestID, TraceID: e.TraceID,
		EventVersion: "1", ChangeSummary: new(e.Summary()), CreatedAt: e.CreatedAt,
	}
}
