package roster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

const maxNamesakes = 10

// matcher decides which worker each row is. Rows are known by their index.
type matcher struct {
	rows     []Row
	previews []Preview
	claimed  map[uuid.UUID]int // the row that each worker has gone to
}

func (m *matcher) match(ctx context.Context, q db.Querier, company actor.CompanyID) error {
	m.claimed = map[uuid.UUID]int{}
	byName, byID := m.sortRows()
	for chunk := range slices.Chunk(byID, batchRows) {
		if err := m.matchByID(ctx, q, company, chunk, byName); err != nil {
			return err
		}
	}
	for keys := range slices.Chunk(slices.Sorted(maps.Keys(byName)), batchRows) {
		workers, err := worker.Named(ctx, q, company, keys)
		if err != nil {
			return err
		}
		named := map[string][]worker.Worker{}
		for _, w := range workers {
			named[w.NameKey] = append(named[w.NameKey], w)
		}
		for _, key := range keys {
			m.matchByName(byName[key], named[key])
		}
	}
	return nil
}

// sortRows settles the rows that need no look at the workers, and returns the
// others. Excluded rows take part, lest a namesake's row take their worker.
func (m *matcher) sortRows() (byName map[string][]int, byID []int) {
	byName = map[string][]int{}
	firstWith := map[string]int{}
	for _, turn := range [][]RowStatus{{RowCommitted}, {RowPending, RowValid, RowInvalid}, {RowExcluded}} {
		for i, row := range m.rows {
			if !slices.Contains(turn, row.Status) {
				continue
			}
			p := &m.previews[i]
			key := worker.NameKey(p.Values[worker.DisplayName])
			whole := key + signature(worker.Fields[1:], func(f worker.Field) string { return p.Values[f] })
			first, repeated := firstWith[whole]
			if !repeated {
				firstWith[whole] = row.Number
			}
			switch id := p.Values[sheet.WorkerID]; {
			case row.Status == RowCommitted:
				m.claimed[row.WorkerID] = i
			case key == "" || id == NewWorker:
				p.against(worker.Worker{})
			case id != "":
				byID = append(byID, i)
			case repeated:
				p.against(worker.Worker{})
				p.refuse(worker.DisplayName, duplicate, fmt.Sprintf("%d행과 내용이 같습니다. 이 행을 제외하거나, 다른 사람이면 새 근로자로 지정해 주세요.", first))
			default:
				byName[key] = append(byName[key], i)
			}
		}
	}
	return byName, byID
}

// matchByID leaves to byName a row whose id is from elsewhere, such as another company's export.
func (m *matcher) matchByID(ctx context.Context, q db.Querier, company actor.CompanyID, rows []int, byName map[string][]int) error {
	ids := make([]uuid.UUID, len(rows))
	for n, i := range rows {
		ids[n], _ = uuid.Parse(m.previews[i].Values[sheet.WorkerID])
	}
	workers, err := worker.FindAll(ctx, q, company, ids)
	for n, i := range rows {
		p := &m.previews[i]
		w, known := workers[ids[n]]
		other, taken := m.claimed[w.ID]
		switch {
		case !known && m.rows[i].Overrides[sheet.WorkerID] != "":
			p.refuse(sheet.WorkerID, "INVALID_FORMAT", "이 사업장의 근로자 ID가 아닙니다.")
		case !known:
			key := worker.NameKey(p.Values[worker.DisplayName])
			byName[key] = append(byName[key], i)
		case taken:
			p.refuse(sheet.WorkerID, duplicate, fmt.Sprintf("%d행과 근로자 ID가 같습니다. 새 근로자라면 ID를 비워 주세요.", m.rows[other].Number))
		default:
			m.pair(i, w)
		}
	}
	return err
}

func (m *matcher) pair(row int, w worker.Worker) {
	m.claimed[w.ID] = row
	m.previews[row].against(w)
	m.previews[row].warnOfEarlierDates()
}

