package web

import (
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/fault"
)

// ErrRateLimited comes with a Retry-After header.
var ErrRateLimited = fault.New(fault.TooManyRequests, "TOO_MANY_REQUESTS", "요청이 너무 많습니다. 잠시 뒤 다시 시도해 주세요.")

// Limiter bounds the requests that one address makes to one route without a login.
type Limiter struct {
	PerMinute int // also the largest burst
	Now       func() time.Time
	// Shared, where there may be several instances, counts for all of them the
	// requests that change something, such as logins.
	Shared *auth.Service

	mu      sync.Mutex
	buckets map[caller]*rate.Limiter
	// A bucket that was idle for a minute is full, so two generations are enough.
	older   map[caller]*rate.Limiter
	rotated time.Time
}

type caller struct {
	network netip.Prefix
	route   string
}

// Admit counts the request, or returns ErrRateLimited.
func (l *Limiter) Admit(c echo.Context) error {
	address, _ := netip.ParseAddr(c.RealIP())
	// An IPv6 subscriber has a whole /64 to send from.
	network, _ := address.Unmap().Prefix(min(address.Unmap().BitLen(), 64))
	allowed := l.allow(caller{network, c.Path()})
	if allowed && l.Shared != nil && c.Request().Method != http.MethodGet {
		var err error
		if allowed, err = l.Shared.Allow(c.Request().Context(), network.String()+" "+c.Path(), l.PerMinute); err != nil {
			return err
		}
	}
	if allowed {
		return nil
	}
	c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(math.Ceil(60/float64(l.PerMinute)))))
	return ErrRateLimited
}

func (l *Limiter) allow(who caller) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.Now()
	if now.Sub(l.rotated).Abs() >= time.Minute {
		l.older, l.buckets, l.rotated = l.buckets, map[caller]*rate.Limiter{}, now
	}
	bucket := l.buckets[who]
	if bucket == nil {
		if bucket = l.older[who]; bucket == nil {
			bucket = rate.NewLimiter(rate.Limit(l.PerMinute)/60, l.PerMinute)
		}
		l.buckets[who] = bucket
	}
	return bucket.AllowN(now, 1)
}
