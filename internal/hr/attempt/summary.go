package attempt

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// SummarySize is how many of a company's latest calls a Summary covers.
const SummarySize = 1000

// Summary is how a company's latest answered or failed calls went.
type Summary struct {
	Phases   []PhaseSummary // by name
	Refusals []Refusal      // the most frequent first
}

// PhaseSummary is the calls of one phase.
type PhaseSummary struct {
	Phase         string
	Calls, Failed int
	Median, P95   time.Duration
}

// Refusal counts the calls that broke one rule. Rule is empty for a failure
// that no rule describes, such as a timeout.
type Refusal struct {
	Rule  string
	Code  gate.Code
	Calls int
	Last  time.Time
}

// Summarize reads the latest SummarySize calls, so its cost does not grow.
func Summarize(ctx context.Context, q db.Querier, company actor.CompanyID) (Summary, error) {
	var latest []Attempt
	err := q.Select(ctx, &latest, `
		SELECT phase, state, failure_code, violations, latency_ms, created_at FROM attempt
		WHERE company_id = ? AND latency_ms IS NOT NULL ORDER BY attempt_id DESC LIMIT ?`, company, SummarySize)
	return Summary{Phases: byPhase(latest), Refusals: byRule(latest)}, err
}

func byPhase(attempts []Attempt) (phases []PhaseSummary) {
	latencies, failed := map[string][]time.Duration{}, map[string]int{}
	for _, a := range attempts {
		latencies[a.Phase] = append(latencies[a.Phase], time.Duration(*a.LatencyMS)*time.Millisecond)
		if a.State == Failed {
			failed[a.Phase]++
		}
	}
	for _, phase := range slices.Sorted(maps.Keys(latencies)) {
		sorted := slices.Sorted(slices.Values(latencies[phase]))
		percentile := func(p int) time.Duration { return sorted[(len(sorted)*p+99)/100-1] }
		phases = append(phases, PhaseSummary{phase, len(sorted), failed[phase], percentile(50), percentile(95)})
	}
	return phases
}

func byRule(newestFirst []Attempt) (refusals []Refusal) {
	for _, a := range newestFirst {
		broken := map[Refusal]bool{}
		for _, v := range a.Violations.V {
			broken[Refusal{Rule: v.Rule, Code: v.Code}] = true
		}
		if len(broken) == 0 && a.FailureCode != nil {
			broken[Refusal{Code: *a.FailureCode}] = true
		}
		for key := range broken {
			i := slices.IndexFunc(refusals, func(r Refusal) bool { return r.Rule == key.Rule && r.Code == key.Code })
			if i < 0 {
				key.Last = a.CreatedAt
				i, refusals = len(refusals), append(refusals, key)
			}
			refusals[i].Calls++
		}
	}
	slices.SortFunc(refusals, func(a, b Refusal) int {
		return cmp.Or(b.Calls-a.Calls, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code))
	})
	return refusals
}
