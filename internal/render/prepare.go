package render

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var errTable = errors.New("a table's cells are missing, overlap or lie outside its columns")

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\t", " ")

// unwritable reports whether XML, and so most formats, cannot hold r.
func unwritable(r rune) bool {
	return unicode.IsControl(r) && !unicode.IsSpace(r) || r == 0xFFFE || r == 0xFFFF
}

// cleanText returns text in NFC, with one kind of line end and no tabs.
func cleanText(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", fmt.Errorf("%w: it is not UTF-8", ErrText)
	}
	if i := strings.IndexFunc(text, unwritable); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[i:])
		return "", fmt.Errorf("%w: it holds the control character %U", ErrText, r)
	}
	return norm.NFC.String(lineEnds.Replace(text)), nil
}

// prepare returns a copy of blocks that writers can trust: text is clean, and
// each table's cells are sorted and cover it exactly.
func prepare(blocks []Block) ([]Block, error) {
	prepared := make([]Block, len(blocks))
	for i, block := range blocks {
		var err error
		switch b := block.(type) {
		case Paragraph:
			b.Spans = slices.Clone(b.Spans)
			for j := 0; j < len(b.Spans) && err == nil; j++ {
				b.Spans[j].Text, err = cleanText(b.Spans[j].Text)
			}
			prepared[i] = b
		case Table:
			b, err = b.tiled()
			for j := 0; j < len(b.Cells) && err == nil; j++ {
				b.Cells[j].Blocks, err = prepare(b.Cells[j].Blocks)
			}
			prepared[i] = b
		}
		if err != nil {
			return nil, err
		}
	}
	return prepared, nil
}

// tiled returns the table with explicit spans, an empty cell in each gap, and
// its cells in reading order.
func (t Table) tiled() (Table, error) {
	t.Cells = slices.Clone(t.Cells)
	for i := range t.Cells {
		c := &t.Cells[i]
		c.RowSpan, c.ColSpan = max(c.RowSpan, 1), max(c.ColSpan, 1)
		if c.Row < 0 || c.Col < 0 || c.Col+c.ColSpan > len(t.Widths) {
			return t, errTable
		}
	}
	grid := t.grid()
	if grid == nil {
		return t, errTable
	}
	for row := range grid {
		for col, cell := range grid[row] {
			if cell == nil {
				t.Cells = append(t.Cells, Cell{Row: row, Col: col, RowSpan: 1, ColSpan: 1})
			}
		}
	}
	slices.SortFunc(t.Cells, func(a, b Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	return t, nil
}

// grid returns the cell that covers each row and column, or nil if two
// overlap or there are none.
func (t Table) grid() (grid [][]*Cell) {
	for i := range t.Cells {
		cell := &t.Cells[i]
		for len(grid) < cell.Row+cell.RowSpan {
			grid = append(grid, make([]*Cell, len(t.Widths)))
		}
		for _, row := range grid[cell.Row : cell.Row+cell.RowSpan] {
			for col := cell.Col; col < cell.Col+cell.ColSpan; col++ {
				if row[col] != nil {
					return nil
				}
				row[col] = cell
			}
		}
	}
	return grid
}

// edges returns where each column starts in a table of the given width, and
// where the last one ends.
func (t Table) edges(width float64) []float64 {
	edges := make([]float64, len(t.Widths)+1)
	for i, w := range t.Widths {
		edges[i+1] = edges[i] + max(w, 1e-6)
	}
	for i := range edges {
		edges[i] *= width / edges[len(t.Widths)]
	}
	return edges
}

func (c Cell) width(edges []float64) float64 { return edges[c.Col+c.ColSpan] - edges[c.Col] }
