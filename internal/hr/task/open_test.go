package task_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

func TestRenewalMakesTheChain(t *testing.T) {
	o := newOffice(t)
	for _, version := range []string{"0.3.0", "0.3.1"} {
		for _, workflow := range []string{"WF-STY-001", "WF-CON-001"} {
			opened := must(o.tasks.Open(o.ctx, o.hr, task.CaseInput{
				WorkerID: o.worker(), CatalogVersion: version, WorkflowID: workflow, Source: task.AICandidate,
				Slots: map[string]string{"due_at": "2027-04-29T15:30:00Z"},
			}))(t)
			var got []string
			for _, id := range opened.TaskIDs {
				d := o.get(id)
				got = append(got, fmt.Sprint(d.Type, " ", d.WorkflowID, " ", len(d.Checklist.V), " ", len(d.WaitingFor)))
				if d.Status != task.Draft || *d.DueDate != "2027-04-30" || d.CatalogVersion != version || d.AssigneeID != o.hr.ID {
					t.Errorf("%s under %s: %+v", workflow, version, d.Summary)
				}
			}
			want := []string{"RECONTRACT WF-CON-001 6 0", "DOCUMENT_REQUEST WF-DOC-001 4 0", "EMPLOYMENT_PERIOD_EXTENSION WF-CON-001 4 2", "STAY_PERIOD_EXTENSION WF-STY-001 5 3"}
			if !slices.Equal(got, want) {
				t.Errorf("%s under %s made %q", workflow, version, got)
			}
		}
	}
}

func TestChainAsksOnlyForMissingIdentityDocuments(t *testing.T) {
	o := newOffice(t)
	w := o.worker()
	o.file(w, document.Passport, document.Verified, "")
	o.file(w, document.ARC, document.Missing, "")
	if d := o.get(o.renew(w)[1]); !slices.Equal(d.Readiness.Missing, []document.Type{document.ARC}) || *d.DueDate != stayEnds {
		t.Errorf("asks for %v by %s", d.Readiness.Missing, *d.DueDate)
	}
	if ids := o.renew(o.workerWithPapers()); len(ids) != 3 {
		t.Errorf("with both documents, the chain has %d steps", len(ids))
	}
}

func TestOtherWorkflowsMakeOneTask(t *testing.T) {
	o := newOffice(t)
	w := o.worker()
	o.renew(w)
	for _, tt := range []struct {
		workflow string
		slots    map[string]string
		taskType task.Type
		due      calendar.Date
	}{
		{"WF-STY-EXC-001", map[string]string{"stay_verification_status": "UNKNOWN"}, task.StayExtension, today},
		{"WF-DOC-001", map[string]string{"document_type": "여권", "submission_channel": "사무실", "due_at": "2027-03-09T18:00"}, task.DocumentRequest, "2027-03-09"},
		{"WF-ADM-001", map[string]string{"document_type": "재직증명서", "due_at": "2027-03-09"}, task.DocumentRequest, "2027-03-09"},
		{"WF-INS-001", map[string]string{"effective_at": "2027-03-03T08:00:00+09:00", "work_action": "010-1234-5678로 전화"}, "WORK_INSTRUCTION", "2027-03-03"},
		{"WF-PAY-001", map[string]string{"pay_period": "2027-02", "source_document_id": w.String()}, "PAYROLL_EXPLANATION", ""},
		{"WF-WRK-001", map[string]string{"source_document_id": w.String()}, "WORKER_ONBOARDING", ""},
		{"WF-CHG-001", map[string]string{"change_type": "ABSENCE", "incident_at": "2027-02-20T15:30:00Z"}, task.EmploymentChange, "2027-03-08"},
		{"WF-CHG-001", map[string]string{"change_type": "ABSENCE", "incident_at": "2027-02-20", "awareness_at": "2027-02-25"}, task.EmploymentChange, "2027-03-12"},
	} {
		opened := must(o.tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: w, WorkflowID: tt.workflow, Slots: tt.slots, Source: task.AICandidate}))(t)
		d := o.get(opened.TaskIDs[0])
		if len(opened.TaskIDs) != 1 || d.Type != tt.taskType || d.WorkflowID != tt.workflow || d.Status != task.Draft || *cmp.Or(d.DueDate, new(calendar.Date)) != tt.due {
			t.Errorf("%s made %d: %+v", tt.workflow, len(opened.TaskIDs), d.Summary)
		}
		if strings.Contains(fmt.Sprint(d.Data), "1234-5678") {
			t.Errorf("%s kept a phone number", tt.workflow)
		}
	}
}

