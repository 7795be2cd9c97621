package demo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/catalog"
)

// instruct takes an instruction as far as it goes, and returns the tasks made.
// Where a person would decide, it takes the suggestion or the first choice.
func (p *person) instruct(ctx context.Context, instruction string) ([]uuid.UUID, error) {
	p.heading("HR types: %s", instruction)
	run, err := p.start(ctx, instruction)
	for err == nil {
		switch {
		case run.ErrorCode != nil && *run.ErrorCode == "TARGET_AMBIGUOUS":
			run, err = p.chooseWorker(ctx, run)
		case len(run.Questions) > 0:
			run, err = p.answer(ctx, run)
		case len(run.Candidates) > 0:
			return p.accept(ctx, run)
		default:
			return nil, nil
		}
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		p.say("server", "%v", refused)
		return nil, nil
	}
	return nil, err
}

func (p *person) start(ctx context.Context, instruction string) (*hrapi.AIRun, error) {
	created, err := p.api.CreateAIRunWithResponse(ctx,
		&hrapi.CreateAIRunParams{IdempotencyKey: uuid.NewString()}, hrapi.CreateAIRunRequest{Instruction: instruction})
	if err != nil {
		return nil, err
	}
	p.say("server", "%s, the run is stored", created.Status())
	return p.follow(ctx, created.JSON202)
}

// follow waits on the event stream until the run is at rest, and reports the
// attempts from the one that was pending.
func (p *person) follow(ctx context.Context, pending *hrapi.AIRun) (*hrapi.AIRun, error) {
	stream, err := p.api.StreamAIRunEvents(ctx, pending.AiRunID, &hrapi.StreamAIRunEventsParams{})
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(io.Discard, stream.Body)
	if err = errors.Join(err, stream.Body.Close()); err != nil {
		return nil, err
	}
	got, err := p.api.GetAIRunWithResponse(ctx, pending.AiRunID)
	if err != nil {
		return nil, err
	}
	run := got.JSON200
	for _, attempt := range run.Attempts[max(pending.AttemptCount-1, 0):] {
		p.report(run, attempt)
	}
	if run.Message != nil {
		p.say("server", "%s: %s", *cmp.Or(run.ErrorCode, (*string)(run.AnalysisOutcome)), *run.Message)
	}
	for _, near := range run.NearMatches {
		p.say("", "%s (%s, stay ends %s)", near.DisplayName, *cmp.Or(near.NationalityCode, new("?")), *cmp.Or(near.StayExpiryDate, new("?")))
	}
	return run, nil
}

func (p *person) report(run *hrapi.AIRun, attempt hrapi.RuntimeAttempt) {
	switch {
	case attempt.FailureCode != nil:
		p.say(attempt.Phase, "refused by the gate: %s", *attempt.FailureCode)
		for _, v := range attempt.Violations {
			p.say("", "rule %s at %s", v.Rule, v.Pointer)
		}
	case attempt.Outcome == nil:
		p.say(attempt.Phase, "%s", attempt.State)
	case run.WorkflowID == nil:
		p.say(attempt.Phase, "%s (%d ms)", *attempt.Outcome, *attempt.LatencyMs)
	default:
		p.say(attempt.Phase, "%s for %s (%d ms)", *attempt.Outcome, *run.WorkflowID, *attempt.LatencyMs)
		if attempt.Phase == "PLAN" && run.WorkerID != nil {
			p.say("lookup", "one worker found; the runtime gets only the slots that %s allows", *run.WorkflowID)
		}
	}
}

func (p *person) chooseWorker(ctx context.Context, run *hrapi.AIRun) (*hrapi.AIRun, error) {
	p.say("HR", "chooses the first")
	retried, err := p.api.RetryAIRunWithResponse(ctx, run.AiRunID, hrapi.RetryAIRunRequest{WorkerID: &run.NearMatches[0].WorkerID})
	if err != nil {
		return nil, err
	}
	return p.follow(ctx, retried.JSON202)
}

func (p *person) answer(ctx context.Context, run *hrapi.AIRun) (*hrapi.AIRun, error) {
	answers := map[string]string{}
	for _, q := range run.Questions {
		answer, err := p.sampleAnswer(ctx, run, q)
		if err != nil {
			return nil, err
		}
		answers[q.SlotKey] = answer
		p.say("question", "%s (%s)", q.Label, q.SlotKey)
		p.say("HR", "answers %s", answer)
	}
	answered, err := p.api.AnswerAIRunWithResponse(ctx, run.AiRunID, hrapi.AnswerAIRunRequest{ExpectedVersion: run.Version, Answers: answers})
	if err != nil {
		return nil, err
	}
	return p.follow(ctx, answered.JSON202)
}

func (p *person) sampleAnswer(ctx context.Context, run *hrapi.AIRun, q hrapi.AIRunQuestion) (string, error) {
	slot, _ := catalog.Latest().Slot(q.SlotKey)
	switch {
	case q.Suggestion != nil:
		return *q.Suggestion, nil
	case len(q.Options) > 0:
		return q.Options[0].Value, nil
	case slot.Type == catalog.TypeID:
		paper, err := p.api.CreateWorkerDocumentWithResponse(ctx, *run.WorkerID,
			hrapi.WorkerDocumentCreateRequest{DocumentType: hrapi.DocumentTypeCONTRACT, SubmissionStatus: "SUBMITTED"})
		if err != nil {
			return "", err
		}
		return paper.JSON201.WorkerDocumentID.String(), nil
	case slot.Type == catalog.TypeMonth:
		return p.today.Time().Format("2006-01"), nil
	case slot.Type == catalog.TypeText:
		return "예시 " + slot.Label, nil
	}
	return string(p.today), nil
}

func (p *person) accept(ctx context.Context, run *hrapi.AIRun) ([]uuid.UUID, error) {
	candidate := run.Candidates[0]
	p.say("candidate", "%s, not yet a task", candidate.WorkflowID)
	for _, slot := range slices.Sorted(maps.Keys(candidate.ExtractedSlots)) {
		p.say("", "%-17s %-36s from %s", slot, candidate.ExtractedSlots[slot], candidate.SlotSources[slot])
	}
	p.say("HR", "accepts")
	decided, err := p.api.DecideAIRunCandidatesWithResponse(ctx, run.AiRunID,
		&hrapi.DecideAIRunCandidatesParams{IdempotencyKey: uuid.NewString()},
		hrapi.CandidateDecisionsRequest{
			ExpectedRunVersion: run.Version,
			Decisions:          []hrapi.CandidateDecision{{CandidateID: candidate.CandidateID, Action: hrapi.CandidateActionACCEPT}},
		})
	if err != nil {
		return nil, err
	}
	for i, id := range decided.JSON200.TaskIds {
		got, err := p.api.GetTaskWithResponse(ctx, id)
		if err != nil {
			return nil, err
		}
		task := got.JSON200
		p.say("task", "%d. %s %s (%s, due %s)", i+1, task.TaskType, task.Title, task.Status, *cmp.Or(task.DueDate, new("not set")))
	}
	return decided.JSON200.TaskIds, nil
}
