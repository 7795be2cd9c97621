package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/ocr"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func (s *Server) StartOCRRun(ctx context.Context, req hrserver.StartOCRRunRequestObject) (hrserver.StartOCRRunResponseObject, error) {
	run, err := s.OCR.Start(ctx, actor.From(ctx), req.DocumentID, req.Params.IdempotencyKey)
	return hrserver.StartOCRRun202JSONResponse(wireOCRRun(run)), err
}

func (s *Server) TypeOCRRun(ctx context.Context, req hrserver.TypeOCRRunRequestObject) (hrserver.TypeOCRRunResponseObject, error) {
	run, err := s.OCR.Type(ctx, actor.From(ctx), req.DocumentID, req.Params.IdempotencyKey, req.Body.Fields)
	return hrserver.TypeOCRRun201JSONResponse(wireOCRRun(run)), err
}

func (s *Server) GetLatestOCRRun(ctx context.Context, req hrserver.GetLatestOCRRunRequestObject) (hrserver.GetLatestOCRRunResponseObject, error) {
	run, err := s.OCR.Latest(ctx, actor.From(ctx), req.DocumentID)
	return hrserver.GetLatestOCRRun200JSONResponse(wireOCRRun(run)), err
}

func (s *Server) GetOCRRun(ctx context.Context, req hrserver.GetOCRRunRequestObject) (hrserver.GetOCRRunResponseObject, error) {
	run, err := s.OCR.Get(ctx, actor.From(ctx), req.DocumentID, req.OcrRunID)
	return hrserver.GetOCRRun200JSONResponse(wireOCRRun(run)), err
}

func (s *Server) ReviewOCRRun(ctx context.Context, req hrserver.ReviewOCRRunRequestObject) (hrserver.ReviewOCRRunResponseObject, error) {
	decide := s.OCR.Approve
	if req.Body.Decision == hrapi.OCRReviewDecisionREJECT {
		decide = s.OCR.Reject
	}
	review := ocr.Review{Corrections: orZero(req.Body.CorrectedFields), Reason: orZero(req.Body.Reason)}
	run, err := decide(ctx, actor.From(ctx), req.DocumentID, req.OcrRunID, req.Body.ExpectedVersion, review)
	return hrserver.ReviewOCRRun200JSONResponse(wireOCRRun(run)), err
}

func (s *Server) ApplyOCRExpiry(ctx context.Context, req hrserver.ApplyOCRExpiryRequestObject) (hrserver.ApplyOCRExpiryResponseObject, error) {
	run, err := s.OCR.ApplyExpiry(ctx, actor.From(ctx), req.DocumentID, req.OcrRunID, req.Body.ExpectedVersion)
	return hrserver.ApplyOCRExpiry200JSONResponse(wireOCRRun(run)), err
}

func wireOCRRun(run ocr.View) hrapi.OCRRun {
	wire := hrapi.OCRRun{
		OcrRunID: run.ID, DocumentID: run.DocumentID, FileID: run.FileID, DocumentType: hrapi.DocumentType(run.Type),
		Source: hrapi.OCRRunSource(run.Source), Status: hrapi.OCRRunStatus(run.Status), CorrectedFields: run.Review.Corrections,
		Warnings: each(run.Warnings, wireWarning), Void: run.Void, ErrorCode: (*string)(run.ErrorCode), Message: db.NullIfZero(run.Message()),
		Attempts: each(run.Attempts, wireAttempt), ReviewedBy: run.ReviewedBy, ReviewReason: db.NullIfZero(run.Review.Reason),
		CreatedAt: run.CreatedAt, StartedAt: run.StartedAt, CompletedAt: run.CompletedAt, ReviewedAt: run.ReviewedAt,
		ExpiryAppliedAt: run.ExpiryAppliedAt, UpdatedAt: run.UpdatedAt, Version: run.Version, AlreadyRequested: run.Replay,
	}
	if r := run.Result; r != nil {
		wire.Result = &hrapi.OCRResult{
			MatchedTemplateID: run.TemplateID, DocumentSide: run.Side, Fields: r.Fields, FieldConfidences: r.Confidences, ReviewReasons: r.Reasons,
		}
	}
	return wire
}

func wireWarning(w fault.Warning) hrapi.ReviewWarning { return hrapi.ReviewWarning(w) }
