package main

import (
	"context"
	"log"
	"log/slog"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
	"go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

// Each engine gets the fewest steps that it can have: a call and its commit
// are one step, not two.

// floor loses its runs in a crash. It shows what the work costs with no engine.
func floor(w *work) engine {
	return func(ctx context.Context, r run) error {
		go func() {
			ctx := context.WithoutCancel(ctx)
			planned, err := w.Plan(ctx, r)
			if err == nil {
				_, err = w.Analyze(ctx, planned)
			}
			if err != nil {
				log.Fatal(err)
			}
		}()
		return nil
	}
}

func onDBOS(ctx context.Context, w *work, databaseURL string) (engine, error) {
	root, err := dbos.NewContext(ctx, dbos.Config{AppName: "peer", DatabaseURL: databaseURL, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	analysis := func(ctx dbos.Context, r run) (run, error) {
		planned, err := dbos.RunAsStep(ctx, func(ctx context.Context) (run, error) { return w.Plan(ctx, r) })
		if err != nil {
			return r, err
		}
		return dbos.RunAsStep(ctx, func(ctx context.Context) (run, error) { return w.Analyze(ctx, planned) })
	}
	dbos.RegisterWorkflow(root, analysis)
	return func(_ context.Context, r run) error {
		_, err := dbos.RunWorkflow(root, analysis, r, dbos.WithWorkflowID(r.ID.String()))
		return err
	}, dbos.Launch(root)
}

func temporalAnalysis(ctx workflow.Context, r run) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: 10 * time.Second})
	if err := workflow.ExecuteActivity(ctx, "Plan", r).Get(ctx, &r); err != nil {
		return err
	}
	return workflow.ExecuteActivity(ctx, "Analyze", r).Get(ctx, nil)
}

func onTemporal(w *work, address string) (engine, error) {
	const queue = "runs"
	temporal, err := client.Dial(client.Options{HostPort: address, Logger: temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	if err != nil {
		return nil, err
	}
	runner := worker.New(temporal, queue, worker.Options{MaxConcurrentWorkflowTaskPollers: 8, MaxConcurrentActivityTaskPollers: 8})
	runner.RegisterWorkflow(temporalAnalysis)
	runner.RegisterActivity(w)
	return func(ctx context.Context, r run) error {
		_, err := temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: r.ID.String(), TaskQueue: queue}, temporalAnalysis, r)
		return err
	}, runner.Start()
}
