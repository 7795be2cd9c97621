package api

import (
	"context"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

func (s *Server) RequestApproval(ctx context.Context, req hrserver.RequestApprovalRequestObject) (hrserver.RequestApprovalResponseObject, error) {
	b := req.Body
	a, t, err := s.Tasks.RequestApproval(ctx, actor.From(ctx), req.TaskID, b.ExpectedVersion, task.Data{
		"ai_snapshot": orZero(b.AiSnapshot), "hr_snapshot": orZero(b.HrSnapshot), "source_versions": orZero(b.SourceVersions),
		"changed_fields": each(orZero(b.ChangedFields), func(name string) any { return name }),
	})
	return hrserver.RequestApproval201JSONResponse(wireApproval(a, t)), err
}

func (s *Server) ApproveTask(ctx context.Context, req hrserver.ApproveTaskRequestObject) (hrserver.ApproveTaskResponseObject, error) {
	a, t, err := s.Tasks.Approve(ctx, actor.From(ctx), req.TaskID, req.Body.ExpectedVersion, orZero(req.Body.Reason))
	return hrserver.ApproveTask200JSONResponse(wireApproval(a, t)), err
}

func (s *Server) RejectTask(ctx context.Context, req hrserver.RejectTaskRequestObject) (hrserver.RejectTaskResponseObject, error) {
	a, t, err := s.Tasks.Reject(ctx, actor.From(ctx), req.TaskID, req.Body.ExpectedVersion, req.Body.Reason)
	return hrserver.RejectTask200JSONResponse(wireApproval(a, t)), err
}

func (s *Server) RecordSubmission(ctx context.Context, req hrserver.RecordSubmissionRequestObject) (hrserver.RecordSubmissionResponseObject, error) {
	b := req.Body
	id, t, err := s.Tasks.Submit(ctx, actor.From(ctx), req.TaskID, b.ExpectedVersion, task.Filing{
		Destination: b.Destination, Reference: b.SafeReference, At: orZero(b.SubmittedAt),
	})
	return hrserver.RecordSubmission201JSONResponse(wireStep(id, t)), err
}

func (s *Server) RecordEvidence(ctx context.Context, req hrserver.RecordEvidenceRequestObject) (hrserver.RecordEvidenceResponseObject, error) {
	id, t, err := s.Tasks.AddEvidence(ctx, actor.From(ctx), req.TaskID, evidenceOf(req.Body))
	return hrserver.RecordEvidence201JSONResponse(wireStep(id, t)), err
}

func (s *Server) CompleteTask(ctx context.Context, req hrserver.CompleteTaskRequestObject) (hrserver.CompleteTaskResponseObject, error) {
	b := req.Body
	completion := task.Completion{NewDates: worker.Values{
		worker.ContractStart: orZero(b.NewContractStartDate), worker.ContractEnd: orZero(b.NewContractEndDate),
		worker.PermitEnd: orZero(b.NewEmploymentPermitEndDate), worker.ActivityEnd: orZero(b.NewEmploymentActivityEndDate),
		worker.StayExpiry: orZero(b.NewStayExpiryDate),
	}}
	if b.Evidence != nil {
		completion.Evidence = new(evidenceOf(b.Evidence))
	}
	t, err := s.Tasks.Complete(ctx, actor.From(ctx), req.TaskID, b.ExpectedVersion, completion)
	return hrserver.CompleteTask200JSONResponse(wireStep(t.ID, t)), err
}

func evidenceOf(e *hrapi.TaskEvidence) task.Evidence {
	return task.Evidence{Kind: task.Kind(e.EvidenceType), Reference: orZero(e.FileReference), Note: orZero(e.Note), At: orZero(e.RecordedAt)}
}

func wireApproval(a task.Approval, t task.Task) hrapi.Approval {
	return hrapi.Approval{
		ApprovalRequestID: a.ID, ApprovalStatus: hrapi.ApprovalStatus(a.Status), ContentRevision: a.ContentRevision,
		RequestedAt: a.RequestedAt, DecidedAt: a.DecidedAt, TaskID: t.ID, TaskStatus: hrapi.TaskStatus(t.Status), TaskVersion: t.Version,
	}
}

func wireStep(resource uuid.UUID, t task.Task) hrapi.TaskStep {
	return hrapi.TaskStep{ResourceID: resource, TaskID: t.ID, TaskStatus: hrapi.TaskStatus(t.Status), TaskVersion: t.Version}
}
