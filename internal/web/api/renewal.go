package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/renewal"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func (s *Server) RunRenewal(ctx context.Context, req hrserver.RunRenewalRequestObject) (hrserver.RunRenewalResponseObject, error) {
	input := renewal.Input{Instruction: req.Body.Instruction, Answers: orZero(req.Body.SlotAnswers)}
	x, t, err := s.Renewals.Run(ctx, actor.From(ctx), req.TaskID, req.Body.ExpectedVersion, input)
	if err != nil {
		return nil, err
	}
	result := hrserver.RunRenewal200JSONResponse{
		RequestID: x.RequestID, TaskID: t.ID, TaskStatus: hrapi.TaskStatus(t.Status), TaskVersion: t.Version,
		Intent: x.Intent, WorkflowID: x.WorkflowID, Confidence: x.Confidence, Scenario: hrapi.RenewalResultScenario(x.Scenario),
		Outcome: x.Outcome, MissingSlots: x.MissingSlots, CaseSignals: x.CaseSignals, Warnings: each(x.Warnings, wireWarning),
		RequestedFields: each(x.RequestedFields, func(f task.RequestedField) hrapi.RenewalField { return hrapi.RenewalField(f) }),
		GeneratedDocuments: each(x.GeneratedDocuments, func(d task.Generated) hrapi.GeneratedDocument {
			return hrapi.GeneratedDocument{
				TemplateID: d.TemplateID, Format: d.Format, Status: d.Status, StoredFileID: d.StoredFileID, WorkerDocumentID: d.WorkerDocumentID,
			}
		}),
		GuideReviewRequired: x.GuideReviewRequired, GuideFailureCode: x.GuideFailureCode, HumanReviewRequired: x.Scenario != task.ScenarioOutOfScope,
	}
	if d := x.GuideReviewDraft; d != nil {
		result.GuideReviewDraft = &hrapi.GuideReviewDraft{
			TargetLanguage: d.TargetLanguage, GenerationStatus: d.GenerationStatus, StandardKoreanText: d.StandardKoreanText,
			EasyKoreanText: d.EasyKoreanText, TranslatedText: d.TranslatedText, WarningCodes: d.WarningCodes,
		}
	}
	if m := t.Message.V; m != nil && x.Scenario == task.ScenarioAskWorker && !x.GuideReviewRequired {
		result.WorkerMessageDraftID, result.WorkerMessageDraftVersion = &m.ID, &m.Version
	}
	return result, nil
}

func (s *Server) ListRenewalRuns(ctx context.Context, req hrserver.ListRenewalRunsRequestObject) (hrserver.ListRenewalRunsResponseObject, error) {
	runs, err := s.Renewals.History(ctx, actor.From(ctx), req.TaskID)
	return hrserver.ListRenewalRuns200JSONResponse(each(runs, func(r renewal.Run) hrapi.RenewalRun {
		return hrapi.RenewalRun{
			RequestID: r.ID, Cause: hrapi.RenewalRunCause(r.Cause), Status: hrapi.RenewalRunStatus(r.Status),
			Scenario: db.NullIfZero(orZero(r.Result.V).Scenario), ErrorCode: r.ErrorCode, Message: r.Message,
			Attempts: each(r.Attempts, wireAttempt), CreatedAt: r.CreatedAt, CompletedAt: r.CompletedAt,
		}
	})), err
}
