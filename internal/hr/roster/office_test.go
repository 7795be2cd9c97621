package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/roster"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// office is one company's HR.
type office struct {
	*roster.Service
	hr actor.Actor
	t  testing.TB
}

func newOffice(t testing.TB) office {
	return office{Service: &roster.Service{DB: dbtest.Open(t)}, t: t}.another()
}

func (o office) another() office {
	o.hr = actor.Actor{Company: actor.CompanyID{UUID: db.NewID()}, Type: actor.User, Role: actor.HR}
	return o
}

func (o office) upload(file string) (roster.View, error) {
	return o.Upload(o.t.Context(), o.hr, uuid.NewString(), []byte(file), "")
}

func (o office) validate(v roster.View) roster.View {
	return must(o.Validate(o.t.Context(), o.hr, v.ID, v.Version))
}

func (o office) preview(file string) roster.View { return o.validate(must(o.upload(file))) }

func (o office) commit(v roster.View, selected ...int) (roster.View, error) {
	return o.Commit(o.t.Context(), o.hr, v.ID, uuid.NewString(), v.Version, selected)
}

func (o office) load(file string) roster.View { return must(o.commit(o.preview(file))) }

func (o office) edit(v roster.View, edits ...roster.Edit) roster.View {
	return o.validate(must(o.EditRows(o.t.Context(), o.hr, v.ID, v.Version, edits)))
}

func (o office) workers() []worker.Worker {
	return must(worker.After(o.t.Context(), o.DB, o.hr.Company, uuid.Nil, 1_000_000))
}

// listing is each worker's fields, oldest first, as "a|b;a|b".
func (o office) listing(fields ...worker.Field) string {
	var lines []string
	for _, w := range o.workers() {
		var values []string
		for _, field := range fields {
			values = append(values, w.Value(field))
		}
		lines = append(lines, strings.Join(values, "|"))
	}
	return strings.Join(lines, ";")
}

// verdicts is each row's number with its first problem, or else its action.
func verdicts(v roster.View) string {
	var all []string
	for _, row := range v.Rows {
		verdict := string(row.Action)
		if len(row.Problems) > 0 {
			verdict = row.Problems[0].Code
		}
		all = append(all, fmt.Sprint(row.Number, ":", verdict))
	}
	return strings.Join(all, " ")
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

var basics = []worker.Field{worker.DisplayName, worker.Nationality, worker.VisaType, worker.StayExpiry, worker.ContractStart, worker.ContractEnd}

// manyRows is a CSV roster of n different people.
func manyRows(n int) string {
	syllables := []rune("응우옌반쩐티타오소카라마메가푸트리천웨이똔란훙민롱썬")
	var file strings.Builder
	file.WriteString("성명,국적,체류자격,체류만료일,계약시작일,계약종료일\n")
	for i := range n {
		var name []rune
		for k := i*7919%390625 + 390625; k > 1; k /= 25 {
			name = append(name, syllables[k%25])
		}
		fmt.Fprintf(&file, "%s %s,베트남,E-9,%d.%d.%d,2026.3.6,2028.3.5\n", string(name[:2]), string(name[2:]), 2027+i%3, 1+i/3%12, 1+i/36%28)
	}
	return file.String()
}
