package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
)

// desk is an HR member at work on one worker's tasks.
type desk struct {
	*apptest.Company
	t      *testing.T
	app    *apptest.App
	worker uuid.UUID
}

func newDesk(t *testing.T, settings ...string) *desk {
	t.Parallel()
	a := apptest.Start(t, settings...)
	d := &desk{Company: a.Company(), t: t, app: a}
	d.worker = apptest.OK(d.HR.CreateWorkerWithResponse(t.Context(), hrapi.WorkerCreateRequest{
		DisplayName: "응웬반안", StayExpiryDate: new("2031-05-31"), ContractEndDate: new("2031-05-20"),
	}))(t).JSON201.WorkerID
	return d
}

func (d *desk) task(id uuid.UUID) *hrapi.Task {
	d.t.Helper()
	return apptest.OK(d.Viewer.GetTaskWithResponse(d.t.Context(), id))(d.t).JSON200
}

// post sends a body that begins with the task's present version.
func (d *desk) post(id uuid.UUID, route, members string) (*apptest.Reply, error) {
	return d.HR.Do("POST", fmt.Sprintf("/tasks/%s/%s", id, route), fmt.Sprintf(`{"expected_version":%d%s}`, d.task(id).Version, members))
}

func (d *desk) approve(id uuid.UUID) {
	d.t.Helper()
	for _, item := range d.task(id).ChecklistItems {
		apptest.OK(d.HR.UpdateChecklistItemWithResponse(d.t.Context(), id, item.ChecklistItemID, hrapi.ChecklistItemChange{
			Completed: true, ExpectedVersion: item.Version, ExpectedTaskVersion: d.task(id).Version,
		}))(d.t)
	}
	apptest.OK(d.post(id, "approval-requests", `,"ai_snapshot":null,"hr_snapshot":{"title":"연장"},"changed_fields":["task_content"],"source_versions":{"task":0}`))(d.t)
	apptest.OK(d.post(id, "approve", ""))(d.t)
}

func TestRenewalChainByHandWithAIOff(t *testing.T) {
	d := newDesk(t)
	ctx, opening := t.Context(), hrapi.CaseOpening{WorkerID: d.worker, WorkflowID: "WF-STY-001"}
	for _, kind := range []string{"PASSPORT_COPY", "ARC", "PERMIT"} {
		apptest.OK(d.HR.Do("POST", "/workers/"+d.worker.String()+"/documents", `{"document_type":"`+kind+`","submission_status":"VERIFIED"}`))(t)
	}
	opened := apptest.OK(d.HR.OpenCaseWithResponse(ctx, opening))(t).JSON201
	apptest.Refused(d.HR.OpenCaseWithResponse(ctx, opening))(t, 409, "RENEWAL_CASE_ALREADY_OPEN")
	recontract, permit, stay := opened.Tasks[0].TaskID, opened.Tasks[1].TaskID, opened.Tasks[2].TaskID
	if last := d.task(stay); *last.NextAction != "COMPLETE_PREVIOUS_TASK" || !slices.Equal(last.WaitingForTaskIds, opened.WorkflowSnapshot.Steps[2].DependsOnTaskIds) {
		t.Errorf("the last step: %+v", last)
	}
	apptest.Refused(d.post(stay, "approval-requests", ""))(t, 422, "PREVIOUS_TASK_OPEN")

	d.approve(recontract)
	signed := `,"evidence":{"evidence_type":"DOCUMENT","note":"서명본"},"new_contract_start_date":"2031-05-21","new_contract_end_date":"2032-05-20"`
	apptest.Refused(d.post(recontract, "complete", signed))(t, 422, "DOCUMENTS_NOT_READY")
	if r := apptest.OK(d.Viewer.GetDocumentReadinessWithResponse(ctx, recontract))(t).JSON200; !r.CompletionBlocked || fmt.Sprint(r.Missing) != "[CONTRACT]" {
		t.Errorf("readiness = %+v", r)
	}
	apptest.OK(d.HR.Do("POST", "/workers/"+d.worker.String()+"/documents", `{"document_type":"CONTRACT","submission_status":"SUBMITTED"}`))(t)
	apptest.OK(d.post(recontract, "complete", signed))(t)

	// The web client files, adds evidence and completes with the version alone.
	d.approve(permit)
	apptest.OK(d.post(permit, "external-submissions", `,"destination":"고용센터","safe_reference":"EPS-1"`))(t)
	if c := apptest.OK(d.Viewer.ListCasesWithResponse(ctx, nil))(t).JSON200.Items[0]; !c.AwaitingResult || c.CurrentTask.TaskID != permit || c.Progress.Percentage != 33 {
		t.Errorf("while filed: %+v", c)
	}
	step := apptest.OK(d.HR.RecordEvidenceWithResponse(ctx, permit, hrapi.TaskEvidence{EvidenceType: "RECEIPT", Note: new("EPS-1")}))(t).JSON201
	apptest.OK(d.HR.CompleteTaskWithResponse(ctx, permit, hrapi.TaskCompletion{ExpectedVersion: step.TaskVersion}))(t)

	d.approve(stay)
	apptest.OK(d.post(stay, "complete", `,"evidence":{"evidence_type":"OFFICIAL_RESULT","note":"허가"},"new_stay_expiry_date":"2032-05-31"`))(t)

	w := apptest.OK(d.Viewer.GetWorkerWithResponse(ctx, d.worker))(t).JSON200
	closed := apptest.OK(d.Viewer.GetCaseWithResponse(ctx, opened.CaseID))(t).JSON200
	if *w.StayExpiryDate != "2032-05-31" || *w.ContractEndDate != "2032-05-20" || closed.LifecycleStatus != "COMPLETED" || closed.CurrentTask != nil {
		t.Errorf("worker %+v, case %+v", w, closed)
	}
	if last := d.task(stay); last.NextAction != nil || len(last.AvailableActions) != 0 || *last.BlockedReason != "TASK_TERMINAL" {
		t.Errorf("a completed task: %+v", last)
	}
	history := apptest.OK(d.Viewer.ListTaskActivitiesWithResponse(ctx, stay))(t)
	if events := *history.JSON200; events[0].Action != "TASK_CREATED" || events[len(events)-1].Action != "TASK_COMPLETED" || strings.Contains(string(history.Body), "2032-05-31") {
		t.Errorf("history = %s", history.Body)
	}
}

