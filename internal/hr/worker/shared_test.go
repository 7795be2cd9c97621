//go:build shared

package worker_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

// With everyone in the samples on one roster, a right name is always found, and
// the whole instruction as the name never finds someone else.
func TestLookupOfSampleInstructions(t *testing.T) {
	file, err := os.Open("../../../../shared/data/utterances.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	s, hr, said := &worker.Service{DB: dbtest.Open(t)}, hrOfNewCompany(), map[string]string{}
	for lines := json.NewDecoder(file); lines.More(); {
		var sample struct{ Text, Name string }
		if err := lines.Decode(&sample); err != nil {
			t.Fatal(err)
		}
		if sample.Name != "" && said[sample.Name] == "" {
			said[sample.Name] = sample.Text
			create(t, s, hr, worker.Values{worker.DisplayName: sample.Name})
		}
	}
	for name, text := range said {
		if match, err := worker.Lookup(t.Context(), s.DB, hr.Company, name, text); err != nil || match.Worker.DisplayName != name {
			t.Errorf("%q in %q: %s, %v", name, text, match.Outcome, err)
		}
		match, err := worker.Lookup(t.Context(), s.DB, hr.Company, text, text)
		if got := append(names(match.Near), match.Worker.DisplayName); err != nil || got[0] != name {
			t.Errorf("all of %q: %s %q, %v; want %q found or suggested first", text, match.Outcome, got, err, name)
		}
	}
}
