package korean

import (
	"strings"
	"unicode/utf8"
)

// A Lexicon finds listed names in folded text, however they are spaced.
type Lexicon[T any] struct {
	values   map[string]T
	prefixes map[string]bool
}

// A Hit is a listed name at text[Start:End].
type Hit[T any] struct {
	Start, End int
	Value      T
}

func isJoiner(r rune) bool { return strings.ContainsRune(" -._", r) }

// Add lists a name.
func (l *Lexicon[T]) Add(name string, value T) {
	if l.values == nil {
		l.values, l.prefixes = map[string]T{}, map[string]bool{}
	}
	key := strings.Join(strings.FieldsFunc(strings.ToLower(name), isJoiner), "")
	l.values[key] = value
	for i := range key {
		l.prefixes[key[:i]] = true
	}
}

// longest returns the longest name that begins at start and that fits accepts.
func (l *Lexicon[T]) longest(text string, start int, fits func(end int) bool) (hit Hit[T], ok bool) {
	key := make([]byte, 0, 64)
	for i, r := range text[start:] {
		if i > 0 && isJoiner(r) {
			continue
		}
		key = utf8.AppendRune(key, r)
		end := start + i + utf8.RuneLen(r)
		if value, listed := l.values[string(key)]; listed && fits(end) {
			hit, ok = Hit[T]{start, end, value}, true
		}
		if !l.prefixes[string(key)] {
			break
		}
	}
	return hit, ok
}

// Find returns the names that stand as words of their own, longest first, so
// that JavaScript holds no Java. A particle or a version may follow a name.
func (l *Lexicon[T]) Find(text string) []Hit[T] {
	var hits []Hit[T]
	previous, next := rune(0), 0
	for i, r := range text {
		startsWord := InWord(r) && (!InWord(previous) || IsHangul(r) != IsHangul(previous))
		previous = r
		if i < next || !startsWord {
			continue
		}
		if hit, ok := l.longest(text, i, func(end int) bool { return endsName(text[i:end], text[end:]) }); ok {
			hits, next = append(hits, hit), hit.End
		}
	}
	return hits
}

func endsName(name, rest string) bool {
	if next := First(rest); !IsHangul(Last(name)) {
		version := IsDigit(next) && len(name) > 2 && IsLatin(Last(name))
		return version || !IsLatin(next) && !IsDigit(next) && next != '#' && !strings.HasPrefix(rest, "++") && (len(name) > 1 || next != '&' && next != '/')
	}
	return Len(name) > 2 && !strings.Contains(name, " ") || IsEnding(LeadingHangul(rest))
}

// Inside returns the name that ends last in a word, which in a Korean compound
// is its head: 비용 in 서버비용.
func (l *Lexicon[T]) Inside(word string) (value T, ok bool) {
	if !IsHangul(Last(word)) {
		value, ok = l.values[word]
		return value, ok
	}
	end := 0
	for i := range word {
		if hit, found := l.longest(word, i, func(int) bool { return true }); found && hit.End > end {
			value, ok, end = hit.Value, true, hit.End
		}
	}
	return value, ok
}

// LeadingHangul returns the run of Hangul with which s begins.
func LeadingHangul(s string) string {
	return s[:len(s)-len(strings.TrimLeftFunc(s, IsHangul))]
}
