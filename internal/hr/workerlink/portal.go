package workerlink

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/idempotency"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of the worker's side. Any use of a token may give the first two.
var (
	ErrGone         = fault.New(fault.Gone, "WORKER_LINK_NOT_FOUND", "이 링크는 더 쓸 수 없습니다. 회사에 새 링크를 요청해 주세요.")
	ErrNoContent    = fault.New(fault.Conflict, "WORKER_LINK_CONTENT_NOT_READY", "안내문이 아직 없습니다. 회사에서 안내문을 저장하고 승인한 뒤 새 링크를 보내야 합니다.")
	ErrLimit        = fault.New(fault.TooManyRequests, "WORKER_LINK_LIMIT_REACHED", "이 링크로는 더 보낼 수 없습니다. 회사에 새 링크를 요청해 주세요.")
	ErrUploadReplay = fault.New(fault.Conflict, "IDEMPOTENCY_CONFLICT", "같은 요청 키로 다른 파일을 올린 적이 있습니다.")
)

// What one link may add, since whoever holds it needs no login.
const (
	maxUploads   = 30
	maxResponses = 50
	visitGap     = time.Hour // reloads within it are one visit in the history
)

// visit is a working link, its task, and its holder as an actor.
type visit struct {
	link Link
	task task.Task
	by   actor.Actor
}

// admit takes request for its ids only: a login that comes with a token means nothing.
func (s *Service) admit(ctx context.Context, request actor.Actor, token string) (v visit, err error) {
	v.link, err = linkWhere(ctx, s.DB, "token_hash = ?", hash(token))
	if errors.Is(err, ErrNotFound) {
		return v, ErrGone
	}
	if err != nil {
		return v, err
	}
	v.by = actor.Actor{Company: v.link.Company, Type: actor.WorkerLink, ID: v.link.ID, RequestID: request.RequestID, Traceparent: request.Traceparent}
	switch v.task, err = task.Find(ctx, s.DB, v.link.Company, v.link.TaskID); {
	case err != nil:
		return v, err
	case v.link.settled(v.task, s.DB.Now()).Status != Active:
		return v, ErrGone
	case !v.task.HasMessage():
		return v, ErrNoContent
	}
	return v, nil
}

// write changes the visit's task if the link still works under the lock.
func (s *Service) write(ctx context.Context, v visit, apply func(*db.Tx, *task.Edit, *Link) error) error {
	_, err := s.editLink(ctx, v.by, v.link, func(tx *db.Tx, e *task.Edit, l *Link) error {
		if l.Status != Active {
			return ErrGone
		}
		return apply(tx, e, l)
	})
	return err
}

// mustHaveRoom returns ErrLimit once a link has added limit rows to table.
func mustHaveRoom(ctx context.Context, tx *db.Tx, l *Link, table string, limit int) error {
	var rows int
	err := tx.Get(ctx, &rows, "SELECT COUNT(*) FROM "+table+" WHERE task_id = ? AND link_id = ?", l.TaskID, l.ID)
	if err == nil && rows >= limit {
		return ErrLimit
	}
	return err
}

// Guidance is all that the holder of a link sees.
type Guidance struct {
	task.Wording
	DueDate *calendar.Date
	Allowed []ResponseType
	Uploads []Upload // through this link, without their File
}

// Open returns what HR asks of the worker, and notes the visit.
func (s *Service) Open(ctx context.Context, request actor.Actor, token string) (Guidance, error) {
	v, err := s.admit(ctx, request, token)
	if err == nil && (v.link.OpenedAt == nil || s.DB.Now().Sub(*v.link.OpenedAt) > visitGap) {
		err = s.write(ctx, v, func(tx *db.Tx, e *task.Edit, l *Link) error {
			l.OpenedAt = &tx.Now
			e.NoteOn("WORKER_LINK", l.ID, actionOpened)
			return nil
		})
	}
	if err != nil {
		return Guidance{}, err
	}
	wording := v.task.Message.V.Wording
	g := Guidance{Wording: wording, DueDate: v.task.DueDate, Allowed: allowedFor(wording)}
	err = s.DB.Select(ctx, &g.Uploads, "SELECT "+db.Columns[Upload]()+" FROM worker_upload WHERE task_id = ? AND link_id = ? ORDER BY file_id", v.task.ID, v.link.ID)
	return g, err
}

// Upload is one row of worker_upload. Its id is its file's.
type Upload struct {
	FileID     uuid.UUID      `db:"file_id"`
	TaskID     uuid.UUID      `db:"task_id"`
	LinkID     uuid.UUID      `db:"link_id"`
	Type       *document.Type `db:"document_type"`
	ResponseID *uuid.UUID     `db:"response_id"`
	DocumentID *uuid.UUID     `db:"document_id"`

	File      document.File `db:"-"`
	ExpiresAt time.Time     `db:"-"` // the link's; only Service.Upload sets it
}

// Stage takes a file's bytes from the holder of a working link. Pass the result
// to Upload, and defer its Discard. It fails as document.Service.Stage does.
func (s *Service) Stage(ctx context.Context, request actor.Actor, token, name string, content io.Reader) (document.Staged, error) {
	v, err := s.admit(ctx, request, token)
	if err != nil {
		return document.Staged{}, err
	}
	return s.Documents.Stage(ctx, v.link.Company, name, content, document.Scans)
}

// Upload keeps a staged file for a response to name. kind may be empty; where
// one type is asked for, it is that one. It fails with ErrUploadReplay, ErrLimit
// or fault.ErrValidation.
func (s *Service) Upload(ctx context.Context, request actor.Actor, token, key string, staged document.Staged, kind document.Type) (u Upload, err error) {
	v, err := s.admit(ctx, request, token)
	if err != nil {
		return u, err
	}
	if asked := v.task.Message.V.DocumentTypes; kind == "" && len(asked) == 1 {
		kind = asked[0]
	}
	if kind != "" && !slices.Contains(document.Types, kind) {
		return u, fault.ErrValidation.At("documentType", "고를 수 없는 서류 종류입니다.")
	}
	u = Upload{TaskID: v.task.ID, LinkID: v.link.ID, Type: db.NullIfZero(kind), ExpiresAt: v.link.ExpiresAt}
	err = s.write(ctx, v, func(tx *db.Tx, e *task.Edit, l *Link) (err error) {
		var replay bool
		u.FileID, replay, err = idempotency.Request{
			Company: l.Company, Scope: "upload " + l.ID.String(), Key: key, Payload: []any{staged.SHA256, kind}, Conflict: ErrUploadReplay,
		}.Claim(ctx, tx, staged.ID)
		if err != nil || replay {
			return err
		}
		if err := mustHaveRoom(ctx, tx, l, "worker_upload", maxUploads); err != nil {
			return err
		}
		if _, err := document.Record(ctx, tx, v.by, staged, document.Use{Purpose: "WORKER_UPLOAD", WorkerID: e.WorkerID, TaskID: &e.ID}); err != nil {
			return err
		}
		return db.Insert(ctx, tx, "worker_upload", u)
	})
	if err == nil {
		u.File, err = s.Documents.FindFile(ctx, s.DB, v.link.Company, u.FileID)
	}
	return u, err
}
