package worker_test

import (
	"slices"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/document"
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
	names := make([]string, n)
	for i := range names {
		names[i] = nameOf(i)
	}
	ids, err := worker.Reserve(b.Context(), func(fn func(*db.Tx) error) error { return s.DB.Write(b.Context(), fn) }, by.Company, names)
	if err != nil {
		b.Fatal(err)
	}
	for from := 0; from < n; from += 50 {
		edits := make([]worker.Edit, 50)
		for j := range edits {
			i := from + j
			w, _ := worker.Worker{}.With(worker.Values{
				worker.DisplayName: nameOf(i), worker.Language: []string{"vi", "ne", "km"}[i%3],
				worker.WorkStatus: string(worker.Statuses[i%7%4]), worker.StayExpiry: string(calendar.Date("2027-01-01").AddDays(i * 31 % 730)),
			})
			edits[j] = worker.Edit{After: &w, Reserved: ids[i]}
		}
		err := s.DB.Write(b.Context(), func(tx *db.Tx) error {
			err := worker.Save(b.Context(), tx, by, edits...)
			for j := 0; err == nil && j < len(edits); j++ {
				_, err = document.Add(b.Context(), tx, by, document.Document{
					WorkerID: edits[j].After.ID, Type: document.Types[j%3], Status: document.Statuses[j%4], Expiry: edits[j].After.StayExpiry,
				})
			}
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	if s.DB.Postgres() { // as autovacuum would have by now
		if err := s.DB.Write(b.Context(), func(tx *db.Tx) error {
			return tx.Exec(b.Context(), "ANALYZE worker, worker_term, worker_document, tally")
		}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkScale alternates a company of 1,000 workers with one of 100,000, each
// worker with a document, and reports the median times and their ratio.
func BenchmarkScale(b *testing.B) {
	ctx, hr := b.Context(), hrOfNewCompany()
	small, large := dbtest.Open(b), dbtest.Open(b)
	populate(b, &worker.Service{DB: small}, hr, 1_000)
	populate(b, &worker.Service{DB: large}, hr, 100_000)

	compare := func(name string, answers func(*db.DB) (bool, error)) {
		b.Run(name, func(b *testing.B) {
			var times [2][]float64
			for b.Loop() {
				for i, database := range []*db.DB{small, large} {
					began := time.Now()
					if ok, err := answers(database); !ok || err != nil {
						b.Fatal("a wrong answer: ", err)
					}
					times[i] = append(times[i], float64(time.Since(began).Microseconds()))
				}
			}
			median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2] }
			b.ReportMetric(median(0), "µs/1k")
			b.ReportMetric(median(1), "µs/100k")
			b.ReportMetric(median(1)/median(0), "ratio")
		})
	}
	lookup := func(name, target string, want worker.Outcome) {
		compare(name, func(database *db.DB) (bool, error) {
			match, err := worker.Lookup(ctx, database, hr.Company, target, target+" 체류연장 준비해줘")
			return match.Outcome == want, err
		})
	}
	workers := func(name string, f worker.Filter) {
		f.Size = 20
		compare(name, func(database *db.DB) (bool, error) {
			page, _, err := (&worker.Service{DB: database}).List(ctx, hr, f)
			return len(page) > 0, err
		})
	}
	documents := func(name string, f document.Filter) {
		f.Size = 20
		compare(name, func(database *db.DB) (bool, error) {
			page, _, err := (&document.Service{DB: database}).List(ctx, hr, f)
			return len(page) > 0, err
		})
	}
	lookup("lookup", nameOf(500)+" 씨", worker.Found)
	lookup("near-matches", "응웬 반티타오", worker.NotFound)
	lookup("shared-prefix", "응우옌", worker.Ambiguous)
	workers("workers", worker.Filter{})
	workers("workers-filtered", worker.Filter{Status: worker.Terminated, Language: "ne"})
	workers("workers-expiring", worker.Filter{StayExpiryBefore: "2027-05-01"})
	workers("search-one", worker.Filter{Name: nameOf(500)})
	workers("search-quarter", worker.Filter{Name: "응우옌"})
	documents("documents", document.Filter{})
	documents("documents-filtered", document.Filter{Type: document.ARC, Status: document.Missing})
	documents("documents-expiring", document.Filter{ExpiryBefore: "2027-05-01"})
}
