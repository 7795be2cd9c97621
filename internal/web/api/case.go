package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/task"
)

func (s *Server) ListCases(ctx context.Context, req hrserver.ListCasesRequestObject) (hrserver.ListCasesResponseObject, error) {
	page, size := paging(req.Params.Page, req.Params.Size)
	cases, total, err := s.Tasks.Cases(ctx, actor.From(ctx), orZero(req.Params.Keyword), page, size)
	return hrserver.ListCases200JSONResponse{
		Items: each(cases, wireCase), Page: page, Size: size, TotalElements: total, TotalPages: pageCount(total, size),
	}, err
}

func (s *Server) OpenCase(ctx context.Context, req hrserver.OpenCaseRequestObject) (hrserver.OpenCaseResponseObject, error) {
	by := actor.From(ctx)
	opened, err := s.Tasks.Open(ctx, by, task.CaseInput{WorkerID: req.Body.WorkerID, WorkflowID: req.Body.WorkflowID, Slots: orZero(req.Body.Slots)})
	if err != nil {
		return nil, err
	}
	p, err := s.Tasks.Case(ctx, by, opened.CaseID)
	return hrserver.OpenCase201JSONResponse(wireProjection(p)), err
}

func (s *Server) GetCase(ctx context.Context, req hrserver.GetCaseRequestObject) (hrserver.GetCaseResponseObject, error) {
	p, err := s.Tasks.Case(ctx, actor.From(ctx), req.CaseID)
	return hrserver.GetCase200JSONResponse(wireProjection(p)), err
}

func wireCase(c task.Case) hrapi.Case {
	completed, total := c.Steps.Progress()
	wire := hrapi.Case{
		CaseID: c.ID, WorkerID: c.WorkerID, WorkerDisplayName: c.WorkerName, Title: c.Title, UpdatedAt: c.UpdatedAt,
		DisplayStatus: hrapi.CaseDisplayStatus(c.Steps.DisplayStatus()), Priority: hrapi.CasePriority(c.Priority),
		HasUnreadResponse: c.Steps.HasUnreadResponse(), AwaitingResult: c.Steps.AwaitingResult(), DueDate: (*string)(c.Steps.DueDate()),
		Progress: hrapi.CaseProgress{CompletedSteps: completed, TotalSteps: total, Percentage: 100 * completed / max(total, 1)},
	}
	if current := c.Steps.Current(); current != nil {
		wire.CurrentTask = new(wireCaseTask(*current))
	}
	return wire
}

func wireCaseTask(t task.Summary) hrapi.CaseTask {
	return hrapi.CaseTask{TaskID: t.ID, TaskType: hrapi.TaskType(t.Type), Title: t.Title, Status: hrapi.TaskStatus(t.Status), DueDate: (*string)(t.DueDate)}
}

func wireProjection(p task.Projection) hrapi.CaseProjection {
	var plan hrapi.CasePlan
	for i, t := range p.Steps {
		step := hrapi.CasePlanStep{Order: i + 1, TaskID: t.ID, TaskType: hrapi.TaskType(t.Type), WorkflowID: t.WorkflowID}
		for _, earlier := range p.Steps {
			if t.Follows(earlier) {
				step.DependsOnTaskIds = append(step.DependsOnTaskIds, earlier.ID)
			}
		}
		plan.Steps = append(plan.Steps, step)
	}
	c := wireCase(p.Case)
	return hrapi.CaseProjection{
		CaseID: c.CaseID, WorkerID: c.WorkerID, WorkerDisplayName: c.WorkerDisplayName, Title: c.Title, UpdatedAt: c.UpdatedAt,
		DisplayStatus: c.DisplayStatus, Priority: c.Priority, HasUnreadResponse: c.HasUnreadResponse, AwaitingResult: c.AwaitingResult,
		DueDate: c.DueDate, Progress: c.Progress, CurrentTask: c.CurrentTask,

		LifecycleStatus: hrapi.CaseLifecycle(p.Status), Tasks: each(p.Steps, wireCaseTask),
		WorkflowCatalogVersion: p.CatalogVersion, WorkflowSnapshot: plan,
		Readiness: hrapi.CaseReadiness{
			CompletedChecklistItems: p.TickedItems, TotalChecklistItems: p.Items, VerifiedDocuments: p.VerifiedDocuments, TotalDocuments: p.Documents,
			PendingApprovals: p.PendingApprovals, ApprovedApprovals: p.GrantedApprovals, WorkerResponses: p.Responses, EvidenceItems: p.Evidence,
		},
	}
}
