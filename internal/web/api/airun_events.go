package api

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/airun"
	"github.com/munjigi/munjigi/internal/web"
)

func (s *Server) StreamAIRunEvents(ctx context.Context, req hrserver.StreamAIRunEventsRequestObject) (hrserver.StreamAIRunEventsResponseObject, error) {
	stream, err := s.Runs.Watch(ctx, actor.From(ctx), req.AiRunID, orDefault(req.Params.LastEventID, -1))
	return runEvents(func(w http.ResponseWriter) error { return web.SendRunEvents(ctx, w, stream, eventData) }), err
}

type runEvents func(http.ResponseWriter) error

func (send runEvents) VisitStreamAIRunEventsResponse(w http.ResponseWriter) error { return send(w) }

func eventData(e airun.Event) ([]byte, error) {
	return json.Marshal(hrapi.AIRunEvent{
		EventID: e.Version, AiRunID: e.RunID, Type: hrapi.AIRunEventType(e.Type()), Status: hrapi.AIRunStatus(e.Status),
		AnalysisOutcome: (*hrapi.AIRunOutcome)(e.Outcome), AttemptCount: e.AttemptCount, Version: e.Version, OccurredAt: e.OccurredAt,
	})
}
