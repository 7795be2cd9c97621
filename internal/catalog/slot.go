package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// SlotType says how a slot's value is written. Every value is a string.
type SlotType string

const (
	TypeID       SlotType = "id"       // a UUID
	TypeText     SlotType = "text"     // not blank
	TypeDate     SlotType = "date"     // 2027-04-30
	TypeDateTime SlotType = "datetime" // 2027-04-30T18:00:00+09:00, or a date
	TypeMonth    SlotType = "month"    // 2027-04
	TypeEnum     SlotType = "enum"     // the Value of an option
	TypeInteger  SlotType = "integer"  // 1 to Max
	TypeMoney    SlotType = "money"    // won, 1 to Max
)

// Slot is one named value that a workflow needs.
type Slot struct {
	Key   string   `json:"key"`
	Since string   `json:"since"`
	Type  SlotType `json:"type"`
	// Max is the largest number, or the most characters of a text; 0 means 4,000.
	Max int64 `json:"max"`
	// Stored values come from the server's records, never from a model.
	Stored bool `json:"stored"`
	// Shared answers serve every task of a renewal case.
	Shared   bool     `json:"shared"`
	Label    string   `json:"label"`
	Question string   `json:"question"`
	Options  []Option `json:"options"`
}

// Option is one value of an enum slot.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// InputType names the control that asks for the slot: TEXT, DATE, DATETIME,
// MONTH, SELECT, NUMBER or MONEY.
func (s Slot) InputType() string {
	switch s.Type {
	case TypeID:
		return "TEXT"
	case TypeEnum:
		return "SELECT"
	case TypeInteger:
		return "NUMBER"
	}
	return strings.ToUpper(string(s.Type))
}

// Accepts reports whether value is of the slot's type, as it goes on the wire.
func (s Slot) Accepts(value string) bool {
	switch s.Type {
	case TypeID:
		return len(value) == 36 && uuid.Validate(value) == nil
	case TypeDate:
		_, err := calendar.Parse(value)
		return err == nil
	case TypeDateTime:
		_, ok := Day(value)
		return ok
	case TypeMonth:
		_, err := calendar.Parse(value + "-01")
		return err == nil
	case TypeEnum:
		return slices.ContainsFunc(s.Options, func(o Option) bool { return o.Value == value })
	case TypeInteger, TypeMoney:
		number, err := strconv.ParseInt(value, 10, 64)
		return err == nil && number >= 1 && number <= s.Limit() && strconv.FormatInt(number, 10) == value
	}
	return strings.TrimSpace(value) != "" && utf8.ValidString(value) &&
		int64(utf8.RuneCountInString(value)) <= s.Limit() && !strings.ContainsFunc(value, isControl)
}

// Limit is Max, or its default.
func (s Slot) Limit() int64 { return cmp.Or(s.Max, 4000) }

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' }

// Display is a wire value as HR reads it: an option's label, or Seoul time.
func (s Slot) Display(value string) string {
	if option, ok := find(s.Options, func(o *Option) bool { return o.Value == value }); ok {
		return option.Label
	}
	if instant, ok := parseInstant(value); ok && s.Type == TypeDateTime {
		return instant.In(calendar.Seoul).Format("2006-01-02 15:04")
	}
	return value
}

// Day is the day in Seoul of a date or datetime value.
func Day(value string) (calendar.Date, bool) {
	if instant, ok := parseInstant(value); ok {
		return calendar.Of(instant), true
	}
	day, err := calendar.Parse(value)
	return day, err == nil
}

func parseInstant(value string) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if instant, err := time.Parse(layout, value); err == nil {
			return instant, true
		}
	}
	return time.Time{}, false
}
