package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"testing"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// checkRead holds for any file: a fault, or a rectangular table in row order.
func checkRead(t *testing.T, file []byte) {
	table, err := sheet.Read(file, "")
	if _, explained := errors.AsType[*fault.Error](err); err != nil && !explained {
		t.Fatalf("an error that is no fault: %v", err)
	}
	last := 0
	for _, row := range table.Rows {
		if row.Number <= last || len(row.Cells) != len(table.Columns) {
			t.Fatalf("row %d after %d has %d cells for %d columns", row.Number, last, len(row.Cells), len(table.Columns))
		}
		for _, cell := range row.Cells {
			if !utf8.ValidString(cell) || bytes.ContainsRune([]byte(cell), 0) {
				t.Fatalf("cell %q cannot be stored", cell)
			}
		}
		last = row.Number
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("명부\n\n성명,국적,계약기간,여권\n\"가,\n나\",VN,26.3.6~27.3.5,M1\n다,〃\n합계,2명"))
	f.Add([]byte("sep=;\r성명;근로계약;\r;시작일;종료일\r=\"가\";1;'=2;;x"))
	f.Add([]byte("\xff\xfen\x00a\x00m\x00e\x00\n\x00a\x00"))
	f.Fuzz(checkRead)
}

// FuzzWorksheet changes the XML inside a sound workbook, which a changed ZIP never reaches.
func FuzzWorksheet(f *testing.F) {
	empty, _ := excelize.NewFile().WriteToBuffer()
	parts, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(`<worksheet><sheetData><row r="2"><c r="B2" t="str"><v>name</v></c><c t="str"><v>visa</v></c></row>` +
		`<row><c r="B3" t="inlineStr"><is><t>a</t></is></c><c><v>46451</v></c></row><row><c r="B4"><v>1</v></c><c t="s"><v>9</v></c></row></sheetData>` +
		`<mergeCells><mergeCell ref="C3:C4"/></mergeCells></worksheet>`)
	f.Fuzz(func(t *testing.T, worksheet string) {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		for _, part := range parts.File {
			if part.Name != "xl/worksheets/sheet1.xml" {
				_ = w.Copy(part)
			}
		}
		part, _ := w.CreateHeader(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml"})
		_, _ = io.WriteString(part, worksheet)
		_ = w.Close()
		checkRead(t, file.Bytes())
	})
}

func FuzzDates(f *testing.F) {
	for _, seed := range []string{"2027. 3. 5.(금)", "03/04/2027", "27년3월5일", "46451.5", "5-Mar-27", "2027-03-04T15:30:00Z", "20270230"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		var dates sheet.Dates
		dates.Learn(cell)
		for _, day := range dates.Read(cell) {
			if again := dates.Read(string(day)); len(again) != 1 || again[0] != day || calendar.Of(day.Time()) != day {
				t.Fatalf("%q reads as %q, and that as %q", cell, day, again)
			}
		}
	})
}
