package workerlink

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/event"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of adoption.
var (
	ErrResponseNotFound = fault.New(fault.NotFound, "WORKER_RESPONSE_NOT_FOUND", "근로자 응답을 찾을 수 없습니다.")
	ErrNotDocuments     = fault.New(fault.Unprocessable, "WORKER_RESPONSE_NOT_DOCUMENT_SUBMISSION", "서류를 보낸 응답이 아닙니다.")
	ErrDocumentType     = fault.New(fault.Unprocessable, "WORKER_RESPONSE_DOCUMENT_TYPE_INVALID", "종류를 알 수 없거나 요청하지 않은 서류입니다. 내려받아 확인한 뒤 서류함에 직접 등록해 주세요.")
	ErrIncomplete       = fault.New(fault.Unprocessable, "WORKER_RESPONSE_DOCUMENTS_INCOMPLETE", "요청한 서류가 아직 다 오지 않았습니다.")
)

// Conversation is WAITING_WORKER, NEEDS_FOLLOWUP or REOPENED.
func (r Response) Conversation() string {
	switch {
	case r.Unread:
		return "NEEDS_FOLLOWUP"
	case r.Type == Acknowledged:
		return "WAITING_WORKER"
	}
	return "REOPENED"
}

// sentUploads are a task's uploads that a response names, the newest response's first.
func sentUploads(ctx context.Context, q db.Querier, taskID uuid.UUID) (uploads []Upload, err error) {
	err = q.Select(ctx, &uploads, "SELECT "+db.Columns[Upload]()+`
		FROM worker_upload WHERE task_id = ? AND response_id IS NOT NULL ORDER BY response_id DESC, file_id`, taskID)
	return uploads, err
}

func keep(uploads []Upload, wanted func(Upload) bool) []Upload {
	return slices.DeleteFunc(slices.Clone(uploads), func(u Upload) bool { return !wanted(u) })
}

func (r Response) names(u Upload) bool { return *u.ResponseID == r.ID }

// Responses returns one page of a task's responses, newest first, and the total
// of all pages. It fails with task.ErrNotFound.
func (s *Service) Responses(ctx context.Context, by actor.Actor, taskID uuid.UUID, page, size int) (responses []Response, total int, err error) {
	t, err := task.Find(ctx, s.DB, by.Company, taskID)
	if err != nil {
		return nil, 0, err
	}
	err = s.DB.Select(ctx, &responses, selectResponse+"task_id = ? ORDER BY response_id DESC LIMIT ? OFFSET ?", taskID, size, page*size)
	if err != nil {
		return nil, 0, err
	}
	uploads, err := sentUploads(ctx, s.DB, taskID)
	for i := 0; err == nil && i < len(responses); i++ {
		r := &responses[i]
		r.Uploads, err = keep(uploads, r.names), s.Ring.OpenJSON(r.SealedWords, r.binding(), &r.Words)
		for j := 0; err == nil && j < len(r.Uploads); j++ {
			r.Uploads[j].File, err = s.Documents.FindFile(ctx, s.DB, by.Company, r.Uploads[j].FileID)
		}
	}
	return responses, t.ResponseCount, err
}

// AnswersInCase returns the worker's latest answer to each question of a case's tasks.
func (s *Service) AnswersInCase(ctx context.Context, q db.Querier, company actor.CompanyID, caseID uuid.UUID) (map[string]string, error) {
	var responses []Response
	err := q.Select(ctx, &responses, selectResponse+`task_id IN (SELECT task_id FROM task WHERE case_id = ? AND company_id = ?)
		AND response_type = ? ORDER BY response_id`, caseID, company, AnswersSubmitted)
	answers := map[string]string{}
	for i := 0; err == nil && i < len(responses); i++ {
		r := &responses[i]
		err = s.Ring.OpenJSON(r.SealedWords, r.binding(), &r.Words)
		maps.Copy(answers, r.Words.Answers)
	}
	return answers, err
}

// MarkRead may be repeated. It fails with task.ErrNotFound.
func (s *Service) MarkRead(ctx context.Context, by actor.Actor, taskID uuid.UUID) error {
	if err := by.MayWrite(); err != nil {
		return err
	}
	_, err := task.Change(ctx, s.DB, by, taskID, func(tx *db.Tx, e *task.Edit) error { return markRead(ctx, tx, e) })
	return err
}

