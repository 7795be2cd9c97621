package task_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/workerlink"
)

// TestNextActionAlwaysLeadsToTheEnd opens a case of each workflow, and mixes
// offered actions with all else that can befall a task. From wherever that
// leaves it, taking only next actions must close the case.
func TestNextActionAlwaysLeadsToTheEnd(t *testing.T) {
	const rounds, upsets, patience = 54, 16, 60
	o := newOffice(t)
	workflows := catalog.Latest().Workflows
	statuses, actions := map[task.Status]bool{}, map[task.Action]bool{}
	for seed := range uint64(rounds) {
		w := &walk{office: o, Rand: rand.New(rand.NewPCG(seed, 0)), tokens: map[uuid.UUID]string{}, taken: actions}
		o.tasks.AI = seed%2 == 0
		opened := must(o.tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: o.worker(), WorkflowID: workflows[int(seed)%len(workflows)].ID}))(t)
		pick := func() task.Detail { return o.get(opened.TaskIDs[w.IntN(len(opened.TaskIDs))]) }

		for range w.IntN(upsets * len(opened.TaskIDs)) {
			d := pick()
			statuses[d.Status] = true
			if d.Status.Open() && w.IntN(3) > 0 {
				w.take(d, d.Available[w.IntN(len(d.Available))])
			} else if err := w.upset(d); err != nil && !errors.As(err, new(*fault.Error)) {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		for _, id := range slices.Backward(opened.TaskIDs) {
			for step, d := 0, o.get(id); d.Status.Open(); step, d = step+1, o.get(id) {
				if step == patience || !slices.Contains(d.Available, d.Next) || d.Next == task.RunRenewal && !o.tasks.AI {
					t.Fatalf("seed %d: %s is stuck at %s of %v", seed, d.Status, d.Next, d.Available)
				}
				statuses[d.Status] = true
				w.take(d, d.Next)
			}
		}
		if p := must(o.tasks.Case(o.ctx, o.hr, opened.CaseID))(t); p.Status == task.Active {
			t.Fatalf("seed %d: the case outlives its tasks", seed)
		}
	}
	if len(statuses) != 8 || len(actions) != 14 {
		t.Errorf("the walks reached only %v and took only %v", statuses, actions)
	}
	o.wantCountersToMatchRows()
}

// The web client shows a renewal's button only while the action is offered.
func TestApprovedTaskStillLeadsToItsDrafts(t *testing.T) {
	o := newOffice(t)
	o.tasks.AI = true
	w := &walk{office: o, tokens: map[uuid.UUID]string{}, taken: map[task.Action]bool{}}
	steps := o.renew(o.worker())
	id, request := steps[0], steps[1]
	run := func(scenario, key, source string, message *task.Wording) {
		wanted := []task.RequestedField{{Key: key, SourceHint: source}}
		o.storeRenewal(id, task.RenewalResult{Execution: task.Execution{Scenario: scenario, RequestedFields: wanted}, Message: message})
	}
	wantNext := func(id uuid.UUID, want task.Action) task.Detail {
		t.Helper()
		d := o.get(id)
		if d.Next != want {
			t.Fatalf("%s offers %s of %v, want %s", d.Status, d.Next, d.Available, want)
		}
		return d
	}

	run(task.ScenarioAskWorker, "passport_number", task.SourceOCR, &task.Wording{Language: "vi", Text: "Hộ chiếu", DocumentTypes: []document.Type{document.Passport}})
	o.approve(id)
	w.take(wantNext(id, task.IssueLink), task.IssueLink)
	w.take(wantNext(id, task.ReviewResponse), task.ReviewResponse)
	wantNext(id, task.ReviewOCR)
	run("ask_hr", "wage", task.SourceUserInput, nil)
	if d := wantNext(id, task.RunRenewal); d.Status != task.Approved {
		t.Errorf("status = %s", d.Status)
	}

	// The request for papers needs no message once they have all come in.
	o.tickAll(request)
	d := wantNext(request, task.WriteMessage)
	o.file(*d.WorkerID, document.ARC, document.Submitted, "")
	wantNext(request, task.RequestApproval)
}

type walk struct {
	*office
	*rand.Rand
	tokens map[uuid.UUID]string
	taken  map[task.Action]bool
}

