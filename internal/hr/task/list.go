package task

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/tally"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// ErrFilter is for a range of days that holds none.
var ErrFilter = fault.New(fault.Invalid, "INVALID_TASK_FILTER", "조회 시작일이 종료일보다 늦습니다.")

// These are written as in the indexes, so that both databases use them.
const (
	dueOrder = "COALESCE(due_date, '" + undated + "')"
	isOpen   = "status NOT IN ('COMPLETED', 'CANCELLED')"
)

// Filter chooses tasks. A zero field chooses all.
type Filter struct {
	Status           Status
	OpenOnly         bool
	Type             Type
	Target           Target
	Source           Source
	WorkerID, CaseID *uuid.UUID
	DueFrom, DueTo   calendar.Date
	Keyword          string // in the title or the worker's name
}

// List returns one page, by due date and then newest first, and the total of
// all pages. It fails with ErrFilter.
func (s *Service) List(ctx context.Context, by actor.Actor, f Filter, page, size int) (tasks []Summary, total int, err error) {
	if f.DueTo != "" && f.DueFrom > f.DueTo {
		return nil, 0, ErrFilter
	}
	where, args := f.sql(by.Company)
	if f.WorkerID == nil && f.CaseID == nil && f.DueFrom == "" && f.DueTo == "" && f.Keyword == "" {
		var counts Counts
		counts, err = CountsOf(ctx, s.DB, by.Company)
		total = counts.Of(f)
	} else {
		err = s.DB.Get(ctx, &total, "SELECT COUNT(*) FROM task WHERE "+where, args...)
	}
	if err != nil || total <= page*size {
		return nil, total, err
	}
	err = s.DB.Select(ctx, &tasks, selectSummary+where+" ORDER BY "+dueOrder+", task_id DESC LIMIT ? OFFSET ?", append(args, size, page*size)...)
	return tasks, total, err
}

func (f Filter) sql(company actor.CompanyID) (where string, args []any) {
	where, args = "company_id = ?", []any{company}
	and := func(given bool, condition string, values ...any) {
		if given {
			where, args = where+" AND "+condition, append(args, values...)
		}
	}
	and(f.Status != "", "status = ?", f.Status)
	and(f.OpenOnly, isOpen)
	and(f.Type != "", "task_type = ?", f.Type)
	and(f.Source != "", "source = ?", f.Source)
	and(f.Target == ForCompany, "worker_id IS NULL")
	and(f.Target == ForWorker, "worker_id IS NOT NULL")
	and(f.WorkerID != nil, "worker_id = ?", f.WorkerID)
	and(f.CaseID != nil, "case_id = ?", f.CaseID)
	and(f.DueFrom != "" || f.DueTo != "", dueOrder+" BETWEEN ? AND ?", f.DueFrom, cmp.Or(f.DueTo, "9999-12-31"))
	and(f.Keyword != "", matchesKeyword, keywordArgs(company, f.Keyword)...)
	return where, args
}

// matchesKeyword serves tasks and cases alike, and takes keywordArgs.
const matchesKeyword = `(LOWER(title) LIKE LOWER(?) ESCAPE '\' OR worker_id IN (
	SELECT worker_id FROM worker WHERE company_id = ? AND LOWER(display_name) LIKE LOWER(?) ESCAPE '\'))`

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

func keywordArgs(company actor.CompanyID, keyword string) []any {
	pattern := "%" + likeEscaper.Replace(norm.NFC.String(strings.TrimSpace(keyword))) + "%"
	return []any{pattern, company, pattern}
}

// Families of counters: all cases, tasks by kind, and open tasks by due date.
const (
	caseFamily = "case"
	kindFamily = "task"
	dueFamily  = "task-due"
)

func (t Summary) counters() []tally.Key {
	keys := []tally.Key{tally.KeyOf(kindFamily, string(t.Status), string(t.Type), string(t.Source), string(t.Target()))}
	if t.Status.Open() && t.DueDate != nil {
		keys = append(keys, tally.KeyOf(dueFamily, string(*t.DueDate)))
	}
	return keys
}

// Counts say how many tasks a company has. Reading them costs the same however many there are.
type Counts struct{ kinds tally.Counters }

// CountsOf reads a company's counts.
func CountsOf(ctx context.Context, q db.Querier, company actor.CompanyID) (Counts, error) {
	kinds, err := tally.Read(ctx, q, company, kindFamily)
	return Counts{kinds}, err
}

// Of counts by the filter's Status, OpenOnly, Type, Source and Target, and ignores the rest of it.
func (c Counts) Of(f Filter) int {
	kinds := c.kinds
	if f.OpenOnly {
		kinds = slices.DeleteFunc(slices.Clone(kinds), func(k tally.Counter) bool { return !Status(k.Values[0]).Open() })
	}
	return kinds.Sum(string(f.Status), string(f.Type), string(f.Source), string(f.Target))
}

// CountDue is how many open tasks are due from one day through another, from counters.
func CountDue(ctx context.Context, q db.Querier, company actor.CompanyID, from, through calendar.Date) (int, error) {
	return tally.Between(ctx, q, company, tally.KeyOf(dueFamily, string(from)), tally.KeyOf(dueFamily, string(through.AddDays(1))))
}