func markRead(ctx context.Context, tx *db.Tx, e *task.Edit) error {
	if !e.UnreadResponse {
		return nil
	}
	e.UnreadResponse = false
	e.Note(actionReviewed)
	return tx.Exec(ctx, "UPDATE worker_response SET unread = FALSE WHERE task_id = ? AND unread", e.ID)
}

// Adopt makes SUBMITTED documents of a response's uploads, and ends the link. A
// repeat returns the same ones. It fails with task.ErrNotFound, fault.ErrStale,
// task.ErrTransition or a fault of adoption.
func (s *Service) Adopt(ctx context.Context, by actor.Actor, taskID, responseID uuid.UUID, taskVersion int) (adopted []Upload, t task.Task, err error) {
	if err := by.MayWrite(); err != nil {
		return nil, t, err
	}
	t, err = task.Change(ctx, s.DB, by, taskID, func(tx *db.Tx, e *task.Edit) error {
		var r Response
		switch err := tx.Get(ctx, &r, selectResponse+"task_id = ? AND response_id = ?", taskID, responseID); {
		case errors.Is(err, db.ErrNoRows):
			return ErrResponseNotFound
		case err != nil:
			return err
		case r.Type != DocumentSubmitted:
			return ErrNotDocuments
		}
		uploads, err := sentUploads(ctx, tx, taskID)
		if err != nil {
			return err
		}
		if adopted, err = r.covering(e.Message.V.DocumentTypes, uploads); err != nil {
			return err
		}
		if !slices.ContainsFunc(adopted, func(u Upload) bool { return u.DocumentID == nil }) {
			return nil
		}
		if err := e.Expect(taskVersion); err != nil {
			return err
		}
		for i := range adopted {
			if err := s.adopt(ctx, tx, by, e, &adopted[i]); err != nil {
				return err
			}
		}
		if _, err := endActive(ctx, tx, e); err != nil {
			return err
		}
		if e.Status == task.WaitingWorker {
			e.Status = task.Approved
		}
		e.MessageAnswered = true
		e.NoteOn("WORKER_RESPONSE", r.ID, "WORKER_DOCUMENTS_ADOPTED")
		if err := s.Queue.Insert(ctx, tx, event.LinkAnswered{Origin: event.From(by), Task: e.ID}, nil); err != nil {
			return err
		}
		return markRead(ctx, tx, e)
	})
	return adopted, t, err
}

// covering picks the files of each asked type: the response's own or, since a
// worker may send one paper at a time, those of the newest response that has it.
func (r Response) covering(asked []document.Type, uploads []Upload) (picked []Upload, err error) {
	var lacking []string
	for _, kind := range asked {
		ofKind := keep(uploads, func(u Upload) bool { return u.Type != nil && *u.Type == kind })
		switch own := keep(ofKind, r.names); {
		case len(own) > 0:
			picked = append(picked, own...)
		case len(ofKind) > 0:
			picked = append(picked, keep(ofKind, Response{ID: *ofKind[0].ResponseID}.names)...)
		default:
			lacking = append(lacking, kind.Label())
		}
	}
	switch used, sent := len(keep(picked, r.names)), len(keep(uploads, r.names)); {
	case used == 0 || used < sent && len(lacking) > 0:
		return nil, ErrDocumentType
	case len(lacking) > 0:
		return nil, ErrIncomplete.Saying("요청한 서류가 아직 다 오지 않았습니다: " + strings.Join(lacking, ", "))
	}
	return picked, nil
}

// adopt makes one upload a document of the task's worker, unless it already is.
func (s *Service) adopt(ctx context.Context, tx *db.Tx, by actor.Actor, e *task.Edit, u *Upload) error {
	if u.DocumentID != nil {
		return nil
	}
	d, err := document.Add(ctx, tx, by, document.Document{
		WorkerID: *e.WorkerID, TaskID: &e.ID, Type: *u.Type, Status: document.Submitted, Source: document.WorkerUpload, FileID: &u.FileID,
	})
	if err != nil {
		return err
	}
	if err := s.Queue.Insert(ctx, tx, event.DocumentAdopted{Origin: event.From(by), Document: d.ID}, nil); err != nil {
		return err
	}
	u.DocumentID = &d.ID
	return db.Update(ctx, tx, "worker_upload", *u, "file_id")
}
