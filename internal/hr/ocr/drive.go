package ocr

import (
	"bytes"
	"context"
	"image/jpeg"

	"golang.org/x/image/webp"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/attempt"
	"github.com/munjigi/munjigi/internal/hr/notify"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/filetype"
)

// unreadableFile is the code of a run whose scan could not be made fit to send.
const unreadableFile gate.Code = "UNREADABLE_FILE"

const maxWebPPixels = 25_000_000

func (s *Service) drive(ctx context.Context, lease *attempt.Lease) error {
	r, err := s.find(ctx, s.db, lease.Company, "ocr_run_id = ?", lease.RunID)
	if err != nil {
		return err
	}
	scan, err := s.scanOf(ctx, r)
	if err != nil {
		return err
	}
	var reply *runtimeapi.OCRResponse
	result, err := s.runner.Call(ctx, lease, func(ctx context.Context) (err error) {
		if scan.Content, err = sendable(scan.Content); err == nil {
			reply, err = s.gate.OCR(ctx, scan)
		}
		return err
	})
	if err != nil {
		return err
	}
	if result.Failure != nil {
		r.fail(s.db.Now(), result.Failure.Code)
	} else {
		result.Outcome, r.TemplateID, r.Side = string(reply.OCRStatus), reply.MatchedTemplateID, (*string)(reply.DocumentSide)
		if err := s.setResult(&r, s.db.Now(), Result{reply.Fields, reply.FieldConfidences, reply.ReviewReasons}); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		if err := lease.Finish(ctx, tx, result); err != nil {
			return err
		}
		if err := update(ctx, tx, &r); err != nil {
			return err
		}
		return announce(ctx, tx, lease.Agent(), r)
	})
}

func (s *Service) scanOf(ctx context.Context, r Run) (scan gate.Scan, err error) {
	w, err := worker.Find(ctx, s.db, r.Company, r.WorkerID)
	if err != nil {
		return scan, err
	}
	f, err := s.documents.FindFile(ctx, s.db, r.Company, *r.FileID)
	if err != nil {
		return scan, err
	}
	scan = gate.Scan{
		RequestID: r.ID.String(), WorkerDocumentID: r.DocumentID.String(),
		DocumentType: runtimeapi.OCRDocumentType(r.Type), Nationality: w.Nationality,
	}
	scan.Content, err = s.documents.Bytes(ctx, f)
	return scan, err
}

// sendable makes a JPEG of a WebP, which phones save and the runtime does not take.
func sendable(content []byte) ([]byte, error) {
	if filetype.Of(content) != filetype.WebP {
		return content, nil
	}
	unreadable := &gate.Failure{Code: unreadableFile}
	if size, err := webp.DecodeConfig(bytes.NewReader(content)); err != nil || size.Width*size.Height > maxWebPPixels {
		return nil, unreadable
	}
	picture, err := webp.Decode(bytes.NewReader(content))
	var converted bytes.Buffer
	if err != nil || jpeg.Encode(&converted, picture, &jpeg.Options{Quality: 95}) != nil {
		return nil, unreadable
	}
	return converted.Bytes(), nil
}

func (s *Service) moved(ctx context.Context, tx *db.Tx, lease *attempt.Lease, move attempt.Move) error {
	r, err := s.find(ctx, tx, lease.Company, "ocr_run_id = ? FOR UPDATE", lease.RunID)
	if err != nil {
		return err
	}
	switch move {
	case attempt.Started:
		r.Status, r.StartedAt = Running, new(tx.Now)
	case attempt.Requeued:
		r.Status = Queued
	case attempt.Abandoned:
		r.fail(tx.Now, attempt.Unexpected)
		if err := announce(ctx, tx, lease.Agent(), r); err != nil {
			return err
		}
	}
	return update(ctx, tx, &r)
}

// announce audits the end of a reading, and tells HR.
func announce(ctx context.Context, tx *db.Tx, by actor.Actor, r Run) error {
	w, err := worker.Find(ctx, tx, r.Company, r.WorkerID)
	if err != nil {
		return err
	}
	action, code, news := "COMPLETED", string(r.Status), "판독 결과를 확인해 주세요"
	if r.Status == Failed {
		action, code, news = "FAILED", string(*r.ErrorCode), "자동으로 읽지 못했습니다"
	}
	if err := record(ctx, tx, by, r, action, code); err != nil {
		return err
	}
	return notify.Raise(ctx, tx, r.Company, notify.Notice{
		Key: "ocr:" + r.ID.String(), Topic: notify.DocumentReview, TargetType: notify.Document, TargetID: r.DocumentID,
		Title: news + ": " + w.DisplayName + " " + r.Type.Label(),
	})
}
