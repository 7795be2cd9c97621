package mock_test

import (
	"bytes"
	"io/fs"
	"mime/multipart"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/hr/event"
)

// captureRenewal follows one worker from scans to drafts and a preview, and
// another who has handed in nothing.
func captureRenewal(c *capture, o *office) {
	o.approveReading(hrapi.DocumentTypePASSPORTCOPY, "demo/passport.jpg")
	c.keep("passport")
	o.approveReading(hrapi.DocumentTypeARC, "demo/arc-front.jpg")
	c.keep("arc")

	tasks := o.openRenewal(o.worker)
	o.renew(tasks["RECONTRACT"], "재계약 준비해줘", nil)
	c.keep("no-terms")
	o.renew(tasks["RECONTRACT"], "재계약 준비해줘", map[string]string{
		"wage": "2,600,000", "working_hours": "40", "job_description": "금속 가공", "work_location": "제1공장", "lodging": "기숙사", "contract_period": "12개월",
	})
	c.keep("recontract", "labor-contract")
	o.renew(tasks["EMPLOYMENT_PERIOD_EXTENSION"], "취업활동기간 연장 준비해줘", nil)
	c.keep("employment", "employment-extension")
	drafts := o.renew(tasks["STAY_PERIOD_EXTENSION"], "체류기간 연장 준비해줘", nil).GeneratedDocuments
	c.keep("stay", "guaranty", "application")
	apptest.OK(o.PreviewFileWithResponse(o.t.Context(), drafts[0].StoredFileID))(o.t)
	c.keep("preview")

	o.renew(o.openRenewal(o.hire("응웬반안"))["STAY_PERIOD_EXTENSION"], "체류기간 연장 준비해줘", nil)
	c.keep("no-documents")
}

func (o *office) approveReading(kind hrapi.DocumentType, specimen string) {
	t, ctx := o.t, o.t.Context()
	scan, err := fs.ReadFile(fixtures.FS, specimen)
	must(t, err)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(t, form.WriteField("purpose", "신분증"))
	part, err := form.CreateFormFile("file", "scan.jpg")
	must(t, err)
	_, err = part.Write(scan)
	must(t, err)
	must(t, form.Close())
	file := apptest.OK(o.UploadFileWithBodyWithResponse(ctx, form.FormDataContentType(), &body))(t).JSON201
	document := apptest.OK(o.CreateWorkerDocumentWithResponse(ctx, o.worker, hrapi.WorkerDocumentCreateRequest{
		DocumentType: kind, SubmissionStatus: hrapi.SubmissionStatusSUBMITTED, FileID: &file.FileID,
	}))(t).JSON201.WorkerDocumentID

	run := apptest.OK(o.StartOCRRunWithResponse(ctx, document, &hrapi.StartOCRRunParams{IdempotencyKey: uuid.NewString()}))(t).JSON202
	until(t, func() bool {
		run = apptest.OK(o.GetOCRRunWithResponse(ctx, document, run.OcrRunID))(t).JSON200
		return run.CompletedAt != nil
	})
	apptest.OK(o.ReviewOCRRunWithResponse(ctx, document, run.OcrRunID, hrapi.OCRReview{ExpectedVersion: run.Version, Decision: "APPROVE"}))(t)
	// The approval's job would run again any renewal that came before it.
	until(t, func() bool {
		var waiting int
		must(t, o.app.DB.Get(ctx, &waiting, "SELECT COUNT(*) FROM river_job WHERE kind = ? AND finalized_at IS NULL", event.ReadingApproved{}.Kind()))
		return waiting == 0
	})
}

// until polls, as a client must: a reading has no stream of events.
func until(t *testing.T, holds func() bool) {
	t.Helper()
	for ticks, giveUp := time.Tick(20*time.Millisecond), time.After(time.Minute); !holds(); {
		select {
		case <-ticks:
		case <-giveUp:
			t.Fatal("the server did not get there")
		}
	}
}

// openRenewal returns the case's tasks by type.
func (o *office) openRenewal(worker uuid.UUID) map[hrapi.TaskType]uuid.UUID {
	opening := hrapi.CaseOpening{WorkerID: worker, WorkflowID: "WF-STY-001", Slots: &map[string]string{"due_at": "2027-05-14"}}
	tasks := map[hrapi.TaskType]uuid.UUID{}
	for _, task := range apptest.OK(o.OpenCaseWithResponse(o.t.Context(), opening))(o.t).JSON201.Tasks {
		tasks[task.TaskType] = task.TaskID
	}
	return tasks
}

func (o *office) renew(task uuid.UUID, instruction string, answers map[string]string) *hrapi.RenewalResult {
	version := apptest.OK(o.GetTaskWithResponse(o.t.Context(), task))(o.t).JSON200.Version
	request := hrapi.RenewalRunRequest{Instruction: instruction, ExpectedVersion: version, SlotAnswers: &answers}
	return apptest.OK(o.RunRenewalWithResponse(o.t.Context(), task, request))(o.t).JSON200
}
