package contract_test

import (
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/internal/contract"
	"github.com/munjigi/munjigi/internal/gate"
)

const planted = "M12345678"

// The unknown key on line 7 follows Hangul, and is itself personal data.
const rejected = `{
  "call": "readiness",
  "status": 200,
  "response": {
    "intentModelEnabled": true, "axEnabled": false, "initialized": true, "bertAvailable": false,
    "axAvailable": false, "ready": "` + planted + `", "warmupCompleted": true,
    "promptVersion": "한글", "` + planted + `": 1
  }
}`

func check(t testing.TB, texts ...string) *contract.CheckReport {
	dir := t.TempDir()
	for i, text := range texts {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d, a.json", i)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	report, err := contract.NewChecker(gate.Embedded()).Check(dir)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEveryFixtureGetsItsVerdict(t *testing.T) {
	report, err := contract.NewChecker(gate.Embedded()).Check("../../fixtures/" + contract.FixtureFolder)
	if err != nil || report.Passed < 100 || report.Passed != len(report.Files) {
		t.Fatal(err, report.Text(false))
	}
}

func TestViolationsHaveAPlaceAndNoValue(t *testing.T) {
	for _, text := range []string{rejected, "\uFEFF" + strings.ReplaceAll(rejected, "\n", "\r\n")} {
		report := check(t, text)
		var got []string
		for _, v := range report.Files[0].Violations {
			got = append(got, fmt.Sprint(v.Position, " ", v.Rule, " ", v.Pointer))
		}
		const want = "7:28 reply.vocabulary |6:27 reply.vocabulary /ready|4:3 reply.bounds /degraded"
		if strings.Join(got, "|") != want || report.Failed != 1 {
			t.Errorf("violations = %q, want %s", got, want)
		}
		asJSON, err := json.Marshal(report)
		if err != nil {
			t.Fatal(err)
		}
		for _, output := range []string{report.Text(false), report.GitHub(), report.JUnit(), string(asJSON)} {
			if strings.Contains(output, planted) || !strings.Contains(output, "A reply uses only the keys") || !strings.Contains(output, "RESPONSE_PARSING_FAILED") {
				t.Errorf("a value is printed, or the reason or code is not:\n%s", output)
			}
		}
		if want := "0%2C a.json,line=6,col=27,title=RESPONSE_PARSING_FAILED::reply.vocabulary at response/ready"; !strings.Contains(report.GitHub(), want) {
			t.Errorf("no %s in:\n%s", want, report.GitHub())
		}
	}
}

func TestExpectDecidesWhatPasses(t *testing.T) {
	expecting := func(verdict string) string { return `{"expect": "` + verdict + `",` + rejected[1:] }
	report := check(t, expecting("reject:RESPONSE_PARSING_FAILED"), expecting("reject:RATE_LIMITED"), expecting("accept"), "[]")
	if report.Passed != 1 || report.Failed != 2 || !strings.Contains(report.Text(false), ":1:2: wrong verdict: expected accept, got reject:RESPONSE_PARSING_FAILED") {
		t.Error(report.Text(true))
	}
	var suite struct {
		Failures []string `xml:"testcase>failure"`
		Errors   []string `xml:"testcase>error"`
	}
	if err := xml.Unmarshal([]byte(report.JUnit()), &suite); err != nil || len(suite.Failures) != 2 || len(suite.Errors) != 1 {
		t.Error(err, report.JUnit())
	}
}

func TestMalformedFilesHaveAPosition(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "1:1: not one JSON value",
		"{\n  \"call\": " + planted + "\n}":    "2:11: not one JSON value",
		"\uFEFF{\"call\": \"plan\"} {}":        "1:18: not one JSON value",
		"{\r\n\"status\": \"" + planted + `"}`: "2:11: status has the wrong type",
		`["` + planted + `"]`:                  "1:1: an exchange is one JSON object",
		`{ "call": "` + planted + `"}`:         "1:3: call must be",
		`{"call": "plan"}`:                     "1:1: request is missing",
		`{"call": "plan", "call": "ocr"}`:      "1:18: a key of the exchange is repeated",
		`{"expect": "` + planted + `"}`:        "1:2: expect must be",
	} {
		got := check(t, text).Files[0].Malformed
		if got == nil || !strings.HasPrefix(got.Error(), want) || strings.Contains(got.Error(), planted) {
			t.Errorf("%q: %v, want %s", text, got, want)
		}
	}
}

func TestAFolderWithNothingToCheckIsAnError(t *testing.T) {
	for _, path := range []string{t.TempDir(), "no-such-file.json"} {
		if _, err := contract.NewChecker(gate.Embedded()).Check(path); err == nil {
			t.Errorf("%s passed", path)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(rejected)
	f.Add(`{"call":"plan","request":{"a":[1,{"b":2}]},"status":200,"response_text":"{"}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range check(t, text).Files[0].Violations {
			if v.Line < 1 || v.Line > strings.Count(text, "\n")+1 {
				t.Errorf("%s is outside the file", v.Position)
			}
		}
	})
}

// BenchmarkCheck1000 reads and judges 1,000 files: the fixtures, over and over.
func BenchmarkCheck1000(b *testing.B) {
	names, _ := fs.Glob(fixtures.FS, contract.FixtureFolder+"/*.json")
	paths := make([]string, 1000)
	for i := range paths {
		paths[i] = "../../fixtures/" + names[i%len(names)]
	}
	checker := contract.NewChecker(gate.Embedded())
	for b.Loop() {
		if report, err := checker.Check(paths...); err != nil || report.Passed != len(paths) {
			b.Fatal(err)
		}
	}
}
