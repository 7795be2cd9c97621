package task_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/hr/tally"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// officeWith copies one real renewal chain until there are n tasks, a worker
// and a case to each four, in every status and due over a year.
func officeWith(b *testing.B, n int) *office {
	o := newOffice(b)
	var chain []task.Task
	for _, id := range o.renew(o.worker()) {
		chain = append(chain, o.get(id).Task)
	}
	first := must(o.tasks.Case(o.ctx, o.hr, *chain[0].CaseID))(b).CaseRow
	statuses := []task.Status{task.Completed, task.Draft, task.NeedsInfo, task.ReadyForReview, task.Approved, task.WaitingWorker, task.Cancelled}

	workers := make([]worker.Edit, n/len(chain)-1)
	for i := range workers {
		w, _ := worker.Worker{}.With(worker.Values{worker.DisplayName: fmt.Sprint("W", i)})
		workers[i].After = &w
	}
	o.write(func(tx *db.Tx) error { return worker.Save(o.ctx, tx, o.hr, workers...) })

	var cases []task.CaseRow
	var tasks []task.Task
	counts := tally.Changes{tally.KeyOf("case"): len(workers)}
	for i, w := range workers {
		c, due := first, today.AddDays(i*7%365-60)
		c.ID, c.WorkerID, c.Urgency = db.NewID(), w.After.ID, string(due)
		cases = append(cases, c)
		for step, t := range chain {
			t.ID, t.CaseID, t.WorkerID, t.DueDate, t.Status = db.NewID(), &c.ID, &c.WorkerID, &due, statuses[(i+step)%len(statuses)]
			tasks = append(tasks, t)
			counts.Move(nil, task.Counters(t.Summary))
		}
	}
	o.write(func(tx *db.Tx) error { return db.Insert(o.ctx, tx, "work_case", cases...) })
	o.write(func(tx *db.Tx) error { return db.Insert(o.ctx, tx, "task", tasks...) })
	o.write(func(tx *db.Tx) error { return tally.Add(o.ctx, tx, o.hr.Company, counts) })
	if o.db.Postgres() {
		o.write(func(tx *db.Tx) error { return tx.Exec(o.ctx, "ANALYZE task, work_case, worker, tally") })
	}
	return o
}

// BenchmarkLists reads at 1,000 and at 100,000 tasks in turn, so that the load
// of the machine falls on both alike.
func BenchmarkLists(b *testing.B) {
	small, large := officeWith(b, 1_000), officeWith(b, 100_000)
	page := func(f task.Filter) func(*office) {
		return func(o *office) { must(third(o.tasks.List(o.ctx, o.hr, f, 0, 20)))(b) }
	}
	for _, read := range []struct {
		name string
		run  func(*office)
	}{
		{"tasks", page(task.Filter{})},
		{"tasks by status", page(task.Filter{Status: task.ReadyForReview})},
		{"tasks by status and type", page(task.Filter{Status: task.Draft, Type: task.StayExtension})},
		{"tasks by due date", page(task.Filter{DueFrom: today, DueTo: today.AddDays(120)})},
		{"open tasks", page(task.Filter{OpenOnly: true})},
		{"cases", func(o *office) { must(third(o.tasks.Cases(o.ctx, o.hr, "", 0, 20)))(b) }},
		{"dashboard counts", func(o *office) {
			must(task.CountsOf(o.ctx, o.db, o.hr.Company))(b)
			must(task.CountDue(o.ctx, o.db, o.hr.Company, today, today))(b)
		}},
		{"tasks by keyword", page(task.Filter{Keyword: "W123"})},
	} {
		b.Run(read.name, func(b *testing.B) {
			var spent [2]time.Duration
			for b.Loop() {
				for i, o := range []*office{small, large} {
					start := time.Now()
					read.run(o)
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N), "µs/1k")
			b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/100k")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
		})
	}
}
