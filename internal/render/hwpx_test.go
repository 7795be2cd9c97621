package render_test

import (
	"archive/zip"
	"bytes"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

func unzip(t testing.TB, file []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	parts := map[string]string{}
	for _, entry := range archive.File {
		r, err := entry.Open()
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(r)
		if err != nil {
			t.Fatal(err)
		}
		parts[entry.Name] = string(content)
	}
	return parts
}

// Other readers forgive a reference to nothing; Hancom Office may not.
func TestHWPXReferencesResolve(t *testing.T) {
	doc := rendertest.Resume()
	doc.Blocks = append(append(doc.Blocks, rendertest.Tables().Blocks...), render.Paragraph{Align: render.Right, Spans: []render.Span{{Field: "a", Text: "b", Size: 7}}})
	file := write(t, doc, render.HWPX, nil)
	if !bytes.HasPrefix(file[30:], []byte("mimetypeapplication/hwp+zip")) {
		t.Error("the package does not open with a stored mimetype")
	}
	parts := unzip(t, file)
	all := parts["Contents/header.xml"] + parts["Contents/section0.xml"]
	targets := map[string]string{
		"charPrIDRef": "hh:charPr", "paraPrIDRef": "hh:paraPr", "styleIDRef": "hh:style", "nextStyleIDRef": "hh:style",
		"borderFillIDRef": "hh:borderFill", "tabPrIDRef": "hh:tabPr", "outlineShapeIDRef": "hh:numbering", "beginIDRef": "hp:fieldBegin",
		`type="BULLET" idRef`: "hh:bullet", "fontRef hangul": "hh:font",
	}
	none := map[string]bool{"memoShapeIDRef=0": true, "linkListIDRef=0": true, "linkListNextIDRef=0": true, "charPrIDRef=4294967295": true}
	used := map[string]bool{}
	for _, ref := range regexp.MustCompile(`(\w+IDRef|type="BULLET" idRef|fontRef hangul)="([^"]*)"`).FindAllStringSubmatch(all, -1) {
		if used[ref[1]] = true; !none[ref[1]+"="+ref[2]] && !strings.Contains(all, "<"+targets[ref[1]]+` id="`+ref[2]+`"`) {
			t.Errorf("%s refers to nothing", ref[0])
		}
	}
	for kind := range targets {
		if !used[kind] {
			t.Errorf("the sample has no %s", kind)
		}
	}
	for list, item := range map[string]string{
		"fontfaces": "fontface", "borderFills": "borderFill", "charProperties": "charPr", "tabProperties": "tabPr",
		"numberings": "numbering", "bullets": "bullet", "paraProperties": "paraPr", "styles": "style",
	} {
		if count := strconv.Itoa(strings.Count(all, "<hh:"+item+" ")); !strings.Contains(all, "<hh:"+list+` itemCnt="`+count+`"`) {
			t.Errorf("%s does not declare its %s items", list, count)
		}
	}
	for _, ref := range regexp.MustCompile(`(?:href|full-path)="([^"]*)"`).FindAllStringSubmatch(parts["Contents/content.hpf"]+parts["META-INF/container.xml"], -1) {
		if parts[ref[1]] == "" {
			t.Errorf("%s is listed and missing", ref[1])
		}
	}
}

func TestHWPXKeepsStructure(t *testing.T) {
	for _, doc := range []render.Document{rendertest.Resume(), rendertest.Tables()} {
		read, err := render.ReadHancom(write(t, doc, render.HWPX, nil))
		if err != nil {
			t.Fatal(err)
		}
		if got, want := write(t, read, render.Markdown, nil), write(t, doc, render.Markdown, nil); !bytes.Equal(bytes.ReplaceAll(got, []byte("**"), nil), bytes.ReplaceAll(want, []byte("**"), nil)) {
			t.Errorf("got\n%.900s\nwant\n%.900s", got, want)
		}
	}
}
