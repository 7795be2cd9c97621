package gate

import (
	"context"
	"errors"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/sony/gobreaker/v2"
)

// Lane is a kind of call with its own bulkhead and breaker.
type Lane string

const (
	Analyses   Lane = "analyses" // PLAN and ANALYZE
	Renewals   Lane = "renewals"
	OCR        Lane = "ocr"
	Generation Lane = "generation"
	Conversion Lane = "conversion"

	probes Lane = "readiness"
)

// Lanes lists them.
func Lanes() []Lane { return []Lane{Analyses, Renewals, OCR, Generation, Conversion} }

// Health is a lane's state in this process.
type Health struct {
	Enabled bool
	Breaker string // "closed", "open" or "half-open"
	// Blocked means that a call now would fail as CIRCUIT_OPEN: the breaker is
	// open, or its one probe is in flight.
	Blocked bool
	RetryAt time.Time // when an open breaker lets a probe through; else zero
	Slots   int       // calls that may be in flight
	Busy    int       // calls that are
	Timeout time.Duration
}

// route is where a lane's calls go, and their limits.
type route struct {
	enabled          bool
	url              url.URL
	credential       string
	connect, timeout time.Duration
	maxBytes, slots  int
	threshold        int
	openFor          time.Duration
}

type lane struct {
	route
	remote   *remote
	inFlight chan struct{}
	breaker  *gobreaker.CircuitBreaker[struct{}]
	openedAt atomic.Int64
}

func newLane(r route) *lane {
	l := &lane{route: r, remote: newRemote(r), inFlight: make(chan struct{}, r.slots)}
	l.breaker = gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:     r.openFor,
		ReadyToTrip: func(counts gobreaker.Counts) bool { return int(counts.ConsecutiveFailures) >= r.threshold },
		IsExcluded:  saysNothingOfHealth,
		OnStateChange: func(_ string, _, to gobreaker.State) {
			if to == gobreaker.StateOpen {
				l.openedAt.Store(time.Now().UnixNano())
			}
		},
	})
	return l
}

// saysNothingOfHealth holds for a cancelled call, a refused request and a
// reply that breaks a rule. They do not reset the breaker; nor do they open
// it, or one company's odd instruction could stop everyone's.
func saysNothingOfHealth(err error) bool {
	failure, failed := errors.AsType[*Failure](err)
	if !failed {
		return false
	}
	switch failure.Code {
	case DeadlineExceeded, TransportFailure, ResponseTooLarge, ResponseParsingFailed, RateLimited, RuntimeUnavailable:
		return false
	}
	return true
}

// guard runs call in a slot and under the breaker, or says why not.
func (l *lane) guard(ctx context.Context, call func() *Failure) (failure *Failure) {
	if ctx.Err() != nil {
		return interrupted(ctx)
	}
	select {
	case l.inFlight <- struct{}{}:
		defer func() { <-l.inFlight }()
	default:
		return &Failure{Code: BulkheadFull}
	}
	_, err := l.breaker.Execute(func() (struct{}, error) {
		if failure = call(); failure != nil {
			return struct{}{}, failure
		}
		return struct{}{}, nil
	})
	if err != nil && failure == nil {
		return &Failure{Code: CircuitOpen}
	}
	return failure
}

func (l *lane) health() Health {
	state := l.breaker.State()
	h := Health{Enabled: l.enabled, Breaker: state.String(), Slots: l.slots, Busy: len(l.inFlight), Timeout: l.timeout}
	h.Blocked = state == gobreaker.StateOpen || state == gobreaker.StateHalfOpen && h.Busy > 0
	if state == gobreaker.StateOpen {
		h.RetryAt = time.Unix(0, l.openedAt.Load()).Add(l.openFor)
	}
	return h
}
