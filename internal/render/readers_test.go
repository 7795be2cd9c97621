//go:build integration

package render_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

var installed = render.NewFonts("")

// soffice converts a file with a profile of the test's own, and returns the result.
func soffice(t testing.TB, profile, source, filter string) string {
	t.Helper()
	rendertest.Run(t, "soffice", "-env:UserInstallation=file://"+profile, "--headless", "--convert-to", filter, "--outdir", profile, source)
	extension, _, _ := strings.Cut(filter, ":")
	out, err := os.ReadFile(filepath.Join(profile, "file."+extension))
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestOtherProgramsFindEveryParagraphInOrder(t *testing.T) {
	doc, profile := rendertest.Resume(), t.TempDir()
	doc.Blocks = append(doc.Blocks, render.P(render.Bullet, rendertest.Awkward), render.P(render.Body, strings.Repeat("쪽을 넘기는 긴 문단입니다. ", 200)))
	prose := strings.Split(doc.Text(), "\n")
	rendertest.FindInOrder(t, rendertest.Run(t, "pdftotext", rendertest.Save(t, "file.pdf", write(t, doc, render.PDF, installed)), "-"), prose...)

	doc.Blocks = append(doc.Blocks, rendertest.Tables().Blocks...)
	want := strings.Split(doc.Text(), "\n")
	hwpx := write(t, doc, render.HWPX, nil)
	rendertest.Run(t, "kordoc", "validate", rendertest.Save(t, "file.hwpx", hwpx))
	rendertest.FindInOrder(t, rendertest.Kordoc(t, "file.hwpx", hwpx), want...)
	for _, format := range []render.Format{render.DOCX, render.HTML} {
		source := rendertest.Save(t, "file."+string(format), write(t, doc, format, nil))
		rendertest.FindInOrder(t, soffice(t, profile, source, "txt:Text (encoded):UTF8"), want...)
	}
}

// words returns each word of each page with its box: left, top, right, bottom.
func words(t *testing.T, doc render.Document) (pages []map[string][4]float64) {
	t.Helper()
	boxes := rendertest.Run(t, "pdftotext", "-bbox", rendertest.Save(t, "file.pdf", write(t, doc, render.PDF, installed)), "-")
	word := regexp.MustCompile(`xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*)<`)
	for _, page := range strings.Split(boxes, "<page ")[1:] {
		found := map[string][4]float64{}
		for _, match := range word.FindAllStringSubmatch(page, -1) {
			var box [4]float64
			for i := range box {
				box[i], _ = strconv.ParseFloat(match[i+1], 64)
			}
			found[match[5]] = box
		}
		pages = append(pages, found)
	}
	return pages
}

func pageOf(pages []map[string][4]float64, word string) int {
	return slices.IndexFunc(pages, func(page map[string][4]float64) bool { _, ok := page[word]; return ok })
}

func TestATallRowSplitsBetweenWholeWordsInsideTheMargins(t *testing.T) {
	doc := rendertest.Tables()
	doc.Blocks = append(doc.Blocks, render.P(render.Body, strings.Repeat("띄어쓰기없는긴낱말", 30)))
	pages := words(t, doc)
	for i := range 500 {
		if pageOf(pages, fmt.Sprintf("긴문장%03d", i)) < 0 {
			t.Fatalf("word %d is broken or lost", i)
		}
	}
	if first, last := pageOf(pages, "긴문장000"), pageOf(pages, "긴문장499"); first != 0 || last != 1 {
		t.Errorf("the row runs from page %d to %d, want 0 to 1", first, last)
	}
	for _, page := range pages {
		for word, box := range page {
			if box[0] < 56 || box[1] < 56 || box[2] > 539 || box[3] > 786 {
				t.Errorf("%s lies outside the margins: %v", word, box)
			}
		}
	}
}

func TestHeadingsAndShortRowsStayTogether(t *testing.T) {
	for lines := 38; lines <= 45; lines++ {
		pages := words(t, document(render.P(render.Body, strings.Repeat("채움\n", lines)), render.P(render.Heading, "제목"),
			render.Table{Widths: []float64{1}, Cells: []render.Cell{rendertest.Cell(0, 0, "처음\n가운데\n가운데\n끝")}}))
		if heading, first, last := pageOf(pages, "제목"), pageOf(pages, "처음"), pageOf(pages, "끝"); heading < 0 || heading != first || first != last {
			t.Errorf("after %d lines the heading is on page %d and its row on %d to %d", lines, heading, first, last)
		}
	}
}

func TestInstalledFontsCoverNamesAndNeverPrintABlank(t *testing.T) {
	const names = "똠뷁 阮文安 Nguyễn Thị Hường Đỗ Oʻgʻli Өлзий Иванов ①㈜√ ｢법｣ 가･나"
	rendertest.FindInOrder(t, rendertest.PDFToText(t, write(t, document(render.P(render.Heading, names)), render.PDF, installed)), names)
	if _, err := render.Write(document(render.P(render.Body, "\U0001F9EC")), render.PDF, installed); !errors.Is(err, render.ErrGlyph) {
		t.Errorf("got %v, want ErrGlyph", err)
	}
}

func TestPagesOfADOCX(t *testing.T) {
	for _, format := range []render.Format{render.PDF, render.DOCX} {
		if got, err := render.Pages(t.Context(), write(t, rendertest.Report(3), format, installed), format); got != 3 || err != nil {
			t.Errorf("%s: got %d pages, %v; want 3", format, got, err)
		}
	}
}

// Each round starts as a new process does: it finds and reads the fonts.
func BenchmarkResumePDF(b *testing.B) {
	doc := rendertest.Resume()
	b.Run("munjigi", func(b *testing.B) {
		for b.Loop() {
			write(b, doc, render.PDF, render.NewFonts(""))
		}
	})
	b.Run("libreoffice", func(b *testing.B) {
		profile, source := b.TempDir(), rendertest.Save(b, "file.docx", write(b, doc, render.DOCX, nil))
		soffice(b, profile, source, "pdf") // its first start also sets up the profile
		for b.Loop() {
			soffice(b, profile, source, "pdf")
		}
	})
}

func BenchmarkGenerate(b *testing.B) {
	for _, pages := range []int{1, 100} {
		doc := rendertest.Report(pages)
		b.Run(fmt.Sprint("pages=", pages), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := render.Write(doc, render.HWPX, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkConvert(b *testing.B) {
	for _, pages := range []int{1, 100} {
		file := write(b, rendertest.Report(pages), render.HWPX, nil)
		write(b, rendertest.Report(1), render.PDF, installed) // loads the fonts
		b.Run(fmt.Sprint("pages=", pages), func(b *testing.B) {
			b.ReportAllocs()
			var converted []byte
			for b.Loop() {
				doc, err := render.ReadHancom(file)
				if err == nil {
					converted, err = render.Write(doc, render.PDF, installed)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			if got, _ := render.Pages(b.Context(), converted, render.PDF); got != pages {
				b.Fatalf("the PDF has %d pages", got)
			}
		})
	}
}
