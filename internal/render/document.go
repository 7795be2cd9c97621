// Package render holds one small document model, writes it as Markdown, HTML,
// DOCX, PDF and HWPX, reads those back, reads Hancom's HWP and HWPX into the
// model, and fills HWPX forms in place. No writer adds a word, and no error
// quotes a document's text.
package render

import "strings"

// Document is a single column of blocks on A4 pages.
type Document struct {
	Title  string // metadata; it is not printed
	Blocks []Block
}

// Block is a Paragraph or a Table.
type Block interface{ block() }

// Paragraph is a run of text in one style. A newline in it breaks the line.
// Consecutive Bullet paragraphs form a list.
type Paragraph struct {
	Style   Style
	Align   Align
	NewPage bool
	Spans   []Span
}

// Span is text with one look. Its zero values take the paragraph's style.
type Span struct {
	Text        string
	Bold, Muted bool
	Size        float64 // in points
	Field       string  // names the span as a click-here field in HWPX
}

// Table is as wide as the page or the cell that holds it.
type Table struct {
	Widths []float64 // one for each column, in any unit
	Cells  []Cell
}

// Cell covers a rectangle of its table. A span of 0 means 1, and a position
// that no cell covers is empty.
type Cell struct {
	Row, Col, RowSpan, ColSpan int
	Label                      bool    // shaded, as a header or a form's item name
	MinHeight                  float64 // in points
	Blocks                     []Block
}

// Align is a paragraph's horizontal alignment.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

func (Paragraph) block() {}
func (Table) block()     {}

// P returns a paragraph of plain text.
func P(style Style, text string) Paragraph {
	return Paragraph{Style: style, Spans: []Span{{Text: text}}}
}

// Text returns the paragraph's text.
func (p Paragraph) Text() string {
	var text strings.Builder
	for _, span := range p.Spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Text returns every paragraph in reading order, each ended by a newline.
func (d Document) Text() string {
	var text strings.Builder
	eachParagraph(d.Blocks, func(p Paragraph) { text.WriteString(p.Text() + "\n") })
	return text.String()
}

func eachParagraph(blocks []Block, visit func(Paragraph)) {
	for _, block := range blocks {
		switch b := block.(type) {
		case Paragraph:
			visit(b)
		case Table:
			for _, cell := range b.Cells {
				eachParagraph(cell.Blocks, visit)
			}
		}
	}
}

func isTable(block Block) bool {
	_, ok := block.(Table)
	return ok
}

// isBullet reports whether blocks has a list item at index i.
func isBullet(blocks []Block, i int) bool {
	if i < 0 || i >= len(blocks) {
		return false
	}
	p, ok := blocks[i].(Paragraph)
	return ok && p.Style == Bullet
}
