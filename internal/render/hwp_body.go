package render

import (
	"encoding/binary"
	"slices"
	"strconv"
	"unicode/utf16"
)

// hwpList reads the paragraphs among records, and those of the drawings among them.
func (r *importer) hwpList(records []*record) (blocks []Block) {
	defer func() { r.depth-- }()
	if !r.enter() {
		return nil
	}
	for i := 0; i < len(records) && r.err == nil; i++ {
		switch rec := records[i]; rec.tag {
		case tagParagraph:
			blocks = r.hwpParagraph(rec).appendTo(blocks)
		case tagPicture, tagOLE:
			blocks = append(blocks, P(Compact, pictureMark))
		case tagEquation:
			blocks = append(blocks, P(Compact, equationMark))
		default:
			blocks = append(blocks, r.hwpList(rec.children)...)
		}
	}
	return blocks
}

// In text, a code below 32 is a control. Most take eight units, and some of
// those stand for the paragraph's next control record.
const (
	longControls   = 0x00FFDBFE
	recordControls = 0x00E7D80E
)

var hwpMarks = map[uint16]uint16{9: '\t', 10: '\n', 24: '-', 30: '\u00A0', 31: ' '}

func (r *importer) hwpParagraph(paragraph *record) *flow {
	const pageBreak = 4
	f := r.newFlow(paragraph.uint(8, 2), paragraph.uint(11, 1)&pageBreak != 0)
	var text []byte
	var controls []*record
	shapes := &record{} // pairs of a position in the text and a shape id
	for _, child := range paragraph.children {
		switch child.tag {
		case tagText:
			text = child.data
		case tagTextShapes:
			shapes.data = child.data
		case tagControl:
			controls = append(controls, child)
		}
	}
	var units []uint16
	flush := func() {
		f.text(shapes.uint(4, 4), string(utf16.Decode(units)))
		units = units[:0]
	}
	for at := 0; 2*at+2 <= len(text); at++ {
		for len(shapes.data) >= 16 && shapes.uint(8, 4) <= at {
			flush()
			shapes.data = shapes.data[8:]
		}
		unit := binary.LittleEndian.Uint16(text[2*at:])
		if unit >= 32 {
			units = append(units, unit)
			continue
		}
		if mark, ok := hwpMarks[unit]; ok {
			units = append(units, mark)
		}
		if recordControls>>unit&1 != 0 && len(controls) > 0 {
			flush()
			f.hwpControl(controls[0], shapes.uint(4, 4))
			controls = controls[1:]
		}
		at += 7 * (longControls >> unit & 1)
	}
	flush()
	for _, control := range controls {
		f.hwpControl(control, shapes.uint(4, 4))
	}
	return f
}

func (f *flow) hwpControl(control *record, shape int) {
	switch id := binary.BigEndian.AppendUint32(nil, uint32(control.uint(0, 4))); string(id) {
	case "secd": // a section's set-up and master pages
		f.outline = control.uint(18, 2)
	case "tcmt": // a hidden comment
	case "atno": // the number of a caption or a note
		f.text(shape, strconv.Itoa(control.uint(8, 2)))
	default:
		f.object(f.hwpObject(control.children))
	}
}

func (r *importer) hwpObject(records []*record) []Block {
	start := slices.IndexFunc(records, func(rec *record) bool { return rec.tag == tagTable })
	if start < 0 {
		return r.hwpList(records)
	}
	// A caption precedes the table record. After it, each cell is a list
	// header followed by its paragraphs.
	var cells []storedCell
	for i := start + 1; i < len(records); i++ {
		if c := records[i]; c.tag == tagList {
			end := i + 1
			for end < len(records) && records[end].tag != tagList {
				end++
			}
			cells = append(cells, storedCell{width: c.uint(16, 3), Cell: Cell{
				Col: c.uint(8, 2), Row: c.uint(10, 2), ColSpan: c.uint(12, 2), RowSpan: c.uint(14, 2),
				MinHeight: float64(c.uint(20, 3)) / 100, Label: r.shaded[c.uint(32, 2)], Blocks: r.hwpList(records[i+1 : end]),
			}})
		}
	}
	const above = 2
	if records[0].tag == tagList && records[0].uint(8, 1)&3 == above {
		return append(r.hwpList(records[:start]), r.table(cells)...)
	}
	return append(r.table(cells), r.hwpList(records[:start])...)
}
