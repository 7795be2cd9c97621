package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/munjigi/munjigi/internal/platform/files"
)

// maxRecordBytes bounds the memory of one row, whose every separator is a cell.
const maxRecordBytes = 256 << 10

func textGrids(file []byte) ([]grid, error) {
	text, ok := files.Text(file)
	if !ok {
		return nil, ErrInvalid.Saying("파일의 문자 인코딩을 읽을 수 없습니다. UTF-8, CP949(EUC-KR), UTF-16 가운데 하나여야 합니다. 엑셀에서 'CSV UTF-8'로 다시 저장해 주세요.")
	}
	lines := strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	// Excel reads this line as an option, and does not show it as a row.
	if first, rest, _ := strings.Cut(lines, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		lines = rest
	}
	var grids []grid
	for _, separator := range ",\t;|" {
		grids = append(grids, grid{scan: func(visit func(int, []string) bool) error { return scanText(lines, separator, visit) }})
	}
	return grids, nil
}

func scanText(text string, separator rune, visit func(int, []string) bool) error {
	budget := &io.LimitedReader{R: strings.NewReader(text)}
	r := newCSVReader(budget, separator)
	r.LazyQuotes = true
	for linesInCells := 0; ; {
		budget.N = maxRecordBytes
		start := r.InputOffset()
		cells, err := r.Read()
		if budget.N == 0 {
			return ErrLimit.Saying("한 행이 너무 깁니다. 닫히지 않은 따옴표가 없는지 확인해 주세요.")
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return ErrInvalid
		}
		// Excel counts empty lines as rows, and line breaks in a cell as none.
		line, _ := r.FieldPos(0)
		number, breaks := line-linesInCells, 0
		for _, cell := range cells {
			breaks += strings.Count(cell, "\n")
		}
		// A stray quote is text, unless it swallows the rows below it.
		if linesInCells += breaks; breaks > 0 {
			if _, err := newCSVReader(strings.NewReader(text[start:r.InputOffset()]), separator).Read(); errors.Is(err, csv.ErrQuote) {
				return ErrInvalid.Saying(fmt.Sprintf("%d행의 따옴표(\")가 닫히지 않았습니다.", number))
			}
		}
		if !visit(number, cells) {
			return nil
		}
	}
}

func newCSVReader(text io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return r
}