func TestOneOpenRenewalUnderARace(t *testing.T) {
	o := newOffice(t)
	w := o.worker()
	errs := make([]error, 8)
	var racers sync.WaitGroup
	for i := range errs {
		racers.Go(func() { _, errs[i] = o.tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: w, WorkflowID: "WF-STY-001"}) })
	}
	racers.Wait()
	if errs = slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, task.ErrRenewalOpen) }); len(errs) != 1 || errs[0] != nil {
		t.Fatalf("beside the refusals: %v", errs)
	}
	tasks, total, err := o.tasks.List(o.ctx, o.hr, task.Filter{}, 0, 20)
	if err != nil || total != 4 {
		t.Fatalf("%d tasks, %v", total, err)
	}
	for _, open := range tasks {
		must(o.tasks.Cancel(o.ctx, o.hr, open.ID, 0, "출국"))(t)
	}
	if p := must(o.tasks.Case(o.ctx, o.hr, *tasks[0].CaseID))(t); p.Status != task.CaseCancelled || p.Steps.DisplayStatus() != "CANCELLED" {
		t.Errorf("with every task cancelled, the case is %s", p.Status)
	}
	o.renew(w)
}

func TestAWorkerWhoLeftGetsOnlyAChangeReport(t *testing.T) {
	o := newOffice(t)
	w := must(o.workers.Create(o.ctx, o.hr, worker.Values{worker.DisplayName: "소카", worker.WorkStatus: "RESIGNED"}))(t).ID
	refused(o.tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: w, WorkflowID: "WF-STY-001"}))(t, worker.ErrNotEligible)
	d := o.get(must(o.tasks.Open(o.ctx, o.hr, task.CaseInput{WorkerID: w, WorkflowID: "WF-CHG-001"}))(t).TaskIDs[0])
	if d.Status != task.NeedsInfo || d.Next != task.ProvideInformation || d.DueDate != nil {
		t.Fatalf("without slots: %s, %s", d.Status, d.Next)
	}

	report := func(learned string) (task.Task, error) {
		now := o.get(d.ID)
		return o.tasks.Update(o.ctx, o.hr, d.ID, now.Version, task.Content{Title: d.Title, DueDate: now.DueDate, Data: task.Data{
			"change_type": "퇴사", "incident_at": "2027-02-20", "awareness_at": learned,
		}})
	}
	refused(report("2027-02-19"))(t, fault.ErrValidation)
	for learned, due := range map[string]calendar.Date{"": "2027-03-07", "2027-02-22": "2027-03-09"} {
		if got := must(report(learned))(t); *got.DueDate != due || got.Status != task.Draft {
			t.Errorf("learned on %q: %s, due %s", learned, got.Status, *got.DueDate)
		}
	}
}

func TestRequestForDocumentsStartsItsMessage(t *testing.T) {
	o := newOffice(t)
	for named, want := range map[string][]document.Type{
		"PASSPORT_COPY, ARC": {document.Passport, document.ARC}, "여권,근로계약서, 통장 사본": {document.Passport, document.Contract}, "재직증명서": nil,
	} {
		in := task.CaseInput{WorkerID: o.workerWithPapers(), WorkflowID: "WF-DOC-001", Slots: map[string]string{"document_type": named}}
		d := o.get(must(o.tasks.Open(o.ctx, o.hr, in))(t).TaskIDs[0])
		if m := d.Message.V; (m == nil) != (want == nil) || m != nil && !slices.Equal(m.DocumentTypes, want) || !slices.Contains(d.Available, task.WriteMessage) {
			t.Errorf("%s: message %+v, actions %v", named, m, d.Available)
		}
		must(o.tasks.SaveMessage(o.ctx, o.hr, d.ID, 0, task.Wording{Language: "ko", Text: "보내 주세요", DocumentTypes: []document.Type{document.ARC}}))(t)
	}
}
