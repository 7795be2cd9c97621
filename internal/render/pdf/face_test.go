package pdf

import (
	"reflect"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

// collectionOf wraps a font file as a .ttc.
func collectionOf(font []byte) []byte {
	const header = "ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10"
	file := append([]byte(header), font...)
	for i := range int(be.Uint16(font[4:])) {
		offset := file[len(header)+12+16*i+8:]
		be.PutUint32(offset, be.Uint32(offset)+uint32(len(header)))
	}
	return file
}

// Text reads back through a map of its own, so only this shows that each code
// draws the right outline.
func TestASubsetKeepsOutlinesAndWidths(t *testing.T) {
	for _, file := range [][]byte{goregular.TTF, collectionOf(goregular.TTF)} {
		whole, err := parseFace(file)
		if err != nil {
			t.Fatal(err)
		}
		checkSubset(t, whole, "Az 9é")
	}
}

func checkSubset(t *testing.T, whole *face, text string) {
	t.Helper()
	glyphs := []sfnt.GlyphIndex{0}
	for _, r := range text {
		index, _ := whole.GlyphIndex(nil, r)
		glyphs = append(glyphs, index)
	}
	// sfnt wants three tables that a PDF does without.
	program := whole.subset(glyphs)
	tables := []table{{"OS/2", append([]byte{0, 2}, make([]byte, 94)...)}, {"cmap", whole.tables["cmap"]}}
	for entry := range slices.Chunk(program[12:12+16*be.Uint16(program[4:])], 16) {
		tables = append(tables, table{string(entry[:4]), part(program, int(be.Uint32(entry[8:])), int(be.Uint32(entry[12:])))})
	}
	at := slices.IndexFunc(tables, func(t table) bool { return t.tag == "maxp" }) + 1
	subset, err := parseFace(assemble(slices.Insert(tables, at, table{"post", append([]byte{0, 3}, make([]byte, 30)...)})))
	if err != nil {
		t.Fatal(err)
	}
	for code, glyph := range glyphs {
		want, _ := whole.LoadGlyph(nil, glyph, 1000<<6, nil)
		got, err := subset.LoadGlyph(nil, sfnt.GlyphIndex(code), 1000<<6, nil)
		if err != nil || !reflect.DeepEqual(got, want) || subset.width(sfnt.GlyphIndex(code)) != whole.width(glyph) {
			t.Errorf("code %d of %q draws another glyph: %v", code, text, err)
		}
	}
}
