package task_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/workerlink"
)

func contentOf(d task.Detail) task.Content {
	return task.Content{Title: d.Title, DueDate: d.DueDate, Data: d.BusinessData()}
}

func (o *office) issue(id uuid.UUID) string {
	o.t.Helper()
	return must(o.links.Issue(o.ctx, o.hr, id, workerlink.Issuance{Key: uuid.NewString(), Rotate: true}))(o.t).Token
}

func TestApprovalCoversExactlyTheContent(t *testing.T) {
	o := newOffice(t)
	update := func(edit func(*task.Content)) func(task.Detail) {
		return func(d task.Detail) {
			c := contentOf(d)
			edit(&c)
			must(o.tasks.Update(o.ctx, o.hr, d.ID, d.Version, c))(t)
		}
	}
	rerun := func(result task.RenewalResult) func(task.Detail) {
		return func(d task.Detail) { o.storeRenewal(d.ID, result) }
	}
	const stands = task.WaitingWorker
	for name, tt := range map[string]struct {
		change func(task.Detail)
		want   task.Status
	}{
		"title":         {update(func(c *task.Content) { c.Title += "!" }), task.ReadyForReview},
		"description":   {update(func(c *task.Content) { c.Description = "메모" }), task.ReadyForReview},
		"due date":      {update(func(c *task.Content) { c.DueDate = new(today) }), task.ReadyForReview},
		"data":          {update(func(c *task.Content) { c.Data = task.Data{"memo": 1.0} }), task.ReadyForReview},
		"a slot lost":   {update(func(c *task.Content) { c.DueDate = nil }), task.NeedsInfo},
		"same content":  {update(func(c *task.Content) { c.Title = " " + c.Title }), stands},
		"forged run":    {update(func(c *task.Content) { c.Data = task.Data{"renewal_execution": "x"} }), stands},
		"message":       {func(d task.Detail) { must(o.saveMessage(d.ID, "다른 안내"))(t) }, task.ReadyForReview},
		"same message":  {func(d task.Detail) { must(o.saveMessage(d.ID, "여권을 보내 주세요\r\n"))(t) }, stands},
		"rerun":         {rerun(task.RenewalResult{Execution: task.Execution{Scenario: "ask_worker"}, Message: &task.Wording{Text: "새 안내"}}), stands},
		"failed guide":  {rerun(task.RenewalResult{Execution: task.Execution{GuideReviewRequired: true}}), stands},
		"rerun's slots": {rerun(task.RenewalResult{Answers: map[string]string{"wage": "2500000"}}), task.ReadyForReview},
		"rerun's files": {rerun(task.RenewalResult{Execution: task.Execution{GeneratedDocuments: []task.Generated{{StoredFileID: uuid.New()}}}}), task.ReadyForReview},
		"cancel":        {func(d task.Detail) { must(o.tasks.Cancel(o.ctx, o.hr, d.ID, d.Version, "출국"))(t) }, task.Cancelled},
		"completion":    {func(d task.Detail) { must(o.complete(d.ID, nil))(t) }, task.Completed},
		"untick": {func(d task.Detail) {
			must(o.tasks.Tick(o.ctx, o.hr, d.ID, task.Tick{ItemID: d.Checklist.V[0].ID, ItemVersion: 1, TaskVersion: d.Version}))(t)
		}, task.NeedsInfo},
	} {
		id := o.stayStep(o.workerWithPapers(), nil)
		must(o.saveMessage(id, "여권을 보내 주세요"))(t)
		o.approve(id)
		token := o.issue(id)
		before := o.get(id)
		tt.change(before)

		after := o.get(id)
		revised := tt.want == task.ReadyForReview || tt.want == task.NeedsInfo
		if after.Status != tt.want || (after.ContentRevision == before.ContentRevision+1) != revised {
			t.Errorf("%s: %s at revision %d after %d, want %s", name, after.Status, after.ContentRevision, before.ContentRevision, tt.want)
		}
		if tt.want == task.ReadyForReview {
			o.approve(id) // which must not bring the old link back
		}
		if shown, err := o.links.Open(o.ctx, actor.Actor{}, token); (err == nil) != (tt.want == stands) || err == nil && shown.Text != "여권을 보내 주세요" {
			t.Errorf("%s: the link shows %q, %v", name, shown.Text, err)
		}
	}
}

