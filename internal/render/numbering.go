package render

import (
	"regexp"
	"slices"
	"strconv"
)

const (
	listLevels = 7  // how deep Hancom's automatic numbers go
	maxPattern = 64 // a longer pattern is no number, and would be repeated for each paragraph
)

// numbering is one automatic numbering and how far it has counted. The numbers
// are not in a file's text, and a contract's clauses need them.
type numbering [listLevels]struct {
	pattern      string // "^2." prints the second level's number and a dot
	format       string
	start, count int
}

// numberFormats are the ways to write a number, in the order of binary HWP.
var numberFormats = []string{
	"DIGIT", "CIRCLED_DIGIT", "ROMAN_CAPITAL", "ROMAN_SMALL", "LATIN_CAPITAL", "LATIN_SMALL",
	"CIRCLED_LATIN_CAPITAL", "CIRCLED_LATIN_SMALL", "HANGUL_SYLLABLE", "CIRCLED_HANGUL_SYLLABLE", "HANGUL_JAMO",
}

// numerals holds the symbols of each of numberFormats. Past the last, digits serve.
var numerals = []string{
	"", "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮", "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ", "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz",
	"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝ", "가나다라마바사아자차카타파하", "㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻", "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
}

var levelReference = regexp.MustCompile(`\^[1-7]`)

// next counts one more paragraph of a level, from 0, and returns its number.
func (n *numbering) next(level int) string {
	if n == nil || level >= listLevels || len(n[level].pattern) > maxPattern {
		return ""
	}
	n[level].count++
	for deeper := level + 1; deeper < listLevels; deeper++ {
		n[deeper].count = 0
	}
	return levelReference.ReplaceAllStringFunc(n[level].pattern, func(reference string) string {
		l := n[reference[1]-'1']
		value := max(l.start, 1) + max(l.count, 1) - 1
		if symbols := []rune(numerals[max(0, slices.Index(numberFormats, l.format))]); value <= len(symbols) {
			return string(symbols[value-1])
		}
		return strconv.Itoa(value)
	})
}
