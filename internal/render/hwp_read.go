package render

import (
	"bytes"
	"compress/flate"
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
	tagNumbering      = 23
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
			align, head := [8]Align{2: Right, 3: Center}[flags>>2&7], [4]string{"NONE", "OUTLINE", "NUMBER", "BULLET"}[flags>>23&3]
			r.paragraphs[len(r.paragraphs)] = storedShape{align, head, rec.uint(30, 2), flags >> 25 & 7}
		case tagNumbering:
			r.fail(r.left.spend(listLevels))
			r.numberings[len(r.numberings)+1] = hwpNumbering(rec)
		case tagBorderFill:
			r.shaded[len(r.shaded)+1] = rec.uint(32, 1)&1 != 0 && rec.uint(36, 3) != 0xFFFFFF
		}
		r.hwpShapes(rec.children)
	}
}

// hwpNumbering reads seven levels, each 14 bytes and a pattern. Their start
// values follow in newer files.
func hwpNumbering(rec *record) *numbering {
	levels, at := new(numbering), 0
	for i := range levels {
		if format := rec.uint(at, 2) >> 5 & 15; format < len(numberFormats) {
			levels[i].format = numberFormats[format]
		}
		length := rec.uint(at+12, 2)
		units := make([]uint16, min(length, maxPattern))
		for j := range units {
			units[j] = uint16(rec.uint(at+14+2*j, 2))
		}
		levels[i].pattern, at = string(utf16.Decode(units)), at+14+2*length
	}
	for i := range levels {
		levels[i].start = rec.uint(at+2+4*i, 2)
	}
	return levels
}
