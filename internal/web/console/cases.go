package console

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

func caseRoutes(r routes) {
	r.get("/cases", showCases)
	r.get("/cases/:id", showCase)
	r.only(writers).get("/cases/new", showOpening)
	r.only(writers).post("/cases/new", openByHand, showOpening)
}

// wholeCompany stands in an address where a worker or a status would.
const wholeCompany = "company"

var caseTabs = slices.Concat(
	optionsOf("전체", task.ReadyForReview, task.WaitingWorker, task.WaitingExternal, task.Completed), []option{{wholeCompany, "회사 업무"}})

func showCases(v *visit) error {
	filter := task.Filter{Status: task.Status(v.query("status")), Keyword: v.query("q")}
	switch filter.Status {
	case "":
		cases, total, err := v.Tasks.Cases(v.ctx, v.by, filter.Keyword, v.page(), pageSize)
		if err != nil {
			return err
		}
		return v.show("/cases", "업무", casesPage(caseTable(cases), total))
	case wholeCompany:
		filter.Status, filter.Target = "", task.ForCompany
	}
	tasks, total, err := v.Tasks.List(v.ctx, v.by, filter, v.page(), pageSize)
	if err != nil {
		return err
	}
	return v.show("/cases", "업무", casesPage(stepTable(tasks), total))
}

// showCase opens a case at the step that is due, or else at its last.
func showCase(v *visit) error {
	c, err := v.Tasks.Case(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	return v.showTask(cmp.Or(papersFirst(c.Steps).Current(), &c.Steps[len(c.Steps)-1]).ID)
}

// collectsPapers reports whether a task is a renewal's request for identity papers.
func collectsPapers(t task.Summary) bool { return t.Type == task.DocumentRequest && t.Stage > 0 }

// papersFirst moves a renewal's request for papers to the front. It waits for no
// other step, and the contract cannot be drafted without the passport.
func papersFirst(steps task.Steps) task.Steps {
	i := slices.IndexFunc(steps, collectsPapers)
	if i <= 0 || steps[i].Follows(steps[0]) {
		return steps
	}
	return slices.Concat(steps[i:i+1], steps[:i], steps[i+1:])
}

// opening is work that HR starts by hand, as far as the address has chosen it.
type opening struct {
	Worker   worker.Worker // zero for the company
	Kinds    []option
	Workflow catalog.Workflow
	Renewal  bool
	Slots    []field
}

func (v *visit) opening() (o opening, err error) {
	var papers document.Papers
	if v.query("worker") != wholeCompany {
		if o.Worker, err = v.Workers.Get(v.ctx, v.by, parseID(v.query("worker"))); err != nil {
			return o, err
		}
		if papers, err = document.OfWorker(v.ctx, v.DB, v.by.Company, o.Worker.ID); err != nil {
			return o, err
		}
	}
	c := catalog.Latest()
	for _, w := range c.Workflows {
		chain := c.Renewal.StartsChain(w)
		// Every renewal workflow opens the same chain, so one of them is offered.
		if w.ManualRoute != "" || chain && len(o.Kinds) > 0 || o.Worker.ID == uuid.Nil && w.Intent == c.Renewal.Intent {
			continue
		}
		kind := option{w.ID, w.Label}
		if chain {
			kind.Label = c.Renewal.Label
		}
		if len(o.Kinds) == 0 {
			kind.Value = "" // the tab that is open at first
		}
		if o.Kinds = append(o.Kinds, kind); kind.Value == "" || w.ID == v.query("kind") {
			o.Workflow, o.Renewal = w, chain
		}
	}
	o.Slots = slotInputs(task.Task{Summary: task.Summary{WorkflowID: o.Workflow.ID}}, papers)
	return o, nil
}

func showOpening(v *visit) error {
	if v.query("worker") == "" {
		found, total, err := v.Workers.List(v.ctx, v.by, worker.Filter{Name: v.query("q"), Page: v.page(), Size: pageSize})
		if err != nil {
			return err
		}
		return v.show("/cases", "새 업무", whosePage(found, total))
	}
	o, err := v.opening()
	if err != nil {
		return err
	}
	return v.show("/cases", "새 업무", openingPage(o))
}

func openByHand(v *visit) error {
	o, err := v.opening()
	if err != nil {
		return err
	}
	due, err := v.date("due_date")
	if err != nil {
		return err
	}
	slots, data := map[string]string{}, task.Data{}
	for _, f := range o.Slots {
		slots[slotKey(f)], data[slotKey(f)] = v.value(f.Name), v.value(f.Name)
	}
	if o.Worker.ID == uuid.Nil {
		t, err := v.Tasks.Create(v.ctx, v.by, task.Input{
			Content: task.Content{Title: v.value("title"), DueDate: due, Data: data},
			Type:    task.Type(o.Workflow.TaskTypes[0]), WorkflowID: o.Workflow.ID, Target: task.ForCompany,
		})
		if err != nil {
			return err
		}
		return v.done("/tasks/"+t.ID.String(), "업무를 만들었습니다.")
	}
	if due != nil {
		slots[dueSlot] = string(*due)
	}
	opened, err := v.Tasks.Open(v.ctx, v.by, task.CaseInput{WorkerID: o.Worker.ID, WorkflowID: o.Workflow.ID, Slots: slots})
	if err != nil {
		return err
	}
	return v.done("/cases/"+opened.CaseID.String(), "업무를 만들었습니다.")
}