func TestApprovingNeverCoversAMessageSavedMeanwhile(t *testing.T) {
	o := newOffice(t)
	for range 5 {
		id := o.stayStep(o.worker(), nil)
		o.tickAll(id)
		must(third(o.tasks.RequestApproval(o.ctx, o.hr, id, 0, nil)))(t)
		var racers sync.WaitGroup
		racers.Go(func() { _, _, _ = o.tasks.Approve(o.ctx, o.hr, id, 1, "") })
		must(o.saveMessage(id, "승인자가 보지 못한 안내"))(t)
		racers.Wait()
		if status := o.get(id).Status; status != task.ReadyForReview {
			t.Fatalf("status = %s", status)
		}
	}
}

func TestApprovalRefusals(t *testing.T) {
	o := newOffice(t)
	id := o.stayStep(o.worker(), nil)
	request := func(version int, snapshots task.Data) (struct{}, error) {
		return third(o.tasks.RequestApproval(o.ctx, o.hr, id, version, snapshots))
	}
	refused(request(0, nil))(t, task.ErrNotReady)
	refused(third(o.tasks.Approve(o.ctx, o.hr, id, 0, "")))(t, task.ErrNoPendingApproval)
	refused(third(o.tasks.Submit(o.ctx, o.hr, id, 0, task.Filing{Destination: "출입국", Reference: "A-1"})))(t, task.ErrApprovalLost)
	refused(o.complete(id, nil))(t, task.ErrApprovalRequired)
	o.tickAll(id)
	must(o.saveMessage(id, "문의: 010-1234-5678"))(t)
	refused(request(0, task.Data{"hr": task.Data{"passport_number": "x"}}))(t, task.ErrSensitiveSnapshot)
	must(request(0, nil))(t) // neither the ticks nor the message raised the version
	refused(request(0, nil))(t, fault.ErrStale)
	refused(request(1, nil))(t, task.ErrPendingApproval)

	must(o.auth.UpdateSettings(o.ctx, o.hr, auth.SettingsChange{ApprovalPolicy: new(auth.AdminOnly)}))(t)
	staff := o.hr
	staff.Role = actor.HR
	refused(third(o.tasks.Approve(o.ctx, staff, id, 1, "")))(t, fault.ErrAccessDenied)
	must(third(o.tasks.Reject(o.ctx, o.hr, id, 1, "기간이 틀림")))(t)
	if d := o.get(id); d.Status != task.Draft || d.Next != task.RequestApproval || *d.Records[0].Note != "기간이 틀림" {
		t.Errorf("after rejection: %s, %s, %v", d.Status, d.Next, d.Records)
	}
}

func TestSensitiveTextStaysOutOfTasks(t *testing.T) {
	o := newOffice(t)
	create := func(description string, data task.Data) (task.Task, error) {
		return o.tasks.Create(o.ctx, o.hr, task.Input{
			Type: "WORK_INSTRUCTION", WorkflowID: "WF-INS-001", Target: task.ForCompany, Content: task.Content{Title: "공지", Description: description, Data: data},
		})
	}
	for _, text := range []string{"번호는950314-5123456입니다", "9503145123456", "９５０３１４－５１２３４５６", "010 1234 5678", "+82-10-1234-5678", "비밀번호: hunter22"} {
		refused(create(text, nil))(t, task.ErrSensitive)
		refused(create("", task.Data{"notes": []any{task.Data{"memo": text}}}))(t, task.ErrSensitive)
	}
	for _, key := range []string{"passportNumber", "cell_phone", "계좌번호"} {
		refused(create("", task.Data{key: 1.0}))(t, task.ErrSensitive)
	}
	for _, text := range []string{"접수번호 2027030212345", "2027-03-02 09:00", "월 2,500,000원", "비밀번호 재설정 안내", "01011234-0101-7123-8456-010123456789"} {
		must(create(text, task.Data{"passport_status": "MISSING"}))(t)
	}
}

