// Package calendar counts days as an office in Seoul does, in any server time zone.
package calendar

import (
	"errors"
	"time"
)

// Seoul has had no daylight saving since 1988.
var Seoul = time.FixedZone("Asia/Seoul", 9*60*60)

// Date is a day as YYYY-MM-DD, so it sorts, compares and is stored as text.
type Date string

// ErrNotADate is what Parse returns.
var ErrNotADate = errors.New("not a date of the form YYYY-MM-DD")

// Parse accepts only a real day as YYYY-MM-DD.
func Parse(text string) (Date, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", ErrNotADate
	}
	return Date(text), nil
}

// Of is the day in Seoul at the instant t, held within the years that four digits can write.
func Of(t time.Time) Date {
	switch t = t.In(Seoul); {
	case t.Year() < 0:
		return "0000-01-01"
	case t.Year() > 9999:
		return "9999-12-31"
	}
	return Date(t.Format(time.DateOnly))
}

// Time is the start of the day in Seoul.
func (d Date) Time() time.Time {
	t, _ := time.ParseInLocation(time.DateOnly, string(d), Seoul)
	return t
}

// AddDays is the day n days later, or earlier for a negative n.
func (d Date) AddDays(n int) Date { return Of(d.Time().AddDate(0, 0, n)) }

// AddMonths keeps the day of the month, or takes the last of a shorter month.
func (d Date) AddMonths(n int) Date {
	year, month, day := d.Time().Date()
	last := time.Date(year, month+time.Month(n)+1, 0, 0, 0, 0, 0, Seoul)
	return Of(last.AddDate(0, 0, min(day-last.Day(), 0)))
}

// DaysUntil is how many days after d the other day comes.
func (d Date) DaysUntil(other Date) int {
	return int((other.Time().Unix() - d.Time().Unix()) / (24 * 60 * 60))
}
