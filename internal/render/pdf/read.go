package pdf

import (
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

var errUnreadable = errors.New("the PDF is damaged, or another program wrote it")

// Pages counts the page objects of a PDF from Writer or from LibreOffice.
func Pages(file []byte) (int, error) {
	count := len(regexp.MustCompile(`<<\s*/Type\s*/Page\b`).FindAllIndex(file, -1))
	if count == 0 {
		return 0, errUnreadable
	}
	return count, nil
}

// Text reads a PDF from Writer as a viewer would: it follows the tags to the
// glyphs on each page, and maps those to letters through their fonts.
func Text(file []byte) (string, error) {
	r := reader{objects: map[string]string{}, letters: map[string]string{}, left: 256 << 20}
	var structure strings.Builder
	for _, object := range strings.Split(string(file), "\nendobj\n") {
		header, body, _ := strings.Cut(object, " 0 obj\n")
		r.objects[header[strings.LastIndexByte(header, '\n')+1:]] = body
		if strings.HasPrefix(body, "<</S/") {
			structure.WriteString(body)
		}
	}
	if structure.Len() == 0 || !bytes.HasSuffix(file, []byte("%%EOF\n")) {
		return "", errUnreadable
	}
	// Object 2 is the page tree, which lists the fonts.
	for _, font := range regexp.MustCompile(`/(F\d+) (\d+) 0 R`).FindAllStringSubmatch(r.objects["2"], -1) {
		for line := range strings.Lines(r.stream(font[2], "/ToUnicode ")) {
			if code, letter, ok := strings.Cut(strings.Trim(line, "<>\n"), "><"); ok {
				r.letters[font[1]+code] = fromUTF16Hex(letter)
			}
		}
	}
	var text strings.Builder
	pages := map[string]map[string]string{}
	for _, mark := range regexp.MustCompile(`/Pg (\d+) 0 R/MCID (\d+)`).FindAllStringSubmatch(structure.String(), -1) {
		if pages[mark[1]] == nil {
			pages[mark[1]] = r.markedText(r.stream(mark[1], "/Contents "))
		}
		text.WriteString(pages[mark[1]][mark[2]])
		delete(pages[mark[1]], mark[2])
	}
	return text.String(), r.err
}

type reader struct {
	objects map[string]string // by number
	letters map[string]string // by font name and glyph code
	left    int64             // bytes that may still be inflated
	err     error
}

// stream inflates the stream that an object's entry refers to.
func (r *reader) stream(object, entry string) string {
	_, reference, _ := strings.Cut(r.objects[object], entry)
	number, _, _ := strings.Cut(reference, " ")
	_, packed, _ := strings.Cut(r.objects[number], "stream\n")
	var content strings.Builder
	inflater, err := zlib.NewReader(strings.NewReader(packed))
	if err == nil {
		_, err = io.Copy(&content, io.LimitReader(inflater, r.left))
	}
	if r.left -= int64(content.Len()); err != nil || r.left == 0 {
		r.err = errUnreadable
	}
	return content.String()
}

// markedText returns a page's lines of text by marked-content id.
func (r *reader) markedText(content string) map[string]string {
	marked := map[string]string{}
	for _, section := range strings.Split(content, "<</MCID ")[1:] {
		id, operators, _ := strings.Cut(section, ">>BDC")
		var text strings.Builder
		var font string
		for token := range strings.FieldsSeq(operators) {
			switch {
			case strings.HasPrefix(token, "/F"):
				font = token[1:]
			case token == "ET":
				text.WriteByte('\n')
			case strings.HasPrefix(token, "<") && strings.HasSuffix(token, ">Tj"):
				for code := range slices.Chunk([]byte(token[1:len(token)-3]), 4) {
					text.WriteString(r.letters[font+string(code)])
				}
			}
		}
		marked[id] = text.String()
	}
	return marked
}

func fromUTF16Hex(digits string) string {
	raw, _ := hex.DecodeString(digits) // a wrong digit gives a wrong letter, which the caller sees
	var units []uint16
	for ; len(raw) >= 2; raw = raw[2:] {
		units = append(units, be.Uint16(raw))
	}
	return string(utf16.Decode(units))
}