func TestNextActionAfterARenewalRun(t *testing.T) {
	o := newOffice(t)
	o.tasks.AI = true
	w := o.worker()
	id := o.stayStep(w, nil)
	want := func(d task.Detail, next task.Action, blocker string) {
		t.Helper()
		if d.Next != next || d.Blocker != blocker {
			t.Errorf("next = %s (%s), want %s (%s)", d.Next, d.Blocker, next, blocker)
		}
	}
	lacking := func(scenario, key, source string) task.RenewalResult {
		return task.RenewalResult{Execution: task.Execution{Scenario: scenario, RequestedFields: []task.RequestedField{{Key: key, SourceHint: source}}}}
	}
	want(o.get(id), task.RunRenewal, "")

	unsure := lacking(task.ScenarioAskWorker, "passport_number", task.SourceOCR)
	unsure.Execution.GuideReviewRequired = true
	if d := o.storeRenewal(id, unsure); d.Status != task.Draft || d.Message.V != nil {
		t.Errorf("a guide review left the task %s with message %v", d.Status, d.Message.V)
	}
	o.tickAll(id)
	want(o.storeRenewal(id, lacking("ask_hr", "wage", task.SourceUserInput)), task.RunRenewal, "RENEWAL_INPUT_REQUIRED")
	if !slices.Contains(o.get(id).Available, task.RequestApproval) {
		t.Error("the runtime is the only way on")
	}
	want(o.storeRenewal(id, lacking("ocr", "passport_number", task.SourceOCR)), task.WriteMessage, "WORKER_MESSAGE_REQUIRED")

	want(o.storeRenewal(id, unsure), task.WriteMessage, "WORKER_GUIDE_REVIEW_REQUIRED")
	refused(third(o.tasks.RequestApproval(o.ctx, o.hr, id, o.get(id).Version, nil)))(t, task.ErrNotReady)
	must(o.saveMessage(id, "여권을 보내 주세요"))(t)
	want(o.get(id), task.RequestApproval, "APPROVAL_REQUIRED_BEFORE_CONTINUATION")
	want(o.storeRenewal(id, unsure), task.RequestApproval, "APPROVAL_REQUIRED_BEFORE_CONTINUATION")

	o.store(document.Document{WorkerID: w, Type: document.Passport, Status: document.Submitted, FileID: o.scan()})
	want(o.storeRenewal(id, lacking("ocr", "passport_number", task.SourceOCR)), task.ReviewOCR, "OCR_REVIEW_REQUIRED")
	o.tasks.AI = false
	want(o.storeRenewal(id, lacking("ask_hr", "wage", task.SourceUserInput)), task.RequestApproval, "APPROVAL_REQUIRED_BEFORE_CONTINUATION")
	drafted := o.storeRenewal(id, task.RenewalResult{Execution: task.Execution{GeneratedDocuments: []task.Generated{{}}}})
	if !slices.Equal(drafted.Available, []task.Action{task.ReviewGenerated, task.RequestApproval}) {
		t.Errorf("with drafts: %v", drafted.Available)
	}
}

func TestNoLinkWhileTheGuideNeedsReview(t *testing.T) {
	o := newOffice(t)
	id := o.stayStep(o.worker(), nil)
	o.approve(id)
	if d := o.storeRenewal(id, task.RenewalResult{Execution: task.Execution{GuideReviewRequired: true}}); d.Status != task.Approved || d.Next != task.WriteMessage {
		t.Errorf("%s, next %s", d.Status, d.Next)
	}
	refused(o.links.Issue(o.ctx, o.hr, id, workerlink.Issuance{Key: "before the review"}))(t, workerlink.ErrNotApproved)
}
