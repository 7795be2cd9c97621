package roster_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

var sendingCountries = strings.Split("PH PHL 필리핀 Philippines;TH THA 태국 Thailand;ID IDN 인도네시아 Indonesia;LK LKA 스리랑카 SRI_LANKA;"+
	"VN VNM 베트남 Viet_Nam;MN MNG 몽골 Mongolia;UZ UZB 우즈베키스탄 Uzbekistan;PK PAK 파키스탄 Pakistan;KH KHM 캄보디아 Cambodia;CN CHN 중국 China;"+
	"BD BGD 방글라데시 Bangladesh;NP NPL 네팔 Nepal;KG KGZ 키르기스스탄 Kyrgyzstan;MM MMR 미얀마 Myanmar;TL TLS 동티모르 Timor-Leste;"+
	"LA LAO 라오스 Laos;TJ TJK 타지키스탄 Tajikistan", ";")

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// officeTable makes a roster with a random mix of habits, and the listing that it means.
func officeTable(r *rand.Rand, epoch time.Time) (rows [][]any, want string) {
	header := []any{
		pick(r, "성명", "이 름", "근로자명", "성명(한글)"), pick(r, "국적", "국가", "국적 코드"), pick(r, "체류자격", "비자", "비자 종류"),
		pick(r, "체류만료일", "체류기간\n만료일", "비자만료일"), pick(r, "계약시작일", "근로계약 시작일"), pick(r, "계약종료일", "근로계약 종료일", "계약만료일"),
		"연번", "비고", "여권번호",
	}
	if r.IntN(2) == 0 {
		rows = [][]any{{"외국인 근로자 체류만료일 관리대장"}, {"성명", "총무팀 작성"}, {}}
	}
	rows = append(rows, header)
	var lines []string
	for i, spellings := range sendingCountries {
		country, name := strings.Fields(spellings), fmt.Sprint(pick(r, "똠 차이", "DELA PENA, RICO", `"Rico" 계`), " ", i)
		row, line := []any{name, strings.ReplaceAll(pick(r, country...), "_", " "), pick(r, "E-9", "e9", "비전문취업(E-9)")}, name+"|"+country[0]+"|E-9"
		for year := range 3 {
			day := time.Date(2025+year, 1, 1+r.IntN(365), 0, 0, 0, 0, time.UTC)
			layout := pick(r, "2006-01-02", "20060102", "2006.1.2", "2006년 1월 2일", "06.01.02", "2006. 1. 2.", "2006/01/02 15:04", "2 Jan 2006", "060102")
			row = append(row, pick[any](r, day.Format(layout), day.Format(layout), int(day.Sub(epoch).Hours()/24), day.Year()*10000+int(day.Month())*100+day.Day()))
			line += "|" + day.Format(time.DateOnly)
		}
		rows, lines = append(rows, append(row, i+1, pick(r, "", "야간조, 지게차;가능", "두\n줄"), "M12345678")), append(lines, line)
		if r.IntN(6) == 0 {
			rows = append(rows, pick(r, []any{}, header, []any{"소 계", "3명"}))
		}
	}
	rows = append(rows, pick(r, []any{"합계", "17명"}, []any{"17명", 6: "합계"}, []any{"※ 만료 60일 전에 연장"}, []any{6: 18}))

	order, decompose := r.Perm(len(header)), r.IntN(3) == 0
	for i, row := range rows {
		rows[i] = make([]any, len(header))
		for from, cell := range row {
			if text, ok := cell.(string); ok && decompose {
				cell = norm.NFD.String(text)
			}
			rows[i][order[from]] = cell
		}
	}
	return rows, strings.Join(lines, ";")
}

func asText(r *rand.Rand, rows [][]any) string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma, w.UseCRLF = pick(r, ',', ';', '\t'), r.IntN(2) == 0
	for _, row := range rows {
		record := make([]string, len(row))
		for i, cell := range row {
			if cell != nil {
				record[i] = fmt.Sprint(cell)
			}
		}
		must(0, w.Write(record))
	}
	w.Flush()
	return pick(r, text.String(), "\uFEFF"+text.String(),
		must(korean.EUCKR.NewEncoder().String(norm.NFC.String(text.String()))),
		must(unicode.UTF16(pick(r, unicode.LittleEndian, unicode.BigEndian), unicode.UseBOM).NewEncoder().String(text.String())))
}

