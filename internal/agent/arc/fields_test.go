package arc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

// output is what tesseract prints when it reads the text with 90% confidence.
func output(text string) string {
	table := "level\tpage\tblock\tpar\tline\tword\tleft\ttop\twidth\theight\tconf\ttext\n"
	for word := range strings.FieldsSeq(text) {
		table += "5\t1\t1\t1\t1\t1\t0\t0\t9\t9\t90\t" + word + "\n"
	}
	return text + "\n" + table
}

// summary marks each doubtful value with a question mark.
func summary(c Card) string {
	text := fmt.Sprintf("front=%t back=%t", c.Front, c.Back)
	for _, field := range []scan.Field{c.Number, c.Visa, c.Nationality, c.StayExpiry, c.Address} {
		if field.Value != "" {
			if text += "; " + field.Value; field.Confidence < 0.8 {
				text += "?"
			}
		}
	}
	return text
}

func TestParse(t *testing.T) {
	const front, back = "front=true back=false", "front=false back=true"
	for text, want := range map[string]string{
		"외국인등록번호 950314 - 5123457\n국가 VIETNAM\n체류자격 비전문취업(ㄷ-9)": front + "; 950314-5123457; E-9; VIETNAM",
		"9503146123457\n유학(0-2)":        front + "; 950314-6123457; D-2",
		"951341-5123457\n비전문취업(E-8)":    front + "; 951341-5123457?; E-9?",
		"외국인등록증\nStatus F-4":            front + "; F-4",
		"주민등록증 950314-1123457":          "front=false back=false",
		"영수증 2027.03.31 경기도 예시시 시험로 12": "front=false back=false",
		"허가일자 만료일자\n2024.04.01 2026.03.31\n2026.04.01 2027.03.31\n체류지\n2024.04.08 경기도 예시시 시험로 12\n2025.01.02 서울 예시구 견본길 3-1 |\n101동 202호": back + "; 2027-03-31; 서울 예시구 견본길 3-1 101동 202호",
		"체류기간 만료일 2027년 6월 3일":                                    back + "; 2027-06-03",
		"만료일자\n2027-06-30":                                        back + "; 2027-06-30",
		"허가일자 만료일자\n2024.04.01 2026.03.31\n2026.04.01 2O27.O3.31": back + "; 2026-03-31?",
		"체류기간\n2024.04.01 2026.03.31\n2025.04.01 2027.13.31":      back + "; 2026-03-31?",
		"체류지\n2024.04.08 경기도 예시시 시험로 12\n2025.01.02 겅기 ㅇ|시":       back + "; 경기도 예시시 시험로 12?",
	} {
		if got := summary(parse(newPage(output(text)))); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestReadingsMustAgree(t *testing.T) {
	first, second := parse(newPage(output("950314-5123457 유학(D-2)"))), parse(newPage(output("950314-5128457 유학(0-2)")))
	if got, want := summary(agreed(first, second)), "front=true back=false; 950314-5123457?; D-2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(output("체류지 950314-5123457 유학(D-2)\n2024.04.01 2026.03.31\n경기도 예시시 시험로 12\n3층"))
	f.Fuzz(func(t *testing.T, output string) {
		c := parse(newPage(strings.ToValidUTF8(output, "")))
		for _, field := range []scan.Field{c.Number, c.Visa, c.Nationality, c.StayExpiry, c.Address} {
			if !(field.Confidence >= 0 && field.Confidence <= 1) || len([]rune(field.Value)) > 500 {
				t.Errorf("%+v is outside the contract", field)
			}
		}
	})
}
