package phrasebook

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestEveryLanguageHasEveryPhrase(t *testing.T) {
	want := slices.Sorted(maps.Keys(books()[Korean]))
	for _, language := range Languages() {
		if got := slices.Sorted(maps.Keys(books()[language])); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", language, got, want)
		}
		for _, phrase := range append(want, LanguageName, SendPassport, SendARC, SendBoth, PhotoTips) {
			if strings.TrimSpace(language.Say(phrase)) == "" {
				t.Errorf("%s lacks %s", language, phrase)
			}
		}
	}
}

func TestMatch(t *testing.T) {
	for tag, want := range map[string]Language{
		"vi": "vi", "vi-VN": "vi", " EN ": "en", "zh": "zh-Hans", "zh-Hans": "zh-Hans", "zh_CN": "zh-Hans", "tl": "fil", "fil-PH": "fil",
		"th": "th", "id": "id", "ne": "ne", "km": "km", "uz-Latn-UZ": "uz", "ko-KR": Korean,
		"zh-Hant": "", "zh-TW": "", "uz-Cyrl": "", "tet": "", "": "",
	} {
		if got, ok := Match(tag); got != want || ok != (want != "") {
			t.Errorf("Match(%q) = %q, %v", tag, got, ok)
		}
	}
}
