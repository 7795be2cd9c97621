package api_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/xuri/excelize/v2"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
)

// newOffice has no worker yet, and it is half past midnight on 2027-03-05 in Seoul.
func newOffice(t *testing.T) *desk {
	t.Parallel()
	a := apptest.Start(t)
	a.SetTime(time.Date(2027, 3, 4, 15, 30, 0, 0, time.UTC))
	return &desk{Company: a.Company(), t: t, app: a}
}

// hire adds a worker, who becomes the desk's. dates are the stay, contract, permit and work period.
func (d *desk) hire(name string, dates ...string) uuid.UUID {
	d.t.Helper()
	request := hrapi.WorkerCreateRequest{DisplayName: name}
	for i, date := range dates {
		*[]**string{&request.StayExpiryDate, &request.ContractEndDate, &request.EmploymentPermitEndDate, &request.EmploymentActivityEndDate}[i] = &date
	}
	d.worker = apptest.OK(d.HR.CreateWorkerWithResponse(d.t.Context(), request))(d.t).JSON201.WorkerID
	return d.worker
}

func (d *desk) patchWorker(members string) {
	d.t.Helper()
	version := apptest.OK(d.HR.GetWorkerWithResponse(d.t.Context(), d.worker))(d.t).JSON200.Version
	apptest.OK(d.HR.Do("PATCH", "/workers/"+d.worker.String(), fmt.Sprintf(`{"expected_version":%d,%s}`, version, members)))(d.t)
}

func (d *desk) passport(expiry string) uuid.UUID {
	d.t.Helper()
	return apptest.OK(d.HR.CreateWorkerDocumentWithResponse(d.t.Context(), d.worker, hrapi.WorkerDocumentCreateRequest{
		DocumentType: "PASSPORT_COPY", SubmissionStatus: "VERIFIED", ExpiryDate: &expiry,
	}))(d.t).JSON201.WorkerDocumentID
}

func (d *desk) deadlines(p hrapi.ListDeadlinesParams) *hrapi.DeadlinePage {
	d.t.Helper()
	return apptest.OK(d.Viewer.ListDeadlinesWithResponse(d.t.Context(), &p))(d.t).JSON200
}

func (d *desk) deadline(kind hrapi.DeadlineKind) hrapi.Deadline {
	d.t.Helper()
	items := d.deadlines(hrapi.ListDeadlinesParams{WorkerID: &d.worker, Days: new(3660)}).Items
	return items[slices.IndexFunc(items, func(line hrapi.Deadline) bool { return line.Kind == kind })]
}

