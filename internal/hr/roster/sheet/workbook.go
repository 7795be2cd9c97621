package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/munjigi/munjigi/internal/hr/worker"
)

// What a workbook may unpack to. Real sheets pack at about 10 to 1.
const (
	maxUnpacked     = 160 << 20
	maxUnpackedPart = 32 << 20 // any but a sheet, since excelize decodes those whole
	maxPackingRatio = 100
	maxParts        = 10_000
)

func readWorkbook(file []byte, sheetName string) (table Table, err error) {
	if err := checkArchive(file); err != nil {
		return Table{}, err
	}
	defer func() {
		if recover() != nil { // excelize trusts the indexes in a file
			table, err = Table{}, ErrInvalid
		}
	}()
	// With equal limits excelize unpacks nothing to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return Table{}, ErrInvalid
	}
	defer book.Close()
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return Table{}, ErrInvalid
	}
	names := book.GetSheetList()
	if sheetName != "" {
		if names = slices.DeleteFunc(names, func(name string) bool { return worker.Tidy(name) != sheetName }); len(names) == 0 {
			return Table{}, ErrInvalid.Saying("그 이름의 시트가 파일에 없습니다.")
		}
	}
	if len(names) > maxSheets {
		return Table{}, ErrLimit.Saying("시트가 100개를 넘습니다. 명부 시트만 따로 저장해 주세요.")
	}
	var grids []grid
	for _, name := range names {
		visible, _ := book.GetSheetVisible(name)
		grids = append(grids, grid{
			name: worker.Tidy(name), hidden: !visible, date1904: properties.Date1904 != nil && *properties.Date1904,
			scan:   func(visit func(int, []string) bool) error { return scanSheet(book, name, visit) },
			merged: func() ([]area, error) { return mergedAreas(book, name) },
		})
	}
	return readLikeliest(grids)
}

// checkArchive refuses a zip bomb by its directory. A part that holds more than
// the directory says fails when it is read.
func checkArchive(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return ErrInvalid
	}
	var total uint64
	isWorkbook := false
	for _, part := range archive.File {
		limit := uint64(maxUnpackedPart)
		if strings.HasPrefix(part.Name, "xl/worksheets/") {
			limit = maxUnpacked
		}
		size, packed := part.UncompressedSize64, min(part.CompressedSize64, uint64(len(file)))
		if total += size; size > min(limit, 1<<20+packed*maxPackingRatio) || total > maxUnpacked || len(archive.File) > maxParts {
			return ErrLimit.Saying("압축을 푼 크기가 너무 큰 파일입니다. 명부 시트만 새 파일에 붙여 넣어 저장해 주세요.")
		}
		isWorkbook = isWorkbook || strings.HasSuffix(part.Name, "workbook.xml")
	}
	if !isWorkbook {
		return ErrType
	}
	return nil
}

func scanSheet(book *excelize.File, name string, visit func(int, []string) bool) error {
	rows, err := book.Rows(name)
	if err != nil {
		return ErrInvalid
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return ErrInvalid
		}
		if !visit(number, cells) {
			break
		}
	}
	if rows.Error() != nil {
		return ErrInvalid
	}
	return nil
}

// area is a column's cells, merged from one row down to another.
type area struct {
	letter      string
	top, bottom int
}

func mergedAreas(book *excelize.File, name string) ([]area, error) {
	// Asking excelize decodes the whole sheet again, so look first.
	some := false
	for _, part := range book.Pkg.Range {
		content, _ := part.([]byte)
		some = some || bytes.Contains(content, []byte("mergeCell "))
	}
	if !some {
		return nil, nil
	}
	merges, err := book.GetMergeCells(name, true)
	var areas []area
	for _, merge := range merges {
		letter, top, errTop := excelize.SplitCellName(merge.GetStartAxis())
		_, bottom, errBottom := excelize.SplitCellName(merge.GetEndAxis())
		areas, err = append(areas, area{letter, top, bottom}), cmp.Or(err, errTop, errBottom)
	}
	if err != nil {
		return nil, ErrInvalid
	}
	return areas, nil
}
