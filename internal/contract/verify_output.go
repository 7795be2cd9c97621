package contract

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/munjigi/munjigi/internal/gate"
)

// Result is how a step of Verify ended. Only Failed fails the runtime.
type Result string

const (
	Passed  Result = "ok"
	Warned  Result = "warn"
	Skipped Result = "skip"
	Failed  Result = "FAIL"
)

// Step is one thing that Verify tried.
type Step struct {
	Call       gate.Call        `json:"call"`
	Name       string           `json:"name"` // a consumer fixture, or a probe
	Result     Result           `json:"result"`
	LatencyMS  float64          `json:"latency_ms"` // 0 where nothing was sent
	Detail     string           `json:"detail"`
	Code       gate.Code        `json:"code,omitzero"`
	Violations []gate.Violation `json:"violations,omitzero"`
}

func since(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1000 }

// VerifyReport is all that Verify tried, in order.
type VerifyReport struct {
	Passed   int    `json:"passed"`
	Warnings int    `json:"warnings"`
	Failed   int    `json:"failed"`
	Steps    []Step `json:"steps"`
}

func (r *VerifyReport) add(step Step) {
	r.Steps = append(r.Steps, step)
	switch step.Result {
	case Passed:
		r.Passed++
	case Warned:
		r.Warnings++
	case Failed:
		r.Failed++
	}
}

// Text is a table of the steps.
func (r *VerifyReport) Text() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CALL\tCHECK\tRESULT\tLATENCY\tDETAIL")
	for _, step := range r.Steps {
		latency := ""
		if step.LatencyMS > 0 {
			latency = fmt.Sprintf("%.1f ms", step.LatencyMS)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", step.Call, step.Name, step.Result, latency, step.Detail)
	}
	_ = table.Flush() // a builder never fails
	fmt.Fprintf(&out, "\n%d passed, %d warnings, %d failed\n", r.Passed, r.Warnings, r.Failed)
	return out.String()
}
