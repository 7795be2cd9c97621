package render

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// place is where a value can go: a click-here field, a cell or a text box.
type place struct {
	Item
	address
	key        string
	field      *node   // its fieldBegin, if it is a field
	anchor     *node   // a field's value follows this node; a cell's opens it
	texts      []*node // what it holds now
	paragraphs []*node
	fields     []*place // those inside a cell
	hasTable   bool
	cellWidth  int
}

// address finds a place again once the form is filled.
type address struct{ section, number int }

func (p *place) text() string {
	var text strings.Builder
	for _, n := range p.texts {
		text.WriteString(n.hwpxText())
	}
	return text.String()
}

// collector gathers every field, cell and text box, in reading order.
type collector struct {
	all     []*place
	tables  [][]placedCell
	section int
}

type placedCell struct {
	Cell
	*place
}

func collectPlaces(sections []section) *collector {
	c := &collector{}
	for i, s := range sections {
		c.section = i
		c.list(s.root, &place{})
	}
	return c
}

func (c *collector) add(name string) *place {
	p := &place{Item: Item{Name: strings.TrimSpace(name)}, address: address{c.section, len(c.all)}}
	c.all = append(c.all, p)
	return p
}

// list walks the paragraphs of owner: a section, a cell or a text box.
func (c *collector) list(list *node, owner *place) {
	var field *place // the one that is open
	for _, paragraph := range list.all("p") {
		owner.paragraphs, owner.anchor = append(owner.paragraphs, paragraph), cmp.Or(owner.anchor, paragraph.child("run"), paragraph)
		if field != nil {
			field.paragraphs = append(field.paragraphs, paragraph)
		}
		paragraph.walk(func(n *node) bool {
			begin, end := n.child("fieldBegin"), n.child("fieldEnd")
			switch {
			case n.name == "t":
				if owner.texts = append(owner.texts, n); field != nil {
					field.texts = append(field.texts, n)
				}
			case begin.attr("type") == "CLICK_HERE":
				field = c.add(begin.attr("name"))
				field.field, field.paragraphs = begin, []*node{paragraph}
				field.anchor, owner.fields = n, append(owner.fields, field)
				if end != nil {
					field.anchor, field = nil, nil // both ends in one control leave no room between them
				}
			case end != nil && field != nil && end.attr("beginIDRef") == field.field.attr("id"):
				field = nil
			case n.name == "tbl":
				owner.hasTable = true
				c.table(n)
			case n.child("subList") != nil:
				c.list(n.child("subList"), c.add(when(n.name == "drawText", n.attr("name"))))
			default:
				return true
			}
			return false
		})
	}
	if field != nil {
		field.anchor = nil // it never ends, so filling it would take out all that follows
	}
}

func (c *collector) table(table *node) {
	var cells []placedCell
	for _, row := range table.all("tr") {
		for _, n := range row.all("tc") {
			cell := placedCell{n.hwpxCell(), c.add(n.attr("name"))}
			cell.cellWidth = n.child("cellSz").number("width")
			c.list(n.child("subList"), cell.place)
			cells = append(cells, cell)
		}
	}
	c.tables = append(c.tables, cells)
}

var (
	// limitPhrase matches "500자 이내", "최대 1,000자", "300~500자" and "(500자)".
	limitPhrase  = regexp.MustCompile(`([\d,]+)\s*자\s*(?:이내|이하|내외|까지|[)\]])|(?:최대|~)\s*([\d,]+)\s*자`)
	requiredMark = regexp.MustCompile(`[*＊]|필수`)
	// labelNoise is what surrounds an item's name: numbering, marks and guidance.
	labelNoise = regexp.MustCompile(`^(?:\d+[.)]\s|[\s*※■□●○◆▶①-⑳])+|[(\[][^()\[\]]*\d\s*자[^()\[\]]*[)\]]|※.*|[\s:：*]+$`)
)

