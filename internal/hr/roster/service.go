package roster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/idempotency"
	"github.com/munjigi/munjigi/internal/hr/roster/sheet"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

const auditTarget = "WORKER_IMPORT"

// Service imports and exports rosters. Every method is for ADMIN and HR, and
// one that names an import returns ErrNotFound, ErrStale or ErrState.
type Service struct{ DB *db.DB }

// ReadFile takes an upload into memory, so that no sensitive column reaches a
// disk. It returns sheet.ErrTooLarge as soon as there is too much.
func ReadFile(content io.Reader) ([]byte, error) {
	file, err := io.ReadAll(http.MaxBytesReader(nil, io.NopCloser(content), sheet.MaxBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, sheet.ErrTooLarge
	}
	return file, err
}

// Upload reads a file, from the named sheet or the likeliest, and maps the
// headers that it knows. It returns package sheet's faults, or ErrKeyReused.
func (s *Service) Upload(ctx context.Context, by actor.Actor, key string, file []byte, sheetName string) (View, error) {
	if err := by.MayWrite(); err != nil {
		return View{}, err
	}
	table, err := readInTurn(ctx, file, sheetName)
	if err != nil {
		return View{}, err
	}
	im := Import{ID: db.NewID(), Company: by.Company, Status: Uploaded, Layout: db.JSON[sheet.Layout]{V: table.Layout}, ExpiresAt: s.DB.Now().Add(keptFor)}
	request := idempotency.Request{
		Company: by.Company, Scope: "roster upload", Key: key, Conflict: ErrKeyReused,
		Payload: fmt.Sprintf("%x %s", sha256.Sum256(file), sheetName),
	}
	id, replay := im.ID, false
	if err = s.insertRows(ctx, im, table.Rows); err == nil {
		err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
			if id, replay, err = request.Claim(ctx, tx, im.ID); err != nil || replay {
				return err
			}
			if err := db.Insert(ctx, tx, "roster_import", im); err != nil {
				return err
			}
			return audit.Record(ctx, tx, by, audit.Change{Action: "WORKER_IMPORT_CREATED", TargetType: auditTarget, TargetID: im.ID})
		})
	}
	if err != nil || replay {
		if err = errors.Join(err, s.remove(context.WithoutCancel(ctx), im.ID)); err != nil {
			return View{}, err
		}
	}
	return s.Get(ctx, by, id, FirstPage)
}

// readers bounds the memory of the workbooks that are unpacked at one time.
var readers = semaphore.NewWeighted(2)

func readInTurn(ctx context.Context, file []byte, sheetName string) (sheet.Table, error) {
	if err := readers.Acquire(ctx, 1); err != nil {
		return sheet.Table{}, err
	}
	defer readers.Release(1)
	return sheet.Read(file, sheetName)
}

