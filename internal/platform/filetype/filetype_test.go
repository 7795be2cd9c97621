package filetype_test

import (
	"testing"

	"github.com/munjigi/munjigi/internal/platform/filetype"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
)

type entry = filetest.Entry

var samples = []struct {
	name string
	file []byte
	want filetype.Type
}{
	{"jpeg", []byte("\xFF\xD8\xFF\xE0\x00\x10JFIF"), filetype.JPEG},
	{"png", []byte("\x89PNG\r\n\x1A\n\x00\x00\x00\rIHDR"), filetype.PNG},
	{"webp", []byte("RIFF\x24\x00\x00\x00WEBPVP8 "), filetype.WebP},
	{"pdf", []byte("%PDF-1.7\n"), filetype.PDF},
	{"hwp", filetest.HWP(0, ""), filetype.HWP},
	{"hwpx", filetest.HWPX(""), filetype.HWPX},
	{"empty", nil, filetype.Unknown},
	{"wav", []byte("RIFF\x24\x00\x00\x00WAVEfmt "), filetype.Unknown},
	{"html around a pdf", []byte("<html>%PDF-1.7"), filetype.Unknown},
	{"plain zip", filetest.ZIP(entry{Name: "Contents/section0.xml"}), filetype.Unknown},
	{"odt", filetest.ZIP(entry{Name: "mimetype", Content: "application/vnd.oasis.opendocument.text"}, entry{Name: "Contents/section0.xml"}), filetype.Unknown},
	{"marker without a body", filetest.ZIP(entry{Name: "mimetype", Content: filetype.HWPXMarker}), filetype.Unknown},
	{"cut-off hwpx", filetest.HWPX("")[:100], filetype.Unknown},
	{"word document", filetest.Compound(entry{Name: "WordDocument", Content: "HWP Document File"}), filetype.Unknown},
	{"foreign FileHeader", filetest.Compound(entry{Name: "FileHeader", Content: "something else"}), filetype.Unknown},
	{"cut-off hwp", filetest.HWP(0, "")[:600], filetype.Unknown},
}

func TestOf(t *testing.T) {
	for _, s := range samples {
		if got := filetype.Of(s.file); got != s.want {
			t.Errorf("%s: got %q, want %q", s.name, got, s.want)
		}
	}
}

func TestClaimedTypes(t *testing.T) {
	for _, s := range samples {
		if byMIME, byName := filetype.FromMIME(s.want.MIME()), filetype.FromName("a"+s.want.Extension()); byMIME != s.want || byName != s.want {
			t.Errorf("%q comes back as %q by MIME type and %q by name", s.want, byMIME, byName)
		}
	}
	if got := filetype.FromName("여권.v2.JPEG"); got != filetype.JPEG {
		t.Errorf("FromName = %q, want jpeg", got)
	}
	if got := filetype.FromMIME("Application/X-HWP ; charset=binary"); got != filetype.HWP {
		t.Errorf("FromMIME = %q, want hwp", got)
	}
}

func FuzzOf(f *testing.F) {
	for _, s := range samples {
		f.Add(s.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if filetype.Of(file) == filetype.HWPX && string(file[:2]) != "PK" {
			t.Error("a file that is no ZIP counts as HWPX")
		}
	})
}
