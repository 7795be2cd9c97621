// Package airun takes an HR instruction through the AI runtime to a candidate,
// and makes tasks of it only when a person accepts.
//
// drive.go is the automatic stretch, from PLAN to a question or a candidate;
// resolve.go decides what the runtime may see; answer.go, retry.go and
// decide.go are what HR can do with a run at rest.
package airun

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/actor"
)

// Status is where a run stands.
type Status string

// The statuses. A run is at rest when it has Succeeded or Failed.
const (
	Queued    Status = "QUEUED"
	Running   Status = "RUNNING"
	Succeeded Status = "SUCCEEDED"
	Failed    Status = "FAILED"
)

// AtRest reports whether nothing more happens to the run until HR acts.
func (s Status) AtRest() bool { return s == Succeeded || s == Failed }

// Outcome is what a Succeeded run came to. It is never CONTEXT_REQUIRED.
type Outcome = runtimeapi.AnalysisOutcome

// The outcomes.
const (
	NeedsInfo      = runtimeapi.AnalysisOutcomeNeedsInfo
	ReviewRequired = runtimeapi.AnalysisOutcomeReviewRequired
	OutOfScope     = runtimeapi.AnalysisOutcomeOutOfScope
)

// Run is one row of ai_run, with its analysis unsealed.
type Run struct {
	ID           uuid.UUID       `db:"ai_run_id"`
	Company      actor.CompanyID `db:"company_id"`
	RequestID    uuid.UUID       `db:"request_id"`
	Status       Status          `db:"status"`
	Outcome      *Outcome        `db:"outcome"`
	ErrorCode    *Code           `db:"error_code"`
	WorkerID     *uuid.UUID      `db:"worker_id"`
	AttemptCount int             `db:"attempt_count"`
	Version      int             `db:"version"`
	Sealed       []byte          `db:"sealed_analysis"`
	CreatedAt    time.Time       `db:"created_at"`
	UpdatedAt    time.Time       `db:"updated_at"`

	Analysis `db:"-"`
}

// Analysis is the part of a run that can hold personal values.
type Analysis struct {
	Instruction string `json:"instruction"` // empty if it held a credential
	Plan        *Plan  `json:"plan,omitempty"`
	// Lookups counts the automatic look-ups, and Keys is all that they asked for.
	Lookups int      `json:"lookups,omitempty"`
	Keys    []string `json:"keys,omitempty"`
	// Record and Answers are the values of the latest ANALYZE.
	Record  map[string]string `json:"record,omitempty"`
	Answers map[string]string `json:"answers,omitempty"`

	Near       []uuid.UUID `json:"near,omitempty"`
	Asked      []Asked     `json:"asked,omitempty"`
	Candidates []Candidate `json:"candidates,omitempty"`
	Batches    []Batch     `json:"batches,omitempty"`
}

// Plan is what PLAN decided. The run keeps to it, and to its catalog version.
type Plan struct {
	CatalogVersion string            `json:"catalog_version"`
	Intent         string            `json:"intent"`
	WorkflowID     string            `json:"workflow_id"`
	Evidence       *string           `json:"evidence,omitempty"`
	Target         string            `json:"target"`
	Slots          map[string]string `json:"slots,omitempty"` // only ever suggested to HR
}

// Asked is a slot that HR is asked for. Without a prompt, the catalog's is used.
type Asked struct {
	Slot   string `json:"slot"`
	Prompt string `json:"prompt,omitempty"`
}

// Candidate is a proposal that has passed the gate. It is not yet work.
type Candidate struct {
	ID         uuid.UUID         `json:"id"`
	Ref        string            `json:"ref"`
	Slots      map[string]string `json:"slots"`
	Sources    map[string]Source `json:"sources"`
	Missing    []string          `json:"missing,omitempty"`
	Confidence *float64          `json:"confidence,omitempty"`
	Decision   Action            `json:"decision,omitempty"`
}

// Source is where a candidate's value came from.
type Source string

// The sources.
const (
	FromRecord Source = "RECORD"
	FromAnswer Source = "HR_ANSWER"
	FromModel  Source = "MODEL"
)

// Catalog is the version that the plan was made under.
func (p *Plan) Catalog() *catalog.Catalog {
	if pinned, loaded := catalog.Embedded().Version(p.CatalogVersion); loaded {
		return pinned
	}
	return catalog.Latest()
}

// Workflow is the planned workflow, which the gate found in the catalog.
func (p *Plan) Workflow() catalog.Workflow {
	workflow, _ := p.Catalog().Workflow(p.WorkflowID)
	return workflow
}

// Accepted is the decision that made the run's case, or nil.
func (r *Run) Accepted() *Batch {
	if i := slices.IndexFunc(r.Batches, func(b Batch) bool { return b.CaseID != nil }); i >= 0 {
		return &r.Batches[i]
	}
	return nil
}

// Came reports whether the run rests at outcome.
func (r *Run) Came(outcome Outcome) bool { return r.Outcome != nil && *r.Outcome == outcome }

// FailedWith reports whether the run has failed with one of the codes.
func (r *Run) FailedWith(codes ...Code) bool {
	return r.ErrorCode != nil && slices.Contains(codes, *r.ErrorCode)
}

// phase is the call that the run needs next.
func (r *Run) phase() runtimeapi.Phase {
	if r.WorkerID == nil {
		return runtimeapi.PhasePlan
	}
	return runtimeapi.PhaseAnalyze
}

func (r *Run) become(status Status) {
	r.Status, r.Outcome, r.ErrorCode = status, nil, nil
	r.Near, r.Asked, r.Candidates = nil, nil, nil
}

func (r *Run) succeed(outcome Outcome) {
	r.become(Succeeded)
	r.Outcome = &outcome
}

func (r *Run) fail(code Code) {
	r.become(Failed)
	r.ErrorCode = &code
}