// workbook puts rows on a second sheet, behind one that also has names.
func workbook(rows [][]any, edit func(*excelize.File) error) string {
	book := excelize.NewFile()
	must(0, errors.Join(book.SetSheetRow("Sheet1", "A1", &[]any{"성명", "호실"}), book.SetSheetRow("Sheet1", "A2", &[]any{"김사감", 101})))
	must(book.NewSheet("명부"))
	for i, row := range rows {
		must(0, book.SetSheetRow("명부", fmt.Sprint("A", i+1), &row))
	}
	must(0, edit(book))
	return must(book.WriteToBuffer()).String()
}

func TestHabitsInAnyCombination(t *testing.T) {
	company := newOffice(t)
	for seed := range uint64(45) {
		r, from1904 := rand.New(rand.NewPCG(seed, 1)), seed%6 == 0
		epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if from1904 {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		rows, want := officeTable(r, epoch)
		file := asText(r, rows)
		if seed%3 == 0 {
			file = workbook(rows, func(book *excelize.File) error {
				return book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
			})
		}
		o := company.another()
		if v := o.load(file); o.listing(basics...) != want || v.Counts.Of("") != len(sendingCountries) {
			t.Fatalf("seed %d: %s\n got %s\nwant %s", seed, verdicts(v), o.listing(basics...), want)
		}
	}
}

func TestLayouts(t *testing.T) {
	merged := workbook([][]any{
		{"성명", "국적", "근로계약", nil, "여권"}, {nil, nil, "시작일", "종료일", "번호"},
		{"가나", "네팔", "2026.1.2", "2027.1.1", "PA12"}, {"다라", nil, "〃", "2027.2.2"}, {"마바", nil, "-"},
	}, func(book *excelize.File) error { return book.MergeCell("명부", "B3", "B4") })
	leavers := workbook([][]any{{"성명", "국적"}, {"가나", "NP"}}, func(book *excelize.File) error {
		return errors.Join(book.SetSheetRow("Sheet1", "A1", &[]any{"성명", "비고", "국적", "비자"}), book.SetSheetName("Sheet1", "퇴사자"))
	})
	company := newOffice(t)
	for file, want := range map[string]string{
		merged: "가나|NP|||2026-01-02|2027-01-01;다라|NP|||2026-01-02|2027-02-02;마바|||||",
		"비고,성명,국적\n,Name,Nationality\n주의: 야간,가나,NP": "가나|NP||||",
		leavers: "가나|NP||||",
		"성명,계약기간\n가나,2026.3.6 ~ 2027.3.5":                        "가나||||2026-03-06|2027-03-05",
		"sep=;\r영문성명;성명;비자\rGANA;가나;E9-1":                        "가나||E-9-1|||",
		"Name, Stay Expiry\n\"A, B\", 31/01/2027\nC, 03/04/2027": "A, B|||2027-01-31||;C|||2027-04-03||",
		"성명,체류만료일\n가나,1/31/2027\n다라,3/4/2027":                    "가나|||2027-01-31||;다라|||2027-03-04||",
		"성명,체류만료일\n[생산1팀]\n가\"나,=\"20270305\"\n작성자: 김총무":         "가\"나|||2027-03-05||",
		"성명\n가나\n다라":                                             "가나|||||;다라|||||",
	} {
		o := company.another()
		o.load(file)
		expect(t, fmt.Sprintf("%.40q", file), o.listing(basics...), want)
	}
}

func TestRowErrorsCiteTheRowThatExcelShows(t *testing.T) {
	v := newOffice(t).preview("명부\n\n성명,국적,체류만료일,계약시작일,계약종료일,비고\n가,VN,,,,\"두\n\n줄\"\n\n나,VN,2027.2.30\n다,화성\n,VN\n라,VN,,2027.1.2,2027.1.1\n가,VN\n마,VN,0207-03-05\n")
	expect(t, "verdicts", verdicts(v), "4:CREATE 6:INVALID_DATE 7:INVALID_FORMAT 8:REQUIRED 9:DATE_ORDER 10:DUPLICATE_CANDIDATE 11:INVALID_DATE")
	if message := v.Rows[1].Problems[0].Message; !strings.Contains(message, "C6") {
		t.Errorf("the message does not name the cell: %s", message)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	archive := func(name string, content []byte) string {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		must(must(w.Create(name)).Write(content))
		must(0, w.Close())
		return file.String()
	}
	o := newOffice(t)
	for name, tt := range map[string]struct {
		file   string
		want   error
		saying string
	}{
		"empty":          {"", sheet.ErrEmpty, ""},
		"header only":    {"성명,국적\n,\n", sheet.ErrEmpty, ""},
		"no header":      {"가나,VN,M12345678\n다라,NP,M87654321", sheet.ErrInvalid, "머리글"},
		"bad bytes":      {"name\nAndr\xe9\xff", sheet.ErrInvalid, "인코딩"},
		"open quote":     {"성명,비고\n가나,\"주의\n다라,\n", sheet.ErrInvalid, "2행"},
		"pdf":            {"%PDF-1.4", sheet.ErrType, ""},
		"xls":            {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", sheet.ErrType, ".xls"},
		"another zip":    {archive("word/document.xml", nil), sheet.ErrType, ""},
		"cut workbook":   {archive("xl/workbook.xml", nil)[:40], sheet.ErrInvalid, ""},
		"zip bomb":       {archive("xl/workbook.xml", make([]byte, 8<<20)), sheet.ErrLimit, "압축"},
		"too many rows":  {"성명,체류만료일\n" + strings.Repeat("가,2027-03-05\n", sheet.MaxRows+1), sheet.ErrLimit, "50,000"},
		"endless row":    {"성명\n" + strings.Repeat(",", 1<<20), sheet.ErrLimit, "행"},
		"too many bytes": {strings.Repeat("a", sheet.MaxBytes+1), sheet.ErrTooLarge, ""},
	} {
		if _, err := o.upload(tt.file); !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.saying) {
			t.Errorf("%s: %v, want %v saying %q", name, err, tt.want, tt.saying)
		}
	}
}

func TestExportImportsAgainUnchanged(t *testing.T) {
	o := newOffice(t)
	o.load("성명,국적,체류만료일,고용허가기간 만료일,취업활동기간 만료일,재직여부,언어\n=1+1,VN,2027.3.5,2027.4.5,2027.5.5,휴직,베트남어\n@가나,NP\n@가나,NP,2027.1.1\n")
	expect(t, "workers", o.listing(worker.DisplayName, worker.PermitEnd, worker.ActivityEnd, worker.WorkStatus, worker.Language),
		"=1+1|2027-04-05|2027-05-05|ON_LEAVE|vi;@가나|||ACTIVE|;@가나|||ACTIVE|")

	text, book := must(o.Export(t.Context(), o.hr, true)).Content, must(o.Export(t.Context(), o.hr, false)).Content
	if !bytes.HasPrefix(text, []byte("\uFEFF성명,")) || !bytes.Contains(text, []byte("\r\n'=1+1,VN")) {
		t.Errorf("CSV = %s", text)
	}
	opened := must(excelize.OpenReader(bytes.NewReader(book)))
	cells := must(opened.GetRows("근로자 명부"))[1]
	expect(t, "the name, its formula and a date", cells[0]+must(opened.GetCellFormula("근로자 명부", "A2"))+" "+cells[4], "=1+1 2027-03-05")
	for _, file := range [][]byte{text, book} {
		v := o.preview(string(file))
		expect(t, "verdicts", verdicts(v), "2:UNCHANGED 3:UNCHANGED 4:UNCHANGED")
		expect(t, "unmapped column", v.Layout.V.Index(""), -1)
	}
}
