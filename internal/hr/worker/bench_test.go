package worker_test

import (
	"fmt"
	"testing"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

// nameOf gives everyone one of four family names, as crowded as real ones.
func nameOf(i int) string {
	syllables, name := []rune("반티타오소카라메푸트리천웨똔란훙민롱썬투"), []string{"응우옌 ", "쩐 ", "레 ", "팜 "}[i%4]
	for k, n := i/4*7919%160_000, 0; n < 4; k, n = k/20, n+1 {
		name += string(syllables[k%20])
	}
	return name
}

func populate(b *testing.B, s *worker.Service, by actor.Actor, n int) {
	for from := 0; from < n; from += 1000 {
		edits := make([]worker.Edit, 1000)
		for j := range edits {
			i := from + j
			w, _ := worker.Worker{}.With(worker.Values{
				worker.DisplayName: nameOf(i), worker.Language: []string{"vi", "ne", "km"}[i%3],
				worker.WorkStatus: string(worker.Statuses[i%7%4]), worker.StayExpiry: string(calendar.Date("2027-01-01").AddDays(i * 31 % 730)),
			})
			edits[j].After = &w
		}
		if err := s.DB.Write(b.Context(), func(tx *db.Tx) error { return worker.Save(b.Context(), tx, by, edits...) }); err != nil {
			b.Fatal(err)
		}
	}
	if s.DB.Postgres() { // as autovacuum would have by now
		if err := s.DB.Write(b.Context(), func(tx *db.Tx) error { return tx.Exec(b.Context(), "ANALYZE worker, worker_term, tally") }); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkScale should take about as long at both sizes.
func BenchmarkScale(b *testing.B) {
	for _, n := range []int{1_000, 100_000} {
		s, hr := &worker.Service{DB: dbtest.Open(b)}, hrOfNewCompany()
		populate(b, s, hr, n)
		lookup := func(name, target string, want worker.Outcome) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if match, err := worker.Lookup(b.Context(), s.DB, hr.Company, target, target+" 체류연장 준비해줘"); err != nil || match.Outcome != want {
						b.Fatal(match.Outcome, err)
					}
				}
			})
		}
		list := func(name string, f worker.Filter) {
			f.Size = 20
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if page, _, err := s.List(b.Context(), hr, f); err != nil || len(page) == 0 {
						b.Fatal(len(page), err)
					}
				}
			})
		}
		lookup("lookup", nameOf(500)+" 씨", worker.Found)
		lookup("near-matches", "응웬 반티타오", worker.NotFound)
		lookup("shared-prefix", "응우옌", worker.Ambiguous)
		list("list", worker.Filter{})
		list("list-filtered", worker.Filter{Status: worker.Terminated, Language: "ne"})
		list("list-expiring", worker.Filter{StayExpiryBefore: "2027-05-01"})
		list("search-one", worker.Filter{Name: nameOf(500)})
		list("search-quarter", worker.Filter{Name: "응우옌"})
	}
}