// evidence is what may tell namesakes apart, strongest first.
var evidence = [][]worker.Field{
	{worker.Nationality, worker.StayExpiry, worker.ContractStart, worker.ContractEnd, worker.PermitEnd, worker.ActivityEnd, worker.VisaType},
	{worker.Nationality, worker.StayExpiry, worker.ContractStart, worker.ContractEnd},
	{worker.Nationality, worker.ActivityEnd},
	{worker.Nationality, worker.ContractStart},
	{worker.Nationality, worker.StayExpiry},
	{worker.Nationality, worker.ContractEnd},
	{worker.StayExpiry}, // these two only for a row without a nationality
	{worker.ContractStart},
	{worker.Nationality},
}

// matchByName pairs the rows and workers of one name wherever exactly one of
// each agree. A row left beside a worker who could be the same person is HR's to decide.
func (m *matcher) matchByName(rows []int, workers []worker.Worker) {
	shared := len(rows) > 1 || len(workers) > 0
	isClaimed := func(w worker.Worker) bool { _, taken := m.claimed[w.ID]; return taken }
	isPaired := func(i int) bool { return m.previews[i].WorkerID != uuid.Nil }
	for rank, fields := range evidence {
		// An archived worker is matched only by dates: a name alone may be a newcomer's.
		workers = slices.DeleteFunc(workers, func(w worker.Worker) bool { return isClaimed(w) || rank == len(evidence)-1 && w.ArchivedAt != nil })
		if rows = slices.DeleteFunc(rows, isPaired); len(workers) > 0 {
			m.pairUnique(rows, workers, fields, rank == 0)
		}
	}
	rows, workers = slices.DeleteFunc(rows, isPaired), slices.DeleteFunc(workers, isClaimed)

	byCountry := map[string][]uuid.UUID{}
	for _, w := range workers {
		byCountry[w.Nationality] = append(byCountry[w.Nationality], w.ID)
		byCountry["*"] = append(byCountry["*"], w.ID)
	}
	few := func(ids []uuid.UUID) []uuid.UUID { return ids[:min(len(ids), maxNamesakes)] }
	for _, i := range rows {
		p := &m.previews[i]
		possible := few(byCountry[cmp.Or(p.Values[worker.Nationality], "*")])
		if p.Values[worker.Nationality] != "" {
			possible = slices.Concat(possible, few(byCountry[""]))
		}
		if len(possible) == 1 && len(rows) == 1 {
			m.pair(i, workers[slices.IndexFunc(workers, func(w worker.Worker) bool { return w.ID == possible[0] })])
			return
		}
		p.against(worker.Worker{})
		if len(possible) > 0 {
			p.refuse(worker.DisplayName, duplicate, "같은 이름의 근로자 가운데 누구인지 알 수 없습니다. 근로자를 고르거나 새 근로자로 지정해 주세요.")
			p.Namesakes = possible
		} else if shared {
			p.Warnings = append(p.Warnings, "같은 이름이 또 있습니다. 국적이나 날짜가 달라 다른 사람으로 등록합니다.")
		}
	}
}

// pairUnique pairs a row and a worker who alone have their values in fields.
// Unless blanks count, the last of the fields must be known.
func (m *matcher) pairUnique(rows []int, workers []worker.Worker, fields []worker.Field, blanksCount bool) {
	rowsWith, workersWith := map[string][]int{}, map[string][]int{}
	for _, i := range rows {
		values := m.previews[i].Values
		if fields[0] != worker.Nationality && values[worker.Nationality] != "" {
			continue
		}
		if blanksCount || values[fields[len(fields)-1]] != "" {
			s := signature(fields, func(f worker.Field) string { return values[f] })
			rowsWith[s] = append(rowsWith[s], i)
		}
	}
	for i, w := range workers {
		s := signature(fields, w.Value)
		workersWith[s] = append(workersWith[s], i)
	}
	for s, alike := range rowsWith {
		// Someone who was archived and came back is the worker who is here now.
		fitting := workersWith[s]
		if present := slices.DeleteFunc(slices.Clone(fitting), func(i int) bool { return workers[i].ArchivedAt != nil }); len(present) > 0 {
			fitting = present
		}
		if len(alike) == 1 && len(fitting) == 1 {
			m.pair(alike[0], workers[fitting[0]])
		}
	}
}

func signature(fields []worker.Field, value func(worker.Field) string) string {
	var s strings.Builder
	for _, field := range fields {
		s.WriteByte(0)
		s.WriteString(value(field))
	}
	return s.String()
}
