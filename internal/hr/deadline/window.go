package deadline

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// Kind is the date that a deadline follows from.
type Kind string

// The kinds.
const (
	Stay         Kind = "STAY_EXPIRY"
	Contract     Kind = "CONTRACT_END"
	Permit       Kind = "EMPLOYMENT_PERMIT_END"
	Activity     Kind = "EMPLOYMENT_ACTIVITY_END"
	Passport     Kind = "PASSPORT_EXPIRY"
	ChangeReport Kind = "CHANGE_REPORT"
)

// Grade is how well a window is sourced.
type Grade string

var gradeLabels = map[Grade]string{
	"STATUTE":   "법령 조문 (그 뒤의 개정은 확인하지 않음)",
	"SECONDARY": "안내문·기사 (조문으로 확인하지 않음)",
	"RECORD":    "회사 기록 (법정 기한 아님)",
}

// Label says in Korean how far the window can be relied on.
func (g Grade) Label() string { return gradeLabels[g] }

// Window is when something must be filed, and who says so. Texts are in Korean.
type Window struct {
	Kind   Kind   `json:"kind"`
	Label  string `json:"label"`
	Rule   string `json:"rule"`
	Grade  Grade  `json:"grade"`
	Source string `json:"source"` // empty for a RECORD

	OpensMonthsBefore int `json:"opens_months_before"`
	OpensDaysBefore   int `json:"opens_days_before"`
	ClosesDaysBefore  int `json:"closes_days_before"`
	// DaysBeforeContractEnd is a second last day, where sources conflict. The earlier one is due.
	DaysBeforeContractEnd int `json:"days_before_contract_end"`
	// RemindDays are the days left at which HR is told, falling.
	RemindDays []int `json:"remind_days"`
}

//go:embed windows.json
var windowData []byte

// Windows has one Window of each Kind.
var Windows = sync.OnceValue(func() (windows []Window) {
	if err := json.Unmarshal(windowData, &windows); err != nil {
		panic(err)
	}
	return windows
})

// Window returns the kind's window.
func (k Kind) Window() Window {
	return Windows()[slices.IndexFunc(Windows(), func(w Window) bool { return w.Kind == k })]
}

// Opens is the first day to file, or empty where no source gives one.
func (w Window) Opens(expiry calendar.Date) calendar.Date {
	if w.OpensMonthsBefore == 0 && w.OpensDaysBefore == 0 {
		return ""
	}
	return expiry.AddMonths(-w.OpensMonthsBefore).AddDays(-w.OpensDaysBefore)
}

// Closes is the last day to file. A weekend or holiday never makes it later.
func (w Window) Closes(expiry calendar.Date) calendar.Date {
	return expiry.AddDays(-w.ClosesDaysBefore)
}

func (w Window) due(expiry, contractEnd calendar.Date) calendar.Date {
	if w.DaysBeforeContractEnd == 0 || contractEnd == "" {
		return w.Closes(expiry)
	}
	return min(w.Closes(expiry), contractEnd.AddDays(-w.DaysBeforeContractEnd))
}
