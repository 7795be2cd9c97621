package render

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/render/pdf"
)

// Format is an output format. Its value is its extension, without the dot.
type Format string

// The formats that Write writes.
const (
	Markdown Format = "md"
	HTML     Format = "html"
	DOCX     Format = "docx"
	PDF      Format = "pdf"
	HWPX     Format = "hwpx"
)

// The failures of writing. Each is wrapped with its cause.
var (
	ErrFormat   = errors.New("the format must be .md, .html, .docx, .pdf or .hwpx")
	ErrText     = errors.New("the text cannot be written")
	ErrFont     = pdf.ErrFont
	ErrGlyph    = pdf.ErrGlyph
	ErrOverflow = errors.New("text overflows its place")
	ErrMismatch = errors.New("the file does not read back as written")
)

// Fonts is the machine's fonts. Make one and share it.
type Fonts = pdf.Fonts

// NewFonts returns the installed fonts without reading them yet. override is
// the value of MUNJIGI_FONT.
func NewFonts(override string) *Fonts { return pdf.NewFonts(override) }

// FormatOf returns the format that a file name's extension asks for, or ErrFormat.
func FormatOf(name string) (Format, error) {
	switch format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))); format {
	case Markdown, HTML, DOCX, PDF, HWPX:
		return format, nil
	case "markdown":
		return Markdown, nil
	case "htm":
		return HTML, nil
	}
	return "", ErrFormat
}

// Write returns the document as a file; the same document gives the same
// bytes. It fails with ErrFormat or ErrText. Only PDF uses fonts, and may also
// fail with ErrFont, ErrGlyph, ErrOverflow or ErrTooLarge.
func Write(doc Document, format Format, fonts *Fonts) (file []byte, err error) {
	if doc.Title, err = cleanText(doc.Title); err != nil {
		return nil, err
	}
	if doc.Blocks, err = prepare(doc.Blocks); err != nil {
		return nil, err
	}
	switch format {
	case Markdown:
		return writeMarkdown(doc), nil
	case HTML:
		return writeHTML(doc), nil
	case DOCX:
		return writeDOCX(doc)
	case PDF:
		return writePDF(doc, fonts)
	case HWPX:
		return writeHWPX(doc)
	}
	return nil, ErrFormat
}

// ReadText returns the text of a file from Write, in reading order.
func ReadText(file []byte, format Format) (string, error) {
	switch format {
	case Markdown:
		return markdownText(string(file)), nil
	case HTML:
		return htmlText(file)
	case DOCX:
		return docxText(file)
	case PDF:
		return pdf.Text(file)
	case HWPX:
		doc, err := ReadHancom(file)
		return doc.Text(), err
	}
	return "", ErrFormat
}

// Verify reads a file back, and fails with ErrMismatch unless it holds exactly
// the document's letters in order. Spaces and line breaks may differ.
func Verify(doc Document, file []byte, format Format) error {
	text, err := ReadText(file, format)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrMismatch, err)
	}
	got, number := letters(text), 0
	eachParagraph(doc.Blocks, func(p Paragraph) {
		var found bool
		number++
		if got, found = strings.CutPrefix(got, letters(p.Text())); !found && err == nil {
			err = fmt.Errorf("%w: paragraph %d differs", ErrMismatch, number)
		}
	})
	if err == nil && got != "" {
		return fmt.Errorf("%w: it has more text after the last paragraph", ErrMismatch)
	}
	return err
}

// letters returns the visible characters of text.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || pdf.Invisible(r) {
			return -1
		}
		return r
	}, norm.NFC.String(text))
}
