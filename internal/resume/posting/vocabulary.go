package posting

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

//go:embed vocabulary.txt
var vocabularyData string

var vocabulary = sync.OnceValue(func() map[string]korean.Pattern {
	alternatives := map[string][]string{}
	for _, line := range korean.Lines(vocabularyData) {
		name, expr, _ := strings.Cut(line, " ")
		alternatives[name] = append(alternatives[name], expr)
	}
	patterns := map[string]korean.Pattern{}
	for name, list := range alternatives {
		expr := strings.Join(list, "|")
		if strings.HasPrefix(name, "heading.") || name == "field" {
			expr = "^(?:" + expr + ")$"
		}
		patterns[name] = korean.Re(expr)
	}
	return patterns
})

// words returns a pattern of vocabulary.txt.
func words(name string) korean.Pattern { return vocabulary()[name] }

// A topic is what a part of a posting is about. The first three are the kinds
// of requirement.
type topic string

const (
	preferred      topic = "preferred"
	required       topic = "required"
	responsibility topic = "responsibility"
	intro          topic = "intro" // prose that may state requirements in passing
	other          topic = "other"
	footer         topic = "footer" // a portal's other postings
)

func (t topic) listsRequirements() bool {
	return t == preferred || t == required || t == responsibility
}

var (
	remark    = korean.Re(`\([^)]*\)`)
	bothKinds = korean.Re(`(?:자격|필수|요건).*우대`)
)

// topicOf returns the topic that a label announces, or "" if it is no heading.
func topicOf(label string) topic {
	folded := korean.Fold(label)
	if korean.Len(folded) > 60 {
		return ""
	}
	plain := korean.Compact(remark.Replace(folded, ""))
	if m := remark.Find(folded); m != nil && topicOf(strings.Trim(m[0], "()")) == preferred && (plain == "" || topicOf(plain) == required) {
		return preferred // 자격 요건 (우대)
	}
	// A heading may be given in both languages: 자격요건 Requirements.
	inKorean := strings.TrimFunc(plain, korean.IsLatin)
	for _, t := range []topic{footer, other, preferred, required, responsibility, intro} {
		heading := words("heading." + string(t))
		if heading.In(plain) || inKorean != plain && len(plain)-len(inKorean) > 6 && heading.In(inKorean) && korean.Len(inKorean) > 2 {
			if t == preferred && bothKinds.In(plain) && !strings.HasPrefix(plain, "이런") {
				return required
			}
			return t
		}
	}
	return ""
}
