package grounding

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

//go:embed strong.txt
var strongData string

// A boast is wording that enlarges a deed, with what must ground it.
type boast struct {
	code             Code
	wording, grounds korean.Pattern
}

var boasts = sync.OnceValue(func() (all []boast) {
	var code Code
	for _, line := range korean.Lines(strongData) {
		if wording, grounds, ok := strings.Cut(line, " <= "); ok {
			all = append(all, boast{code, korean.Re(wording), korean.Re(grounds)})
		} else {
			code = Code("GROUNDING." + strings.Trim(line, "[]"))
		}
	}
	return all
})

// checkBoasts finds strong wording that nothing in the evidence grounds.
func checkBoasts(claim, evidence *passage, report reporter) {
	for _, b := range boasts() {
		if m := b.wording.Find(claim.text); m != nil && !b.wording.In(evidence.text) && !b.grounds.In(evidence.text) {
			report(b.code, strings.Trim(m[0], " ,()"))
		}
	}
}
