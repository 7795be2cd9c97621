// Package terms finds the proper names in a text: technologies, certificates,
// awards, degrees and employers, under any of their Korean or English spellings.
package terms

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

// Kind says what a term names.
type Kind string

// A Concept is a common abbreviation (API, KPI), which a paraphrase may bring
// in freely. A Standing is a degree, an award, a rank or a kind of employment.
const (
	Technology  Kind = "technology"
	Certificate Kind = "certificate"
	Standing    Kind = "standing"
	Employer    Kind = "employer"
	Concept     Kind = "concept"
)

// A Term is a listed name.
type Term struct {
	Name string
	Kind Kind
	// Implies holds the names that this one is evidence of: MySQL of SQL.
	Implies []string
}

// A Mention is a term in a text.
type Mention = korean.Hit[*Term]

//go:embed terms.txt
var data string

var lexicon = sync.OnceValue(func() *korean.Lexicon[*Term] {
	var (
		all  korean.Lexicon[*Term]
		kind Kind
	)
	for _, line := range korean.Lines(data) {
		if line[0] == '[' {
			kind = Kind(strings.Trim(line, "[]"))
			continue
		}
		for entry := range strings.SplitSeq(line, "; ") {
			spellings, implied, _ := strings.Cut(entry, " > ")
			names := strings.Split(spellings, "|")
			term := &Term{Name: names[0], Kind: kind, Implies: strings.FieldsFunc(implied, func(r rune) bool { return r == '|' })}
			for _, name := range names {
				all.Add(name, term)
			}
		}
	}
	return &all
})

// Find returns the listed terms in folded text.
func Find(text string) []Mention { return lexicon().Find(text) }

// Shows reports whether one of the mentions is, or implies, the named term.
func Shows(mentions []Mention, name string) bool {
	return slices.ContainsFunc(mentions, func(m Mention) bool {
		return m.Value.Name == name || slices.Contains(m.Value.Implies, name)
	})
}

var certificate = korean.Re(`([가-힣]{2,}) ?(산업 ?기사|기능사|기능장|기술사)|([가-힣]{2,})(기사|관리사|지도사|상담사|분석사|평가사|복지사|치료사|중개사|조무사|보호사|설계사|사정사|거래사|심사원)`)

// Certificates returns the national and private certificates in folded text,
// recognised by their endings, without spaces.
func Certificates(text string) []string {
	var names []string
	for _, m := range certificate.All(text) {
		names = append(names, korean.Compact(m.Groups[0]))
	}
	return names
}
