package demo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"mime/multipart"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/gen/hrapi"
)

// scans are the specimens that the worker sends. The card comes first, so that
// the passport's approval is the one that completes every task's facts.
var scans = []struct{ kind, file string }{{"ARC", "arc-front.jpg"}, {"PASSPORT_COPY", "passport.jpg"}}

// cardValues are what the specimen card says, for HR to type.
var cardValues = hrapi.OCRValues{"alien_registration_number": "950314-5000000", "visa_type": "E-9"}

// collectPapers sends the worker a link with the message, and adopts what comes back.
func (p *person) collectPapers(ctx context.Context, request *hrapi.Task, message *hrapi.WorkerMessage) (*hrapi.AdoptWorkerDocumentsResponse, error) {
	_, err := p.api.SaveWorkerMessageWithResponse(ctx, request.TaskID, hrapi.SaveWorkerMessageJSONRequestBody{
		Language: message.Language, DocumentTypes: message.DocumentTypes, Message: message.Message,
	})
	if err != nil {
		return nil, err
	}
	if err := p.approveTask(ctx, request); err != nil {
		return nil, err
	}
	link, err := p.api.IssueWorkerLinkWithResponse(ctx, request.TaskID, &hrapi.IssueWorkerLinkParams{IdempotencyKey: uuid.NewString()}, hrapi.WorkerLinkIssuance{})
	if err != nil {
		return nil, err
	}
	p.say("HR", "approves the message and issues the worker's link")
	response, err := p.sendScans(ctx, *link.JSON201.WorkerLinkToken)
	if err != nil {
		return nil, err
	}
	now, err := p.api.GetTaskWithResponse(ctx, request.TaskID)
	if err != nil {
		return nil, err
	}
	p.say("HR", "adopts both files, which queues their OCR")
	return p.api.AdoptWorkerDocumentsWithResponse(ctx, request.TaskID, response, hrapi.AdoptWorkerDocumentsJSONRequestBody{ExpectedTaskVersion: now.JSON200.Version})
}

func (p *person) approveTask(ctx context.Context, task *hrapi.Task) error {
	for _, item := range task.ChecklistItems {
		if !item.Required {
			continue
		}
		ticked, err := p.api.UpdateChecklistItemWithResponse(ctx, task.TaskID, item.ChecklistItemID,
			hrapi.ChecklistItemChange{Completed: true, ExpectedVersion: item.Version, ExpectedTaskVersion: task.Version})
		if err != nil {
			return err
		}
		task = ticked.JSON200
	}
	asked, err := p.api.RequestApprovalWithResponse(ctx, task.TaskID, hrapi.ApprovalRequest{ExpectedVersion: task.Version})
	if err == nil {
		_, err = p.api.ApproveTaskWithResponse(ctx, task.TaskID, hrapi.ApproveTaskJSONRequestBody{ExpectedVersion: asked.JSON201.TaskVersion})
	}
	return err
}

// sendScans is the worker's part. The link's routes take no notice of HR's login.
func (p *person) sendScans(ctx context.Context, token string) (response uuid.UUID, err error) {
	var uploads []uuid.UUID
	for _, scan := range scans {
		content, err := fixtures.FS.ReadFile("demo/" + scan.file)
		if err != nil {
			return response, err
		}
		var body bytes.Buffer // writes to it cannot fail
		form := multipart.NewWriter(&body)
		_ = form.WriteField("documentType", scan.kind)
		part, _ := form.CreateFormFile("file", scan.file)
		_, _ = part.Write(content)
		_ = form.Close()
		uploaded, err := p.api.UploadWorkerDocumentWithBodyWithResponse(ctx, token,
			&hrapi.UploadWorkerDocumentParams{IdempotencyKey: uuid.NewString()}, form.FormDataContentType(), &body)
		if err != nil {
			return response, err
		}
		uploads = append(uploads, uploaded.JSON201.UploadID)
		p.say("worker", "uploads %s", scan.file)
	}
	sent, err := p.api.SubmitWorkerResponseWithResponse(ctx, token, hrapi.WorkerReply{ResponseType: "DOCUMENT_SUBMITTED", UploadIds: &uploads, IdempotencyKey: uuid.NewString()})
	if err != nil {
		return response, err
	}
	return sent.JSON201.ResponseID, nil
}

// reviewReading approves a document's OCR, or types the card in where it could not be read.
func (p *person) reviewReading(ctx context.Context, document uuid.UUID) error {
	var run *hrapi.OCRRun
	err := await(ctx, func() (bool, error) {
		latest, err := p.api.GetLatestOCRRunWithResponse(ctx, document)
		if refused, ok := errors.AsType[refusal](err); ok && refused.body.Code == "DOCUMENT_OCR_RUN_NOT_FOUND" {
			return false, nil
		} else if err != nil {
			return false, err
		}
		run = latest.JSON200
		return run.CompletedAt != nil, nil
	})
	if err != nil {
		return err
	}
	if run.Result == nil {
		p.say("OCR", "%s %s: %s", run.DocumentType, run.Status, *run.ErrorCode)
	} else {
		found := slices.Clone(run.Result.ReviewReasons)
		for _, key := range slices.Sorted(maps.Keys(run.Result.Fields)) {
			found = append(found, run.Result.Fields[key])
		}
		p.say("OCR", "%s %s: %s", run.DocumentType, run.Status, strings.Join(found, ", "))
	}
	if run.DocumentType == hrapi.DocumentTypeARC && (run.Result == nil || run.Result.Fields["alien_registration_number"] == "") {
		p.say("HR", "types the card in; reading one needs tesseract with Korean data")
		typed, err := p.api.TypeOCRRunWithResponse(ctx, document, &hrapi.TypeOCRRunParams{IdempotencyKey: uuid.NewString()}, hrapi.TypedReading{Fields: cardValues})
		if err != nil {
			return err
		}
		run = typed.JSON201
	}
	p.say("HR", "checks it against the scan, and approves")
	_, err = p.api.ReviewOCRRunWithResponse(ctx, document, run.OcrRunID, hrapi.OCRReview{ExpectedVersion: run.Version, Decision: hrapi.OCRReviewDecisionAPPROVE})
	return err
}

// await polls, as the web client does, for work that the server does by job.
func await(ctx context.Context, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for {
		if finished, err := done(); finished || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for the server: %w", ctx.Err())
		case <-time.After(20 * time.Millisecond):
		}
	}
}