// findPlaces returns the places that have a name or a label.
func findPlaces(sections []section) []*place {
	c := collectPlaces(sections)
	for _, cells := range c.tables {
		labelCells(cells)
	}
	for _, p := range c.all {
		if len(p.fields) == 1 && itemKey(p.fields[0].Name) == itemKey(p.Name) {
			p.Name = "" // the field inside takes the value
		}
	}
	seen := map[string]int{}
	places := slices.DeleteFunc(c.all, func(p *place) bool { return p.anchor == nil || p.Name == "" && p.Label == "" })
	for _, p := range places {
		if p.readLimit(p.text()); p.Name == "" {
			seen[itemKey(p.Label)]++
			p.Name = p.Label + when(seen[itemKey(p.Label)] > 1, fmt.Sprint("#", seen[itemKey(p.Label)]))
		}
		p.key = itemKey(p.Name)
	}
	return places
}

// labelCells gives each cell that waits for an answer the text on its left as
// a label, or else the text above, if that labels nothing on its own right.
func labelCells(cells []placedCell) {
	waiting := map[[2]int]placedCell{} // by row and column
	var labels []placedCell
	for _, cell := range cells {
		if cell.answer() != nil {
			waiting[[2]int{cell.Row, cell.Col}] = cell
		} else {
			labels = append(labels, cell)
		}
	}
	claim := func(label placedCell, row, col int) bool {
		cell, ok := waiting[[2]int{row, col}]
		if !ok {
			return false
		}
		// A sliver between a label and a wide blank is only spacing.
		if next, ok := waiting[[2]int{row, col + cell.ColSpan}]; ok && row == label.Row && next.cellWidth > 3*cell.cellWidth {
			cell = next
		}
		text := strings.Join(strings.Fields(label.text()), " ")
		name, answer := strings.TrimSpace(labelNoise.ReplaceAllString(text, "")), cell.answer()
		if answer.Label != "" || name == "" {
			return false
		}
		answer.Label, answer.Required = name, requiredMark.MatchString(text)
		answer.readLimit(text)
		return true
	}
	lists := map[int]int{} // by the row of the headings
	for _, label := range slices.DeleteFunc(labels, func(l placedCell) bool { return claim(l, l.Row, l.Col+l.ColSpan) }) {
		if _, seen := lists[label.Row]; !seen {
			lists[label.Row] = label.number + 1
		}
		for row, n := label.Row+label.RowSpan, 1; claim(label, row, label.Col); n++ {
			cell := waiting[[2]int{row, label.Col}]
			answer := cell.answer()
			answer.List, answer.Row, answer.Required = lists[label.Row], n, answer.Required && n == 1
			row += max(cell.RowSpan, 1)
		}
	}
}

// answer returns the place to write in, if the cell is blank or holds only a
// field or guidance on length.
func (p *place) answer() *place {
	text := strings.TrimSpace(p.text())
	switch {
	case p.hasTable || len(p.fields) > 1:
		return nil
	case len(p.fields) == 1 && letters(text) == letters(p.fields[0].text()):
		return p.fields[0]
	case len(p.fields) == 0 && (text == "" || isGuidance(text)):
		return p
	}
	return nil
}

// isGuidance tells "(500자 이내)" and "※ 500자 이내로 작성" from a label that has a limit.
func isGuidance(text string) bool {
	at := limitPhrase.FindStringIndex(text)
	return at != nil && (at[0] == 0 || strings.HasPrefix(text, "※") || strings.TrimSpace(labelNoise.ReplaceAllString(text, "")) == "")
}

func (p *place) readLimit(text string) {
	if match := limitPhrase.FindStringSubmatch(text); match != nil {
		p.Limit, _ = strconv.Atoi(strings.ReplaceAll(match[1]+match[2], ",", "")) // what is no number is no limit
		p.NoSpaces = strings.Contains(letters(text), "공백제외")
	}
}
