package render

import (
	"fmt"
	"strings"
)

// The page is well-formed XML too, which is how it is read back.
func writeHTML(doc Document) []byte {
	var out markup
	out.add(`<!DOCTYPE html>
<html lang="ko">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>%s</title>
<style>
@page { size: A4; margin: %vpt }
body { max-width: %.0fpt; margin: 0 auto; padding: %[2]vpt 16pt; background: #fff; word-break: keep-all; overflow-wrap: anywhere;
  font-family: Pretendard, "Apple SD Gothic Neo", "Malgun Gothic", NanumBarunGothic, "Noto Sans KR", NanumGothic, sans-serif }
@media print { body { padding: 0 } }
h1, h2, h3 { break-after: avoid }
ul { margin: 0; padding: 0 }
li::marker { color: #%[4]s }
table { width: 100%%; margin-bottom: %vpt; border-collapse: collapse; table-layout: fixed }
tr { break-inside: avoid }
th, td { padding: %vpt %vpt; border: .5pt solid #%s; font-weight: inherit; text-align: left }
th { background: #%s; print-color-adjust: exact }
.muted { color: #%s; font-weight: 400 }
`, escape(doc.Title), margin, textWidth, hexColor(accent), tableGap, cellPadY, cellPadX, hexColor(gridColor), hexColor(labelFill), hexColor(muted))
	for _, l := range looks {
		out.add(".%s { margin: %vpt 0 0 %vpt; padding-bottom: %vpt; font-size: %vpt; line-height: %v; color: #%s; white-space: pre-wrap",
			l.id(), l.before, l.indent, l.after, l.size, l.leading, hexColor(l.color))
		if l.ruled {
			out.add("; margin-bottom: %vpt; padding-bottom: %vpt; border-bottom: .6pt solid #%s", l.after, ruleGap, hexColor(ruleColor))
		}
		out.add(" }\n")
	}
	out.add("</style>\n</head>\n<body>\n")
	htmlBlocks(&out, doc.Blocks)
	out.add("</body>\n</html>\n")
	return out
}

// id is the style's name as a CSS class or a Word style id.
func (l look) id() string {
	return strings.ToUpper(l.name[:1]) + strings.ReplaceAll(l.name[1:], " ", "")
}

func htmlBlocks(out *markup, blocks []Block) {
	for i, block := range blocks {
		if isBullet(blocks, i) && !isBullet(blocks, i-1) {
			out.add("<ul>\n")
		}
		switch b := block.(type) {
		case Paragraph:
			htmlParagraph(out, b)
		case Table:
			htmlTable(out, b)
		}
		if isBullet(blocks, i) && !isBullet(blocks, i+1) {
			out.add("</ul>\n")
		}
	}
}

func htmlParagraph(out *markup, p Paragraph) {
	l, element := looks[p.Style], "p"
	if l.level > 0 {
		element = fmt.Sprint("h", l.level)
	} else if p.Style == Bullet {
		element = "li"
	}
	style := [...]string{Left: "", Center: "text-align: center;", Right: "text-align: right;"}[p.Align] + when(p.NewPage, "break-before: page;")
	out.add(`<%s class="%s"%s>`, element, l.id(), when(style != "", ` style="`+style+`"`))
	for _, span := range p.Spans {
		text := strings.ReplaceAll(escape(span.Text), "\n", "<br/>")
		if span.Size > 0 {
			text = fmt.Sprintf(`<span style="font-size: %vpt">%s</span>`, span.Size, text)
		}
		if span.Muted {
			text = `<span class="muted">` + text + "</span>"
		} else if span.Bold {
			text = "<strong>" + text + "</strong>"
		}
		out.add("%s", text)
	}
	out.add("</%s>\n", element)
}

func htmlTable(out *markup, t Table) {
	out.add("<table>\n<colgroup>")
	edges := t.edges(100)
	for i := range t.Widths {
		out.add(`<col style="width: %.2f%%"/>`, edges[i+1]-edges[i])
	}
	out.add("</colgroup>\n")
	for row, cells := range t.grid() {
		out.add("<tr>\n")
		for col, cell := range cells {
			if cell.Row != row || cell.Col != col {
				continue
			}
			element := "td"
			if cell.Label {
				element = "th"
			}
			out.add(`<%s rowspan="%d" colspan="%d" style="height: %vpt">`, element, cell.RowSpan, cell.ColSpan, max(0, cell.MinHeight-2*cellPadY))
			htmlBlocks(out, cell.Blocks)
			out.add("</%s>\n", element)
		}
		out.add("</tr>\n")
	}
	out.add("</table>\n")
}

func htmlText(file []byte) (string, error) {
	root, err := parseXML(file, newBudget())
	if err != nil {
		return "", err
	}
	var text strings.Builder
	root.child("body").walk(func(n *node) bool {
		text.WriteString(n.text + when(n.name == "br", "\n"))
		return true
	})
	return text.String(), nil
}
