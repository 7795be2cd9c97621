//go:build integration

package reading

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/signintech/gopdf"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/agent/scan"
	"github.com/munjigi/munjigi/internal/agent/specimen"
)

// photocopy is a PDF with each picture, about life size, on an A4 page.
func photocopy(t *testing.T, pictures ...string) []byte {
	var pdf gopdf.GoPdf
	pdf.Start(gopdf.Config{PageSize: *gopdf.PageSizeA4})
	for _, path := range pictures {
		pdf.AddPage()
		if err := pdf.Image(path, 100, 150, &gopdf.Rect{W: 330, H: 225}); err != nil {
			t.Fatal(err)
		}
	}
	return pdf.GetBytesPdf()
}

func TestPassportOnALaterPage(t *testing.T) {
	reply := judged(t, photocopy(t, demo+"arc-back.jpg", demo+"passport.jpg"), "VNM")
	if reply.OCRStatus != api.OCRStatusSucceeded || !maps.Equal(reply.Fields, demoPassport) {
		t.Errorf("reply = %+v", reply)
	}
}

func TestTwoPeoplesPassports(t *testing.T) {
	if reply := judged(t, photocopy(t, demo+"passport.jpg", "../mrz/testdata/photo.jpg"), "VNM"); !slices.Contains(reply.ReviewReasons, several) {
		t.Errorf("reply = %+v", reply)
	}
}

func TestBothSidesOfACard(t *testing.T) {
	reply := judged(t, photocopy(t, demo+"arc-front.jpg", demo+"arc-back.jpg"), "")
	want := api.OCRFields{
		"alien_registration_number": "950314-5000000", "visa_type": "E-9", "nationality": "VIETNAM",
		"stay_expiration_date": "2027-03-31", "residence_address_1": "경기도 예시시 시험로 12",
	}
	if !maps.Equal(reply.Fields, want) || *reply.DocumentSide != api.DocumentSideFront {
		t.Errorf("reply = %+v", reply)
	}
}

func TestDamagedPDF(t *testing.T) {
	if reply := judged(t, []byte("%PDF-1.7\n"), "VNM"); reply.ReviewReasons[0] != "unreadable_file" {
		t.Errorf("reasons = %v", reply.ReviewReasons)
	}
}

func TestTesseractWithoutKorean(t *testing.T) {
	t.Setenv("TESSDATA_PREFIX", t.TempDir())
	if reply := judged(t, load(t, demo+"arc-front.jpg"), ""); reply.ReviewReasons[0] != "missing_program:tesseract-kor" {
		t.Errorf("reasons = %v", reply.ReviewReasons)
	}
}

// BenchmarkPassport times a sheet from its file to the reply, beside plain
// tesseract on the same files.
func BenchmarkPassport(b *testing.B) {
	for _, condition := range []string{"scan", "photo", "small", "desk", "12mp", "no-zone"} {
		b.Run(condition, func(b *testing.B) {
			press := newPress(b)
			var ours, theirs time.Duration
			for b.Loop() {
				sheet := press.Sheet(condition)
				start := time.Now()
				if _, err := Read(b.Context(), api.OCRRequest{CountryCode: sheet.Holder.Country}, sheet.File, "2027-01-02"); err != nil {
					b.Fatal(err)
				}
				ours, start = ours+time.Since(start), time.Now()
				if _, err := scan.Run(b.Context(), sheet.File, "tesseract", "stdin", "stdout", "-l", "eng"); err != nil {
					b.Fatal(err)
				}
				theirs += time.Since(start)
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			b.ReportMetric(float64(theirs)/float64(b.N), "tesseract-ns/op")
			b.ReportMetric(float64(ours)/float64(theirs), "ratio")
		})
	}
}

func TestZonesThatNeedReview(t *testing.T) {
	press := newPress(t)
	whole := specimen.Holder{Country: "VNM", Surname: "LE", GivenNames: "MAI", Number: "C7654321", Sex: "F", Birth: "1988-09-14", Expiry: "2031-05-09"}
	for _, tt := range []struct {
		edit   func(h *specimen.Holder)
		reason string
		fields int
	}{
		{func(h *specimen.Holder) { h.GivenNames = "" }, "missing_required:given_names", 6},
		{func(h *specimen.Holder) { h.Surname = "" }, "missing_required:surname", 6},
		{func(h *specimen.Holder) { h.Birth = "1988-09-41" }, "invalid_date:date_of_birth", 6},
		{func(h *specimen.Holder) { h.Country = "NPL" }, "unexpected_template", 0},
	} {
		holder := whole
		tt.edit(&holder)
		zone, camera := holder.Zone(), specimen.Camera{Zoom: 0.6, Quality: 80}
		page := press.Passport(holder, zone[:], specimen.PlainType, false)
		camera.Frame(page)
		if reply := judged(t, press.Shoot(page, camera), "VNM"); !slices.Contains(reply.ReviewReasons, tt.reason) || len(reply.Fields) != tt.fields {
			t.Errorf("%s: %+v", tt.reason, reply)
		}
	}
}