func wantText(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestDeadlinesComeOverdueFirstByTheSeoulCalendar(t *testing.T) {
	d := newOffice(t)
	d.hire("날짜없음")
	d.hire("백이십일일", "2027-07-04")
	d.hire("백이십일", "2027-07-03")
	d.hire("오늘", "2027-03-05")
	d.hire("어제", "2027-03-04")
	d.hire("퇴사", "2027-03-01")
	d.patchWorker(`"work_status":"RESIGNED"`)

	var got []string
	for page := range 3 {
		reply := d.deadlines(hrapi.ListDeadlinesParams{Page: &page, Size: new(3)})
		wantText(t, "2027-03-05 4 2 {2 0 1 1}", reply.Today, reply.TotalElements, reply.TotalPages, reply.Counts)
		for _, line := range reply.Items {
			got = append(got, fmt.Sprint(line.DisplayName, ":", line.State, ":", *cmp.Or(line.DaysLeft, new(999))))
		}
	}
	wantText(t, "[어제:OVERDUE:-1 오늘:DUE:0 백이십일:DUE:120 날짜없음:NO_DATE:999]", got)
	wantText(t, "3", d.deadlines(hrapi.ListDeadlinesParams{Days: new(121), State: new(hrapi.DeadlineStateDUE)}).TotalElements)
}

func TestWindowsFollowTheirSources(t *testing.T) {
	d := newOffice(t)
	d.hire("응웬반안", "2027-06-30", "2027-06-20", "2027-06-25", "2027-06-27")
	stay, permit, activity := d.deadline("STAY_EXPIRY"), d.deadline("EMPLOYMENT_PERMIT_END"), d.deadline("EMPLOYMENT_ACTIVITY_END")
	wantText(t, "2027-02-28 2027-06-30", *stay.FirstFilingDate, *stay.DueDate)
	wantText(t, "2027-04-26 2027-06-13 2027-06-25", *permit.FirstFilingDate, *permit.DueDate, *permit.LastFilingDate)
	// No source gives its opening day, and a last day on a Sunday does not move.
	wantText(t, "<nil> 2027-06-20", activity.FirstFilingDate, *activity.DueDate)
	for _, w := range d.deadlines(hrapi.ListDeadlinesParams{}).Windows {
		if (w.Source == nil) != (w.Grade == "RECORD") {
			t.Errorf("%s is %s with source %v", w.Kind, w.Grade, w.Source)
		}
	}

	d.hire("쩐티", "2028-06-30")
	d.patchWorker(`"visa_type":"E-9-1","employment_permit_end_date":"2028-06-30"`)
	wantText(t, "[contract_end_date employment_activity_end_date]", d.deadline("CONTRACT_END").MissingDates)
}

func TestPassportIsHeldAgainstTheStay(t *testing.T) {
	d := newOffice(t)
	d.hire("응웬반안", "2027-06-30")
	for _, step := range [][2]string{{"2027-06-29", "[PASSPORT_ENDS_BEFORE_STAY]"}, {"2027-06-30", "[PASSPORT_LIMITS_RENEWAL]"}, {"2028-06-30", "[]"}} {
		d.passport(step[0])
		wantText(t, step[1]+" "+step[0], d.deadline("STAY_EXPIRY").Warnings, *d.deadline("PASSPORT_EXPIRY").DueDate)
	}
	apptest.OK(d.HR.Do("PATCH", fmt.Sprintf("/workers/%s/documents/%s", d.worker, d.passport("2037-01-01")), `{"expected_version":0,"expiry_date":"2027-01-01"}`))(t)
	wantText(t, "OVERDUE", d.deadline("PASSPORT_EXPIRY").State)
}

func TestHRsOwnDayHoldsUntilTheDateMoves(t *testing.T) {
	d := newOffice(t)
	id := d.hire("응웬반안", "2027-06-30")
	set := func(kind hrapi.DeadlineKind, day *string) (*hrapi.SetDeadlineResponse, error) {
		return d.HR.SetDeadlineWithResponse(t.Context(), id, hrapi.DeadlineChange{Kind: kind, DueDate: day})
	}
	apptest.Refused(set("STAY_EXPIRY", new("2027-07-01")))(t, 400, "VALIDATION_FAILED")
	apptest.Refused(set("CONTRACT_END", nil))(t, 404, "DEADLINE_NOT_FOUND")
	apptest.OK(set("STAY_EXPIRY", new("2027-03-01")))(t)
	wantText(t, "2027-06-30", *apptest.OK(set("STAY_EXPIRY", nil))(t).JSON200.DueDate)
	apptest.OK(set("STAY_EXPIRY", new("2027-03-01")))(t)
	d.patchWorker(`"display_name":"응우옌반안"`)
	d.wantDeadlines("OVERDUE STAY_EXPIRY 2027-03-01")
	d.patchWorker(`"stay_expiry_date":"2027-06-29"`)
	d.wantDeadlines("DUE STAY_EXPIRY 2027-06-29")
}

func TestAFilingCoversOnlyWhatItIsFor(t *testing.T) {
	d := newOffice(t)
	for activity, want := range map[string]hrapi.DeadlineState{"2027-04-30": "FILED", "2027-06-30": "DUE"} {
		d.hire("응웬반안", "2027-04-30", "2027-04-30", "2027-04-30", activity)
		id := apptest.OK(d.HR.CreateTaskWithResponse(t.Context(), hrapi.TaskCreation{
			TaskType: "EMPLOYMENT_PERIOD_EXTENSION", WorkflowID: "WF-CON-001", Title: "연장", WorkerID: &d.worker, DueDate: new("2027-04-01"),
		}))(t).JSON201.TaskID
		d.approve(id)
		d.file(id, "고용센터")
		wantText(t, fmt.Sprint("FILED ", id, " DUE ", want),
			d.deadline("EMPLOYMENT_PERMIT_END").State, *d.deadline("EMPLOYMENT_PERMIT_END").TaskID, d.deadline("STAY_EXPIRY").State, d.deadline("EMPLOYMENT_ACTIVITY_END").State)
		d.patchWorker(`"employment_permit_end_date":"2028-04-30"`)
		wantText(t, "DUE", d.deadline("EMPLOYMENT_PERMIT_END").State)
		d.patchWorker(`"employment_permit_end_date":"2027-04-30"`)
		apptest.OK(d.post(id, "cancel", `,"reason":"반려"`))(t)
		wantText(t, "DUE <nil>", d.deadline("EMPLOYMENT_PERMIT_END").State, d.deadline("EMPLOYMENT_PERMIT_END").TaskID)
	}
}

func TestDeadlinesExportKeepsANameAsText(t *testing.T) {
	d := newOffice(t)
	d.hire("=SUM(A1)", "2027-03-04")
	d.hire("날짜없음")
	export := func(format hrapi.ExportFormat) []byte {
		return apptest.OK(d.HR.ExportDeadlinesWithResponse(t.Context(), &hrapi.ExportDeadlinesParams{Format: &format}))(t).Body
	}
	if text := string(export("csv")); !strings.HasPrefix(text, "\uFEFF상태,") || !strings.Contains(text, "기한 지남,'=SUM(A1),") || !strings.Contains(text, "체류만료일 없음") {
		t.Errorf("CSV = %s", text)
	}
	book, err := excelize.OpenReader(bytes.NewReader(export("xlsx")))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := book.GetRows("기한 목록")
	formula, _ := book.GetCellFormula("기한 목록", "B2")
	wantText(t, "3 =SUM(A1) 2027-03-04", len(rows), rows[1][1], rows[1][4], formula)
}

func TestDashboard(t *testing.T) {
	d := newOffice(t)
	d.hire("팔일뒤", "2027-03-13")
	d.hire("퇴사", "2027-03-06")
	d.passport("2027-03-06")
	d.patchWorker(`"work_status":"TERMINATED"`)
	d.hire("응웬반안", "2027-03-05", "2027-03-12")
	d.passport("2027-03-06")
	d.passport("2027-03-07")
	apptest.OK(d.HR.OpenCaseWithResponse(t.Context(), hrapi.CaseOpening{WorkerID: d.worker, WorkflowID: "WF-STY-001"}))(t)
	asked := d.request(askForBoth)
	d.approve(asked)
	d.phone(asked)
	apptest.OK(d.HR.OpenCaseWithResponse(t.Context(), hrapi.CaseOpening{WorkerID: d.worker, WorkflowID: "WF-CHG-001"}))(t)

	get := func(p hrapi.GetDashboardParams) (*hrapi.GetDashboardResponse, error) {
		return d.Viewer.GetDashboardWithResponse(t.Context(), &p)
	}
	got := apptest.OK(get(hrapi.GetDashboardParams{}))(t).JSON200
	var upcoming []string
	for _, e := range got.Upcoming7Days {
		upcoming = append(upcoming, fmt.Sprint(e.Category, ":", e.ExpiryDate))
	}
	wantText(t, "[STAY_EXPIRY:2027-03-05 DOCUMENT_EXPIRY:2027-03-07 CONTRACT_END:2027-03-12]", upcoming)
	r := got.Recommendations
	wantText(t, "{4 1 0 1} 6 0 1 true true", got.SummaryCounts, r.ConnectedCount, len(r.Prepared), len(r.Review), r.AfterApproval[0].TaskID == asked, got.PriorityTasks[4].TaskID == asked)
	wantText(t, "0", apptest.OK(get(hrapi.GetDashboardParams{Timezone: new("America/New_York")}))(t).JSON200.SummaryCounts.DueToday)
	wantText(t, "1", apptest.OK(get(hrapi.GetDashboardParams{Date: new("2031-03-09")}))(t).JSON200.SummaryCounts.DueToday)
	for _, zone := range []string{"Asia/Busan", "Local"} {
		apptest.Refused(get(hrapi.GetDashboardParams{Timezone: &zone}))(t, 400, "INVALID_TIMEZONE")
	}
}

func TestTotalsAreThoseOfThePages(t *testing.T) {
	d := newOffice(t)
	d.app.Seed(d.Company, 200)
	seen, counts := map[string]bool{}, map[hrapi.DeadlineState]int{}
	first := d.deadlines(hrapi.ListDeadlinesParams{Size: new(37)})
	for page := range first.TotalPages {
		for _, line := range d.deadlines(hrapi.ListDeadlinesParams{Page: &page, Size: new(37)}).Items {
			seen[fmt.Sprint(line.WorkerID, line.Kind)] = true
			counts[line.State]++
		}
	}
	if len(counts) != 4 {
		t.Errorf("the seeded company lacks a state: %v", counts)
	}
	wantText(t, fmt.Sprint(first.TotalElements, first.Counts), len(seen),
		hrapi.DeadlineCounts{Overdue: counts["OVERDUE"], Due: counts["DUE"], Filed: counts["FILED"], NoDate: counts["NO_DATE"]})
	exported := apptest.OK(d.HR.Do("GET", "/exports/deadlines?format=csv&days=3660", ""))(t).Body
	wantText(t, fmt.Sprint(d.deadlines(hrapi.ListDeadlinesParams{Days: new(3660)}).TotalElements), bytes.Count(exported, []byte("\r\n"))-1)
}
