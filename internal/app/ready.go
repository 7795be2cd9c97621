package app

import (
	"context"
	"sync"
	"time"
)

const (
	probeTimeout = 2 * time.Second
	// Anyone may ask /readyz, so an answer is reused for this long.
	probeReuse = time.Second
)

// probe tries one real write, and shares the result among those who ask.
type probe struct {
	name  string
	write func(context.Context) error

	mu   sync.Mutex
	last *probing
}

type probing struct {
	began time.Time
	done  chan struct{}
	err   error
}

// start returns the latest try, which is a new one unless the last is recent or
// still hangs.
func (p *probe) start(a *App) *probing {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last != nil {
		select {
		case <-p.last.done:
			if a.DB.Now().Sub(p.last.began).Abs() < probeReuse {
				return p.last
			}
		default:
			return p.last
		}
	}
	try := &probing{began: a.DB.Now(), done: make(chan struct{})}
	p.last = try
	go func() {
		defer close(try.done)
		ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
		defer cancel()
		if try.err = p.write(ctx); try.err != nil {
			a.Log.Warn("not ready", "part", p.name, "error", try.err)
		}
	}()
	return try
}

// unready names what keeps this instance from serving. The AI runtime is not
// among them: HR's own work goes on without it.
func (a *App) unready(ctx context.Context) (parts []string) {
	if a.Closing.Err() != nil {
		return []string{"draining"}
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	tries := make([]*probing, len(a.probes))
	for i, p := range a.probes {
		tries[i] = p.start(a)
	}
	for i, try := range tries {
		if !try.passes(ctx) {
			parts = append(parts, a.probes[i].name)
		}
	}
	return parts
}

func (p *probing) passes(ctx context.Context) bool {
	select {
	case <-p.done:
	case <-ctx.Done():
	}
	// Asked again, since both may hold after another probe has used up the time.
	select {
	case <-p.done:
		return p.err == nil
	default:
		return false
	}
}
