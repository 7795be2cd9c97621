// Package lexicon lists the words that the models know: office and factory
// Korean by topic, and the parts of personal names by country. After a change
// here, run go generate in the package understand.
package lexicon

import (
	_ "embed"
	"slices"
	"strings"
)

// Group is the words of one topic, or one part of one country's names.
type Group struct {
	Name  string
	Words []string
}

var (
	//go:embed vocabulary.txt
	vocabulary string
	//go:embed names.txt
	names string
)

// Vocabulary has at most 64 groups.
func Vocabulary() []Group { return parse(vocabulary) }

// Names are parts to combine, and stand for no real person.
func Names() []Group { return parse(names) }

// parse reads lines of "group: word word ...". A group may take several lines.
func parse(text string) (groups []Group) {
	for line := range strings.Lines(text) {
		name, words, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		at := slices.IndexFunc(groups, func(g Group) bool { return g.Name == name })
		if at < 0 {
			at, groups = len(groups), append(groups, Group{Name: name})
		}
		groups[at].Words = append(groups[at].Words, strings.Fields(words)...)
	}
	return groups
}
