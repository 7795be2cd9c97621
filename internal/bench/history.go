package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// history compares an empty database with one that holds many finished runs.
func (b *bench) history(ctx context.Context, on database) error {
	type side struct {
		runs            int
		server          *process
		perSecond, list sample
	}
	sides := []*side{{runs: 0}, {runs: *stored}}
	for _, side := range sides {
		s, err := b.newSite(ctx, on, instantRuntime)
		if err != nil {
			return err
		}
		defer s.close()
		if err := s.with(ctx, func(product *app.App) error { return s.storeRuns(ctx, product.DB, side.runs) }); err != nil {
			return err
		}
		if side.server, err = s.serve(ctx, enoughSlots, b.munjigi, "serve"); err != nil {
			return err
		}
	}
	for range *rounds {
		for _, side := range sides {
			perSecond, err := side.server.throughput(ctx)
			if err != nil {
				return err
			}
			list, err := side.server.listTime(ctx)
			if err != nil {
				return err
			}
			side.perSecond, side.list = append(side.perSecond, perSecond), append(side.list, list)
		}
	}
	header("runs stored before", "runs a second", "first page of runs, ms")
	for _, side := range sides {
		row(fmt.Sprint(side.runs), side.perSecond.spread(0), side.list.spread(2))
	}
	return nil
}

func (p *process) listTime(ctx context.Context) (float64, error) {
	var times sample
	for range 200 {
		began := time.Now()
		page, err := p.ListAIRunsWithResponse(ctx, &hrapi.ListAIRunsParams{})
		if err != nil || page.StatusCode() != http.StatusOK {
			return 0, errors.Join(err, errors.New("the list failed"))
		}
		times = append(times, milliseconds(began))
	}
	return times.median(), nil
}

// storeRuns writes n old runs, with every row that a finished one has. Their
// sealed parts have the usual size but cannot be opened.
func (s *site) storeRuns(ctx context.Context, database *db.DB, n int) error {
	const batch = 50_000
	// An id from two numbers, in time order and older than any real one.
	id, noise := "printf('00000000-0000-7000-8%%03x-%%012x', %s, i)", "randomblob(%d)"
	if database.Postgres() {
		id = "('00000000-0000-7000-8' || lpad(to_hex(%s), 3, '0') || '-' || lpad(to_hex(i), 12, '0'))::uuid"
		noise = "decode(repeat(md5(i::text), %d / 16), 'hex')"
	}
	run, now := fmt.Sprintf(id, "0"), "CURRENT_TIMESTAMP"
	company := "'" + s.hr.Company.String() + "'"
	each := func(values string) string { return " FROM numbers, (" + values + ") AS part" }
	inserts := []string{
		`INSERT INTO ai_run (ai_run_id, company_id, request_id, status, outcome, attempt_count, version, sealed_analysis, created_at, updated_at)
		SELECT ` + fmt.Sprintf("%s, %s, %[1]s, 'SUCCEEDED', 'NEEDS_INFO', 2, 3, %[3]s, %s, %[4]s FROM numbers", run, company, fmt.Sprintf(noise, 512), now),
		`INSERT INTO ai_run_event (ai_run_id, version, status, attempt_count, occurred_at)
		SELECT ` + run + ", k, 'RUNNING', 1, " + now + each("SELECT 0 AS k UNION SELECT 1 UNION SELECT 2 UNION SELECT 3"),
		`INSERT INTO attempt (run_id, number, attempt_id, company_id, kind, phase, state, violations, versions, created_at)
		SELECT ` + fmt.Sprintf("%s, k, %s, %s, 'analysis', 'PLAN', 'SUCCEEDED', 'null', '%-220s', %s", run, fmt.Sprintf(id, "k"), company, "null", now) + each("SELECT 1 AS k UNION SELECT 2"),
		`INSERT INTO audit_event (audit_event_id, company_id, actor_type, action, target_type, target_id, request_id, created_at)
		SELECT ` + fmt.Sprintf("%s, %s, 'HR_USER', 'AI_RUN_CREATED', 'AI_RUN', %s, 'old', %s", fmt.Sprintf(id, "k"), company, run, now) + each("SELECT 1 AS k UNION SELECT 2"),
		`INSERT INTO idempotency_key (key_hash, payload_hash, resource_id, created_at)
		SELECT ` + fmt.Sprintf("%s, %[1]s, %s, %s FROM numbers", fmt.Sprintf(noise, 32), run, now),
	}
	for from := 0; from < n; from += batch {
		numbers := fmt.Sprintf("WITH RECURSIVE numbers(i) AS (SELECT %d UNION ALL SELECT i + 1 FROM numbers WHERE i < %d) ", from+1, min(from+batch, n))
		for _, insert := range inserts {
			if err := database.Write(ctx, func(tx *db.Tx) error { return tx.Exec(ctx, numbers+insert) }); err != nil {
				return err
			}
		}
	}
	return nil
}
