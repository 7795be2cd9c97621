// Package privacy finds text that reveals a personal attribute of the
// candidate, and says which attributes a policy bars.
package privacy

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

//go:embed rules.txt
var ruleData string

// A Leak is a personal attribute that a text reveals. It does not hold the
// words, so that it can be printed and stored.
type Leak struct {
	Attribute resume.Attribute
	// Hint is set where the attribute can only be inferred, as gender can from
	// military service.
	Hint bool
}

type rule struct {
	Leak
	pattern korean.Pattern
	// A match is about somebody or something else where one of these follows
	// or precedes it.
	followedBy, precededBy *korean.Pattern
}

var rules = sync.OnceValue(func() []rule {
	var (
		all    []rule
		leak   Leak
		macros []string
	)
	expand := strings.NewReplacer()
	for _, line := range korean.Lines(ruleData) {
		name, rest, _ := strings.Cut(line, " ")
		switch {
		case macroName.In(name):
			macros = append(macros, name, expand.Replace(rest))
			expand = strings.NewReplacer(macros...)
		case groupName.In(line):
			leak = Leak{Attribute: resume.Attribute(strings.Trim(name, "[]")), Hint: rest != ""}
		default:
			parts := map[string]*korean.Pattern{}
			for i, part := range strings.Split(expand.Replace(line), " !") {
				if i == 0 {
					part = "= " + part
				}
				parts[part[:1]] = new(korean.Re(part[2:]))
			}
			all = append(all, rule{leak, *parts["="], parts[">"], parts["<"]})
		}
	}
	return all
})

var (
	macroName = korean.Re(`^@[A-Z]+$`)
	groupName = korean.Re(`^\[[a-z]+(?: hint)?\]$`)
)

// reach is how many bytes on each side of a match can excuse it.
const reach = 120

func (r rule) reveals(text string) bool {
	return slices.ContainsFunc(r.pattern.All(text), func(m korean.Match) bool {
		start := m.End - len(strings.TrimLeft(m.Groups[0], " (,"))
		end := m.Start + len(strings.TrimRight(m.Groups[0], " "))
		before, after := text[max(0, start-reach):start], text[end:min(end+reach, len(text))]
		// A match that ends its phrase (워킹맘으로) describes no noun after it.
		closed := strings.HasSuffix(text[:end], "로") || strings.HasSuffix(text[:end], "며")
		if r.followedBy != nil && !closed && (r.followedBy.In(after) || r.followedBy.In(text[m.End:min(m.End+reach, len(text))])) {
			return false
		}
		return r.precededBy == nil || !r.precededBy.In(before) && !r.precededBy.In(before+text[start:end]+"@")
	})
}

// Find returns what text reveals about the candidate, each attribute once.
func Find(text string) []Leak {
	text = korean.Squeeze(korean.Fold(text))
	var leaks []Leak
	for _, r := range rules() {
		found := slices.ContainsFunc(leaks, func(l Leak) bool { return l.Attribute == r.Attribute })
		if !found && r.reveals(text) {
			leaks = append(leaks, r.Leak)
		}
	}
	return leaks
}
