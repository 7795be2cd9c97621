package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"path/filepath"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/airun"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// run is what passes from step to step.
type run struct {
	ID, RequestID, Worker uuid.UUID
	Company               actor.CompanyID
	Analysis              airun.Analysis
}

// work is a run's three commits and two calls, written with database/sql as
// one would without munjigi: a transaction for each commit, and no lease.
type work struct {
	app      *app.App
	writes   *sqlx.DB
	finished func(run)
}

func newWork(product *app.App, finished func(run)) (*work, error) {
	driver, source, connections := "pgx", product.Settings.DatabaseURL, 16
	if source == "" {
		driver, connections = "sqlite", 1
		source = "file:" + filepath.Join(product.Settings.DataDir, db.SQLiteFile) +
			"?_journal_mode=WAL&_synchronous=FULL&_txlock=immediate&_busy_timeout=10000&_time_format=sqlite"
	}
	writes, err := sqlx.Open(driver, source)
	if err != nil {
		return nil, err
	}
	writes.SetMaxOpenConns(connections)
	writes.SetMaxIdleConns(connections)
	return &work{app: product, writes: writes, finished: finished}, nil
}

type statement struct {
	query string
	args  []any
}

func sql(query string, args ...any) statement { return statement{query, args} }

func (w *work) commit(ctx context.Context, statements ...statement) error {
	tx, err := w.writes.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, s := range statements {
		if _, err := tx.ExecContext(ctx, w.writes.Rebind(s.query), s.args...); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}

func (w *work) accept(ctx context.Context, by actor.Actor, key, instruction string) (run, error) {
	r := run{ID: db.NewID(), RequestID: uuid.New(), Company: by.Company, Analysis: airun.Analysis{Instruction: instruction}}
	if w.app.Gate.Screen().Finds(instruction) {
		return r, errors.New("the instruction holds a secret")
	}
	sealed, err := w.app.Keys.SealJSON(r.Analysis, r.ID.String())
	keyHash, now := sha256.Sum256([]byte(key)), time.Now()
	return r, cmp.Or(err, w.commit(ctx,
		sql("INSERT INTO idempotency_key (key_hash, payload_hash, resource_id, created_at) VALUES (?, ?, ?, ?)", keyHash[:], keyHash[:], r.ID, now),
		sql(`INSERT INTO ai_run (ai_run_id, company_id, request_id, status, attempt_count, version, sealed_analysis, created_at, updated_at)
			VALUES (?, ?, ?, 'RUNNING', 1, 1, ?, ?, ?)`, r.ID, r.Company, r.RequestID, sealed, now, now),
		sql(`INSERT INTO ai_run_event (ai_run_id, version, status, attempt_count, occurred_at)
			VALUES (?, 0, 'QUEUED', 1, ?), (?, 1, 'RUNNING', 1, ?)`, r.ID, now, r.ID, now),
		r.openAttempt(1, "PLAN"), r.audit("AI_RUN_CREATED")))
}

// Plan makes the first call, looks the worker up, and commits.
func (w *work) Plan(ctx context.Context, r run) (run, error) {
	reply, err := w.app.Gate.Plan(ctx, r.RequestID.String(), r.Analysis.Instruction)
	if err != nil {
		return r, err
	}
	need := reply.ContextRequirement
	match, err := worker.Lookup(ctx, w.app.DB, r.Company, need.TargetDisplayName, r.Analysis.Instruction)
	if err != nil {
		return r, err
	}
	papers, err := document.OfWorker(ctx, w.app.DB, r.Company, match.Worker.ID)
	if err != nil {
		return r, err
	}
	r.Worker, r.Analysis.Keys = match.Worker.ID, need.RequiredFieldKeys
	r.Analysis.Plan = &airun.Plan{CatalogVersion: reply.Versions.WorkflowCatalogVersion, Intent: need.DetectedIntent, WorkflowID: need.WorkflowID}
	r.Analysis.Record = map[string]string{
		"worker_id": r.Worker.String(), "stay_expiry_date": match.Worker.Value(worker.StayExpiry),
		"passport_status": string(papers.Status(document.Passport)), "arc_status": string(papers.Status(document.ARC)),
	}
	return r, w.store(ctx, r, 1, reply, "RUNNING", nil, r.openAttempt(2, "ANALYZE"))
}

// Analyze makes the second call and commits.
func (w *work) Analyze(ctx context.Context, r run) (run, error) {
	a := r.Analysis
	reply, err := w.app.Gate.Analyze(ctx, runtimeapi.AnalysisRequest{RequestID: r.RequestID.String(), AnalysisInput: runtimeapi.AnalysisInput{
		Instruction: a.Instruction, PlannedIntent: a.Plan.Intent, PlannedWorkflowID: a.Plan.WorkflowID, RequestedFieldKeys: a.Keys,
		Workers: []runtimeapi.WorkerContext{{WorkerRef: r.Worker.String(), RequestedFields: a.Record}},
	}}, a.Plan.CatalogVersion)
	if err != nil {
		return r, err
	}
	for _, q := range reply.Questions {
		r.Analysis.Asked = append(r.Analysis.Asked, airun.Asked{Slot: q.SlotKey, Prompt: q.Prompt})
	}
	if err := w.store(ctx, r, 2, reply, "SUCCEEDED", &reply.Outcome, r.audit("AI_RUN_SUCCEEDED")); err != nil {
		return r, err
	}
	w.finished(r)
	return r, nil
}

func (w *work) store(ctx context.Context, r run, attempt int, reply *runtimeapi.AnalysisResponse, status string, outcome *airun.Outcome, also statement) error {
	sealed, err := w.app.Keys.SealJSON(r.Analysis, r.ID.String())
	now := time.Now()
	return cmp.Or(err, w.commit(ctx,
		sql("UPDATE attempt SET state = 'SUCCEEDED', outcome = ?, versions = ?, latency_ms = 0 WHERE run_id = ? AND number = ?",
			reply.Outcome, db.JSON[runtimeapi.Versions]{V: reply.Versions}, r.ID, attempt),
		sql("UPDATE ai_run SET status = ?, outcome = ?, worker_id = ?, attempt_count = 2, version = ?, sealed_analysis = ?, updated_at = ? WHERE ai_run_id = ?",
			status, outcome, r.Worker, attempt+1, sealed, now, r.ID),
		sql("INSERT INTO ai_run_event (ai_run_id, version, status, outcome, attempt_count, occurred_at) VALUES (?, ?, ?, ?, 2, ?)",
			r.ID, attempt+1, status, outcome, now),
		also))
}

func (r run) openAttempt(number int, phase string) statement {
	return sql(`INSERT INTO attempt (run_id, number, attempt_id, company_id, kind, phase, state, violations, versions, created_at)
		VALUES (?, ?, ?, ?, 'analysis', ?, 'SENT', 'null', 'null', ?)`, r.ID, number, db.NewID(), r.Company, phase, time.Now())
}

func (r run) audit(action string) statement {
	return sql(`INSERT INTO audit_event (audit_event_id, company_id, actor_type, action, target_type, target_id, request_id, created_at)
		VALUES (?, ?, 'HR_USER', ?, 'AI_RUN', ?, ?, ?)`, db.NewID(), r.Company, action, r.ID, r.RequestID.String(), time.Now())
}
