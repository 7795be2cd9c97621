package render

import (
	"fmt"
	"math"

	"github.com/munjigi/munjigi/internal/render/pdf"
)

const (
	// MaxPages is the longest PDF that Write makes.
	MaxPages = 1000
	// keepWhole is the height up to which table rows move to the next page
	// whole. Taller ones split between lines.
	keepWhole = textHeight / 3
	// slack absorbs rounding at the edge of a page.
	slack = 1e-6
)

func writePDF(doc Document, fonts *Fonts) ([]byte, error) {
	w, err := pdf.NewWriter(fonts)
	if err != nil {
		return nil, err
	}
	boxes, height, err := measure(w, w.Root(), doc.Blocks, textWidth)
	if err != nil {
		return nil, err
	}
	if height > MaxPages*textHeight || (sheet{w}).place(boxes, margin, 0) > MaxPages*textHeight {
		return nil, fmt.Errorf("%w: it has more than %d pages", ErrTooLarge, MaxPages)
	}
	return w.Bytes(doc.Title), nil
}

// sheet puts boxes on pages. Its y runs down the text areas of all pages laid
// end to end, so the cells of one row can each flow over a page break.
type sheet struct{ *pdf.Writer }

// locate returns the page that y falls on, and the distance from its top edge.
func locate(y float64) (page int, top float64) {
	pages := math.Floor((y + slack) / textHeight)
	return int(pages), margin + y - pages*textHeight
}

func pageEnd(y float64) float64 {
	page, _ := locate(y)
	return float64(page+1) * textHeight
}

// fit returns y if height fits below it on its page, and else the top of the next.
func fit(y, height float64) float64 {
	if y+min(height, textHeight) > pageEnd(y)+slack {
		return pageEnd(y)
	}
	return y
}

// place draws boxes from y down and returns where they end.
func (s sheet) place(boxes []box, x, y float64) float64 {
	for i := range boxes {
		if y > MaxPages*textHeight {
			break
		}
		b := &boxes[i]
		if y += gapBefore(boxes, i); b.newPage {
			y = fit(y, textHeight)
		}
		if y = fit(y, opening(boxes, i)); b.rows != nil {
			y = s.placeTable(b.rows, x, y)
		} else {
			y = s.placeParagraph(b, x, y)
		}
	}
	return y
}

// opening is how much must fit on the page where boxes[i] starts: a heading
// needs the start of what follows, and no paragraph leaves one line behind.
func opening(boxes []box, i int) (height float64) {
	for ; boxes[i].level > 0 && i+1 < len(boxes) && height < keepWhole; i++ {
		height += boxes[i].height + gapBefore(boxes, i+1)
	}
	switch b := boxes[i]; {
	case b.rows != nil:
		return height + b.rows[0].opening()
	case len(b.lines) > 3:
		return height + b.lines[0].height + b.lines[1].height
	default:
		return height + b.height
	}
}

func (r row) opening() float64 {
	switch {
	case r.group > 0 && r.group <= keepWhole:
		return r.group
	case r.height <= keepWhole:
		return r.height
	}
	return keepWhole / 4
}

func (s sheet) placeParagraph(b *box, x, y float64) float64 {
	for i, l := range b.lines {
		if i == len(b.lines)-2 { // the last line never stands alone on a page
			y = fit(y, l.height+b.lines[i+1].height)
		}
		y = fit(y, l.height)
		page, top := locate(y)
		middle := top + l.height/2
		if i == 0 && b.indent > 0 {
			s.Dot(page, x+bulletInset+1.5, middle, 2.8, accent)
		}
		if len(l.glyphs) > 0 {
			shift := (b.width - b.indent - l.width) * [...]float64{Left: 0, Center: 0.5, Right: 1}[b.align]
			s.Text(b.tag, page, x+b.indent+shift, middle+0.35*l.size, l.glyphs)
		}
		if y += l.height; b.ruled && i == len(b.lines)-1 {
			s.Fill(page, x, top+l.height+ruleGap, b.width, 0.6, ruleColor)
			y += ruleGap
		}
	}
	return y
}

func (s sheet) placeTable(rows []row, x, y float64) float64 {
	tops, bottoms := make([]float64, len(rows)), make([]float64, len(rows))
	for i, r := range rows {
		if y = fit(y, r.opening()); y > MaxPages*textHeight {
			return y
		}
		if tops[i] = y; r.group == 0 && i > 0 {
			bottoms[i-1] = y // a merged cell runs to the foot of the page, and its neighbours with it
		}
		for _, c := range r.cells {
			start, height := y+cellPadY, heightOf(rows[i:i+c.RowSpan])
			if y+height <= pageEnd(y)+slack {
				start = y + (height-c.height)/2
			}
			last := i + c.RowSpan - 1
			bottoms[last] = max(bottoms[last], s.place(c.boxes, x+c.x+c.padding, start)+cellPadY)
		}
		y = max(bottoms[i], y+r.height)
		bottoms[i] = y
	}
	for _, r := range rows {
		for _, c := range r.cells {
			s.drawCell(c, x, tops[c.Row], min(bottoms[c.Row+c.RowSpan-1], MaxPages*textHeight))
		}
	}
	return y
}

// drawCell draws a closed frame on each page that the cell reaches.
func (s sheet) drawCell(c cellBox, x, from, to float64) {
	for ; from < to-cellPadY; from = pageEnd(from) {
		page, top := locate(from)
		height := min(to, pageEnd(from)) - from
		if c.Label {
			s.Fill(page, x+c.x, top, c.width, height, labelFill)
		}
		s.Frame(page, x+c.x, top, c.width, height, gridColor)
	}
}
