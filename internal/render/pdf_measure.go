package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/munjigi/munjigi/internal/render/pdf"
)

// minFontSize is how far text may shrink to fit a narrow cell.
const minFontSize = 3.0

// box is a block whose lines are broken, before it is put on pages. It has
// either lines or rows.
type box struct {
	*look
	width, height float64 // without the space before and after
	align         Align
	newPage       bool
	tag           *pdf.Tag
	lines         []line
	rows          []row
}

type line struct {
	glyphs              []pdf.Glyph
	width, size, height float64
}

type row struct {
	cells  []cellBox // those that start in it
	height float64
	group  float64 // the height of the rows that merged cells tie to it, if it is their first
}

type cellBox struct {
	Cell
	x, width, padding, height float64 // height is that of the content
	boxes                     []box
}

// measure breaks blocks into lines of the given width, and returns their
// height on an endless page.
func measure(w *pdf.Writer, parent *pdf.Tag, blocks []Block, width float64) (boxes []box, height float64, err error) {
	var list *pdf.Tag
	boxes = make([]box, len(blocks))
	for i, block := range blocks {
		switch b := block.(type) {
		case Paragraph:
			boxes[i], err = measureParagraph(w, b, width)
			switch level := looks[b.Style].level; {
			case level > 0:
				boxes[i].tag = parent.Add(fmt.Sprint("H", level))
			case b.Style == Bullet:
				if !isBullet(blocks, i-1) {
					list = parent.Add("L")
				}
				boxes[i].tag = list.Add("LI").Add("LBody")
			case slices.ContainsFunc(boxes[i].lines, func(l line) bool { return len(l.glyphs) > 0 }):
				boxes[i].tag = parent.Add("P")
			}
		case Table:
			boxes[i], err = measureTable(w, parent, b, width)
		}
		if err != nil {
			return nil, 0, err
		}
		height += gapBefore(boxes, i) + boxes[i].height
	}
	return boxes, height, nil
}

func gapBefore(boxes []box, i int) float64 {
	if i == 0 {
		return 0
	}
	return max(boxes[i-1].after, boxes[i].before)
}

func measureParagraph(w *pdf.Writer, p Paragraph, width float64) (b box, err error) {
	b = box{look: &looks[p.Style], width: width, align: p.Align, newPage: p.NewPage}
	width -= b.indent
	glyphs, size := make([]pdf.Glyph, 0, len(p.Text())/2), b.size
	for _, span := range p.Spans {
		f := b.font(span)
		size = min(f.size, max(width/1.1, minFontSize), textHeight/4)
		if glyphs, err = w.Shape(glyphs, span.Text, size, f.bold, f.color); err != nil {
			return b, err
		}
	}
	for len(glyphs) > 0 || len(b.lines) == 0 {
		var l line
		l.glyphs, glyphs = breakLine(glyphs, width)
		for _, g := range l.glyphs {
			l.width, l.size = l.width+float64(g.Width), max(l.size, float64(g.Size))
		}
		if len(l.glyphs) > 0 && l.width > width+0.01 {
			return b, fmt.Errorf("%w: a table cell is narrower than one letter", ErrOverflow)
		}
		l.size = cmp.Or(l.size, size)
		l.height = l.size * b.leading
		b.lines, b.height = append(b.lines, l), b.height+l.height
	}
	if b.ruled {
		b.height += ruleGap
	}
	return b, nil
}

// breakLine takes one line off glyphs. It breaks at spaces, Korean included. A
// word longer than the line breaks after punctuation, or failing that anywhere.
func breakLine(glyphs []pdf.Glyph, width float64) (first, rest []pdf.Glyph) {
	isSpace := func(i int) bool { return unicode.IsSpace(glyphs[i].Rune) && glyphs[i].Rune != '\u00A0' }
	end, afterSpace, afterMark, used := len(glyphs), 0, 0, 0.0
	for i, g := range glyphs {
		used += float64(g.Width)
		if g.Rune == '\n' {
			end = i + 1
			break
		}
		if isSpace(i) {
			afterSpace = i + 1
			continue
		}
		if used > width {
			end = cmp.Or(afterSpace, afterMark, i, 1)
			break
		}
		if strings.ContainsRune("-/,·ㆍ)、。", g.Rune) {
			afterMark = i + 1
		}
	}
	rest = glyphs[end:]
	for end > 0 && isSpace(end-1) {
		end--
	}
	if end > 0 && end < len(glyphs) && isSpace(end) { // one stays, so that extracted words do not run together
		glyphs[end].Width = 0
		end++
	}
	return glyphs[:end], rest
}

func measureTable(w *pdf.Writer, parent *pdf.Tag, t Table, width float64) (b box, err error) {
	b = box{look: &look{after: tableGap}, width: width, rows: make([]row, len(t.grid()))}
	edges := t.edges(width)
	cells := make([]cellBox, len(t.Cells))
	for i, cell := range t.Cells {
		c := cellBox{Cell: cell, x: edges[cell.Col], width: cell.width(edges)}
		c.padding = min(cellPadX, c.width/10)
		if c.boxes, c.height, err = measure(w, parent, c.Blocks, c.width-2*c.padding); err != nil {
			return b, err
		}
		cells[i] = c
		b.rows[c.Row].cells = append(b.rows[c.Row].cells, c)
	}
	// Short cells size their rows first; a merged one then spreads what it
	// still lacks over its rows.
	slices.SortStableFunc(cells, func(a, b cellBox) int { return a.RowSpan - b.RowSpan })
	for _, c := range cells {
		rows := b.rows[c.Row : c.Row+c.RowSpan]
		lacking := max(0, max(c.height+2*cellPadY, min(c.MinHeight, textHeight-1))-heightOf(rows))
		for i := range rows {
			rows[i].height += lacking / float64(len(rows))
		}
	}
	first, end := 0, 0
	for i, r := range b.rows {
		if i >= end {
			first = i
		}
		for _, c := range r.cells {
			end = max(end, i+c.RowSpan)
		}
		b.rows[first].group += r.height
	}
	b.height = heightOf(b.rows)
	return b, nil
}

func heightOf(rows []row) (height float64) {
	for _, r := range rows {
		height += r.height
	}
	return height
}
