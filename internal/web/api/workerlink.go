package api

import (
	"context"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/workerlink"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func (s *Server) GetWorkerLink(ctx context.Context, req hrserver.GetWorkerLinkRequestObject) (hrserver.GetWorkerLinkResponseObject, error) {
	link, err := s.Links.Get(ctx, actor.From(ctx), req.TaskID)
	return hrserver.GetWorkerLink200JSONResponse(wireLink(link)), err
}

func (s *Server) IssueWorkerLink(ctx context.Context, req hrserver.IssueWorkerLinkRequestObject) (hrserver.IssueWorkerLinkResponseObject, error) {
	issued, err := s.Links.Issue(ctx, actor.From(ctx), req.TaskID, workerlink.Issuance{
		Key: req.Params.IdempotencyKey, Hours: orZero(req.Body.ExpiresInHours), Rotate: orZero(req.Body.RotateExisting),
	})
	return hrserver.IssueWorkerLink201JSONResponse{
		WorkerLinkID: issued.ID, WorkerURL: db.NullIfZero(issued.URL), WorkerLinkToken: db.NullIfZero(issued.Token), AlreadyIssued: issued.Token == "",
		ExpiresAt: issued.ExpiresAt, DeliveryStatus: hrapi.WorkerLinkDelivery(issued.Delivery), SentAt: issued.SentAt,
	}, err
}

func (s *Server) MarkWorkerLinkSent(ctx context.Context, req hrserver.MarkWorkerLinkSentRequestObject) (hrserver.MarkWorkerLinkSentResponseObject, error) {
	link, err := s.Links.MarkSent(ctx, actor.From(ctx), req.LinkID)
	return hrserver.MarkWorkerLinkSent200JSONResponse(wireLink(link)), err
}

func (s *Server) SendWorkerLinkSms(ctx context.Context, req hrserver.SendWorkerLinkSmsRequestObject) (hrserver.SendWorkerLinkSmsResponseObject, error) {
	link, err := s.Links.SendSMS(ctx, actor.From(ctx), req.LinkID, workerlink.Text{
		Key: req.Params.IdempotencyKey, Token: req.Body.WorkerLinkToken, Phone: req.Body.RecipientPhone,
	})
	return hrserver.SendWorkerLinkSms200JSONResponse(wireLink(link)), err
}

func (s *Server) ListWorkerResponses(ctx context.Context, req hrserver.ListWorkerResponsesRequestObject) (hrserver.ListWorkerResponsesResponseObject, error) {
	page, size := paging(req.Params.Page, req.Params.Size)
	responses, total, err := s.Links.Responses(ctx, actor.From(ctx), req.TaskID, page, size)
	return hrserver.ListWorkerResponses200JSONResponse{
		Items: each(responses, wireWorkerResponse), Page: page, Size: size, TotalElements: total, TotalPages: pageCount(total, size),
	}, err
}

func (s *Server) MarkWorkerResponsesRead(ctx context.Context, req hrserver.MarkWorkerResponsesReadRequestObject) (hrserver.MarkWorkerResponsesReadResponseObject, error) {
	return hrserver.MarkWorkerResponsesRead204Response{}, s.Links.MarkRead(ctx, actor.From(ctx), req.TaskID)
}

func (s *Server) AdoptWorkerDocuments(ctx context.Context, req hrserver.AdoptWorkerDocumentsRequestObject) (hrserver.AdoptWorkerDocumentsResponseObject, error) {
	adopted, t, err := s.Links.Adopt(ctx, actor.From(ctx), req.TaskID, req.ResponseID, req.Body.ExpectedTaskVersion)
	if err != nil {
		return nil, err
	}
	return hrserver.AdoptWorkerDocuments200JSONResponse{
		ResponseID: req.ResponseID, TaskStatus: hrapi.TaskStatus(t.Status), TaskVersion: t.Version,
		AdoptedDocuments: each(adopted, func(u workerlink.Upload) hrapi.AdoptedDocument {
			return hrapi.AdoptedDocument{WorkerDocumentID: *u.DocumentID, FileID: u.FileID, DocumentType: hrapi.DocumentType(*u.Type)}
		}),
	}, nil
}

func (s *Server) ListWorkerActivities(ctx context.Context, req hrserver.ListWorkerActivitiesRequestObject) (hrserver.ListWorkerActivitiesResponseObject, error) {
	found, next, err := s.Links.Activities(ctx, actor.From(ctx), req.WorkerID, orZero(req.Params.Cursor), orDefault(req.Params.Limit, defaultPageSize))
	return hrserver.ListWorkerActivities200JSONResponse{NextCursor: next, Items: each(found, func(a workerlink.Activity) hrapi.WorkerActivity {
		return hrapi.WorkerActivity{
			ActivityID: a.ID, Type: hrapi.WorkerActivityType(a.Type), TaskID: a.TaskID, TaskTitle: a.TaskTitle, Summary: a.Summary, OccurredAt: a.OccurredAt,
		}
	})}, err
}

func wireLink(l workerlink.Link) hrapi.WorkerLink {
	return hrapi.WorkerLink{
		WorkerLinkID: l.ID, LinkStatus: hrapi.WorkerLinkStatus(l.Status), DeliveryStatus: hrapi.WorkerLinkDelivery(l.Delivery),
		SentAt: l.SentAt, ExpiresAt: l.ExpiresAt,
	}
}

func wireWorkerResponse(r workerlink.Response) hrapi.WorkerResponse {
	return hrapi.WorkerResponse{
		ResponseID: r.ID, ResponseType: hrapi.WorkerResponseType(r.Type), Message: db.NullIfZero(r.Words.Message), Answers: r.Words.Answers,
		ConversationStatus: hrapi.WorkerConversationStatus(r.Conversation()), Unread: r.Unread, ReceivedAt: r.ReceivedAt,
		UploadIds: each(r.Uploads, func(u workerlink.Upload) uuid.UUID { return u.FileID }),
		Uploads: each(r.Uploads, func(u workerlink.Upload) hrapi.WorkerResponseUpload {
			return hrapi.WorkerResponseUpload{
				FileID: u.FileID, FileName: u.File.Name, MimeType: u.File.MIMEType, Size: u.File.Size,
				DocumentType: (*hrapi.DocumentType)(u.Type), Adopted: u.DocumentID != nil,
			}
		}),
	}
}
