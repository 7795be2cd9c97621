package demo

import (
	"bytes"
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/ocr"
	"github.com/munjigi/munjigi/internal/hr/renewal"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/hr/workerlink"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// office does one worker's casework through the services. It keeps its first
// error and then does nothing more, so that a story reads as its steps alone.
type office struct {
	*app.App
	ctx    context.Context
	hr     actor.Actor
	today  calendar.Date
	worker worker.Worker
	link   workerlink.Issued // the latest
	err    error
}

func (o *office) do(step func() error) {
	if o.err == nil {
		o.err = step()
	}
}

// on does a step on a task as it now is.
func (o *office) on(id uuid.UUID, step func(task.Detail) error) {
	o.do(func() error {
		t, err := o.Tasks.Get(o.ctx, o.hr, id)
		if err != nil {
			return err
		}
		return step(t)
	})
}

// open returns a new case's tasks. After an error they are three zero ids.
func (o *office) open(workflow string, slots map[string]string) []uuid.UUID {
	ids := make([]uuid.UUID, 3)
	o.do(func() error {
		opened, err := o.Tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: o.worker.ID, WorkflowID: workflow, Slots: slots})
		copy(ids, opened.TaskIDs)
		return err
	})
	return ids
}

// shelve records papers that the company keeps, without a scan, and returns the last.
func (o *office) shelve(kinds ...document.Type) (d document.Document) {
	for _, kind := range kinds {
		o.do(func() (err error) {
			d, err = o.Documents.Create(o.ctx, o.hr, document.Document{WorkerID: o.worker.ID, Type: kind, Status: document.Verified})
			return err
		})
	}
	return d
}

func (o *office) stage(picture string) (staged document.Staged) {
	o.do(func() error {
		content, err := fixtures.FS.ReadFile("demo/" + picture)
		if err == nil {
			staged, err = o.Documents.Stage(o.ctx, o.hr.Company, picture, bytes.NewReader(content), document.Scans)
		}
		return err
	})
	return staged
}

// scan adds a document with one of the sample pictures.
func (o *office) scan(kind document.Type, picture string) (d document.Document) {
	staged := o.stage(picture)
	o.do(func() error {
		file, err := o.Documents.Keep(o.ctx, o.hr, staged, document.Use{Purpose: "WORKER_DOCUMENT", WorkerID: &o.worker.ID})
		if err == nil {
			d, err = o.Documents.Create(o.ctx, o.hr, document.Document{WorkerID: o.worker.ID, Type: kind, Status: document.Submitted, FileID: &file.ID})
		}
		return err
	})
	return d
}

// read has the runtime read a scan, which then waits for review.
func (o *office) read(d document.Document) {
	o.do(func() error {
		_, err := o.OCR.Start(o.ctx, o.hr, d.ID, uuid.NewString())
		return err
	})
}

// typeIn records an identity paper with values that HR has typed and approved.
func (o *office) typeIn(kind document.Type, values ocr.Values) {
	d := o.shelve(kind)
	o.do(func() error {
		typed, err := o.OCR.Type(o.ctx, o.hr, d.ID, uuid.NewString(), values)
		if err == nil {
			_, err = o.OCR.Approve(o.ctx, o.hr, d.ID, typed.ID, typed.Version, ocr.Review{})
		}
		return err
	})
}

// draft runs a renewal step, and then again with the answers to its questions.
func (o *office) draft(id uuid.UUID, terms map[string]string) {
	for _, answers := range []map[string]string{nil, terms} {
		o.on(id, func(t task.Detail) error {
			_, _, err := o.Renewals.Run(o.ctx, o.hr, id, t.Version, renewal.Input{Answers: answers})
			return err
		})
	}
}

// request ticks the checklist and asks for approval.
func (o *office) request(id uuid.UUID) {
	o.on(id, func(detail task.Detail) (err error) {
		t := detail.Task
		for _, item := range detail.Checklist.V {
			if err == nil && item.Required {
				t, err = o.Tasks.Tick(o.ctx, o.hr, id, task.Tick{ItemID: item.ID, Completed: true, TaskVersion: t.Version})
			}
		}
		if err == nil {
			_, _, err = o.Tasks.RequestApproval(o.ctx, o.hr, id, t.Version, nil)
		}
		return err
	})
}

func (o *office) approve(id uuid.UUID) {
	o.request(id)
	o.on(id, func(t task.Detail) error {
		_, _, err := o.Tasks.Approve(o.ctx, o.hr, id, t.Version, "")
		return err
	})
}

func (o *office) file(id uuid.UUID, destination string) {
	o.approve(id)
	o.on(id, func(t task.Detail) error {
		reference := "예시-" + strings.ToUpper(id.String()[32:])
		_, _, err := o.Tasks.Submit(o.ctx, o.hr, id, t.Version, task.Filing{Destination: destination, Reference: reference})
		return err
	})
}

// complete moves one of the worker's dates on by a year.
func (o *office) complete(id uuid.UUID, renewed worker.Field, evidence task.Evidence) {
	o.on(id, func(t task.Detail) error {
		dates := worker.Values{renewed: string(calendar.Date(o.worker.Value(renewed)).AddDays(365))}
		_, err := o.Tasks.Complete(o.ctx, o.hr, id, t.Version, task.Completion{Evidence: &evidence, NewDates: dates})
		return err
	})
}

// ask takes a message through approval to a link that the worker has been given.
func (o *office) ask(id uuid.UUID, w task.Wording) {
	o.do(func() error {
		_, err := o.Tasks.SaveMessage(o.ctx, o.hr, id, 0, w)
		return err
	})
	o.approve(id)
	o.do(func() (err error) {
		if o.link, err = o.Links.Issue(o.ctx, o.hr, id, workerlink.Issuance{Key: uuid.NewString()}); err == nil {
			_, err = o.Links.MarkSent(o.ctx, o.hr, o.link.ID)
		}
		return err
	})
}

// reply is the worker's answer through the latest link, with any sample pictures.
func (o *office) reply(kind workerlink.ResponseType, message string, pictures ...string) {
	reply := workerlink.Reply{Key: uuid.NewString(), Type: kind, Words: workerlink.Words{Message: message}}
	for _, picture := range pictures {
		staged := o.stage(picture)
		o.do(func() error {
			upload, err := o.Links.Upload(o.ctx, o.hr, o.link.Token, picture, staged, "")
			reply.UploadIDs = append(reply.UploadIDs, upload.FileID)
			return err
		})
	}
	o.do(func() (err error) {
		if _, err = o.Links.Open(o.ctx, o.hr, o.link.Token); err == nil {
			_, err = o.Links.Respond(o.ctx, o.hr, o.link.Token, reply)
		}
		return err
	})
}
