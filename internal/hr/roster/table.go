package roster

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Table is a list that HR can take to Excel.
type Table struct {
	Title   string // of the file and the sheet
	Action  string // of the audit row
	Columns []Column
	// Records gives put each row: a text for each column, dates as YYYY-MM-DD.
	Records func(put func([]string) error) error
}

// Column is a column of a Table.
type Column struct {
	Header string
	Width  float64
	Date   bool
}

// Exported is a Table as a file.
type Exported struct {
	Name, MIMEType string
	Content        []byte
}

// Export writes a workbook or CSV, in which no text becomes a formula, and an
// audit row. It fails with fault.ErrAccessDenied.
func (t Table) Export(ctx context.Context, database *db.DB, by actor.Actor, asCSV bool) (Exported, error) {
	if err := by.MayWrite(); err != nil {
		return Exported{}, err
	}
	var content bytes.Buffer
	file, write := Exported{Name: ".xlsx", MIMEType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}, t.writeWorkbook
	if asCSV {
		file, write = Exported{Name: ".csv", MIMEType: "text/csv; charset=utf-8"}, t.writeCSV
	}
	if err := write(&content); err != nil {
		return Exported{}, err
	}
	file.Name, file.Content = t.Title+" "+string(calendar.Of(database.Now()))+file.Name, content.Bytes()
	return file, database.Write(ctx, func(tx *db.Tx) error {
		return audit.Record(ctx, tx, by, audit.Change{Action: t.Action, TargetType: "COMPANY", TargetID: by.Company.UUID})
	})
}

// each gives put the header and then the records.
func (t Table) each(put func([]string) error) error {
	var header []string
	for _, c := range t.Columns {
		header = append(header, c.Header)
	}
	if err := put(header); err != nil {
		return err
	}
	return t.Records(put)
}

func (t Table) writeCSV(out *bytes.Buffer) error {
	out.WriteString("\uFEFF") // without it Excel reads the file as CP949
	w := csv.NewWriter(out)
	w.UseCRLF = true
	err := t.each(func(record []string) error {
		for i, cell := range record {
			if sheet.StartsFormula(cell) {
				record[i] = "'" + cell
			}
		}
		return w.Write(record)
	})
	w.Flush()
	return errors.Join(err, w.Error())
}

func (t Table) writeWorkbook(out *bytes.Buffer) error {
	book := excelize.NewFile()
	defer book.Close()
	date, errDate := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	// The text format keeps "=..." text even after someone edits the cell.
	text, errText := book.NewStyle(&excelize.Style{NumFmt: 49})
	bold, errBold := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err := errors.Join(errDate, errText, errBold, book.SetSheetName("Sheet1", t.Title)); err != nil {
		return err
	}
	w, err := book.NewStreamWriter(t.Title)
	if err != nil {
		return err
	}
	for i, c := range t.Columns {
		err = errors.Join(err, w.SetColWidth(i+1, i+1, c.Width))
	}
	err = errors.Join(err, w.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	if err != nil {
		return err
	}
	number := 0
	err = t.each(func(record []string) error {
		number++
		cells := make([]any, len(record))
		for i, value := range record {
			switch {
			case value == "":
			case number == 1:
				cells[i] = excelize.Cell{StyleID: bold, Value: value}
			case t.Columns[i].Date:
				day, _ := time.Parse(time.DateOnly, value)
				cells[i] = excelize.Cell{StyleID: date, Value: day}
			default:
				cells[i] = excelize.Cell{StyleID: text, Value: value}
			}
		}
		start, _ := excelize.CoordinatesToCellName(1, number)
		return w.SetRow(start, cells)
	})
	if err := errors.Join(err, w.Flush()); err != nil {
		return err
	}
	return book.Write(out)
}
