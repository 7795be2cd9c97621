package intake_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	cp949 "golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/intake"
)

const least = "name: 김예시\nevidence:\n  - id: 1\n    text: 사실\n"

func record(fields string) string {
	return least + "records:\n  - id: r\n    kind: project\n    title: 일\n    " + strings.ReplaceAll(fields, "; ", "\n    ")
}

func TestValuesStayAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"2021.10": "2021.10", "2021.3": "2021.03", "2021년 3월": "2021.03", "2021": "2021", "2021년": "2021", "2021-03-05": "2021.03.05",
		"2021. 3. 5.": "2021.03.05", "2021/03": "2021.03", "202103": "2021.03", "20210305": "2021.03.05", "２０２１．０３": "2021.03", "Mar 2021": "2021.03",
	} {
		p, err := intake.Profile(record("start: "+typed+"; end: 재직 중; evidence_ids: 1") + "\ncontact: {phone: 01000000000}")
		if err != nil || p.Records[0].Start != want || p.Records[0].End != intake.Ongoing || p.Contact.Phone != "01000000000" {
			t.Errorf("%s: %+v, %v", typed, p, err)
		}
	}
	p, err := intake.Profile("{\n\t\"name\": \"\\ud840\\udc00\\/\",\"evidence\": [{\"id\": 1.10, \"text\": \"t\", \"confidential\": true}]}")
	if want := (resume.Profile{Name: "𠀀/", Evidence: []resume.Evidence{{ID: "1.10", Text: "t", Confidential: true}}}); err != nil || !reflect.DeepEqual(p, want) {
		t.Errorf("%+v, %v", p, err)
	}
}

func TestErrorsNameLineAndField(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "the file is empty",
		"name: 김예시":                      "line 1: evidence is missing",
		least + "  - id: 1\n    text: 둘": "line 5: evidence[1].id repeats the id 1",
		least + "  - id: 2\n    txet: 둘": "line 6: evidence[1].txet is not a known field",
		least + "  - id: 2\n    text: 판매 #1 달성": "line 6: evidence[1].text is cut off at #",
		least + "  - id: 2\n    text: 성과: 둘":    "line 6",
		least + "name: 둘":                       "line 5: name is given twice",
		least + "career_type: 신입":               "line 5: career_type must be one of entry",
		least + "phone: 010":                    "line 5: phone belongs elsewhere",
		least + "---\nname: 둘":                  "line 5: a second document",
		record("start: 2021.13"):                "line 9: records[0].start is not a date",
		record("start: 2021.02.30"):             "line 9: records[0].start is not a date",
		record("start: 03/04/2021"):             "line 9: records[0].start is not a date",
		record("start: 2021.03; end: 2020"):     "line 10: records[0].end is before its start",
		record("evidence_ids: [1, 2]"):          "line 9: records[0].evidence_ids[1] names 2",
		"{\n\"name\": \"a\",\n}":                "not valid JSON",
		"{\"name\": \"a\",\n\"evidence\": 3}":   "line 2: evidence must be a list",
		"evidence: &a [*a]":                     "nested too deeply",
	} {
		if _, err := intake.Profile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %s", text, err, want)
		}
	}
}

func TestSavedFormsAreEqual(t *testing.T) {
	want, err := intake.Profile(intake.Template)
	if err != nil {
		t.Fatal(err)
	}
	windows := strings.ReplaceAll(intake.Template, "\n", "\r\n")
	ansi, _ := cp949.EUCKR.NewEncoder().String(windows)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{"bom": "\uFEFF" + windows, "nfd": norm.NFD.String(windows), "cp949": ansi, "utf16": wide} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := intake.Read(path, intake.Profile); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

const jsonResume = `{"basics": {"name": "김예시", "phone": "01000000000", "image": "me.png", "location": {"address": "예시로 1", "city": "서울"}},
	"work": [{"name": "예시물류", "position": "출고 담당", "startDate": "2021-10", "highlights": ["성과: 출고 #1 달성"]}],
	"education": [{"institution": "예시대학교", "area": "경영학", "studyType": "학사", "endDate": "2020"}],
	"skills": [{"name": "사무", "keywords": ["Excel", "SQL"]}]}`

func TestJSONResume(t *testing.T) {
	text, err := intake.FromJSONResume(jsonResume)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := intake.Profile(text)
	want := resume.Profile{Name: "김예시", Contact: resume.Contact{Phone: "01000000000", Location: "서울"},
		Evidence: []resume.Evidence{{ID: "ev-01", Text: "성과: 출고 #1 달성"}, {ID: "ev-02", Kind: "skill", Text: "사무: Excel, SQL"}},
		Records: []resume.Record{
			{ID: "experience-1", Kind: "experience", Organization: "예시물류", Title: "출고 담당", Start: "2021.10", End: "현재", EvidenceIDs: []string{"ev-01"}},
			{ID: "education-2", Kind: "education", Organization: "예시대학교", Title: "경영학", Detail: "학사", End: "2020"},
		}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("converted to\n%s", text)
	}
}

func FuzzProfile(f *testing.F) {
	for _, seed := range []string{intake.Template, jsonResume, record("start: 2021년 3월")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := intake.Profile(text); err == nil && (p.Name == "" || len(p.Evidence) == 0) {
			t.Errorf("accepted %+v", p)
		}
		_, _ = intake.FromJSONResume(text)
	})
}
