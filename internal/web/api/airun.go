package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/airun"
	"github.com/munjigi/munjigi/internal/hr/attempt"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func (s *Server) CreateAIRun(ctx context.Context, req hrserver.CreateAIRunRequestObject) (hrserver.CreateAIRunResponseObject, error) {
	run, err := s.Runs.Create(ctx, actor.From(ctx), req.Params.IdempotencyKey, req.Body.Instruction)
	if err != nil {
		return nil, err
	}
	return hrserver.CreateAIRun202JSONResponse{
		Body: wireRun(run), Headers: hrserver.CreateAIRun202ResponseHeaders{Location: Base + "/ai-runs/" + run.ID.String()},
	}, nil
}

func (s *Server) ListAIRuns(ctx context.Context, req hrserver.ListAIRunsRequestObject) (hrserver.ListAIRunsResponseObject, error) {
	runs, next, err := s.Runs.List(ctx, actor.From(ctx), airun.Filter{
		Status: airun.Status(orZero(req.Params.Status)), Before: orZero(req.Params.Cursor), Size: orDefault(req.Params.Size, defaultPageSize),
	})
	return hrserver.ListAIRuns200JSONResponse{Items: each(runs, wireRun), NextCursor: next}, err
}

func (s *Server) GetAIRun(ctx context.Context, req hrserver.GetAIRunRequestObject) (hrserver.GetAIRunResponseObject, error) {
	run, err := s.Runs.Get(ctx, actor.From(ctx), req.AiRunID)
	return hrserver.GetAIRun200JSONResponse(wireRun(run)), err
}

func (s *Server) AnswerAIRun(ctx context.Context, req hrserver.AnswerAIRunRequestObject) (hrserver.AnswerAIRunResponseObject, error) {
	run, err := s.Runs.Answer(ctx, actor.From(ctx), req.AiRunID, req.Body.ExpectedVersion, req.Body.Answers)
	return hrserver.AnswerAIRun202JSONResponse(wireRun(run)), err
}

func (s *Server) RetryAIRun(ctx context.Context, req hrserver.RetryAIRunRequestObject) (hrserver.RetryAIRunResponseObject, error) {
	body := orZero(req.Body)
	run, err := s.Runs.Retry(ctx, actor.From(ctx), req.AiRunID, body.ExpectedVersion, body.WorkerID)
	return hrserver.RetryAIRun202JSONResponse(wireRun(run)), err
}

func (s *Server) CancelAIRun(ctx context.Context, req hrserver.CancelAIRunRequestObject) (hrserver.CancelAIRunResponseObject, error) {
	run, err := s.Runs.Cancel(ctx, actor.From(ctx), req.AiRunID, orZero(req.Body).ExpectedVersion)
	return hrserver.CancelAIRun200JSONResponse(wireRun(run)), err
}

func (s *Server) DecideAIRunCandidates(ctx context.Context, req hrserver.DecideAIRunCandidatesRequestObject) (hrserver.DecideAIRunCandidatesResponseObject, error) {
	decisions := each(req.Body.Decisions, func(d hrapi.CandidateDecision) airun.Decision {
		return airun.Decision{CandidateID: d.CandidateID, Action: airun.Action(d.Action)}
	})
	batch, err := s.Runs.Decide(ctx, actor.From(ctx), req.AiRunID, req.Params.IdempotencyKey, req.Body.ExpectedRunVersion, decisions)
	return hrserver.DecideAIRunCandidates200JSONResponse{
		DecisionBatchID: batch.ID, AiRunID: req.AiRunID, CaseID: batch.CaseID, TaskIds: batch.TaskIDs,
		Decisions: req.Body.Decisions, RunVersion: batch.RunVersion,
	}, err
}

func wireRun(run airun.View) hrapi.AIRun {
	plan, accepted := orZero(run.Plan), orZero(run.Accepted())
	return hrapi.AIRun{
		AiRunID: run.ID, RequestID: run.RequestID, Instruction: run.Instruction,
		Status: hrapi.AIRunStatus(run.Status), AnalysisOutcome: (*hrapi.AIRunOutcome)(run.Outcome),
		DetectedIntent: db.NullIfZero(run.Intent()), WorkflowID: db.NullIfZero(plan.WorkflowID), Evidence: plan.Evidence,
		WorkerID: run.WorkerID, ErrorCode: (*string)(run.ErrorCode), Message: db.NullIfZero(run.Message()),
		NearMatches:  each(run.NearMatches, wireNearMatch),
		AttemptCount: run.AttemptCount, Attempts: each(run.Attempts, wireAttempt), Version: run.Version,
		Questions: each(run.Questions, wireQuestion),
		Candidates: each(run.Candidates, func(c airun.Candidate) hrapi.AIRunCandidate {
			sources := map[string]hrapi.SlotSource{}
			for slot, source := range c.Sources {
				sources[slot] = hrapi.SlotSource(source)
			}
			return hrapi.AIRunCandidate{
				CandidateID: c.ID, CandidateRef: c.Ref, WorkerID: run.WorkerID, WorkflowID: plan.WorkflowID,
				ExtractedSlots: c.Slots, SlotSources: sources, MissingSlots: c.Missing, Confidence: c.Confidence,
				Decision: db.NullIfZero(hrapi.CandidateAction(c.Decision)),
			}
		}),
		CaseID: accepted.CaseID, TaskIds: accepted.TaskIDs, CreatedAt: run.CreatedAt, UpdatedAt: run.UpdatedAt,
	}
}

func wireNearMatch(w worker.Worker) hrapi.AIRunNearMatch {
	return hrapi.AIRunNearMatch{
		WorkerID: w.ID, DisplayName: w.DisplayName, NationalityCode: db.NullIfZero(w.Nationality), StayExpiryDate: (*string)(w.StayExpiry),
	}
}

func wireQuestion(q airun.Question) hrapi.AIRunQuestion {
	return hrapi.AIRunQuestion{
		SlotKey: q.Slot.Key, Label: q.Prompt, InputType: q.Slot.InputType(), Required: true,
		Options: each(q.Slot.Options, func(o catalog.Option) hrapi.AIRunOption { return hrapi.AIRunOption{Value: o.Value, Label: o.Label} }),
		Answer:  db.NullIfZero(q.Answer), Suggestion: db.NullIfZero(q.Suggestion),
	}
}

func wireAttempt(a attempt.Attempt) hrapi.RuntimeAttempt {
	wire := hrapi.RuntimeAttempt{
		AttemptID: a.ID, Number: a.Number, Phase: a.Phase, State: hrapi.RuntimeAttemptState(a.State),
		Outcome: a.Outcome, FailureCode: (*string)(a.FailureCode), LatencyMs: a.LatencyMS, CreatedAt: a.CreatedAt,
		Violations: each(a.Violations.V, func(v gate.Violation) hrapi.RuleViolation {
			return hrapi.RuleViolation{Rule: v.Rule, Code: string(v.Code), Pointer: v.Pointer}
		}),
	}
	if v := a.Versions.V; v != nil {
		wire.Versions = &hrapi.RuntimeVersions{
			AgentVersion: v.AgentVersion, ModelProvider: v.ModelProvider, ModelName: v.ModelName, ModelVersion: v.ModelVersion,
			PromptVersion: v.PromptVersion, ContextPackVersion: v.ContextPackVersion,
			WorkflowCatalogVersion: v.WorkflowCatalogVersion, ContractVersion: v.ContractVersion,
		}
	}
	return wire
}
