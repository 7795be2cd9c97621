package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

// backlog stalls the runtime until 10,000 runs wait and 2,000 of them are watched.
func (b *bench) backlog(ctx context.Context, on database) error {
	const runs, streams = 10_000, 2_000
	release := make(chan struct{})
	s, err := b.newSite(ctx, on, gatetest.Conversation("WF-STY-001", workerName, gatetest.Hold(nil, release, gatetest.Analyze())))
	if err != nil {
		return err
	}
	defer s.close()
	server, err := s.serve(ctx, nil, b.munjigi, "serve")
	if err != nil {
		return err
	}
	ids := make([]uuid.UUID, runs)
	if err := inParallel(runs, func(i int) (err error) { ids[i], err = server.create(ctx); return err }); err != nil {
		return err
	}
	open := make([]*http.Response, streams)
	err = inParallel(streams, func(i int) (err error) {
		open[i], err = server.StreamAIRunEvents(ctx, ids[i*runs/streams], &hrapi.StreamAIRunEventsParams{}) //nolint:bodyclose // below
		return err
	})
	if err != nil {
		return err
	}

	began := time.Now()
	close(release)
	for _, stream := range open {
		events, err := io.ReadAll(stream.Body)
		if err = errors.Join(err, stream.Body.Close()); err != nil || !bytes.Contains(events, []byte("event:NEEDS_INFO")) {
			return errors.Join(err, fmt.Errorf("a stream ended with %s", events))
		}
	}
	seconds := time.Since(began).Seconds()
	if err := inParallel(runs, func(i int) error { return server.await(ctx, ids[i]) }); err != nil {
		return err
	}
	header("runs finished", "streams finished", "seconds to the last stream's end", "peak memory, MB")
	row(fmt.Sprint(runs), fmt.Sprint(streams), fmt.Sprintf("%.1f", seconds), fmt.Sprintf("%.0f", server.megabytes("VmHWM")))
	return nil
}

func inParallel(n int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(clients)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// start times a restart on an existing database, and reads the memory at rest.
func (b *bench) start(ctx context.Context, on database) error {
	var ready, idle sample
	for range *rounds {
		s, err := b.newSite(ctx, on, instantRuntime)
		if err != nil {
			return err
		}
		server, err := s.serve(ctx, nil, b.munjigi, "serve")
		if err == nil {
			time.Sleep(*stretch)
			ready, idle = append(ready, server.startMS), append(idle, server.megabytes("VmRSS"))
		}
		s.close()
		if err != nil {
			return err
		}
	}
	header("start to ready, ms", "idle memory, MB")
	row(ready.spread(0), idle.spread(0))
	return nil
}
