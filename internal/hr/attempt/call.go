package attempt

import (
	"context"
	"errors"
	"time"

	"github.com/munjigi/munjigi/internal/gate"
)

// errBreakerOpen sends a run back to wait, with its attempt unsent.
var errBreakerOpen = errors.New("the breaker is open")

// Call makes the attempt's one call through the gate, within the run's
// deadline. A refusal by the gate is in the Result. An error means that there
// is nothing to store: Drive returns it as it is.
func (r *Runner) Call(ctx context.Context, l *Lease, send func(context.Context) error) (Result, error) {
	call, cancel := context.WithTimeout(ctx, l.Deadline.Sub(r.db.Now()))
	defer cancel()
	began := time.Now()
	err := send(gate.WithTraceparent(call, l.Traceparent))
	result := Result{Latency: time.Since(began)}
	if err == nil || ctx.Err() != nil {
		return result, ctx.Err()
	}
	failure, refused := errors.AsType[*gate.Failure](err)
	if !refused {
		return result, err
	}
	if failure.Code == gate.CircuitOpen && l.Phase == r.resumesAt(l) && r.mayWait(l.SubmittedAt) {
		return result, errBreakerOpen
	}
	result.Failure = failure
	return result, nil
}
