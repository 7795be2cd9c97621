package pdf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/width"
)

// hangulFiller is a letter that is meant to be blank.
const hangulFiller = 0x3164

// ErrGlyph means that a letter cannot be drawn.
var ErrGlyph = errors.New("missing glyph")

// Color is 0xRRGGBB.
type Color uint32

// Glyph is one letter, ready to draw. Sizes are in points.
type Glyph struct {
	Rune        rune
	Width, Size float32
	color       Color
	code        uint16 // its number in the embedded font
	font        uint8
}

// embedded is the part of a face that one document uses. Each letter has a
// code of its own, so the text reads back as it was written.
type embedded struct {
	*face
	thickened bool // a regular face that stands in for a bold one
	glyphs    []sfnt.GlyphIndex
	runes     []rune
}

type letter struct {
	r           rune
	bold, latin bool
}

// shapedScripts join or reorder their letters. Drawn one by one, they would
// look like text and be wrong.
var shapedScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Hebrew, unicode.Devanagari, unicode.Bengali, unicode.Sinhala, unicode.Tamil, unicode.Khmer, unicode.Myanmar,
}

// Invisible reports whether r only steers other letters, as a zero-width
// space or a variation selector does. Shape leaves these out.
func Invisible(r rune) bool {
	return r >= 0xAD && (r < 0xAC00 || r > 0xD7A3) && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// Shape appends the glyphs of NFC text to glyphs. It fails with ErrGlyph,
// naming the code point, or with ErrFont.
func (w *Writer) Shape(glyphs []Glyph, text string, size float64, bold bool, color Color) ([]Glyph, error) {
	// If one Latin letter needs a fallback face, all take it: a Vietnamese name
	// in two typefaces looks broken.
	borrowed := strings.ContainsFunc(text, func(r rune) bool {
		if r < 0x80 || !unicode.Is(unicode.Latin, r) {
			return false
		}
		main, err := w.families[0].regular()
		return err == nil && w.glyphIndex(main, r) == 0
	})
	for _, r := range text {
		if Invisible(r) {
			continue
		}
		key := letter{r, bold, borrowed && unicode.Is(unicode.Latin, r)}
		glyph, ok := w.letters[key]
		if !ok {
			var err error
			if glyph, err = w.embed(key); err != nil {
				return nil, err
			}
			w.letters[key] = glyph
		}
		glyph.Size, glyph.Width, glyph.color = float32(size), glyph.Width*float32(size), color
		glyphs = append(glyphs, glyph)
	}
	return glyphs, nil
}

// embed adds a letter from the first font that has it, at size 1.
func (w *Writer) embed(l letter) (Glyph, error) {
	if unicode.In(l.r, shapedScripts...) {
		return Glyph{}, fmt.Errorf("%w: %U belongs to a script that PDF output cannot shape", ErrGlyph, l.r)
	}
	drawn := l.r
	if unicode.IsSpace(drawn) {
		drawn = ' '
	}
	start := 0
	if l.latin {
		start = max(0, slices.IndexFunc(w.families, func(f family) bool { return f.fallback }))
	}
	for i := range w.families {
		family := w.families[(start+i)%len(w.families)]
		load := family.regular
		if l.bold {
			load = family.bold
		}
		f, err := load()
		if err != nil {
			return Glyph{}, err
		}
		index := cmp.Or(w.glyphIndex(f, drawn), w.glyphIndex(f, lookalike(drawn)))
		if index == 0 {
			continue
		}
		number := w.fontNumber(f, l.bold && !family.hasBold)
		font := w.fonts[number]
		font.glyphs, font.runes = append(font.glyphs, index), append(font.runes, drawn)
		return Glyph{Rune: l.r, Width: f.width(index), code: uint16(len(font.glyphs) - 1), font: uint8(number)}, nil
	}
	return Glyph{}, fmt.Errorf("%w: no installed font has %U; add one that does to MUNJIGI_FONT", ErrGlyph, l.r)
}

// lookalike returns a commoner letter that means the same. Korean documents are
// full of half-width brackets and of middle dots that Korean fonts lack.
func lookalike(r rune) rune {
	if strings.ContainsRune("\uFF65\u30FB\u2027\u2219\u22C5", r) {
		return '·'
	}
	return cmp.Or(width.LookupRune(r).Folded(), r)
}

// glyphIndex returns 0 if the face lacks r. Some fonts map letters that they
// lack to an empty outline, which would print as a blank.
func (w *Writer) glyphIndex(f *face, r rune) sfnt.GlyphIndex {
	index, err := f.GlyphIndex(&w.scratch, r)
	if err != nil || len(f.outline(index)) <= 12 && r != ' ' && r != hangulFiller {
		return 0
	}
	return index
}

// width is a glyph's advance in ems.
func (f *face) width(glyph sfnt.GlyphIndex) float32 {
	advance, _ := f.metrics(glyph)
	return float32(advance) / float32(f.UnitsPerEm())
}

func (w *Writer) fontNumber(f *face, thickened bool) int {
	for i, font := range w.fonts {
		if font.face == f && font.thickened == thickened {
			return i
		}
	}
	// Code 0 is the font's own "missing" glyph, which is never drawn.
	w.fonts = append(w.fonts, &embedded{f, thickened, []sfnt.GlyphIndex{0}, []rune{unicode.ReplacementChar}})
	return len(w.fonts) - 1
}
