package render_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

var (
	fontless   = []render.Format{render.Markdown, render.HTML, render.DOCX, render.HWPX}
	allFormats = append([]render.Format{render.PDF}, fontless...)
)

func document(blocks ...render.Block) render.Document { return render.Document{Blocks: blocks} }

func write(t testing.TB, doc render.Document, format render.Format, fonts *render.Fonts) []byte {
	t.Helper()
	file, err := render.Write(doc, format, fonts)
	if err == nil {
		err = render.Verify(doc, file, format)
	}
	if err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return file
}

func Example() {
	doc := render.Document{Blocks: []render.Block{
		render.P(render.Heading, "경력"),
		render.P(render.Bullet, "R&D팀에서 C# 서비스를 <b>없이</b> 운영"),
	}}
	file, _ := render.Write(doc, render.Markdown, nil)
	fmt.Print(string(file), render.Verify(doc, file, render.Markdown))
	// Output:
	// ## 경력
	//
	// - R&D팀에서 C# 서비스를 \<b>없이\</b> 운영
	// <nil>
}

func TestSamplesReadBackAndRepeat(t *testing.T) {
	for _, doc := range []render.Document{rendertest.Resume(), rendertest.Tables(), {}} {
		for _, format := range fontless {
			if !bytes.Equal(write(t, doc, format, nil), write(t, doc, format, nil)) {
				t.Errorf("%s: the same document gave different bytes", format)
			}
		}
	}
}

// randomBlocks makes text full of markup, in tables with merged cells.
func randomBlocks(random *rand.Rand, depth int) (blocks []render.Block) {
	pieces := strings.Split("a,Z,7,1.,2),#, , ,\n,*,**,_,\\,|,|---|,<br>,&amp;,<,>,~,`,[,],-,+,:,\",%s,é,e\u0301,\u200B,endobj,longwordwithoutanybreak", ",")
	for range 1 + random.IntN(5) {
		if depth == 0 || random.IntN(4) > 0 {
			p := render.Paragraph{Style: render.Style(random.IntN(int(render.Compact) + 1)), Align: render.Align(random.IntN(3))}
			for range random.IntN(3) {
				span := render.Span{Bold: random.IntN(3) == 0}
				for range random.IntN(8) {
					span.Text += pieces[random.IntN(len(pieces))]
				}
				p.Spans = append(p.Spans, span)
			}
			blocks = append(blocks, p)
			continue
		}
		table := render.Table{Widths: []float64{1, 2, 1}}
		for _, c := range []render.Cell{{RowSpan: 2}, {Col: 1, ColSpan: 2}, {Row: 1, Col: 2}, {Row: 2, ColSpan: 3}} {
			c.Blocks = randomBlocks(random, depth-1)
			table.Cells = append(table.Cells, c)
		}
		blocks = append(blocks, table)
	}
	return blocks
}

func TestAnyDocumentReadsBack(t *testing.T) {
	fonts := render.NewFonts(rendertest.LatinFont(t))
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			doc := document(randomBlocks(rand.New(rand.NewPCG(seed, 1)), 2)...)
			for _, format := range allFormats {
				write(t, doc, format, fonts)
			}
		})
	}
}

func TestVerifyFindsADifference(t *testing.T) {
	fonts := render.NewFonts(rendertest.LatinFont(t))
	one, two := render.P(render.Body, "cut costs by 12%"), render.P(render.Bullet, "led 3 people")
	for _, format := range allFormats {
		file := write(t, document(one, two), format, fonts)
		for name, other := range map[string]render.Document{
			"changed":   document(render.P(render.Body, "cut costs by 21%"), two),
			"reordered": document(two, one),
			"added":     document(one),
			"lost":      document(one, two, one),
		} {
			if err := render.Verify(other, file, format); !errors.Is(err, render.ErrMismatch) {
				t.Errorf("%s, %s: got %v, want ErrMismatch", format, name, err)
			}
		}
		if err := render.Verify(document(one, two), file[:len(file)/2], format); !errors.Is(err, render.ErrMismatch) {
			t.Errorf("%s, cut off: got %v, want ErrMismatch", format, err)
		}
	}
}

func TestWriteRefuses(t *testing.T) {
	latin := render.NewFonts(rendertest.LatinFont(t))
	text := func(s string) render.Document { return document(render.P(render.Body, s)) }
	turn := render.Paragraph{NewPage: true, Spans: []render.Span{{Text: "x"}}}
	var endless render.Document
	for range render.MaxPages + 1 {
		endless.Blocks = append(endless.Blocks, turn)
	}
	for _, tt := range []struct {
		name  string
		doc   render.Document
		fonts *render.Fonts
		want  error
		cause string
	}{
		{"missing glyph", text("secret 한"), latin, render.ErrGlyph, "U+D55C"},
		{"script that needs shaping", text("secret ع"), latin, render.ErrGlyph, "U+0639"},
		{"missing font", text("secret"), render.NewFonts("/secret/none.ttf"), render.ErrFont, "MUNJIGI_FONT"},
		{"not a font", text("secret"), render.NewFonts(rendertest.Save(t, "secret.ttf", []byte("not a font file"))), render.ErrFont, "MUNJIGI_FONT"},
		{"control character", text("secret\x07"), latin, render.ErrText, "U+0007"},
		{"not UTF-8", text("secret\xff"), latin, render.ErrText, "UTF-8"},
		{"sliver of a cell", document(render.Table{Widths: []float64{1, 999}, Cells: []render.Cell{rendertest.Cell(0, 0, "secret")}}), latin, render.ErrOverflow, "narrower"},
		{"too many pages", endless, latin, render.ErrTooLarge, "1000 pages"},
	} {
		_, err := render.Write(tt.doc, render.PDF, tt.fonts)
		if !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %v naming %s", tt.name, err, tt.want, tt.cause)
		}
	}
}

func TestFormatOf(t *testing.T) {
	for name, want := range map[string]render.Format{"a.PDF": render.PDF, "이력서.v2.hwpx": render.HWPX, "a.htm": render.HTML, "a.hwp": "", "pdf": ""} {
		if got, err := render.FormatOf(name); got != want || errors.Is(err, render.ErrFormat) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestPagesAreMeasuredOrRefused(t *testing.T) {
	fonts := render.NewFonts(rendertest.LatinFont(t))
	for lines, want := range map[int]int{1: 1, 45: 1, 46: 2, 91: 3} { // 45 lines of 16 points fill a page
		file := write(t, document(render.P(render.Body, strings.Repeat("line\n", lines))), render.PDF, fonts)
		if got, err := render.Pages(t.Context(), file, render.PDF); got != want || err != nil {
			t.Errorf("%d lines: got %d pages, %v; want %d", lines, got, err, want)
		}
	}
	t.Setenv("PATH", t.TempDir())
	for _, format := range fontless {
		if _, err := render.Pages(t.Context(), write(t, rendertest.Resume(), format, nil), format); !errors.Is(err, render.ErrUnmeasurable) {
			t.Errorf("%s: got %v, want ErrUnmeasurable", format, err)
		}
	}
}

func FuzzReadText(f *testing.F) {
	fonts := render.NewFonts(rendertest.LatinFont(f))
	for _, format := range allFormats {
		f.Add(write(f, document(render.P(render.Bullet, "a & b")), format, fonts))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, format := range allFormats {
			if text, err := render.ReadText(file, format); err == nil && format == render.Markdown && len(text) > len(file) {
				t.Error("reading Markdown added text")
			}
		}
	})
}
