package main

import (
	"bytes"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/munjigi/munjigi/gen/hrapi"
)

const clients = 32

// enoughSlots keeps the bulkhead out of a measurement: the peers have no queue for it.
var enoughSlots = []string{"AI_RUNTIME_MAX_CONCURRENT_CALLS=64"}

func (p *process) create(ctx context.Context) (uuid.UUID, error) {
	created, err := p.CreateAIRunWithResponse(ctx,
		&hrapi.CreateAIRunParams{IdempotencyKey: uuid.NewString()}, hrapi.CreateAIRunRequest{Instruction: workerName + " 체류연장 준비해줘"})
	if err != nil {
		return uuid.Nil, err
	}
	if created.JSON202 == nil {
		return uuid.Nil, fmt.Errorf("create: %s %s", created.Status(), created.Body)
	}
	return created.JSON202.AiRunID, nil
}

// await fails unless the run's stream ends in the question that the runtime asks.
func (p *process) await(ctx context.Context, id uuid.UUID) error {
	stream, err := p.StreamAIRunEventsWithResponse(ctx, id, &hrapi.StreamAIRunEventsParams{})
	if err == nil && !bytes.Contains(stream.Body, []byte("event:NEEDS_INFO")) {
		err = fmt.Errorf("the stream ended with %s", stream.Body)
	}
	return err
}

// load has each client make runs back to back. It returns the runs a second,
// and each one's milliseconds from the POST to its last event.
func (p *process) load(ctx context.Context, clients int, lasting time.Duration) (perSecond float64, latencies sample, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for range clients {
		group.Go(func() error {
			for time.Since(began) < lasting {
				posted := time.Now()
				id, err := p.create(ctx)
				if err == nil {
					err = p.await(ctx, id)
				}
				if err != nil {
					return err
				}
				mu.Lock()
				latencies = append(latencies, milliseconds(posted))
				mu.Unlock()
			}
			return nil
		})
	}
	err = group.Wait()
	return float64(len(latencies)) / time.Since(began).Seconds(), latencies, err
}

// throughput is load with every client, after a warm-up.
func (p *process) throughput(ctx context.Context) (float64, error) {
	if _, _, err := p.load(ctx, clients, *stretch/3); err != nil {
		return 0, err
	}
	perSecond, _, err := p.load(ctx, clients, *stretch)
	return perSecond, err
}
