package reading

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
)

const demo = "../../../fixtures/demo/"

func load(t testing.TB, path string) []byte {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// judged reads a passport of the country, or a card when there is none, and
// fails the test unless the gate accepts the reply.
func judged(t testing.TB, file []byte, country string) *api.OCRResponse {
	t.Helper()
	request := api.OCRRequest{
		RequestID: "10000000-0000-0000-0000-000000000001", WorkerDocumentID: "60000000-0000-0000-0000-000000000001",
		DocumentType: api.OCRDocumentTypePassportCopy, CountryCode: country,
		File: api.ScanFile{Filename: "scan.jpg", ContentType: api.ScanMediaTypeJPEG, Size: max(len(file), 1)},
	}
	if country == "" {
		request.DocumentType = api.OCRDocumentTypeARC
	}
	reply, err := Read(t.Context(), request, file, "2027-01-02")
	if err != nil {
		t.Fatal(err)
	}
	exchange := gate.Exchange{Call: gate.CallOCR, Status: 200}
	exchange.Request, _ = json.Marshal(request)
	exchange.Response, _ = json.Marshal(reply)
	if failure, err := gate.Embedded().Judge(exchange); failure != nil || err != nil {
		t.Fatalf("the gate refuses %s: %v, %v", exchange.Response, failure, err)
	}
	return reply
}

var demoPassport = api.OCRFields{
	"surname": "NGUYEN", "given_names": "VAN AN", "passport_number": "C0123456", "nationality": "VNM", "sex": "M",
	"date_of_birth": "1995-03-14", "passport_expiry_date": "2035-08-20",
}

func TestDemoPassport(t *testing.T) {
	reply := judged(t, load(t, demo+"passport.jpg"), "VNM")
	if reply.OCRStatus != api.OCRStatusSucceeded || !maps.Equal(reply.Fields, demoPassport) {
		t.Errorf("reply = %+v", reply)
	}
}

func TestReviewReasons(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	passport := load(t, demo+"passport.jpg")
	for name, tt := range map[string]struct {
		file    []byte
		country string
		want    []string
	}{
		"another country's": {passport, "PHL", []string{"unexpected_template"}},
		"no zone":           {load(t, demo+"arc-front.jpg"), "VNM", []string{notMatched}},
		"cut short":         {passport[:len(passport)/2], "VNM", []string{"unreadable_file", notMatched}},
		"no tesseract":      {load(t, demo+"arc-front.jpg"), "", []string{"missing_program:tesseract", notMatched}},
		"no poppler":        {[]byte("%PDF-1.7\n"), "VNM", []string{"missing_program:pdftoppm", notMatched}},
	} {
		if reply := judged(t, tt.file, tt.country); !slices.Equal(reply.ReviewReasons, tt.want) || len(reply.Fields) > 0 {
			t.Errorf("%s: %v with %v, want %v", name, reply.ReviewReasons, reply.Fields, tt.want)
		}
	}
}

func TestWrongCheckDigitKeepsTheFields(t *testing.T) {
	reply := judged(t, load(t, "../mrz/testdata/wrong-digit.jpg"), "CHN")
	if !slices.Contains(reply.ReviewReasons, "check_digit_failed:composite") || len(reply.Fields) != len(demoPassport) {
		t.Errorf("reply = %+v", reply)
	}
}
