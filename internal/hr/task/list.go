package task

import (
	"bytes"
	"cmp"
	"context"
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

const lastDay calendar.Date = "9999-12-31"

// Filter chooses tasks. A zero field chooses all.
type Filter struct {
	Status           Status
	OpenOnly         bool
	Unread           bool // the worker has sent something that HR has not read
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
	total, err = f.total(ctx, s.DB, by.Company)
	if err != nil || total <= page*size {
		return nil, total, err
	}
	tasks, err = Select(ctx, s.DB, by.Company, f, page, size)
	return tasks, total, err
}

// Select is a page of List without its total.
func Select(ctx context.Context, q db.Querier, company actor.CompanyID, f Filter, page, size int) (tasks []Summary, err error) {
	where, args := f.sql(company)
	err = q.Select(ctx, &tasks, selectSummary+where+" ORDER BY "+dueOrder+", task_id DESC LIMIT ? OFFSET ?", append(args, size, page*size)...)
	return tasks, err
}

// ByDue compares two tasks in the order of List.
func ByDue(a, b Summary) int {
	last := new(calendar.Date(undated))
	return cmp.Or(cmp.Compare(*cmp.Or(a.DueDate, last), *cmp.Or(b.DueDate, last)), bytes.Compare(b.ID[:], a.ID[:]))
}

// total comes from counters where the filter allows.
func (f Filter) total(ctx context.Context, q db.Querier, company actor.CompanyID) (total int, err error) {
	switch f {
	case Filter{Status: f.Status, OpenOnly: f.OpenOnly, Type: f.Type, Source: f.Source, Target: f.Target}:
		counts, err := CountsOf(ctx, q, company)
		return counts.Of(f), err
	case Filter{Unread: true}:
		return tally.Count(ctx, q, company, unreadFamily)
	case Filter{DueFrom: f.DueFrom, DueTo: f.DueTo}:
		return countBetween(ctx, q, company, dueFamily, f.DueFrom, cmp.Or(f.DueTo, lastDay))
	}
	where, args := f.sql(company)
	err = q.Get(ctx, &total, "SELECT COUNT(*) FROM task WHERE "+where, args...)
	return total, err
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
	and(f.Unread, "unread_response")
	and(f.Type != "", "task_type = ?", f.Type)
	and(f.Source != "", "source = ?", f.Source)
	and(f.Target == ForCompany, "worker_id IS NULL")
	and(f.Target == ForWorker, "worker_id IS NOT NULL")
	and(f.WorkerID != nil, "worker_id = ?", f.WorkerID)
	and(f.CaseID != nil, "case_id = ?", f.CaseID)
	and(f.DueFrom != "" || f.DueTo != "", dueOrder+" BETWEEN ? AND ?", f.DueFrom, cmp.Or(f.DueTo, lastDay))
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
