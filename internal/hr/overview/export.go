package overview

import (
	"context"
	"strings"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/roster"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

var deadlineColumns = []roster.Column{
	{Header: "상태", Width: 18}, {Header: "성명", Width: 26}, {Header: "국적", Width: 14}, {Header: "할 일", Width: 34},
	{Header: "처리 기한", Width: 12, Date: true}, {Header: "신청 시작일", Width: 12, Date: true},
	{Header: "신청 마감일", Width: 12, Date: true}, {Header: "만료일", Width: 12, Date: true},
	{Header: "주의", Width: 50}, {Header: "근거의 종류", Width: 38}, {Header: "근거", Width: 70},
}

// ExportDeadlines is the whole list, days ahead, as a workbook or as CSV. It
// fails with fault.ErrAccessDenied.
func (s *Service) ExportDeadlines(ctx context.Context, by actor.Actor, days int, asCSV bool) (roster.Exported, error) {
	today := calendar.Of(s.DB.Now())
	table := roster.Table{Title: "기한 목록", Action: "DEADLINES_EXPORTED", Columns: deadlineColumns}
	table.Records = func(put func([]string) error) error {
		putAll := func(items []Deadline) error {
			for _, d := range items {
				if err := put(d.record()); err != nil {
					return err
				}
			}
			return nil
		}
		for _, state := range States {
			if err := s.walk(ctx, by.Company, today, state.stretch(today, days), putAll); err != nil {
				return err
			}
		}
		return nil
	}
	return table.Export(ctx, s.DB, by, asCSV)
}

func (d Deadline) record() []string {
	return []string{
		d.State.Label(), d.Worker.DisplayName, worker.CountryName(d.Worker.Nationality), d.Window.Label,
		string(d.Due), string(d.Opens), string(d.Closes), string(d.Expiry),
		strings.Join(d.Notes(), " "), d.Window.Grade.Label(), d.Window.Source,
	}
}
