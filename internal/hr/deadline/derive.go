package deadline

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// staleFilingMonths keeps a filing that nobody completed from hiding the next
// year's deadline. No window opens this long before its date.
const staleFilingMonths = 6

// facts are all that one worker's deadlines follow from. A missing date is empty.
type facts struct {
	WorkerID uuid.UUID     `db:"worker_id"`
	Employed bool          `db:"employed"`
	Visa     string        `db:"visa"`
	Stay     calendar.Date `db:"stay"`
	Contract calendar.Date `db:"contract"`
	Permit   calendar.Date `db:"permit"`
	Activity calendar.Date `db:"activity"`
	Passport calendar.Date `db:"passport"`
	// StayPending is whether HR has verified that an extension of this stay awaits its result.
	StayPending bool `db:"stay_pending"`

	tasks []openTask // unfiled first, then by due date
}

type openTask struct {
	ID       uuid.UUID     `db:"task_id"`
	WorkerID uuid.UUID     `db:"worker_id"`
	Type     string        `db:"task_type"`
	Due      calendar.Date `db:"due"`
	FiledAt  *time.Time    `db:"filed_at"`
}

var taskTypes = map[Kind]string{
	Stay: "STAY_PERIOD_EXTENSION", Contract: "RECONTRACT", ChangeReport: "EMPLOYMENT_CHANGE",
	Permit: "EMPLOYMENT_PERIOD_EXTENSION", Activity: "EMPLOYMENT_PERIOD_EXTENSION",
}

// Expected lists the dates that a worker with this visa should have on record.
func Expected(visa string) []Kind {
	if strings.HasPrefix(strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(visa)), "E9") {
		return []Kind{Stay, Contract, Permit, Activity}
	}
	return []Kind{Stay}
}

// rows has a deadline for each known date, one for the first date that is
// missing, and one for the most urgent change report.
func (f facts) rows() (rows []Row) {
	dates := map[Kind]calendar.Date{Stay: f.Stay, Contract: f.Contract, Permit: f.Permit, Activity: f.Activity, Passport: f.Passport}
	if f.Employed {
		for _, w := range Windows() {
			if expiry := dates[w.Kind]; expiry != "" {
				rows = append(rows, f.dated(w, expiry))
			}
		}
		expected := Expected(f.Visa)
		if i := slices.IndexFunc(expected, func(k Kind) bool { return dates[k] == "" }); i >= 0 {
			rows = append(rows, Row{Kind: expected[i], Lane: Undated})
		}
	}
	// A worker's leaving is what most change reports are about.
	if i := slices.IndexFunc(f.tasks, func(t openTask) bool { return t.Type == taskTypes[ChangeReport] && t.Due != "" }); i >= 0 {
		report := Row{Kind: ChangeReport, Lane: Open, Due: f.tasks[i].Due, Expiry: f.tasks[i].Due, TaskID: f.tasks[i].ID}
		if f.tasks[i].FiledAt != nil {
			report.Lane = Filed
		}
		rows = append(rows, report)
	}
	return rows
}

func (f facts) dated(w Window, expiry calendar.Date) Row {
	row := Row{Kind: w.Kind, Lane: Open, Due: w.due(expiry, f.Contract), Expiry: expiry}
	if w.Kind == Stay || w.Kind == Passport {
		row.PassportExpiry = f.Passport
	}
	if w.Kind == Stay && f.StayPending {
		row.Lane = Filed
	}
	// One type of task extends the permit, at every renewal, and the work period,
	// once. It is about the work period only when the permit has reached its end.
	if w.Kind == Activity && f.Permit != "" && f.Permit < expiry {
		return row
	}
	for _, t := range f.tasks {
		filed := t.FiledAt != nil && calendar.Of(*t.FiledAt) >= expiry.AddMonths(-staleFilingMonths)
		if t.Type == taskTypes[w.Kind] && (filed || row.TaskID == uuid.Nil) {
			if row.TaskID = t.ID; filed {
				row.Lane = Filed
			}
		}
	}
	return row
}
