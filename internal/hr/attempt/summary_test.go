package attempt_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/attempt"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

func TestSummarizeCountsTheCompanysLatestCalls(t *testing.T) {
	database := dbtest.Open(t)
	ours, theirs := actor.CompanyID{UUID: db.NewID()}, actor.CompanyID{UUID: db.NewID()}
	var calls []attempt.Attempt
	add := func(company actor.CompanyID, phase string, latency *int64, code gate.Code, rules ...string) {
		a := attempt.Attempt{RunID: db.NewID(), ID: db.NewID(), Company: company, Phase: phase, State: attempt.Succeeded, LatencyMS: latency, CreatedAt: database.Now()}
		if code != "" {
			a.State, a.FailureCode = attempt.Failed, &code
		}
		for _, rule := range rules {
			a.Violations.V = append(a.Violations.V, gate.Violation{Rule: rule, Code: code})
		}
		calls = append(calls, a)
	}
	add(ours, "OCR", new(int64(1)), gate.RateLimited) // too old to count
	for ms := range int64(attempt.SummarySize - 3) {
		add(ours, "PLAN", new(ms+1), "")
	}
	add(ours, "ANALYZE", new(int64(10)), gate.CoreValueMismatch, "changed", "changed")
	add(ours, "ANALYZE", new(int64(20)), gate.CoreValueMismatch, "changed")
	add(ours, "ANALYZE", new(int64(9000)), gate.DeadlineExceeded)
	add(ours, "ANALYZE", nil, "") // still out
	add(theirs, "PLAN", new(int64(5)), gate.RateLimited)
	if err := database.Write(t.Context(), func(tx *db.Tx) error { return db.Insert(t.Context(), tx, "attempt", calls...) }); err != nil {
		t.Fatal(err)
	}

	got, err := attempt.Summarize(t.Context(), database, ours)
	for i := range got.Refusals {
		got.Refusals[i].Last = time.Time{}
	}
	const ms = time.Millisecond
	want := attempt.Summary{
		Phases: []attempt.PhaseSummary{
			{Phase: "ANALYZE", Calls: 3, Failed: 3, Median: 20 * ms, P95: 9000 * ms}, {Phase: "PLAN", Calls: 997, Median: 499 * ms, P95: 948 * ms},
		},
		Refusals: []attempt.Refusal{{Rule: "changed", Code: gate.CoreValueMismatch, Calls: 2}, {Code: gate.DeadlineExceeded, Calls: 1}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("Summarize = %+v, %v; want %+v", got, err, want)
	}
}
