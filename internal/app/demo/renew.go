package demo

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
)

var terms = map[string]string{
	"wage": "2,500,000", "working_hours": "40", "job_description": "금속 부품 가공",
	"work_location": "경기도 예시시 공단로 8", "lodging": "회사 기숙사", "contract_period": "12개월",
}

// renew takes the default instruction's tasks through the worker's upload and
// approved OCR to their drafts.
func (p *person) renew(ctx context.Context, ids []uuid.UUID) error {
	var request *hrapi.Task
	var steps []*hrapi.Task
	for _, id := range ids {
		got, err := p.api.GetTaskWithResponse(ctx, id)
		if err != nil {
			return err
		}
		if got.JSON200.TaskType == "DOCUMENT_REQUEST" {
			request = got.JSON200
		} else {
			steps = append(steps, got.JSON200)
		}
	}
	if request == nil { // an optional model may have read the instruction another way
		return nil
	}

	p.heading("HR runs the renewal tasks")
	if err := p.runSteps(ctx, steps); err != nil {
		return err
	}
	message, err := p.api.GetWorkerMessageWithResponse(ctx, steps[0].TaskID)
	if err != nil {
		return err
	}
	versions := strings.Split(*message.JSON200.Message, "\n\n")
	p.say("message", "(%s) %s", message.JSON200.Language, versions[len(versions)-1])

	p.heading("The worker sends a specimen passport and card")
	adopted, err := p.collectPapers(ctx, request, message.JSON200)
	if err != nil {
		return err
	}
	for _, scan := range scans {
		for _, d := range adopted.JSON200.AdoptedDocuments {
			if string(d.DocumentType) == scan.kind {
				err = errors.Join(err, p.reviewReading(ctx, d.WorkerDocumentID))
			}
		}
	}
	if err != nil {
		return err
	}

	p.heading("The approval reruns the waiting tasks, which now get their drafts")
	for _, step := range steps {
		if err := p.showDrafts(ctx, step.TaskID); err != nil {
			return err
		}
	}
	return nil
}

// runSteps runs each task, and answers the first that asks for the terms.
func (p *person) runSteps(ctx context.Context, steps []*hrapi.Task) error {
	for _, step := range steps {
		request := hrapi.RenewalRunRequest{Instruction: step.Title + " 준비해줘", ExpectedVersion: step.Version}
		ran, err := p.api.RunRenewalWithResponse(ctx, step.TaskID, request)
		if err != nil {
			return err
		}
		p.say("renewal", "%s: %s", step.TaskType, ran.JSON200.Scenario)
		if slices.Contains(ran.JSON200.MissingSlots, "wage") {
			p.say("HR", "gives the wage, hours, job, place, lodging and period, once for the case")
			request.ExpectedVersion, request.SlotAnswers = ran.JSON200.TaskVersion, &terms
			if _, err := p.api.RunRenewalWithResponse(ctx, step.TaskID, request); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *person) showDrafts(ctx context.Context, task uuid.UUID) error {
	err := await(ctx, func() (bool, error) {
		runs, err := p.api.ListRenewalRunsWithResponse(ctx, task)
		if err != nil {
			return false, err
		}
		latest := (*runs.JSON200)[0]
		if latest.Message != nil {
			return false, errors.New(*latest.Message)
		}
		return latest.Scenario != nil && *latest.Scenario == "generate", nil
	})
	if err != nil {
		return err
	}
	drafts, err := p.api.ListDocumentsWithResponse(ctx, &hrapi.ListDocumentsParams{TaskID: &task})
	if err != nil {
		return err
	}
	for _, draft := range slices.Backward(drafts.JSON200.Items) {
		detail, err := p.api.GetDocumentWithResponse(ctx, draft.WorkerDocumentID)
		if err != nil {
			return err
		}
		p.say("draft", "%s (%s, %s)", *detail.JSON200.FileName, draft.DocumentType, draft.SubmissionStatus)
		preview, err := p.api.PreviewFileWithResponse(ctx, *draft.FileID)
		if refused, ok := errors.AsType[refusal](err); ok {
			p.say("", "no preview (%s): a PDF needs a Korean font, such as fonts-nanum or MUNJIGI_FONT", refused.body.Code)
		} else if err != nil {
			return err
		} else {
			p.say("", "preview: %s, %d KiB", preview.HTTPResponse.Header.Get("Content-Type"), len(preview.Body)>>10)
		}
	}
	return nil
}