func TestManualTaskIsCheckedEditedAndAssigned(t *testing.T) {
	d := newDesk(t)
	ctx := t.Context()
	creation := hrapi.TaskCreation{TaskType: "EMPLOYMENT_CHANGE", WorkflowID: "WF-STY-001", Title: "무단결근 신고", WorkerID: &d.worker}
	apptest.Refused(d.HR.CreateTaskWithResponse(ctx, creation))(t, 422, "WORKFLOW_TASK_TYPE_MISMATCH")
	creation.WorkflowID = "WF-CHG-001"
	made := apptest.OK(d.HR.CreateTaskWithResponse(ctx, creation))(t).JSON201
	if made.Status != "NEEDS_INFO" || fmt.Sprint(made.MissingRequiredSlots) != "[change_type incident_at]" {
		t.Errorf("made %+v", made)
	}

	change := hrapi.TaskChange{Title: made.Title, BusinessData: hrapi.TaskData{"change_type": 7, "incident_at": "03/04/2027"}}
	refusal := apptest.Refused(d.HR.UpdateTaskWithResponse(ctx, made.TaskID, change))(t, 400, "VALIDATION_FAILED")
	if got := fmt.Sprint(fieldNames(refusal)); got != "[business_data.change_type business_data.incident_at]" {
		t.Errorf("refused fields: %s", got)
	}
	change.BusinessData = hrapi.TaskData{"change_type": "ABSENCE", "incident_at": "2027-03-04T09:00"}
	if changed := apptest.OK(d.HR.UpdateTaskWithResponse(ctx, made.TaskID, change))(t).JSON200; *changed.DueDate != "2027-03-19" || changed.Status != "DRAFT" {
		t.Errorf("changed to %+v", changed)
	}
	apptest.Refused(d.HR.UpdateTaskWithResponse(ctx, made.TaskID, change))(t, 409, "CONCURRENT_MODIFICATION")

	assign := func(to *apptest.User) (*hrapi.AssignTaskResponse, error) {
		return d.HR.AssignTaskWithResponse(ctx, made.TaskID, hrapi.TaskAssignment{AssigneeID: to.Actor.ID, ExpectedVersion: 1})
	}
	stranger := d.app.Company().HR
	apptest.Refused(assign(d.Viewer))(t, 422, "TASK_ASSIGNEE_NOT_ELIGIBLE")
	apptest.Refused(assign(stranger))(t, 404, "TASK_ASSIGNEE_NOT_FOUND")
	if got := apptest.OK(assign(d.Admin))(t).JSON200.Assignee; got.UserID != d.Admin.Actor.ID {
		t.Errorf("assignee = %+v", got)
	}

	apptest.Refused(stranger.GetTaskWithResponse(ctx, made.TaskID))(t, 404, "TASK_NOT_FOUND")
	apptest.Refused(stranger.GetCaseWithResponse(ctx, *made.CaseID))(t, 404, "CASE_NOT_FOUND")
	apptest.Refused(stranger.CreateTaskWithResponse(ctx, creation))(t, 404, "WORKER_NOT_FOUND")
	for user, want := range map[*apptest.User]int{stranger: 0, d.Viewer: 1} {
		if page := apptest.OK(user.ListTasksWithResponse(ctx, &hrapi.ListTasksParams{CaseID: made.CaseID}))(t).JSON200; len(page.Items) != want || page.TotalPages != want {
			t.Errorf("page = %+v, want %d", page, want)
		}
	}
}
