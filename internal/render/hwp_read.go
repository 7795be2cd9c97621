package render

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"
)

// The record tags of binary HWP 5 that are read.
const (
	tagBorderFill     = 20
	tagCharShape      = 21
	tagParagraphShape = 25
	tagParagraph      = 66
	tagText           = 67
	tagTextShapes     = 68
	tagControl        = 71
	tagList           = 72
	tagTable          = 77
	tagOLE            = 84
	tagPicture        = 85
	tagEquation       = 88
)

// record is one record of a stream, with those nested under it.
type record struct {
	tag, level int
	data       []byte
	children   []*record
}

// uint reads a little-endian field. Older versions write shorter records, so
// a field past the end is 0.
func (r *record) uint(offset, size int) (value int) {
	for i := min(offset+size, len(r.data)) - 1; i >= offset; i-- {
		value = value<<8 | int(r.data[i])
	}
	return value
}

func (r *importer) hwp(file []byte) (blocks []Block) {
	compound, err := mscfb.New(bytes.NewReader(file))
	if err != nil {
		r.fail(fmt.Errorf("%w: its directory cannot be read", ErrDamaged))
		return nil
	}
	streams := map[string]*mscfb.File{}
	for _, stream := range compound.File {
		streams[strings.Join(append(slices.Clip(stream.Path), stream.Name), "/")] = stream
	}
	header := &record{data: r.hwpStream(streams["FileHeader"], false)}
	const compressed, password, distribution, drm, certificate, certificateDRM = 1 << 0, 1 << 1, 1 << 2, 1 << 4, 1 << 8, 1 << 10
	flags := header.uint(36, 4)
	switch {
	case header.uint(35, 1) != 5:
		r.fail(ErrNotHancom)
	case flags&(password|distribution|drm|certificate|certificateDRM) != 0:
		r.fail(ErrEncrypted)
	case streams["BodyText/Section0"] == nil:
		r.fail(fmt.Errorf("%w: it has no body", ErrDamaged))
	}
	r.hwpShapes(r.records(r.hwpStream(streams["DocInfo"], flags&compressed != 0)))
	for i := 0; r.err == nil; i++ {
		stream := streams[fmt.Sprint("BodyText/Section", i)]
		if stream == nil {
			break
		}
		section := r.hwpList(r.records(r.hwpStream(stream, flags&compressed != 0)))
		if len(section) == 0 {
			r.fail(fmt.Errorf("%w: a section has no paragraph", ErrDamaged))
		}
		blocks = append(blocks, section...)
	}
	return blocks
}

func (r *importer) hwpStream(stream *mscfb.File, compressed bool) []byte {
	if stream == nil || r.err != nil {
		return nil
	}
	var source io.Reader = stream
	if compressed {
		source = flate.NewReader(stream)
	}
	content, err := r.left.read(source)
	r.fail(err)
	return content
}

// records splits a stream into its top records.
func (r *importer) records(stream []byte) []*record {
	open := []*record{{level: -1}}
	for len(stream) > 0 && r.err == nil {
		head := &record{data: stream}
		word, start := head.uint(0, 4), 4
		size := word >> 20
		if size == 0xFFF {
			size, start = head.uint(4, 4), 8
		}
		if start+size > len(stream) {
			r.fail(fmt.Errorf("%w: a record is cut off", ErrDamaged))
			break
		}
		rec := &record{tag: word & 0x3FF, level: word >> 10 & 0x3FF, data: stream[start : start+size]}
		for open[len(open)-1].level >= rec.level {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.children, open, stream = append(parent.children, rec), append(open, rec), stream[start+size:]
		r.fail(r.left.spend(1))
	}
	return open[0].children
}

// hwpShapes collects the shapes that the body refers to by their order.
func (r *importer) hwpShapes(records []*record) {
	for _, rec := range records {
		switch rec.tag {
		case tagCharShape:
			r.spans[len(r.spans)] = Span{Size: float64(rec.uint(42, 3)) / 100, Bold: rec.uint(46, 1)&2 != 0}
		case tagParagraphShape:
			flags := rec.uint(0, 4)
			p := Paragraph{Style: Compact, Align: [8]Align{2: Right, 3: Center}[flags>>2&7]}
			if flags>>23&3 >= 2 { // numbered or bulleted
				p.Style = Bullet
			}
			r.paragraphs[len(r.paragraphs)] = p
		case tagBorderFill:
			r.shaded[len(r.shaded)+1] = rec.uint(32, 1)&1 != 0 && rec.uint(36, 3) != 0xFFFFFF
		}
		r.hwpShapes(rec.children)
	}
}

// hwpList reads the paragraphs among records, and those of the drawings among them.
func (r *importer) hwpList(records []*record) (blocks []Block) {
	defer func() { r.depth-- }()
	if !r.enter() {
		return nil
	}
	for _, rec := range records {
		switch rec.tag {
		case tagParagraph:
			blocks = append(blocks, r.hwpParagraph(rec)...)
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

func (r *importer) hwpParagraph(paragraph *record) []Block {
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
			f.object(r.hwpControl(controls[0]))
			controls = controls[1:]
		}
		at += 7 * (longControls >> unit & 1)
	}
	flush()
	for _, control := range controls {
		f.object(r.hwpControl(control))
	}
	return f.end()
}

func (r *importer) hwpControl(control *record) []Block {
	// A control's id is stored backwards: a section's master pages, a hidden comment.
	if bytes.HasPrefix(control.data, []byte("dces")) || bytes.HasPrefix(control.data, []byte("tmct")) {
		return nil
	}
	records := control.children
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
