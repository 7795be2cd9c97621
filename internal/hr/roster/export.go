package roster

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/xuri/excelize/v2"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Exported is a roster as a file.
type Exported struct {
	Name, MIMEType string
	Content        []byte
}

// Export returns the unarchived workers, oldest first, as a workbook or as CSV.
// Either imports again as the same workers.
func (s *Service) Export(ctx context.Context, by actor.Actor, asCSV bool) (Exported, error) {
	if err := by.MayWrite(); err != nil {
		return Exported{}, err
	}
	var content bytes.Buffer
	file, write := Exported{Name: ".xlsx", MIMEType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}, writeWorkbook
	if asCSV {
		file, write = Exported{Name: ".csv", MIMEType: "text/csv; charset=utf-8"}, writeCSV
	}
	if err := write(&content, func(put func([]string) error) error { return s.eachRecord(ctx, by.Company, put) }); err != nil {
		return Exported{}, err
	}
	file.Name, file.Content = "근로자 명부 "+string(calendar.Of(s.DB.Now()))+file.Name, content.Bytes()
	return file, s.DB.Write(ctx, func(tx *db.Tx) error {
		return audit.Record(ctx, tx, by, audit.Change{Action: "WORKERS_EXPORTED", TargetType: "COMPANY", TargetID: by.Company.UUID})
	})
}

// records gives put the header and then each worker, in the order of worker.Fields.
type records func(put func([]string) error) error

func (s *Service) eachRecord(ctx context.Context, company actor.CompanyID, put func([]string) error) error {
	record := make([]string, len(worker.Fields))
	for i, field := range worker.Fields {
		record[i] = field.Label()
	}
	if err := put(append(record, sheet.WorkerIDHeader)); err != nil {
		return err
	}
	for last := uuid.Nil; ; {
		workers, err := worker.After(ctx, s.DB, company, last, 1000)
		if err != nil || len(workers) == 0 {
			return err
		}
		for _, w := range workers {
			for i, field := range worker.Fields {
				if record[i] = w.Value(field); field == worker.WorkStatus {
					record[i] = sheet.StatusWords[w.Status][0]
				}
			}
			if err := put(append(record, w.ID.String())); err != nil {
				return err
			}
			last = w.ID
		}
	}
}

func writeCSV(out *bytes.Buffer, each records) error {
	out.WriteString("\uFEFF") // without it Excel reads the file as CP949
	w := csv.NewWriter(out)
	w.UseCRLF = true
	err := each(func(record []string) error {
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

func writeWorkbook(out *bytes.Buffer, each records) error {
	const name = "근로자 명부"
	book := excelize.NewFile()
	defer book.Close()
	date, errDate := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	// The text format keeps "=..." text even after someone edits the cell.
	text, errText := book.NewStyle(&excelize.Style{NumFmt: 49})
	bold, errBold := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err := errors.Join(errDate, errText, errBold, book.SetSheetName("Sheet1", name)); err != nil {
		return err
	}
	w, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	last := len(worker.Fields) + 1
	err = errors.Join(w.SetColWidth(1, 1, 26), w.SetColWidth(2, last-1, 15), w.SetColWidth(last, last, 38),
		w.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	if err != nil {
		return err
	}
	number := 0
	err = each(func(record []string) error {
		number++
		cells := make([]any, len(record))
		for i, value := range record {
			switch {
			case value == "":
			case number == 1:
				cells[i] = excelize.Cell{StyleID: bold, Value: value}
			case i < len(worker.Fields) && worker.Fields[i].IsDate():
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
