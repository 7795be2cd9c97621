package roster

import (
	"context"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/hr/worker"
)

// Export returns the unarchived workers, oldest first, as a workbook or as CSV.
// Either imports again as the same workers. It fails with fault.ErrAccessDenied.
func (s *Service) Export(ctx context.Context, by actor.Actor, asCSV bool) (Exported, error) {
	table := Table{Title: "근로자 명부", Action: "WORKERS_EXPORTED"}
	for _, field := range worker.Fields {
		table.Columns = append(table.Columns, Column{Header: field.Label(), Width: 15, Date: field.IsDate()})
	}
	table.Columns[0].Width = 26
	table.Columns = append(table.Columns, Column{Header: sheet.WorkerIDHeader, Width: 38})
	table.Records = func(put func([]string) error) error { return s.eachRecord(ctx, by.Company, put) }
	return table.Export(ctx, s.DB, by, asCSV)
}

func (s *Service) eachRecord(ctx context.Context, company actor.CompanyID, put func([]string) error) error {
	record := make([]string, len(worker.Fields))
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
