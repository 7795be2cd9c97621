package calendar_test

import (
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/platform/calendar"
)

func TestDayTurnsAtMidnightInSeoul(t *testing.T) {
	t.Parallel()
	today := calendar.Of(time.Date(2027, 3, 4, 15, 30, 0, 0, time.UTC))
	if left := today.DaysUntil("2027-03-05"); left != 0 {
		t.Errorf("%d days left on %s, want 0", left, today)
	}
}

func TestAddMonthsStopsAtTheEndOfTheMonth(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		from   calendar.Date
		months int
		want   calendar.Date
	}{
		{"2027-06-30", -4, "2027-02-28"},
		{"2027-10-31", 4, "2028-02-29"},
		{"2027-01-15", -1, "2026-12-15"},
	} {
		if got := tt.from.AddMonths(tt.months); got != tt.want {
			t.Errorf("%s plus %d months = %s, want %s", tt.from, tt.months, got, tt.want)
		}
	}
}

func TestParseRefusesWhatIsNoDay(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"2027-02-30", "2027-3-5", "", "2027-03-05T00:00"} {
		if _, err := calendar.Parse(text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}