func (s *Service) insertRows(ctx context.Context, im Import, all []sheet.Row) error {
	for position, read := range slices.Collect(slices.Chunk(all, batchRows)) {
		rows := make([]Row, len(read))
		for i, r := range read {
			rows[i] = Row{Number: r.Number, Cells: r.Cells, Status: RowPending}
		}
		b, err := im.batchOf(position, rows)
		if err == nil {
			err = s.DB.Write(ctx, func(tx *db.Tx) error { return db.Insert(ctx, tx, "roster_batch", b) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isField(field worker.Field) bool {
	return field == sheet.WorkerID || slices.Contains(worker.Fields, field)
}

// Map replaces the mapping from headers to fields. order, which may be empty,
// settles dates such as 03/04/2027. It returns ErrMapping or ErrSensitive.
func (s *Service) Map(ctx context.Context, by actor.Actor, id uuid.UUID, version int64, mapping map[string]worker.Field, order sheet.Order) (View, error) {
	return s.step(ctx, by, id, Editing, func(ctx context.Context, w *work) error {
		if err := w.expect(version); err != nil {
			return err
		}
		if err := remap(&w.Layout.V, mapping); err != nil {
			return err
		}
		w.DateOrder = order
		for i := range w.rows {
			w.rows[i].reset()
		}
		if err := w.saveRows(ctx); err != nil {
			return err
		}
		return w.finish(ctx, Mapped, "WORKER_IMPORT_MAPPED")
	})
}

func remap(layout *sheet.Layout, mapping map[string]worker.Field) error {
	for i := range layout.Columns {
		layout.Columns[i].Field = ""
	}
	for _, given := range slices.Sorted(maps.Keys(mapping)) {
		header, field := worker.Tidy(given), mapping[given]
		i := slices.IndexFunc(layout.Columns, func(c sheet.Column) bool { return c.Header == header })
		switch {
		case field == "":
		case slices.Contains(layout.Sensitive, header):
			return ErrSensitive
		case i < 0:
			return ErrMapping.Saying("파일에 없는 열을 지정했습니다.")
		case !isField(field):
			return ErrMapping.Saying(layout.Columns[i].Letter + "열에 알 수 없는 항목을 지정했습니다.")
		case layout.Index(field) >= 0:
			return ErrMapping.Saying(layout.Columns[i].Letter + "열의 항목을 다른 열에도 지정했습니다.")
		default:
			layout.Columns[i].Field = field
		}
	}
	if layout.Index(worker.DisplayName) < 0 {
		return ErrMapping
	}
	return nil
}

// reset forgets a preview that no longer holds.
func (r *Row) reset() {
	if r.Status == RowCommitted {
		return
	}
	if r.Preview = (Preview{}); r.Status != RowExcluded {
		r.Status = RowPending
	}
}

// Edit corrects one row. Values, written as a cell would be, take the place of its cells.
type Edit struct {
	Number   int
	Excluded *bool
	Values   worker.Values
}

// EditRows applies corrections, which must then be validated. It returns
// ErrMapping for an unknown field and fault.ErrValidation for an unknown row.
func (s *Service) EditRows(ctx context.Context, by actor.Actor, id uuid.UUID, version int64, edits []Edit) (View, error) {
	return s.step(ctx, by, id, Editing, func(ctx context.Context, w *work) error {
		if err := w.expect(version); err != nil {
			return err
		}
		for _, edit := range edits {
			row := w.row(edit.Number)
			if row == nil {
				return fault.ErrValidation.At("rows", fmt.Sprintf("%d행은 가져올 행이 아닙니다.", edit.Number))
			}
			if err := row.edit(edit); err != nil {
				return err
			}
		}
		if err := w.saveRows(ctx); err != nil {
			return err
		}
		return w.finish(ctx, Mapped, "WORKER_IMPORT_ROWS_EDITED")
	})
}

func (r *Row) edit(edit Edit) error {
	if r.Status == RowCommitted {
		return ErrState.Saying(fmt.Sprintf("%d행은 이미 반영되어 고칠 수 없습니다.", r.Number))
	}
	if r.Overrides == nil {
		r.Overrides = worker.Values{}
	}
	for field, text := range edit.Values {
		if !isField(field) {
			return ErrMapping.Saying(fmt.Sprintf("%d행에 알 수 없는 항목이 있습니다.", r.Number))
		}
		r.Overrides[field] = sheet.Screen(field, worker.Tidy(text))
	}
	if edit.Excluded != nil {
		if r.Status = RowPending; *edit.Excluded {
			r.Status = RowExcluded
		}
	}
	r.reset()
	r.Version++
	return nil
}

// Validate gives each open row its preview, and changes no worker. It returns
// ErrMapping while no column holds the name.
func (s *Service) Validate(ctx context.Context, by actor.Actor, id uuid.UUID, version int64) (View, error) {
	return s.step(ctx, by, id, Validating, func(ctx context.Context, w *work) error {
		if err := w.expect(version); err != nil {
			return err
		}
		if w.Layout.V.Index(worker.DisplayName) < 0 {
			return ErrMapping
		}
		previews, err := w.preview(ctx)
		if err != nil {
			return err
		}
		for i := range w.rows {
			if row := &w.rows[i]; row.Status != RowCommitted && row.Status != RowExcluded {
				row.show(previews[i])
			}
		}
		if err := w.saveRows(ctx); err != nil {
			return err
		}
		status := Ready
		if counts := countsOf(w.rows); counts.Of(RowInvalid) > 0 || counts.Of(RowValid) == 0 {
			status = ReviewRequired
			if counts.Of(RowInvalid) == 0 && counts.Of(RowCommitted) > 0 {
				status = Committed // HR has excluded all that a commit left over
			}
		}
		return w.finish(ctx, status, "WORKER_IMPORT_VALIDATED")
	})
}

func (r *Row) show(preview Preview) {
	if r.Preview, r.Status = preview, RowValid; len(preview.Problems) > 0 {
		r.Status, r.Action, r.Changes = RowInvalid, "", nil
	}
}
