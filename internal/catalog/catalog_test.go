package catalog_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/jsonschema"
)

func TestEmbeddedDataFitsItsSchema(t *testing.T) {
	loaded, err := catalog.Load(jsonschema.FS)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(loaded, catalog.Embedded()) {
		t.Error("Load and Embedded differ")
	}
}

func TestVersions(t *testing.T) {
	for version, workflows := range map[string]int{"0.3.0": 8, "0.3.1": 9} {
		c, ok := catalog.Embedded().Version(version)
		if !ok || len(c.Workflows) != workflows {
			t.Fatalf("%s: want %d workflows", version, workflows)
		}
		var chained []string
		for _, w := range c.Workflows {
			if c.Renewal.StartsChain(w) {
				chained = append(chained, w.ID)
			}
		}
		if !slices.Equal(chained, []string{"WF-STY-001", "WF-CON-001"}) || len(c.Renewal.Steps) != 4 {
			t.Errorf("%s: %v start a chain of %d", version, chained, len(c.Renewal.Steps))
		}
	}
}

func TestLoadNamesADanglingSlot(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"catalog/catalog.json", "catalog/catalog.schema.json"} {
		data, _ := jsonschema.FS.ReadFile(name)
		files[name] = &fstest.MapFile{Data: bytes.Replace(data, []byte(`"key": "pay_item"`), []byte(`"key": "item"`), 1)}
	}
	if _, err := catalog.Load(files); err == nil || !strings.Contains(err.Error(), "WF-PAY-001 names the unknown slot pay_item") {
		t.Errorf("err = %v", err)
	}
}

func slot(key string) catalog.Slot {
	found, ok := catalog.Latest().Slot(key)
	if !ok {
		found, _ = catalog.Latest().Renewal.Slot(key)
	}
	return found
}

func TestNormalize(t *testing.T) {
	for _, tt := range []struct{ slot, answer, want string }{
		{"due_at", "2027-04-30T18:00", "2027-04-30T18:00:00+09:00"},
		{"due_at", " 2027. 4. 30. 오후 6:30 ", "2027-04-30T18:30:00+09:00"},
		{"due_at", "2027년 4월 30일 9시", "2027-04-30T09:00:00+09:00"},
		{"due_at", "2027-04-30T09:00:00Z", "2027-04-30T09:00:00Z"},
		{"due_at", "2027-04-30", "2027-04-30"},
		{"due_at", "2027-04-30T25:00", ""},
		{"due_at", "다음 주", ""},
		{"stay_expiry_date", "２０２７０３０５", "2027-03-05"},
		{"stay_expiry_date", "2027.2.30", ""},
		{"stay_expiry_date", "03/04/2027", ""},
		{"pay_period", "2027년 3월", "2027-03"},
		{"pay_period", "2027-13", ""},
		{"change_type", "사업장변경", "WORKPLACE_CHANGE"},
		{"change_type", "absence", "ABSENCE"},
		{"change_type", "휴가", ""},
		{"wage", "2,500,000원", "2500000"},
		{"wage", "250만 원", "2500000"},
		{"wage", "2,5", ""},
		{"wage", "0", ""},
		{"wage", "40시간", ""},
		{"working_hours", "40시간", "40"},
		{"working_hours", "169", ""},
		{"lodging", " \u1100\u1161 ㈜ ", "가 ㈜"},
		{"lodging", "\u3000", ""},
		{"lodging", strings.Repeat("가", 2001), ""},
		{"source_document_id", "3000000A-0000-0000-0000-000000000001", "3000000a-0000-0000-0000-000000000001"},
		{"source_document_id", "급여명세서", ""},
	} {
		got, err := slot(tt.slot).Normalize(tt.answer)
		if got != tt.want || (err != nil) != (tt.want == "") {
			t.Errorf("%s %q = %q, %v; want %q", tt.slot, tt.answer, got, err, tt.want)
		}
	}
}

func TestInstantsAreReadInSeoul(t *testing.T) {
	const instant = "2027-03-04T15:30:00Z"
	if day, _ := catalog.Day(instant); day != "2027-03-05" {
		t.Errorf("day = %s", day)
	}
	if got := slot("due_at").Display(instant); got != "2027-03-05 00:30" {
		t.Errorf("display = %s", got)
	}
}

func TestLackingDocuments(t *testing.T) {
	passport := map[string]string{"surname": "NGUYEN", "given_names": "VAN AN", "passport_number": "T1", "date_of_birth": "1995-03-14"}
	for taskType, want := range map[string][]string{"RECONTRACT": nil, "STAY_PERIOD_EXTENSION": nil, "EMPLOYMENT_PERIOD_EXTENSION": {"ARC"}} {
		if got := catalog.Latest().LackingDocuments(taskType, passport); !slices.Equal(got, want) {
			t.Errorf("%s lacks %v, want %v", taskType, got, want)
		}
	}
}

func FuzzNormalize(f *testing.F) {
	f.Add("2027. 4. 30. 오후 6:30")
	f.Add("2,500,000원")
	f.Fuzz(func(t *testing.T, answer string) {
		for _, key := range []string{"due_at", "stay_expiry_date", "pay_period", "change_type", "wage", "lodging", "worker_id"} {
			if value, err := slot(key).Normalize(answer); err == nil {
				if again, err := slot(key).Normalize(value); err != nil || again != value {
					t.Errorf("%s: %q became %q, then %q", key, answer, value, again)
				}
			}
		}
	})
}
