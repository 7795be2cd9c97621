package console_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/web/console/consoletest"
)

// staffed imports n workers with distinct names and dates over three years, and
// returns an admin's session and one worker's address.
func staffed(b *testing.B, n int) (*consoletest.Session, string) {
	d := newDesk(b)
	for first := 0; first < n; first += sheet.MaxRows {
		var csv strings.Builder
		csv.WriteString("성명,국적,체류자격,체류만료일,계약종료일\n")
		for i := first; i < min(n, first+sheet.MaxRows); i++ {
			fmt.Fprintf(&csv, "응웬%c%c,VN,E-7,%s,%s\n", rune('가'+i%1000*11), rune('나'+i/1000), d.inDays(i%1095-10), d.inDays(i%1095-17))
		}
		preview := d.upload(csv.String())
		d.hr.Post(preview.Path+"/commit", "version", preview.Value("version")).Is(statusOK, "반영을 마쳤습니다")
	}
	return d.as(d.company.Admin), regexp.MustCompile(`/workers/[0-9a-f-]{36}`).FindString(d.hr.Get("/workers").HTML)
}

// BenchmarkPages times whole pages over loopback, small and large company in turn.
func BenchmarkPages(b *testing.B) {
	size := 100_000
	if testing.Short() {
		size = 2000
	}
	small, smallWorker := staffed(b, 1000)
	large, largeWorker := staffed(b, size)
	for _, page := range []struct{ name, path string }{
		{"today", "/"}, {"deadlines", "/deadlines"}, {"workers", "/workers"}, {"search", "/workers?q=가나"}, {"worker", "WORKER"}, {"audit", "/admin/audit"},
	} {
		b.Run(page.name, func(b *testing.B) {
			var few, many []float64
			timed := func(s *consoletest.Session, worker string) float64 {
				start := time.Now()
				s.Get(strings.Replace(page.path, "WORKER", worker, 1)).Is(statusOK)
				return time.Since(start).Seconds() * 1000
			}
			for b.Loop() {
				few, many = append(few, timed(small, smallWorker)), append(many, timed(large, largeWorker))
			}
			slices.Sort(few)
			slices.Sort(many)
			b.ReportMetric(few[len(few)/2], "ms-at-1000")
			b.ReportMetric(many[len(many)/2], fmt.Sprint("ms-at-", size))
			b.ReportMetric(0, "ns/op")
		})
	}
}
