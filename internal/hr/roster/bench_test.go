package roster_test

import (
	"encoding/csv"
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/munjigi/munjigi/internal/hr/roster"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// BenchmarkImport is upload, validate and commit, beside another writer whose
// longest wait shows how long the import holds the database.
func BenchmarkImport(b *testing.B) {
	for _, rows := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			file, company := manyRows(rows), newOffice(b)
			var longestWait time.Duration
			heap, peakHeap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
			var watcher sync.WaitGroup
			stop := make(chan struct{})
			runtime.GC()
			watcher.Go(func() {
				for tick := time.Tick(20 * time.Millisecond); ; {
					select {
					case <-stop:
						return
					case <-tick:
					}
					began := time.Now()
					must(0, company.DB.Write(b.Context(), func(*db.Tx) error { return nil }))
					metrics.Read(heap)
					longestWait, peakHeap = max(longestWait, time.Since(began)), max(peakHeap, heap[0].Value.Uint64())
				}
			})
			for b.Loop() {
				expect(b, "created", company.another().load(file).Counts.Actions[roster.Create], rows)
			}
			close(stop)
			watcher.Wait()
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*rows), "µs/row")
			b.ReportMetric(float64(peakHeap)/(1<<20), "peak-heap-MiB")
			b.ReportMetric(float64(longestWait.Milliseconds()), "longest-wait-ms")
		})
	}
}

// BenchmarkRead is a file at the limit, and one row past it.
func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{sheet.MaxRows, sheet.MaxRows + 1} {
		var cells [][]any
		for _, record := range must(csv.NewReader(strings.NewReader(manyRows(rows))).ReadAll()) {
			cells = append(cells, db.Args(record))
		}
		for format, file := range map[string]string{"csv": manyRows(rows), "xlsx": workbook(cells, func(*excelize.File) error { return nil })} {
			b.Run(fmt.Sprint(format, "/", rows), func(b *testing.B) {
				for b.Loop() {
					_, err := sheet.Read([]byte(file), "")
					expect(b, "accepted", err == nil, rows == sheet.MaxRows)
				}
			})
		}
	}
}
