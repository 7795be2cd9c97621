package gate

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on synctest's clock, so a sleep takes no time.

func testLane(slots int) *lane {
	return newLane(route{enabled: true, slots: slots, threshold: 5, openFor: 30 * time.Second})
}

// end makes a call that ends with code, "" for success, and returns the guard's.
func end(l *lane, code Code) Code {
	return valueOf(l.guard(context.Background(), func() *Failure {
		if code == "" {
			return nil
		}
		return &Failure{Code: code}
	})).Code
}

func trip(l *lane) {
	for range 5 {
		end(l, DeadlineExceeded)
	}
}

func wantBreaker(t *testing.T, l *lane, state string) {
	t.Helper()
	if got := l.health().Breaker; got != state {
		t.Fatalf("the breaker is %s, want %s", got, state)
	}
}

func TestOnlyASuccessResetsTheBreaker(t *testing.T) {
	for between, want := range map[Code]string{
		"": "closed", AuthenticationFailed: "open", InvalidRequestContract: "open", UnexpectedSlot: "open", Cancelled: "open",
	} {
		l := testLane(1)
		for _, code := range []Code{TransportFailure, RateLimited, ResponseTooLarge, ResponseParsingFailed, between, between} {
			end(l, code)
		}
		wantBreaker(t, l, "closed")
		end(l, RuntimeUnavailable)
		wantBreaker(t, l, want)
	}
}

func TestACallerThatGivesUpIsNotTheRuntimesFault(t *testing.T) {
	l := testLane(1)
	for _, cause := range []error{nil, errors.New("lease lost"), context.DeadlineExceeded} {
		for range 5 {
			ctx, cancel := context.WithCancelCause(t.Context())
			failure := l.guard(ctx, func() *Failure { cancel(cause); return interrupted(ctx) })
			if failure.Code != Cancelled {
				t.Fatal(failure)
			}
		}
	}
	wantBreaker(t, l, "closed")
}

func TestProbe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := testLane(1)
		trip(l)
		if got := end(l, ""); got != CircuitOpen || time.Until(l.health().RetryAt) != 30*time.Second {
			t.Fatalf("%s, %+v", got, l.health())
		}
		time.Sleep(31 * time.Second)
		end(l, RuntimeUnavailable)
		time.Sleep(29 * time.Second)
		wantBreaker(t, l, "open")
		time.Sleep(2 * time.Second)
		end(l, Cancelled)
		wantBreaker(t, l, "half-open")
		end(l, "")
		wantBreaker(t, l, "closed")
	})
}

// crowd starts ten calls that stay in flight, and counts how they were met.
func crowd(t *testing.T, l *lane) (map[Code]int, Health) {
	release, ended := make(chan struct{}), make(chan Code)
	for range 10 {
		go func() { ended <- valueOf(l.guard(t.Context(), func() *Failure { <-release; return nil })).Code }()
	}
	synctest.Wait()
	health := l.health()
	close(release)
	counts := map[Code]int{}
	for range 10 {
		counts[<-ended]++
	}
	return counts, health
}

func TestOneOfACrowdProbes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := testLane(10)
		trip(l)
		time.Sleep(31 * time.Second)
		if counts, health := crowd(t, l); counts[""] != 1 || counts[CircuitOpen] != 9 || !health.Blocked {
			t.Errorf("%v, %+v", counts, health)
		}
	})
}

func TestBulkhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := testLane(3)
		if counts, health := crowd(t, l); counts[""] != 3 || counts[BulkheadFull] != 7 || health.Busy != 3 {
			t.Errorf("%v, %+v", counts, health)
		}
		wantBreaker(t, l, "closed")
	})
}
