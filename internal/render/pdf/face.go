package pdf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"golang.org/x/image/font/sfnt"
)

var be = binary.BigEndian

// face is one TrueType font: sfnt checks it and maps letters to glyphs, and
// the raw tables give the outlines to embed.
type face struct {
	*sfnt.Font
	tables map[string][]byte
}

// parseFace reads a TrueType file, or the first font of a collection.
func parseFace(file []byte) (*face, error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return nil, err
	}
	font, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f, directory := &face{font, map[string][]byte{}}, file
	if bytes.HasPrefix(file, []byte("ttcf")) {
		directory = file[be.Uint32(file[12:]):]
	}
	for i := range int(be.Uint16(directory[4:])) {
		entry := part(directory, 12+16*i, 16)
		if entry == nil {
			break
		}
		f.tables[string(entry[:4])] = part(file, int(be.Uint32(entry[8:])), int(be.Uint32(entry[12:])))
	}
	if slices.ContainsFunc([]string{"glyf", "head", "hhea", "hmtx", "loca", "maxp"}, func(tag string) bool { return f.tables[tag] == nil }) {
		return nil, errors.New("the font has no TrueType outlines; use a .ttf file, not an .otf")
	}
	return f, nil
}

// part returns size bytes from offset, or nil if they are not all there.
func part(b []byte, offset, size int) []byte {
	if offset < 0 || size < 0 || offset+size > len(b) {
		return nil
	}
	return b[offset : offset+size]
}

func (f *face) outline(glyph sfnt.GlyphIndex) []byte {
	offset := func(i int) int {
		if be.Uint16(f.tables["head"][50:]) == 0 {
			return 2 * int(be.Uint16(f.tables["loca"][2*i:]))
		}
		return int(be.Uint32(f.tables["loca"][4*i:]))
	}
	if int(glyph) >= f.NumGlyphs() {
		return nil
	}
	start := offset(int(glyph))
	return part(f.tables["glyf"], start, offset(int(glyph)+1)-start)
}

// metrics returns a glyph's advance and left bearing in font units. Glyphs
// past the last full entry share its advance.
func (f *face) metrics(glyph sfnt.GlyphIndex) (advance, bearing uint16) {
	hmtx, full := f.tables["hmtx"], int(be.Uint16(f.tables["hhea"][34:]))
	at := 4*int(glyph) + 2
	if int(glyph) >= full {
		at = 2*full + 2*int(glyph)
	}
	if b := part(hmtx, at, 2); b != nil {
		bearing = be.Uint16(b)
	}
	return be.Uint16(hmtx[4*min(int(glyph), full-1):]), bearing
}

// subset returns a font whose glyph i is glyphs[i] of this one. The parts of
// composite glyphs follow them.
func (f *face) subset(glyphs []sfnt.GlyphIndex) []byte {
	glyphs = slices.Clone(glyphs)
	var glyf, loca, hmtx []byte
	for i := 0; i < len(glyphs); i++ {
		outline := f.outline(glyphs[i])
		loca = be.AppendUint32(loca, uint32(len(glyf)))
		glyf = append(glyf, outline...)
		renumberParts(glyf[len(glyf)-len(outline):], func(old sfnt.GlyphIndex) int {
			if !slices.Contains(glyphs, old) {
				glyphs = append(glyphs, old)
			}
			return slices.Index(glyphs, old)
		})
		glyf = pad(glyf)
		advance, bearing := f.metrics(glyphs[i])
		hmtx = be.AppendUint16(be.AppendUint16(hmtx, advance), bearing)
	}
	loca = be.AppendUint32(loca, uint32(len(glyf)))

	head, hhea, maxp := bytes.Clone(f.tables["head"]), bytes.Clone(f.tables["hhea"]), bytes.Clone(f.tables["maxp"])
	be.PutUint32(head[8:], 0)  // no whole-file checksum
	be.PutUint16(head[50:], 1) // 32-bit loca
	be.PutUint16(hhea[34:], uint16(len(glyphs)))
	be.PutUint16(maxp[4:], uint16(len(glyphs)))
	return assemble([]table{
		{"cvt ", f.tables["cvt "]}, {"fpgm", f.tables["fpgm"]}, {"glyf", glyf}, {"head", head}, {"hhea", hhea},
		{"hmtx", hmtx}, {"loca", loca}, {"maxp", maxp}, {"prep", f.tables["prep"]},
	})
}

// renumberParts rewrites the glyph numbers inside a composite outline.
func renumberParts(outline []byte, renumber func(sfnt.GlyphIndex) int) {
	const wordArguments, scale, more, xyScale, matrix = 0x01, 0x08, 0x20, 0x40, 0x80
	if len(outline) < 10 || int16(be.Uint16(outline)) >= 0 {
		return
	}
	for at, flags := 10, uint16(more); flags&more != 0 && at+4 <= len(outline); {
		flags = be.Uint16(outline[at:])
		be.PutUint16(outline[at+2:], uint16(renumber(sfnt.GlyphIndex(be.Uint16(outline[at+2:])))))
		at += 6
		for flag, size := range map[uint16]int{wordArguments: 2, scale: 2, xyScale: 4, matrix: 8} {
			if flags&flag != 0 {
				at += size
			}
		}
	}
}

type table struct {
	tag  string
	data []byte
}

// assemble writes tables, which are sorted by tag, as a font file.
func assemble(tables []table) []byte {
	tables = slices.DeleteFunc(tables, func(t table) bool { return t.data == nil && t.tag != "glyf" })
	log2 := bits.Len(uint(len(tables))) - 1
	var directory, body []byte
	for _, field := range []int{1, 0, len(tables), 16 << log2, log2, 16*len(tables) - 16<<log2} {
		directory = be.AppendUint16(directory, uint16(field))
	}
	for _, t := range tables {
		start := len(body)
		body = pad(append(body, t.data...))
		var checksum uint32
		for word := range slices.Chunk(body[start:], 4) {
			checksum += be.Uint32(word)
		}
		directory = append(directory, t.tag...)
		for _, field := range []uint32{checksum, uint32(12 + 16*len(tables) + start), uint32(len(t.data))} {
			directory = be.AppendUint32(directory, field)
		}
	}
	return append(directory, body...)
}

func pad(b []byte) []byte { return append(b, make([]byte, -len(b)&3)...) }
