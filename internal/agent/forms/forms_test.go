package forms

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

const guaranty = "identity_guaranty_v129"

func generate(t testing.TB, set *Set, template string, values runtimeapi.DraftValues) (Draft, string) {
	t.Helper()
	draft, err := set.Generate(runtimeapi.GenerateRequest{TemplateID: template, Format: "hwpx", Values: values})
	if err != nil {
		t.Fatal(err)
	}
	text, err := render.ReadText(draft.File, render.HWPX)
	if err != nil {
		t.Fatal(err)
	}
	return draft, text
}

// everyValue gives each item of a template a value of its own.
func everyValue(t testing.TB, template catalog.Template) runtimeapi.DraftValues {
	t.Helper()
	all, err := layouts()
	if err != nil {
		t.Fatal(err)
	}
	values := runtimeapi.DraftValues{}
	for key := range all[template.ID].isBox {
		values[key] = fmt.Sprintf("값%d 한빛&테크 <Nguyễn>", len(values))
	}
	values[template.RequiredValues[0]] = strings.Repeat("여러 쪽에 걸치는 긴 값 & ", 250)
	return values
}

func TestEveryItemHasItsPlaceOnADraftForReview(t *testing.T) {
	for _, template := range catalog.Latest().Templates {
		values := everyValue(t, template)
		items := len(values)
		for _, key := range template.RequiredValues {
			values[key] = rendertest.Awkward + key
		}
		for key := range template.FromOCR {
			values[key] = rendertest.Awkward + key
		}
		draft, text := generate(t, &Set{}, template.ID, values)
		for key, value := range values {
			if !strings.Contains(text, value.(string)) {
				t.Errorf("%s lacks %s", template.ID, key)
			}
		}
		if !strings.HasPrefix(text, "검토용 초안") || draft.Changed != items {
			t.Errorf("%s: %d of %d items changed, and it opens with %.30q", template.ID, draft.Changed, items, text)
		}
	}
}

func TestValuesOfEachKind(t *testing.T) {
	_, text := generate(t, &Set{}, guaranty, runtimeapi.DraftValues{
		"foreign_name": "true", "foreign_male": true, "foreign_female": false, "guarantor_male": "false", "guarantor_female": "true",
		"guarantee_period": 2500000000.0, "workplace": "예시정밀", "company.name": "한빛", "foreign_phone": "010", "worker.phone": "010",
	})
	rendertest.FindInOrder(t, text, "성명 true", "[√] 남 [ ] 여", "전화번호 010 체류", "[ ] 남 [√] 여", "근무처 한빛 / 예시정밀", "보증기간 2500000000 보증")
}

func TestGenerateRefuses(t *testing.T) {
	for _, tt := range []struct {
		request runtimeapi.GenerateRequest
		want    error
	}{
		{runtimeapi.GenerateRequest{TemplateID: "secret", Format: "hwpx"}, ErrTemplate},
		{runtimeapi.GenerateRequest{TemplateID: guaranty, Format: "hwp"}, ErrFormat},
		{runtimeapi.GenerateRequest{TemplateID: guaranty, Format: "hwpx", Values: runtimeapi.DraftValues{"secret": "secret"}}, ErrValues},
		{runtimeapi.GenerateRequest{TemplateID: guaranty, Format: "hwpx", Values: runtimeapi.DraftValues{"position": nil}}, ErrValues},
		{runtimeapi.GenerateRequest{TemplateID: guaranty, Format: "hwpx", Values: runtimeapi.DraftValues{"position": "secret\x1b"}}, ErrValues},
	} {
		if _, err := new(Set).Generate(tt.request); !errors.Is(err, tt.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%v: got %v, want %v", tt.request, err, tt.want)
		}
	}
}

func officialForm(t *testing.T, fields ...string) []byte {
	t.Helper()
	p := render.P(render.Body, "공식 서식")
	for _, name := range fields {
		p.Spans = append(p.Spans, render.Span{Text: " / "}, render.Span{Field: name})
	}
	file, err := render.Write(render.Document{Blocks: []render.Block{p}}, render.HWPX, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAnOperatorsFormIsFilledInPlace(t *testing.T) {
	dir := filepath.Dir(rendertest.Save(t, guaranty+".HWPX", officialForm(t, "foreign_name", "foreign_birthdate", "foreign_passport", "company.name")))
	for _, stray := range []string{"README.txt", "._" + guaranty + ".hwpx", "~$" + guaranty + ".hwpx"} {
		if err := os.WriteFile(filepath.Join(dir, stray), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	set, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	draft, text := generate(t, set, guaranty, runtimeapi.DraftValues{"foreign_name": rendertest.Awkward, "foreign_passport": "TEST00001", "workplace": "예시정밀", "position": "대표"})
	if want := "공식 서식 / " + rendertest.Awkward + " /  / TEST00001 / 예시정밀\n"; text != want || draft.Changed != 3 || !slices.Equal(draft.Unplaced, []string{"position"}) {
		t.Errorf("got %q with %d changed and %v unplaced, want %q", text, draft.Changed, draft.Unplaced, want)
	}
	if _, text := generate(t, set, "standard_labor_contract_v6", nil); !strings.Contains(text, "표준근로계약서") {
		t.Error("a template without an operator's form did not keep ours")
	}
}

func TestOpenNamesAFormThatCannotBeUsed(t *testing.T) {
	folder := func(name string, file []byte) string { return filepath.Dir(rendertest.Save(t, name, file)) }
	for dir, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"):                                           "MUNJIGI_FORMS_DIR",
		folder("신원보증서.hwpx", officialForm(t)):                                          "named after its template",
		folder(guaranty+".hwp", filetest.HWP(0, "")):                                   "saved as HWPX",
		folder(guaranty+".hwpx", officialForm(t, "foreign_name", "foreign_birthdate")): "foreign_passport",
	} {
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want an error with %q and without the folder", err, want)
		}
	}
}
