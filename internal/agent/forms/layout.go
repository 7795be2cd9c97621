package forms

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/internal/render"
)

// layout is one of our own forms, read from a text file in layouts/:
//
//	alias OTHER KEY   OTHER is a second name for the value KEY
//	table 20 80       starts a table with these column widths
//	| *label | text | a row; "<" joins the cell on the left, "^" the one above,
//	                  and " // " starts a new paragraph in a cell
//	other lines       a paragraph, whose first word may be one of paragraphMarks
//
// In any text, {key} is a value and [key] is a tick box.
type layout struct {
	blocks  []render.Block    // with the fields empty
	aliases map[string]string // other name to key
	isBox   map[string]bool   // holds every key
}

// draftNotice opens every form.
const draftNotice = "*검토용 초안 (Draft for review) · 공식 서식이 아닙니다. 담당자가 확인한 뒤 공식 서식으로 제출하십시오."

const rowHeight = 22 // points: room to write by hand

var paragraphMarks = map[string]render.Paragraph{
	"#":  {Style: render.Title, Align: render.Center},
	"##": {Style: render.Subheading},
	"#:": {Style: render.Subtitle, Align: render.Center},
	"~":  {Style: render.Note},
	":":  {Style: render.Compact, Align: render.Center},
	">":  {Style: render.Note, Align: render.Right},
}

var placeholder = regexp.MustCompile(`\{[a-z0-9_]+\}|\[[a-z0-9_]+\]`)

func parseLayout(source string) (*layout, error) {
	l := &layout{aliases: map[string]string{}, isBox: map[string]bool{}}
	l.blocks = []render.Block{render.Table{Widths: []float64{1}, Cells: []render.Cell{l.cell(0, 0, draftNotice)}}}
	lines := strings.Split(strings.ReplaceAll(source, "\r", ""), "\n")
	for i := 0; i < len(lines); i++ {
		switch words := strings.Fields(lines[i]); {
		case len(words) == 0:
		case words[0] == "alias" && len(words) == 3:
			l.aliases[words[1]] = words[2]
		case words[0] == "table":
			start := i + 1
			for i+1 < len(lines) && strings.HasPrefix(lines[i+1], "|") {
				i++
			}
			table, err := l.table(words[1:], lines[start:i+1])
			if err != nil {
				return nil, fmt.Errorf("the table at line %d: %w", start, err)
			}
			l.blocks = append(l.blocks, table)
		default:
			l.blocks = append(l.blocks, l.paragraph(lines[i], render.Body))
		}
	}
	return l, nil
}

func (l *layout) table(widths, rows []string) (t render.Table, err error) {
	t.Widths = make([]float64, len(widths))
	for i, width := range widths {
		if t.Widths[i], err = strconv.ParseFloat(width, 64); err != nil {
			return t, err
		}
	}
	owners := make([]int, len(widths)) // the latest cell in each column
	for row, line := range rows {
		texts := strings.Split(strings.Trim(line, "|"), "|")
		if len(texts) != len(widths) {
			return t, fmt.Errorf("row %d has %d cells, not %d", row+1, len(texts), len(widths))
		}
		for col, text := range texts {
			switch text = strings.TrimSpace(text); {
			case text == "<" && col > 0:
				owners[col] = owners[col-1]
			case text == "^" && row > 0:
			default:
				owners[col], t.Cells = len(t.Cells), append(t.Cells, l.cell(row, col, text))
			}
			cell := &t.Cells[owners[col]]
			cell.RowSpan, cell.ColSpan = row-cell.Row+1, col-cell.Col+1
		}
	}
	return t, nil
}

// cell centres a label, and sets its Latin second line in small print.
func (l *layout) cell(row, col int, text string) render.Cell {
	cell := render.Cell{Row: row, Col: col, MinHeight: rowHeight}
	text, cell.Label = strings.CutPrefix(text, "*")
	for line := range strings.SplitSeq(text, " // ") {
		p := l.paragraph(line, render.Compact)
		if cell.Label {
			p.Align = render.Center
			if line[0] >= 'A' && line[0] <= 'Z' {
				p.Spans[0].Muted, p.Spans[0].Size = true, 7
			}
		}
		cell.Blocks = append(cell.Blocks, p)
	}
	return cell
}

func (l *layout) paragraph(line string, plain render.Style) render.Paragraph {
	mark, rest, _ := strings.Cut(line, " ")
	p, marked := paragraphMarks[mark]
	if marked {
		line = rest
	} else {
		p.Style = plain
	}
	// A box stays on the line of the word that it ticks.
	texts := placeholder.Split(strings.ReplaceAll(line, "] ", "]"+noBreakSpace), -1)
	for i, found := range placeholder.FindAllString(line, -1) {
		key := found[1 : len(found)-1]
		if l.isBox[key] = found[0] == '['; l.isBox[key] {
			texts[i], texts[i+1] = texts[i]+"[", "]"+texts[i+1]
		}
		p.Spans = append(p.Spans, render.Span{Text: texts[i]}, render.Span{Field: key})
	}
	if len(texts) > 0 {
		p.Spans = append(p.Spans, render.Span{Text: texts[len(texts)-1]})
	}
	p.Spans = slices.DeleteFunc(p.Spans, func(s render.Span) bool { return s == render.Span{} })
	if p.Style == render.Title {
		p.Spans[0].Size = 18
	}
	return p
}

const noBreakSpace = "\u00A0"

// fill returns a copy of blocks with values in their fields.
func (l *layout) fill(blocks []render.Block, values map[string]string) []render.Block {
	blocks = slices.Clone(blocks)
	for i, block := range blocks {
		switch b := block.(type) {
		case render.Paragraph:
			b.Spans = l.fillSpans(b.Spans, values)
			blocks[i] = b
		case render.Table:
			b.Cells = slices.Clone(b.Cells)
			for j := range b.Cells {
				b.Cells[j].Blocks = l.fill(b.Cells[j].Blocks, values)
			}
			blocks[i] = b
		}
	}
	return blocks
}

// fillSpans sets a value amid fixed text in bold, and leaves a gap there for
// one that is missing.
func (l *layout) fillSpans(spans []render.Span, values map[string]string) (filled []render.Span) {
	amidText := slices.ContainsFunc(spans, func(s render.Span) bool { return s.Field == "" })
	for _, span := range spans {
		if span.Field != "" {
			span.Text, span.Bold = values[span.Field], amidText
		}
		filled = append(filled, span)
		if amidText && span.Text == "" {
			gap := 8
			if l.isBox[span.Field] {
				gap = 3
			}
			filled = append(filled, render.Span{Text: strings.Repeat(noBreakSpace, gap)})
		}
	}
	return filled
}
