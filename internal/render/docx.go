package render

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/munjigi/munjigi/internal/render/pdf"
)

const (
	ooxml         = "http://schemas.openxmlformats.org/"
	wordNamespace = `xmlns:w="` + ooxml + `wordprocessingml/2006/main"`
	wordType      = "application/vnd.openxmlformats-officedocument.wordprocessingml."
)

func twips(points float64) int { return int(math.Round(points * 20)) }

func writeDOCX(doc Document) ([]byte, error) {
	var body markup
	docxBlocks(&body, doc.Blocks, textWidth)
	body.add(`<w:sectPr><w:pgSz w:w="%d" w:h="%d"/><w:pgMar w:top="%[3]d" w:right="%[3]d" w:bottom="%[3]d" w:left="%[3]d" w:header="567" w:footer="567" w:gutter="0"/></w:sectPr>`,
		twips(pdf.PageWidth), twips(pdf.PageHeight), twips(margin))
	bullet := looks[Bullet]
	var types, links markup
	var parts []part
	for _, p := range []struct{ name, root, content string }{
		{"document", "document", "<w:body>" + string(body) + "</w:body>"},
		{"styles", "styles", docxStyles()},
		{"numbering", "numbering", fmt.Sprintf(`<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/><w:pStyle w:val="%s"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/>`+
			`<w:pPr><w:ind w:left="%d" w:hanging="%d"/></w:pPr><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:hint="default"/><w:color w:val="%s"/></w:rPr></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
			bullet.id(), twips(bullet.indent), twips(bullet.indent-bulletInset), hexColor(accent))},
		{"fontTable", "fonts", `<w:font w:name="Malgun Gothic"><w:altName w:val="NanumGothic"/><w:charset w:val="81"/><w:family w:val="swiss"/><w:pitch w:val="variable"/></w:font>`},
		// Without this Word opens the file in compatibility mode.
		{"settings", "settings", `<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>`},
	} {
		types.add(`<Override PartName="/word/%s.xml" ContentType="%s%[1]s%[3]s+xml"/>`, p.name, wordType, when(p.name == "document", ".main"))
		if p.name != "document" {
			links.add(`<Relationship Id="%s" Type="%sofficeDocument/2006/relationships/%[1]s" Target="%[1]s.xml"/>`, p.name, ooxml)
		}
		parts = append(parts, xmlPart("word/"+p.name+".xml", `<w:%s %s>%s</w:%[1]s>`, p.root, wordNamespace, p.content))
	}
	const relationships = `<Relationships xmlns="` + ooxml + `package/2006/relationships">%s</Relationships>`
	return pack(append([]part{
		xmlPart("[Content_Types].xml", `<Types xmlns="%spackage/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
			`<Default Extension="xml" ContentType="application/xml"/><Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>%s</Types>`, ooxml, types),
		xmlPart("_rels/.rels", relationships, `<Relationship Id="document" Type="`+ooxml+`officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>`+
			`<Relationship Id="core" Type="`+ooxml+`package/2006/relationships/metadata/core-properties" Target="docProps/core.xml"/>`),
		xmlPart("word/_rels/document.xml.rels", relationships, links),
		xmlPart("docProps/core.xml", `<cp:coreProperties xmlns:cp="%spackage/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>%s</dc:title></cp:coreProperties>`, ooxml, escape(doc.Title)),
	}, parts...))
}

func docxStyles() string {
	var out markup
	// wordWrap keeps Korean words whole; autoSpace would open gaps inside "3년".
	out.add(`<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="%s" w:hAnsi="%[1]s" w:eastAsia="%[1]s" w:cs="%[1]s"/><w:lang w:val="en-US" w:eastAsia="ko-KR"/></w:rPr></w:rPrDefault>`+
		`<w:pPrDefault><w:pPr><w:widowControl/><w:wordWrap/><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/></w:pPr></w:pPrDefault></w:docDefaults>`, "Malgun Gothic")
	for i, l := range looks {
		style := Style(i)
		out.add(`<w:style w:type="paragraph" w:styleId="%s"%s><w:name w:val="%s"/>%s<w:qFormat/><w:pPr>%s%s`, l.id(), when(style == Body, ` w:default="1"`), l.name,
			when(style != Body, `<w:basedOn w:val="Normal"/>`), when(l.level > 0, "<w:keepNext/><w:keepLines/>"), when(style == Bullet, docxBullet))
		if l.ruled {
			out.add(`<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="%v" w:color="%s"/></w:pBdr>`, ruleGap, hexColor(ruleColor))
		}
		out.add(`<w:spacing w:before="%d" w:after="%d" w:line="%d" w:lineRule="atLeast"/>`, twips(l.before), twips(l.after), twips(l.size*l.leading))
		if l.level > 0 {
			out.add(`<w:outlineLvl w:val="%d"/>`, l.level-1)
		}
		out.add(`</w:pPr>%s</w:style>`, docxFont(l.font(Span{})))
	}
	return string(out)
}

