package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
)

func (s *Server) EraseWorker(ctx context.Context, req hrserver.EraseWorkerRequestObject) (hrserver.EraseWorkerResponseObject, error) {
	return hrserver.EraseWorker204Response{}, s.Retention.Erase(ctx, actor.From(ctx), req.WorkerID, int64(req.Body.ExpectedVersion))
}
