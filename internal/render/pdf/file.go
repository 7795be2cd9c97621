package pdf

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"golang.org/x/image/font/sfnt"
)

// file numbers and writes PDF objects.
type file struct {
	out     []byte
	offsets []int
	packer  *zlib.Writer
	packed  bytes.Buffer
}

// A compressor's tables are larger than most documents.
var packers = sync.Pool{New: func() any {
	packer, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	return packer
}}

// reserve returns the first of count new object numbers.
func (f *file) reserve(count int) int {
	f.offsets = append(f.offsets, make([]int, count)...)
	return len(f.offsets) - count + 1
}

func (f *file) put(object int, format string, args ...any) {
	f.offsets[object-1] = len(f.out)
	f.out = fmt.Appendf(f.out, "%d 0 obj\n", object)
	f.out = append(fmt.Appendf(f.out, format, args...), "\nendobj\n"...)
}

func (f *file) add(format string, args ...any) int {
	object := f.reserve(1)
	f.put(object, format, args...)
	return object
}

func (f *file) stream(entries string, content []byte) int {
	f.packed.Reset()
	f.packer.Reset(&f.packed)
	_, _ = f.packer.Write(content) // a buffer never fails
	f.packer.Close()
	return f.add("<</Length %d/Filter/FlateDecode%s>>\nstream\n%s\nendstream", f.packed.Len(), entries, f.packed.Bytes())
}

// Bytes returns the finished file. The same drawing gives the same bytes.
func (w *Writer) Bytes(title string) []byte {
	f := &file{out: []byte("%PDF-1.7\n%\xE2\xE3\xCF\xD3\n"), packer: packers.Get().(*zlib.Writer)}
	defer packers.Put(f.packer)
	catalog, pageTree, structure, firstPage := f.reserve(1), f.reserve(1), f.reserve(1), f.reserve(len(w.pages))
	w.root.object = f.reserve(1)
	f.tag(&w.root, structure, firstPage)

	var fonts, kids, parents []byte
	for i, font := range w.fonts {
		fonts = fmt.Appendf(fonts, "/F%d %d 0 R", i, f.font(font))
	}
	for i, p := range w.pages {
		content := slices.Concat([]byte("/Artifact BMC\n"), p.fills, p.lines, []byte("EMC\n"), p.text)
		if len(p.tags) > 0 {
			content = append(content, "EMC\n"...)
		}
		f.put(firstPage+i, "<</Type/Page/Parent %d 0 R/StructParents %d/Contents %d 0 R>>", pageTree, i, f.stream("", content))
		kids = fmt.Appendf(kids, "%d 0 R ", firstPage+i)
		parents = fmt.Appendf(parents, "%d[", i)
		for _, tag := range p.tags {
			parents = fmt.Appendf(parents, "%d 0 R ", tag.object)
		}
		parents = append(parents, ']')
	}
	f.put(pageTree, "<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 %v %v]/Resources<</Font<<%s>>>>>>", len(w.pages), kids, PageWidth, PageHeight, fonts)
	f.put(structure, "<</Type/StructTreeRoot/K %d 0 R/ParentTree<</Nums[%s]>>>>", w.root.object, parents)
	f.put(catalog, "<</Type/Catalog/Pages %d 0 R/StructTreeRoot %d 0 R/MarkInfo<</Marked true>>/Lang(ko)>>", pageTree, structure)
	info := f.add("<</Title<FEFF%s>>>", utf16Hex([]rune(title)...))

	table := len(f.out)
	f.out = fmt.Appendf(f.out, "xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		f.out = fmt.Appendf(f.out, "%010d 00000 n \n", offset)
	}
	return fmt.Appendf(f.out, "trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, catalog, info, table)
}

// tag writes a tag and then its children, so the file holds them in reading order.
func (f *file) tag(t *Tag, parent, firstPage int) {
	var kids []byte
	for _, m := range t.marks {
		kids = fmt.Appendf(kids, "<</Type/MCR/Pg %d 0 R/MCID %d>>", firstPage+m.page, m.id)
	}
	for _, child := range t.children {
		child.object = f.reserve(1)
		kids = fmt.Appendf(kids, "%d 0 R ", child.object)
	}
	f.put(t.object, "<</S/%s/P %d 0 R/K[%s]>>", t.kind, parent, kids)
	for _, child := range t.children {
		f.tag(child, t.object, firstPage)
	}
}

var notInFontName = regexp.MustCompile(`[^\w-]`)

func (f *file) font(font *embedded) int {
	program := font.subset(font.glyphs)
	// A subset's name starts with six capitals that tell it from other subsets.
	prefix := strings.Map(func(digit rune) rune { return digit - '0' + 'A' }, fmt.Sprintf("%06d", crc32.ChecksumIEEE(program)%1e6))
	name, _ := font.Name(nil, sfnt.NameIDPostScript) // a nameless font still draws
	name = prefix + "+" + notInFontName.ReplaceAllString(name, "")

	var widths []byte
	for _, glyph := range font.glyphs {
		widths = operation(widths, "", 1000*float64(font.width(glyph)))
	}
	descriptor := f.add("<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[-1000 -500 2000 1200]/ItalicAngle 0/Ascent 850/Descent -200/CapHeight 720/StemV 80/FontFile2 %d 0 R>>",
		name, f.stream(fmt.Sprintf("/Length1 %d", len(program)), program))
	glyphs := f.add("<</Type/Font/Subtype/CIDFontType2/BaseFont/%s/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/CIDToGIDMap/Identity/FontDescriptor %d 0 R/W[0[%s]]>>",
		name, descriptor, widths)
	return f.add("<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%d 0 R]/ToUnicode %d 0 R>>",
		name, glyphs, f.stream("", toUnicode(font.runes)))
}

// toUnicode writes the map from glyph codes back to letters.
func toUnicode(runes []rune) []byte {
	out := []byte("/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n" +
		"1 begincodespacerange <0000> <FFFF> endcodespacerange\n")
	code := 0
	for chunk := range slices.Chunk(runes, 100) { // the most that one block may hold
		out = fmt.Appendf(out, "%d beginbfchar\n", len(chunk))
		for _, r := range chunk {
			out = fmt.Appendf(out, "<%04X><%s>\n", code, utf16Hex(r))
			code++
		}
		out = append(out, "endbfchar\n"...)
	}
	return append(out, "endcmap CMapName currentdict/CMap defineresource pop end end"...)
}

func utf16Hex(runes ...rune) (out []byte) {
	for _, unit := range utf16.Encode(runes) {
		out = fmt.Appendf(out, "%04X", unit)
	}
	return out
}
