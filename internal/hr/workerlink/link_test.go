package workerlink

import (
	"strconv"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/hr/task"
)

// The links' journeys are tested over HTTP, in web/api.

func TestASendThatACrashCutOffNeedsReview(t *testing.T) {
	began := time.Now()
	stored := Link{Status: Revoked, Delivery: Sending, SendingSince: &began}
	for after, want := range map[time.Duration]Delivery{time.Second: Sending, 2 * time.Minute: ReviewRequired} {
		if got := stored.settled(task.Task{}, began.Add(after)).Delivery; got != want {
			t.Errorf("after %s: %s, want %s", after, got, want)
		}
	}
}

func TestMoneyAsWorkersTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"150000": "150000", "150,000원": "150000", "150.000": "150000", " 150\u00a0000 ": "150000", "１５００００": "150000", "0": "0",
		"150.00": "", "15만": "", "": "", "1234567890123": "",
	} {
		if got, expected := readAnswer("MONEY", typed); got != want || (expected == "") != (want != "") {
			t.Errorf("%q gave %q, %q", typed, got, expected)
		}
	}
}

func FuzzMoneyIsAWholeNumber(f *testing.F) {
	f.Add("1.500.000 원")
	f.Fuzz(func(t *testing.T, typed string) {
		answer, expected := readAnswer("MONEY", typed)
		if _, err := strconv.ParseUint(answer, 10, 64); (err == nil) != (expected == "") {
			t.Errorf("%q gave %q, %q", typed, answer, expected)
		}
	})
}