// take does what an offered action asks, which must succeed.
func (w *walk) take(d task.Detail, action task.Action) {
	w.t.Helper()
	w.taken[action] = true
	var err error
	switch action {
	case task.CompletePrevious:
		earlier := w.get(d.WaitingFor[0].ID)
		w.take(earlier, earlier.Next)
	case task.RunRenewal, task.ReviewOCR:
		w.storeRenewal(d.ID, w.runResult())
	case task.ProvideInformation:
		c := contentOf(d)
		for _, key := range d.MissingSlots() {
			c.Data[key] = sampleOf(key)
		}
		_, err = w.tasks.Update(w.ctx, w.hr, d.ID, d.Version, c)
	case task.CompleteChecklist:
		w.tickAll(d.ID)
	case task.WriteMessage:
		_, err = w.saveMessage(d.ID, fmt.Sprint("안내 ", w.Int32N(1000)))
	case task.ReviewGenerated: // reading changes nothing
	case task.RequestApproval:
		_, _, err = w.tasks.RequestApproval(w.ctx, w.hr, d.ID, d.Version, nil)
	case task.Approve:
		_, _, err = w.tasks.Approve(w.ctx, w.hr, d.ID, d.Version, "")
	case task.IssueLink:
		w.tokens[d.ID] = w.issue(d.ID)
	case task.ReviewResponse:
		err = w.review(d)
	case task.ProvideDocuments:
		for _, kind := range slices.Concat(d.Readiness.Missing, d.Readiness.Expired) {
			w.file(*d.WorkerID, kind, document.Submitted, "")
		}
	case task.RecordSubmission:
		_, _, err = w.tasks.Submit(w.ctx, w.hr, d.ID, d.Version, task.Filing{Destination: "출입국", Reference: "A-1"})
	case task.Complete:
		_, err = w.complete(d.ID, nil)
	default:
		err = errors.New("no such action")
	}
	if err != nil {
		w.t.Fatalf("%s was offered for a %s %s, but: %v", action, d.Status, d.Type, err)
	}
}

// review reads what has come, or else lets the worker send the passport and adopts it.
func (w *walk) review(d task.Detail) error {
	if d.UnreadResponse {
		return w.links.MarkRead(w.ctx, w.hr, d.ID)
	}
	token := w.tokens[d.ID]
	staged := must(w.links.Stage(w.ctx, actor.Actor{}, token, "passport.pdf", strings.NewReader(pdf)))(w.t)
	upload := must(w.links.Upload(w.ctx, actor.Actor{}, token, uuid.NewString(), staged, ""))(w.t)
	response := must(w.links.Respond(w.ctx, actor.Actor{}, token, workerlink.Reply{
		Key: uuid.NewString(), Type: workerlink.DocumentSubmitted, UploadIDs: []uuid.UUID{upload.FileID},
	}))(w.t)
	_, _, err := w.links.Adopt(w.ctx, w.hr, d.ID, response.ID, d.Version)
	return err
}

func (w *walk) runResult() (result task.RenewalResult) {
	run := &result.Execution
	unread := []task.RequestedField{{Key: "passport_number", SourceHint: task.SourceOCR}}
	switch w.IntN(5) {
	case 0:
		run.Scenario, run.RequestedFields = "ask_hr", []task.RequestedField{{Key: "wage", SourceHint: task.SourceUserInput}}
	case 1:
		run.Scenario, run.RequestedFields = "ocr", unread
	case 2:
		run.Scenario, run.RequestedFields, run.GuideReviewRequired = task.ScenarioAskWorker, unread, true
	case 3:
		run.Scenario, run.RequestedFields = task.ScenarioAskWorker, unread
		result.Message = &task.Wording{Language: "vi", Text: "Hộ chiếu", DocumentTypes: []document.Type{document.Passport}}
	default:
		run.Scenario, run.GeneratedDocuments = "generate", []task.Generated{{StoredFileID: uuid.New()}}
	}
	return result
}

// upset does something that nobody asked for. It may be refused.
func (w *walk) upset(d task.Detail) (err error) {
	switch roll := w.IntN(19); roll / 2 {
	case 0:
		_, err = w.tasks.Update(w.ctx, w.hr, d.ID, d.Version, task.Content{Title: "비움"})
	case 1:
		if items := d.Checklist.V; len(items) > 0 {
			_, err = w.tasks.Tick(w.ctx, w.hr, d.ID, task.Tick{ItemID: items[0].ID, ItemVersion: items[0].Version, TaskVersion: d.Version})
		}
	case 2:
		_, err = w.saveMessage(d.ID, strings.Repeat("안내", roll%2))
	case 3:
		_, _, err = w.tasks.Reject(w.ctx, w.hr, d.ID, d.Version, "다시")
	case 4:
		w.now = w.now.Add(100 * time.Hour)
	case 5:
		_, err = w.links.Respond(w.ctx, actor.Actor{}, w.tokens[d.ID], workerlink.Reply{Key: uuid.NewString(), Type: workerlink.NotUnderstood})
	case 6:
		w.store(document.Document{WorkerID: *d.WorkerID, Type: document.Passport, Status: document.Submitted, FileID: w.scan(), Expiry: new(today.AddDays(-1))})
	case 7:
		if d.Renews() && d.Status.Open() {
			w.storeRenewal(d.ID, w.runResult())
		}
	case 8:
		_, _, err = w.tasks.Submit(w.ctx, w.hr, d.ID, d.Version, task.Filing{Destination: "고용센터", Reference: "B-2"})
	default:
		_, err = w.tasks.Cancel(w.ctx, w.hr, d.ID, d.Version, "필요 없음")
	}
	return err
}

func sampleOf(key string) string {
	switch slot, _ := catalog.Latest().Slot(key); slot.Type {
	case catalog.TypeID:
		return uuid.NewString()
	case catalog.TypeEnum:
		return slot.Options[0].Value
	case catalog.TypeMonth:
		return "2027-02"
	}
	return "2027-03-01"
}
