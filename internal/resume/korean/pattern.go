package korean

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// A Pattern is a regular expression that costs nothing until it is needed. It
// is compiled and run only on text that holds the literals which a match must
// contain, so a text can be held against hundreds of patterns.
type Pattern struct {
	sieve    func() *sieve
	compiled func() *regexp.Regexp
}

// Re returns the pattern for a constant expression. It panics on first use if
// the expression is malformed.
func Re(expr string) Pattern {
	return Pattern{
		sieve: sync.OnceValue(func() *sieve {
			tree, err := syntax.Parse(expr, syntax.Perl)
			if err != nil {
				panic(err)
			}
			return new(sieveOf(tree))
		}),
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) }),
	}
}

func (p Pattern) possible(s string) bool { return p.sieve().passes(s) }

// In reports whether s holds a match.
func (p Pattern) In(s string) bool { return p.possible(s) && p.compiled().MatchString(s) }

// Find returns the first match and its groups, or nil.
func (p Pattern) Find(s string) []string {
	if !p.possible(s) {
		return nil
	}
	return p.compiled().FindStringSubmatch(s)
}

// A Match is one occurrence of a pattern. Groups[0] is all of it.
type Match struct {
	Start, End int
	Groups     []string
}

// All returns every match in s.
func (p Pattern) All(s string) []Match {
	if !p.possible(s) {
		return nil
	}
	var matches []Match
	for _, at := range p.compiled().FindAllStringSubmatchIndex(s, -1) {
		m := Match{Start: at[0], End: at[1], Groups: make([]string, len(at)/2)}
		for g := range m.Groups {
			if at[2*g] >= 0 {
				m.Groups[g] = s[at[2*g]:at[2*g+1]]
			}
		}
		matches = append(matches, m)
	}
	return matches
}

// Replace rewrites every match in s; with may refer to groups as ${1}.
func (p Pattern) Replace(s, with string) string {
	if !p.possible(s) {
		return s
	}
	return p.compiled().ReplaceAllString(s, with)
}

// A sieve is what a text must hold to match: a literal, all of some sieves, or
// any of them. The zero value lets every text through.
type sieve struct {
	literal  string
	all, any []sieve
}

func (s *sieve) passes(text string) bool {
	for i := range s.all {
		if !s.all[i].passes(text) {
			return false
		}
	}
	for i := range s.any {
		if s.any[i].passes(text) {
			return true
		}
	}
	return s.any == nil && strings.Contains(text, s.literal)
}

// cost estimates how much work it is to refuse a text.
func (s *sieve) cost() int {
	sum := 4 / max(1, len(s.literal)) // a short literal refuses little
	for _, part := range slices.Concat(s.any, s.all[:min(1, len(s.all))]) {
		sum += part.cost()
	}
	return sum + 1
}

func (s *sieve) isOpen() bool { return s.literal == "" && s.all == nil && s.any == nil }

func sieveOf(re *syntax.Regexp) (s sieve) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			s.literal = string(re.Rune)
		}
	case syntax.OpCharClass:
		for pair := range slices.Chunk(re.Rune, 2) {
			if pair[1]-pair[0] > 10 {
				return sieve{}
			}
			for r := pair[0]; r <= pair[1]; r++ {
				s.any = append(s.any, sieve{literal: string(r)})
			}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpRepeat:
		if re.Op != syntax.OpRepeat || re.Min > 0 {
			return sieveOf(re.Sub[0])
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			part := sieveOf(sub)
			if part.isOpen() {
				return sieve{}
			}
			s.any = append(s.any, part)
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if part := sieveOf(sub); !part.isOpen() {
				s.all = append(s.all, part)
			}
		}
		slices.SortStableFunc(s.all, func(a, b sieve) int { return a.cost() - b.cost() })
	}
	return s
}
