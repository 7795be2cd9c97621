package contract

import (
	"bytes"
	"fmt"
	"iter"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Position counts from 1. A column is a character, as editors count them.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

func (p Position) String() string { return fmt.Sprintf("%d:%d", p.Line, p.Column) }

func positionAt(text []byte, offset int) Position {
	before := text[:min(offset, len(text))]
	return Position{
		Line:   bytes.Count(before, []byte("\n")) + 1,
		Column: utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1,
	}
}

// member is the offsets at which an object's member or an array's item, and
// its value, begin.
type member struct{ start, value int }

// members yields the keys or indexes of the container at an offset.
func members(text []byte, offset int) iter.Seq2[string, member] {
	return func(yield func(string, member) bool) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(text[offset:]), jsontext.AllowDuplicateNames(true))
		next := func() int {
			return len(text) - len(bytes.TrimLeft(text[offset+int(decoder.InputOffset()):], " \t\r\n,:"))
		}
		opening, err := decoder.ReadToken()
		container := opening.Kind()
		if err != nil || container != '{' && container != '[' {
			return
		}
		for index := 0; ; index++ {
			key, start := strconv.Itoa(index), next()
			if container == '{' {
				name, err := decoder.ReadToken()
				if err != nil || name.Kind() != '"' {
					return
				}
				key = name.String()
			}
			value := next()
			if decoder.SkipValue() != nil || !yield(key, member{start, value}) {
				return
			}
		}
	}
}

// locate finds a pointer, or else the deepest part of it that exists.
func locate(text []byte, pointer string) member {
	var at member
	for token := range jsontext.Pointer(pointer).Tokens() {
		child, found := firstMember(text, at, func(key string) bool { return key == token })
		if !found {
			break
		}
		at = child
	}
	return at
}

func firstMember(text []byte, parent member, matches func(key string) bool) (member, bool) {
	for key, m := range members(text, parent.value) {
		if matches(key) {
			return m, true
		}
	}
	return parent, false
}
