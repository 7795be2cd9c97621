package airun

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/idempotency"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of deciding.
var (
	ErrNoCandidates = fault.New(fault.Unprocessable, "AI_RUN_DECISION_NOT_ALLOWED", "지금은 검토할 후보가 없습니다.")
	ErrDecision     = fault.New(fault.Invalid, "AI_RUN_INVALID_DECISION", "이 요청의 후보를 한 번씩만 고르고, 하나만 채택해 주세요.")
	ErrDecided      = fault.New(fault.Conflict, "AI_RUN_CANDIDATE_ALREADY_DECIDED", "이미 결정한 후보입니다.")
	ErrNotReady     = fault.New(fault.Unprocessable, "AI_RUN_CANDIDATE_NOT_READY", "빠진 정보를 먼저 입력해 주세요.")
)

// Action is what HR does with a candidate.
type Action string

// The actions.
const (
	Accept  Action = "ACCEPT"
	Discard Action = "DISCARD"
)

// Decision is one Action on one candidate.
type Decision struct {
	CandidateID uuid.UUID `json:"candidate_id"`
	Action      Action    `json:"action"`
}

// Batch is the decisions of one request, and what they made.
type Batch struct {
	ID         uuid.UUID   `json:"id"`
	Decisions  []Decision  `json:"decisions"`
	CaseID     *uuid.UUID  `json:"case_id,omitempty"`
	TaskIDs    []uuid.UUID `json:"task_ids,omitempty"`
	RunVersion int         `json:"run_version"`
}

// Decide records HR's decisions, and opens the case of an accepted candidate
// in the same transaction. A replay returns the first result. The faults are
// those above, fault.ErrAccessDenied, ErrNotFound, ErrKeyConflict, ErrStale and
// task.OpenCase's.
func (s *Service) Decide(ctx context.Context, by actor.Actor, id uuid.UUID, key string, version int, decisions []Decision) (batch Batch, err error) {
	request := idempotency.Request{
		Company: by.Company, Scope: "decisions " + id.String(), Key: key, Payload: []any{version, decisions}, Conflict: ErrKeyConflict,
	}
	err = s.change(ctx, by, id, nil, func(tx *db.Tx, run *Run) error {
		batchID, replay, err := request.Claim(ctx, tx, db.NewID())
		if err != nil {
			return err
		}
		if replay {
			batch = run.Batches[slices.IndexFunc(run.Batches, func(b Batch) bool { return b.ID == batchID })]
			return nil
		}
		if version != run.Version {
			return ErrStale
		}
		accepted, err := run.decide(decisions)
		if err != nil {
			return err
		}
		batch = Batch{ID: batchID, Decisions: decisions, RunVersion: run.Version + 1}
		action := "AI_RUN_CANDIDATES_DISCARDED"
		if accepted != nil {
			opened, err := task.OpenCase(ctx, tx, by, task.CaseInput{
				WorkerID: *run.WorkerID, CatalogVersion: run.Plan.CatalogVersion, WorkflowID: run.Plan.WorkflowID,
				Slots: accepted.Slots, Source: task.AICandidate,
			})
			if err != nil {
				return err
			}
			batch.CaseID, batch.TaskIDs, action = &opened.CaseID, opened.TaskIDs, "AI_RUN_CANDIDATE_ACCEPTED"
		}
		run.Batches = append(run.Batches, batch)
		if err := s.update(ctx, tx, run); err != nil {
			return err
		}
		return record(ctx, tx, by, run, action)
	})
	return batch, err
}

// decide marks the candidates, and returns the accepted one if there is one.
func (r *Run) decide(decisions []Decision) (accepted *Candidate, err error) {
	if !r.Came(ReviewRequired) {
		return nil, ErrNoCandidates
	}
	chosen := make([]*Candidate, 0, len(decisions))
	for _, d := range decisions {
		i := slices.IndexFunc(r.Candidates, func(c Candidate) bool { return c.ID == d.CandidateID })
		if i < 0 || slices.Contains(chosen, &r.Candidates[i]) || d.Action != Discard && (d.Action != Accept || accepted != nil) {
			return nil, ErrDecision
		}
		chosen = append(chosen, &r.Candidates[i])
		if d.Action == Accept {
			accepted = &r.Candidates[i]
		}
	}
	switch {
	case len(chosen) == 0:
		return nil, ErrDecision
	case slices.ContainsFunc(chosen, func(c *Candidate) bool { return c.Decision != "" }), accepted != nil && r.Accepted() != nil:
		return nil, ErrDecided
	case accepted != nil && len(accepted.Missing) > 0:
		return nil, ErrNotReady
	}
	for i, c := range chosen {
		c.Decision = decisions[i].Action
	}
	// Answers would start a new attempt, so none is taken once the case exists.
	r.Asked = nil
	for _, c := range r.Candidates {
		if c.Decision == "" && accepted == nil && r.Accepted() == nil {
			r.ask(c.Missing)
		}
	}
	return accepted, nil
}
