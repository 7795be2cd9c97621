package render_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
)

func field(name, guide string) string {
	return `<hp:ctrl><hp:fieldBegin id="7" type="CLICK_HERE" name="` + name + `" dirty="0"/></hp:ctrl></hp:run><hp:run charPrIDRef="9"><hp:t>` + guide +
		`</hp:t></hp:run><hp:run charPrIDRef="3"><hp:ctrl><hp:fieldEnd beginIDRef="7"/></hp:ctrl>`
}

func namedCell(name, cell string) string {
	return strings.Replace(cell, "<hp:tc>", `<hp:tc name="`+name+`">`, 1)
}

const blankParagraph = `<hp:p><hp:run charPrIDRef="3"/></hp:p>`

var formBody = hwpxParagraph("<hp:t>접수: </hp:t>"+field("date", "날짜")+"<hp:t> 까지</hp:t>") + hwpxParagraph(hwpxTable(
	hwpxCell(0, 0, 1, 1, hwpxText("성  명 *")), hwpxCell(0, 1, 1, 1, blankParagraph),
	hwpxCell(1, 0, 1, 1, hwpxText("연락처:")), namedCell("phone", hwpxCell(1, 1, 1, 1, hwpxParagraph(field("phone", "번호")))),
	hwpxCell(2, 0, 1, 2, hwpxText("1. 지원 동기 (공백 제외 10자 이내)")), hwpxCell(3, 0, 1, 2, blankParagraph+blankParagraph),
	hwpxCell(4, 0, 1, 1, hwpxText("경력")), hwpxCell(4, 1, 1, 1, hwpxText("※ 1,000자 이내로 작성")),
	hwpxCell(5, 0, 1, 1, hwpxText("성명")), hwpxCell(5, 1, 1, 1, "<hp:p/>"),
	namedCell("note", hwpxCell(6, 0, 1, 2, hwpxText("옛 글")+hwpxText("둘째 문단"))),
)) + hwpxParagraph(field("date", "날짜"))

func openForm(t *testing.T) *render.Form {
	t.Helper()
	form, err := render.OpenForm(hwpxWith("BinData/logo.png", "the logo", formBody))
	if err != nil {
		t.Fatal(err)
	}
	return form
}

func TestFormItems(t *testing.T) {
	want := []render.Item{
		{Name: "date"}, {Name: "성 명", Label: "성 명", Required: true}, {Name: "phone", Label: "연락처"},
		{Name: "지원 동기", Label: "지원 동기", Limit: 10, NoSpaces: true, List: 7, Row: 1}, {Name: "경력", Label: "경력", Limit: 1000},
		{Name: "성명#2", Label: "성명"}, {Name: "note"},
	}
	if got := openForm(t).Items(); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestFillWritesInPlace(t *testing.T) {
	file, err := openForm(t).Fill(map[string]string{
		"DATE": "3월 5일", "성명": rendertest.Awkward, "연락처": "010", "지원동기": "열 글자 꼭 맞게 쓴 동기다", "경력": "첫 줄\r\n둘째 줄", "성명#2": "보증인", "note": "새 글",
	})
	if err != nil {
		t.Fatal(err)
	}
	want := "접수: 3월 5일 까지\n성  명 *\n" + rendertest.Awkward + "\n연락처:\n010\n1. 지원 동기 (공백 제외 10자 이내)\n열 글자 꼭 맞게 쓴 동기다\n경력\n첫 줄\n둘째 줄\n성명\n보증인\n새 글\n3월 5일\n"
	if got, err := render.ReadText(file, render.HWPX); got != want || err != nil {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
	parts := unzip(t, file)
	section := parts["Contents/section0.xml"]
	if parts["BinData/logo.png"] != "the logo" || !strings.Contains(section, hwpxText("경력")) {
		t.Error("something that was not filled has changed")
	}
	if !strings.Contains(section, "둘째 줄</hp:t></hp:run></hp:p>") || !strings.HasSuffix(section, "</hp:run></hp:p></hs:sec>") {
		t.Error("a filled paragraph kept its cached line positions")
	}
	if strings.Contains(section, `dirty="0"`) || !strings.Contains(section, `<hp:run charPrIDRef="9"></hp:run>`) {
		t.Error("a value would show as guide text")
	}
}

func TestALabelSkipsASpacerCell(t *testing.T) {
	form, err := render.OpenForm(filetest.HWPX(hwpxParagraph(hwpxTable(
		hwpxCell(0, 0, 1, 2, hwpxText("주소")), hwpxCell(0, 2, 1, 1, blankParagraph), namedCell("wide", hwpxCell(0, 3, 1, 6, blankParagraph))))))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := form.Items(), []render.Item{{Name: "wide", Label: "주소"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFillRefuses(t *testing.T) {
	for _, tt := range []struct {
		values map[string]string
		want   error
	}{
		{map[string]string{"취미": "비밀"}, render.ErrNoItem},
		{map[string]string{"": "비밀"}, render.ErrNoItem},
		{map[string]string{"지원 동기": "비밀 열한 글자를 쓴 동기다"}, render.ErrTooLong},
		{map[string]string{"note": "비밀\x00"}, render.ErrText},
		{map[string]string{"phone": "비밀", "연락처": "010"}, render.ErrMismatch},
	} {
		if _, err := openForm(t).Fill(tt.values); !errors.Is(err, tt.want) || strings.Contains(err.Error(), "비밀") {
			t.Errorf("%v: got %v, want %v", tt.values, err, tt.want)
		}
	}
}
