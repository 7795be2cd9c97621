package render

import (
	"cmp"
	"fmt"

	"github.com/munjigi/munjigi/internal/render/pdf"
)

// Style is what a paragraph is. Every writer takes its look from one sheet.
type Style uint8

// The styles.
const (
	Body       Style = iota
	Title            // first-level heading: a person's name, a form's title
	Subtitle         // the line under a title, such as contact details
	Heading          // second-level heading, ruled: a section
	Subheading       // third-level heading: an entry of a section
	Bullet           // a list item
	Note             // small print
	Compact          // text without spacing, for table cells
)

// look is a style's type and spacing, in points.
type look struct {
	name, koreanName string // Word's name for the style, and Hancom's
	size, leading    float64
	before, after    float64
	indent           float64
	level            int // of a heading, which is bold and stays with the next block
	color            pdf.Color
	ruled            bool
}

const (
	ink       pdf.Color = 0x1A1A1A
	accent    pdf.Color = 0x1F3A5F
	muted     pdf.Color = 0x595F69
	ruleColor pdf.Color = 0xA9B4C2
	gridColor pdf.Color = 0x737B87
	labelFill pdf.Color = 0xEEF1F5
)

// Page and table measures, in points.
const (
	margin      = 56.7 // 20 mm
	textWidth   = pdf.PageWidth - 2*margin
	textHeight  = pdf.PageHeight - 2*margin
	cellPadX    = 5.0
	cellPadY    = 3.0
	tableGap    = 8.0 // below a table
	ruleGap     = 2.0 // between a heading and its rule
	bulletInset = 3.0
)

var looks = [...]look{
	Body:       {name: "Normal", koreanName: "바탕글", size: 10, leading: 1.6, after: 5, color: ink},
	Title:      {name: "heading 1", koreanName: "제목 1", size: 24, leading: 1.3, after: 4, level: 1, color: ink},
	Subtitle:   {name: "Subtitle", koreanName: "부제", size: 10, leading: 1.6, after: 5, color: muted},
	Heading:    {name: "heading 2", koreanName: "제목 2", size: 12.5, leading: 1.4, before: 16, after: 6, level: 2, color: accent, ruled: true},
	Subheading: {name: "heading 3", koreanName: "제목 3", size: 10.5, leading: 1.5, before: 8, after: 3, level: 3, color: ink},
	Bullet:     {name: "List Bullet", koreanName: "목록", size: 10, leading: 1.6, after: 2.5, indent: 13, color: ink},
	Note:       {name: "Note", koreanName: "참고", size: 8, leading: 1.5, after: 4, color: muted},
	Compact:    {name: "Compact", koreanName: "표 내용", size: 9, leading: 1.4, color: ink},
}

// font is a span's look once its paragraph's style is applied.
type font struct {
	size  float64
	bold  bool
	color pdf.Color
}

// font resolves a span. Muted text is never bold, so a heading can carry a
// quiet date.
func (l look) font(span Span) font {
	if span.Muted {
		return font{cmp.Or(span.Size, l.size), false, muted}
	}
	return font{cmp.Or(span.Size, l.size), span.Bold || l.level > 0, l.color}
}

func hexColor(c pdf.Color) string { return fmt.Sprintf("%06X", uint32(c)) }
