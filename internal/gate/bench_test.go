package gate_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
)

// sideBySide alternates short turns of the two, so that load on the machine
// falls on both, and returns the time of one run of each.
func sideBySide(b *testing.B, turn int, ours, theirs func()) (float64, float64) {
	var spent [2]time.Duration
	for b.Loop() {
		for i, run := range []func(){ours, theirs} {
			start := time.Now()
			for range turn {
				run()
			}
			spent[i] += time.Since(start)
		}
	}
	runs := float64(b.N * turn)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[0].Microseconds())/runs, "gate-µs")
	return float64(spent[0].Microseconds()) / runs, float64(spent[1].Microseconds()) / runs
}

// The gate judges the request too; kin-openapi only the reply.
func BenchmarkTypicalReply(b *testing.B) {
	f := loadFixture(b, "analyze-review-required")
	f.Request, f.Response = encode(b, decode[any](b, f.Request)), encode(b, decode[any](b, f.Response))
	doc, err := openapi3.NewLoader().LoadFromData(api.OpenAPI)
	if err != nil {
		b.Fatal(err)
	}
	item := doc.Paths.Find(gate.AnalysesPath)
	request := &openapi3filter.RequestValidationInput{
		Request: &http.Request{Method: http.MethodPost},
		Route:   &routers.Route{Spec: doc, PathItem: item, Operation: item.Post},
	}
	header, g := http.Header{"Content-Type": {"application/json"}}, gate.Embedded()
	ours, theirs := sideBySide(b, 20, func() {
		if failure := judge(b, g, f.Exchange); failure != nil {
			b.Fatal(failure)
		}
	}, func() {
		if err := openapi3filter.ValidateResponse(b.Context(), &openapi3filter.ResponseValidationInput{
			RequestValidationInput: request, Status: http.StatusOK, Header: header, Body: io.NopCloser(bytes.NewReader(f.Response)),
		}); err != nil {
			b.Fatal(err)
		}
	})
	b.ReportMetric(theirs, "kin-µs")
	b.ReportMetric(theirs/ours, "times-faster")
}

func BenchmarkHostileReply(b *testing.B) {
	const size = 1<<20 - 4096
	fill := func(unit string) string { return strings.Repeat(unit, size/len(unit)) }
	numbered := func(format string, count int) string {
		items := make([]string, count)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(items, ",")
	}
	// Lists of these stay just under the parser's caps, so every item is validated.
	long := strings.Repeat("a", 700)
	prompt := func(unit string) string { return `[{"slotKey":"due_at","prompt":"` + fill(unit) + `"}]` }
	medium, decomposed := strings.Repeat("a", 200), norm.NFD.String(strings.Repeat("각", 2200))
	g := gate.Embedded()
	for _, shape := range []struct{ name, key, value string }{
		{"empty-objects", "candidates", "[" + fill("{},") + "{}]"},
		{"unknown-keys", "versions", "{" + numbered(`"k%07d":0`, size/13) + "}"},
		{"wrong-slots", "candidates", "[" + numbered(`{"latency":%d,"extractedSlots":{`+numbered(`"%03d":"`+long+`"`, 240)+"}}", 6) + "]"},
		{"wrong-items", "candidates", "[" + numbered(`{"latency":%d,"missingSlots":[`+numbered(`"`+long+`%03d"`, 240)+"]}", 6) + "]"},
		{"long-text", "questions", prompt("a")},
		{"blank-text", "questions", prompt(" ")},
		{"korean-text", "questions", prompt("체류기간 연장 ")},
		{"dense-labels", "questions", prompt("암호")},
		{"english-labels", "questions", prompt("token bearer sk-a eyJ.")},
		{"korean-labels", "questions", prompt("암호" + norm.NFD.String("는") + "！")},
		{"remarks", "questions", prompt("암호(")},
		{"urls", "questions", prompt("://a:@")},
		{"decomposed-slots", "candidates", "[" + numbered(`{"latency":%d,"extractedSlots":{"reason":"`+decomposed+`"}}`, 50) + "]"},
		{"renewal-values", "generatedDocuments", "[" + numbered(`{"name":%d,"values":{`+numbered(`"%03d":"`+medium+`"`, 240)+"}}", 20) + "]"},
		{"renewal-items", "generatedDocuments", "[" + numbered(`{"name":"`+strings.Repeat("a", 48000)+`%d","mapped_fields":[`+numbered("%d", 240)+"]}", 20) + "]"},
	} {
		b.Run(shape.name, func(b *testing.B) {
			f := loadFixture(b, "analyze-review-required")
			if strings.HasPrefix(shape.name, "renewal") {
				f = loadFixture(b, "renewal-generate")
			}
			changed := decode[map[string]any](b, f.Response)
			changed[shape.key] = jsontext.Value(shape.value)
			if f.Response = encode(b, changed); len(f.Response) > 1<<20 || len(f.Response) < 900<<10 {
				b.Fatalf("the reply has %d bytes", len(f.Response))
			}
			ours, plain := sideBySide(b, 1, func() {
				if judge(b, g, f.Exchange) == nil {
					b.Fatal("accepted")
				}
			}, func() {
				if err := json.Unmarshal(f.Response, new(any)); err != nil {
					b.Fatal(err)
				}
			})
			b.ReportMetric(ours/plain, "times-parse")
		})
	}
}