const docxBullet = `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>`

func docxFont(f font) string {
	return fmt.Sprintf(`<w:rPr><w:b w:val="%d"/><w:color w:val="%s"/><w:sz w:val="%.0f"/></w:rPr>`, bit(f.bold), hexColor(f.color), 2*f.size)
}

func docxBlocks(out *markup, blocks []Block, width float64) {
	if len(blocks) == 0 { // a body or a cell must hold a paragraph
		blocks = []Block{Paragraph{Style: Compact}}
	}
	for _, block := range blocks {
		switch b := block.(type) {
		case Paragraph:
			docxParagraph(out, b)
		case Table:
			docxTable(out, b, width)
		}
	}
}

func docxParagraph(out *markup, p Paragraph) {
	l := looks[p.Style]
	out.add(`<w:p><w:pPr><w:pStyle w:val="%s"/>%s%s%s</w:pPr>`, l.id(), when(p.NewPage, "<w:pageBreakBefore/>"), when(p.Style == Bullet, docxBullet),
		[...]string{Left: "", Center: `<w:jc w:val="center"/>`, Right: `<w:jc w:val="right"/>`}[p.Align])
	for _, span := range p.Spans {
		f := l.font(span)
		out.add(`<w:r>%s<w:t xml:space="preserve">%s</w:t></w:r>`, when(f != l.font(Span{}), docxFont(f)),
			strings.ReplaceAll(escape(span.Text), "\n", `</w:t><w:br/><w:t xml:space="preserve">`))
	}
	out.add("</w:p>")
}

func docxTable(out *markup, t Table, width float64) {
	out.add(`<w:tbl><w:tblPr><w:tblW w:w="%d" w:type="dxa"/><w:tblBorders>`, twips(width))
	for _, side := range []string{"top", "left", "bottom", "right", "insideH", "insideV"} {
		out.add(`<w:%s w:val="single" w:sz="4" w:space="0" w:color="%s"/>`, side, hexColor(gridColor))
	}
	out.add(`</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar><w:top w:w="%[1]d" w:type="dxa"/><w:left w:w="%[2]d" w:type="dxa"/><w:bottom w:w="%[1]d" w:type="dxa"/><w:right w:w="%[2]d" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>`,
		twips(cellPadY), twips(cellPadX))
	edges := t.edges(width)
	for i := range t.Widths {
		out.add(`<w:gridCol w:w="%d"/>`, twips(edges[i+1]-edges[i]))
	}
	out.add("</w:tblGrid>")
	for row, cells := range t.grid() {
		out.add(`<w:tr><w:trPr><w:trHeight w:val="%d"/></w:trPr>`, twips(max(0, minRowHeight(cells)-2*cellPadY)))
		for col, cell := range cells {
			if cell.Col != col {
				continue
			}
			// A merged cell has an empty stand-in on each of its later rows.
			merge, blocks := when(cell.RowSpan > 1, `<w:vMerge w:val="restart"/>`), cell.Blocks
			if cell.Row != row {
				merge, blocks = "<w:vMerge/>", nil
			}
			out.add(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/><w:gridSpan w:val="%d"/>%s%s<w:vAlign w:val="center"/></w:tcPr>`, twips(cell.width(edges)), cell.ColSpan,
				merge, when(cell.Label, `<w:shd w:val="clear" w:color="auto" w:fill="`+hexColor(labelFill)+`"/>`))
			docxBlocks(out, blocks, cell.width(edges)-2*cellPadX)
			out.add("</w:tc>")
		}
		out.add("</w:tr>")
	}
	// Without a paragraph between them, Word joins two tables into one.
	out.add(`</w:tbl><w:p><w:pPr><w:spacing w:after="0" w:line="%d" w:lineRule="exact"/></w:pPr></w:p>`, twips(tableGap))
}

// minRowHeight is the height that a row of a grid asks for.
func minRowHeight(cells []*Cell) (height float64) {
	for _, cell := range cells {
		height = max(height, cell.MinHeight/float64(cell.RowSpan))
	}
	return height
}

func docxText(file []byte) (string, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	_, root, err := readPart(archive, "word/document.xml", newBudget())
	var text strings.Builder
	root.walk(func(n *node) bool {
		text.WriteString(n.text + when(n.name == "p" && text.Len() > 0 || n.name == "br", "\n"))
		return true
	})
	return text.String(), err
}
