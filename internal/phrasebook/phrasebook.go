// Package phrasebook holds the fixed phrases that workers read, one file a
// language. The translations are model-written.
package phrasebook

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// Language is the name of a file in phrases/.
type Language string

// The two kinds of Korean.
const (
	Korean     Language = "ko"
	EasyKorean Language = "ko-easy"
)

// Phrase is a key that every file holds.
type Phrase string

// The phrases of a request for identity documents, and the language's own name.
const (
	LanguageName Phrase = "language_name"
	SendPassport Phrase = "send_passport"
	SendARC      Phrase = "send_arc"
	SendBoth     Phrase = "send_both"
	PhotoTips    Phrase = "photo_tips"
)

// The phrases of the worker's page. A document type, in lower case, and a
// question's key are phrases too.
const (
	PageTitle     Phrase = "page_title"
	ReplyBy       Phrase = "reply_by"
	TakePhoto     Phrase = "take_photo"
	ChooseFile    Phrase = "choose_file"
	AddPhoto      Phrase = "add_photo"
	PhotosAdded   Phrase = "photos_added"
	BothSides     Phrase = "both_sides"
	NotSentYet    Phrase = "not_sent_yet"
	Send          Phrase = "send"
	Sending       Phrase = "sending"
	Sent          Phrase = "sent"
	WillContact   Phrase = "will_contact"
	Questions     Phrase = "questions"
	Yes           Phrase = "yes"
	No            Phrase = "no"
	Understood    Phrase = "understood"
	NotUnderstood Phrase = "not_understood"
	Difficult     Phrase = "difficult"
	AskQuestion   Phrase = "ask_question"
	Expired       Phrase = "expired"
	AskForLink    Phrase = "ask_for_link"
	WrongFile     Phrase = "wrong_file"
	FileTooLarge  Phrase = "file_too_large"
	TryAgain      Phrase = "try_again"
	DigitsOnly    Phrase = "digits_only"
)

//go:embed phrases/*.json
var files embed.FS

var books = sync.OnceValue(func() map[Language]map[Phrase]string {
	all := map[Language]map[Phrase]string{}
	entries, _ := files.ReadDir("phrases")
	for _, entry := range entries {
		data, _ := files.ReadFile("phrases/" + entry.Name())
		var book map[Phrase]string
		if err := json.Unmarshal(data, &book); err != nil {
			panic(err)
		}
		all[Language(strings.TrimSuffix(entry.Name(), ".json"))] = book
	}
	return all
})

// Languages lists them all, sorted.
func Languages() []Language { return slices.Sorted(maps.Keys(books())) }

// Match finds the language for a tag such as "vi", "vi-VN" or "zh_CN". A tag
// that names another script than the book's has none.
func Match(tag string) (Language, bool) {
	base, variant, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-"), "-")
	variant, _, _ = strings.Cut(variant, "-")
	language := Language(base)
	switch {
	case slices.Contains([]string{"hant", "tw", "hk", "cyrl"}, variant):
		return "", false
	case base == "zh":
		language = "zh-Hans"
	case base == "tl":
		language = "fil"
	}
	if books()[language] == nil {
		return "", false
	}
	return language, true
}

// OfCountry is the national language of an alpha-2 country, or empty if it has no file.
func OfCountry(code string) Language {
	return map[string]Language{"CN": "zh-Hans", "ID": "id", "KH": "km", "NP": "ne", "PH": "fil", "TH": "th", "UZ": "uz", "VN": "vi"}[code]
}

// Say is the phrase in the language.
func (l Language) Say(phrase Phrase) string { return books()[l][phrase] }
