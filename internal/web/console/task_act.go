package console

import (
	"maps"
	"slices"
	"time"

	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

func editTask(v *visit) error {
	t, err := v.Tasks.Get(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	content := task.Content{Title: v.value("title"), Description: v.value("description"), Data: maps.Clone(t.Data.V)}
	if content.DueDate, err = v.date("due_date"); err != nil {
		return err
	}
	if orZero(content.DueDate) != orZero(t.DueDate) {
		delete(content.Data, dueSlot)
	}
	for _, f := range slotInputs(t.Task, nil) {
		// A control may spell an untouched value its own way, which would void the approval.
		if typed := v.value(f.Name); typed != f.Value {
			content.Data[slotKey(f)] = typed
		}
	}
	_, err = v.Tasks.Update(v.ctx, v.by, t.ID, v.number("version"), content)
	return v.backToTask(err, "내용을 저장했습니다.")
}

// tickChecklist changes only the items that this member changed on their page,
// so two people can work down one list.
func tickChecklist(v *visit) error {
	detail, err := v.Tasks.Get(v.ctx, v.by, v.id("id"))
	t, taskVersion := detail.Task, v.number("version")
	for _, item := range detail.Checklist.V {
		ticked := slices.Contains(v.form["ticked"], item.ID.String())
		if err == nil && ticked != slices.Contains(v.form["was"], item.ID.String()) {
			t, err = v.Tasks.Tick(v.ctx, v.by, t.ID, task.Tick{ItemID: item.ID, Completed: ticked, ItemVersion: item.Version, TaskVersion: taskVersion})
			taskVersion = t.Version
		}
	}
	return v.backToTask(err, "체크리스트를 저장했습니다.")
}

func assignTask(v *visit) error {
	_, err := v.Tasks.Assign(v.ctx, v.by, v.id("id"), v.number("version"), parseID(v.value("assignee_id")))
	return v.backToTask(err, "담당자를 바꿨습니다.")
}

func cancelTask(v *visit) error {
	_, err := v.Tasks.Cancel(v.ctx, v.by, v.id("id"), v.number("version"), v.value("reason"))
	return v.backToTask(err, "취소했습니다.")
}

func requestApproval(v *visit) error {
	_, _, err := v.Tasks.RequestApproval(v.ctx, v.by, v.id("id"), v.number("version"), nil)
	return v.backToTask(err, "승인을 요청했습니다.")
}

func approveTask(v *visit) error {
	_, _, err := v.Tasks.Approve(v.ctx, v.by, v.id("id"), v.number("version"), v.value("reason"))
	return v.backToTask(err, "승인했습니다.")
}

func rejectTask(v *visit) error {
	_, _, err := v.Tasks.Reject(v.ctx, v.by, v.id("id"), v.number("version"), v.value("reason"))
	return v.backToTask(err, "반려했습니다.")
}

func addTaskDocument(v *visit) error {
	t, err := v.Tasks.Get(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	if t.WorkerID == nil {
		return task.ErrNoWorker
	}
	err = v.createDocument(*t.WorkerID, &t.ID)
	return v.backToTask(err, "서류함에 등록했습니다.")
}

func recordFiling(v *visit) error {
	day, err := v.date("submitted_at")
	if err != nil {
		return err
	}
	var at time.Time
	if day != nil && *day != v.today() {
		at = day.Time()
	}
	_, _, err = v.Tasks.Submit(v.ctx, v.by, v.id("id"), v.number("version"), task.Filing{Destination: v.value("destination"), Reference: v.value("safe_reference"), At: at})
	return v.backToTask(err, "접수를 기록했습니다.")
}

// completeTask records the form's evidence and, unless only that was asked, finishes the task.
func completeTask(v *visit) error {
	t, err := v.Tasks.Get(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	evidence := task.Evidence{Kind: task.Kind(v.value("evidence_type")), Note: v.value("note")}
	if v.hasFile("file") {
		f, err := v.keepFile("file", document.AnyFile, document.Use{Purpose: "EVIDENCE", WorkerID: t.WorkerID, TaskID: &t.ID})
		if err != nil {
			return err
		}
		evidence.Reference = f.ID.String()
	}
	if v.value("only") != "" {
		_, _, err := v.Tasks.AddEvidence(v.ctx, v.by, t.ID, evidence)
		return v.backToTask(err, "증빙을 남겼습니다.")
	}
	completion := task.Completion{NewDates: worker.Values{}}
	if evidence.Note != "" || evidence.Reference != "" {
		completion.Evidence = &evidence
	}
	for _, renewed := range t.RenewedDates() {
		day, err := v.date("new_" + string(renewed))
		if err != nil {
			return err
		}
		completion.NewDates[renewed] = string(orZero(day))
	}
	if _, err = v.Tasks.Complete(v.ctx, v.by, t.ID, v.number("version"), completion); err != nil || t.CaseID == nil {
		return v.backToTask(err, "완료했습니다.")
	}
	return v.done("/cases/"+t.CaseID.String(), "완료했습니다: "+t.Title)
}
