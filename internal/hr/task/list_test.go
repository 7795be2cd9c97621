package task_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func (o *office) notice(w *uuid.UUID, title string, due calendar.Date) task.Task {
	in := task.Input{Type: "WORK_INSTRUCTION", WorkflowID: "WF-INS-001", WorkerID: w, Content: task.Content{Title: title, DueDate: db.NullIfZero(due)}}
	if w == nil {
		in.Target = task.ForCompany
	}
	return must(o.tasks.Create(o.ctx, o.hr, in))(o.t)
}

func TestListsOrderFilterAndCount(t *testing.T) {
	o := newOffice(t)
	w := new(must(o.workers.Create(o.ctx, o.hr, worker.Values{worker.DisplayName: "SUTRISNO"}))(t).ID)
	o.notice(w, "undated", "")
	o.notice(w, "30일", today.AddDays(30))
	o.notice(nil, "100%", today.AddDays(30))
	o.notice(w, "4일", today.AddDays(4))
	o.notice(w, "3일", today.AddDays(3))
	must(o.tasks.Cancel(o.ctx, o.hr, o.notice(w, "취소", today).ID, 0, "필요 없음"))(t)

	for _, tt := range []struct {
		filter task.Filter
		want   string
	}{
		{task.Filter{}, "[취소 3일 4일 100% 30일 undated]"},
		{task.Filter{OpenOnly: true, Target: task.ForWorker}, "[3일 4일 30일 undated]"},
		{task.Filter{Status: task.Cancelled}, "[취소]"},
		{task.Filter{Target: task.ForCompany}, "[100%]"},
		{task.Filter{DueFrom: today.AddDays(4)}, "[4일 100% 30일]"},
		{task.Filter{DueTo: today.AddDays(3)}, "[취소 3일]"},
		{task.Filter{DueTo: today.AddDays(3), Status: task.NeedsInfo}, "[3일]"},
		{task.Filter{Keyword: "%"}, "[100%]"},
		{task.Filter{Keyword: " sutri", DueFrom: today.AddDays(5)}, "[30일]"},
		{task.Filter{Keyword: "\u110e\u1171\u1109\u1169"}, "[취소]"},
		{task.Filter{Source: task.AICandidate}, "[]"},
	} {
		var titles []string
		for page, total := 0, 1; len(titles) < total; page++ {
			tasks, n, err := o.tasks.List(o.ctx, o.hr, tt.filter, page, 5)
			if total = n; err != nil || len(tasks) != min(5, n-5*page) {
				t.Fatalf("%+v: page %d has %d of %d, %v", tt.filter, page, len(tasks), n, err)
			}
			for _, found := range tasks {
				titles = append(titles, found.Title)
			}
		}
		if fmt.Sprint(titles) != tt.want {
			t.Errorf("%+v gave %v, want %s", tt.filter, titles, tt.want)
		}
	}
	refused(third(o.tasks.List(o.ctx, o.hr, task.Filter{DueFrom: stayEnds, DueTo: today}, 0, 5)))(t, task.ErrFilter)

	cases, total, err := o.tasks.Cases(o.ctx, o.hr, "", 0, 20)
	var got []string
	for _, c := range cases {
		got = append(got, c.Title+" "+c.Priority)
	}
	if want := []string{"3일 URGENT", "4일 HIGH", "30일 NORMAL", "undated LOW", "취소 LOW"}; err != nil || total != 5 || !slices.Equal(got, want) {
		t.Errorf("%d cases: %q, %v", total, got, err)
	}
	if cases, total, err := o.tasks.Cases(o.ctx, o.hr, "UNDAT", 0, 20); err != nil || total != 1 || cases[0].WorkerName != "SUTRISNO" {
		t.Errorf("by keyword, %d cases: %v, %v", total, cases, err)
	}
	if due := must(task.CountDue(o.ctx, o.db, o.hr.Company, today, today.AddDays(3)))(t); due != 1 {
		t.Errorf("%d open tasks are due", due)
	}
}

func (o *office) wantCountersToMatchRows() {
	o.t.Helper()
	var groups []struct {
		Status task.Status `db:"status"`
		Type   task.Type   `db:"task_type"`
		Rows   int         `db:"n"`
	}
	if err := o.db.Select(o.ctx, &groups, "SELECT status, task_type, COUNT(*) AS n FROM task GROUP BY status, task_type"); err != nil {
		o.t.Fatal(err)
	}
	counts, all := must(task.CountsOf(o.ctx, o.db, o.hr.Company))(o.t), 0
	for _, g := range groups {
		all += g.Rows
		if n := counts.Of(task.Filter{Status: g.Status, Type: g.Type}); n != g.Rows {
			o.t.Errorf("%s %s: counted %d of %d", g.Status, g.Type, n, g.Rows)
		}
	}
	if n := counts.Of(task.Filter{}); n != all {
		o.t.Errorf("counted %d of %d tasks", n, all)
	}
}
