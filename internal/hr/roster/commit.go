package roster

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/idempotency"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Commit does what the preview showed for the valid rows among selected, or for
// all valid rows if none is selected. A row that would now do anything else
// becomes invalid instead. It returns ErrNoValidRows, ErrAmbiguous or ErrKeyReused.
func (s *Service) Commit(ctx context.Context, by actor.Actor, id uuid.UUID, key string, version int64, selected []int) (View, error) {
	selected = slices.Compact(slices.Sorted(slices.Values(selected)))
	request := idempotency.Request{Company: by.Company, Scope: "roster commit", Key: key, Payload: []any{id, version, selected}, Conflict: ErrKeyReused}
	isChosen := func(r Row) bool {
		_, listed := slices.BinarySearch(selected, r.Number)
		return r.Status == RowValid && (listed || len(selected) == 0)
	}
	return s.step(ctx, by, id, Committing, func(ctx context.Context, w *work) error {
		var replay bool
		err := w.write(ctx, 0, func(tx *db.Tx) (err error) {
			if _, replay, err = request.Claim(ctx, tx, id); err != nil || replay {
				return err
			}
			return cmp.Or(w.expect(version), w.mayCommit(isChosen))
		})
		if err != nil || replay && w.Version != version {
			return err
		}
		previews, err := w.preview(ctx)
		if err != nil {
			return err
		}
		reserved, err := w.reserve(ctx, previews, isChosen)
		if err != nil {
			return err
		}
		for position := range w.stored {
			if rows := w.batch(position); slices.ContainsFunc(rows, isChosen) {
				err := w.write(ctx, position*batchRows+len(rows), func(tx *db.Tx) error {
					return w.commitBatch(ctx, tx, position, previews[position*batchRows:], reserved, isChosen)
				})
				if err != nil {
					return err
				}
			}
		}
		status := Committed
		if counts := countsOf(w.rows); counts.Of(RowInvalid) > 0 {
			status = ReviewRequired
		} else if counts.Of(RowValid) > 0 {
			status = Ready
		}
		return w.finish(ctx, status, "WORKER_IMPORT_COMMITTED")
	})
}

func (w *work) mayCommit(isChosen func(Row) bool) error {
	if w.Status != Ready && w.Status != ReviewRequired || slices.ContainsFunc(w.rows, func(r Row) bool { return r.Status == RowPending }) {
		return ErrState.Saying("먼저 검증해 주세요.")
	}
	var first, ambiguous string
	for _, row := range w.rows {
		for _, p := range row.Problems {
			if first == "" {
				first = " " + strconv.Itoa(row.Number) + "행: " + p.Message
			}
			if p.Code == AmbiguousDate && ambiguous == "" {
				ambiguous = " " + p.Message
			}
		}
	}
	switch {
	case !slices.ContainsFunc(w.rows, isChosen):
		return ErrNoValidRows.Saying(ErrNoValidRows.Message + cmp.Or(ambiguous, first))
	case ambiguous != "": // the doubt is about the file, so no part of it goes in
		return ErrAmbiguous.Saying(ErrAmbiguous.Message + ambiguous)
	}
	return nil
}

// reserve returns the ids of the workers that will be created, by row number.
func (w *work) reserve(ctx context.Context, fresh []Preview, isChosen func(Row) bool) (map[int]uuid.UUID, error) {
	var numbers []int
	var names []string
	for i, row := range w.rows {
		if isChosen(row) && row.Action == Create && fresh[i].Action == Create && len(fresh[i].Problems) == 0 {
			numbers, names = append(numbers, row.Number), append(names, fresh[i].Values[worker.DisplayName])
		}
	}
	ids, err := worker.Reserve(ctx, func(fn func(*db.Tx) error) error { return w.write(ctx, 0, fn) }, w.Company, names)
	reserved := make(map[int]uuid.UUID, len(ids))
	for i, id := range ids {
		reserved[numbers[i]] = id
	}
	return reserved, err
}

// commitBatch saves a batch's workers and its rows together. fresh are the rows'
// previews as they would be now.
func (w *work) commitBatch(ctx context.Context, tx *db.Tx, position int, fresh []Preview, reserved map[int]uuid.UUID, isChosen func(Row) bool) error {
	rows := w.batch(position)
	var ids []uuid.UUID
	for i, row := range rows {
		if isChosen(row) && fresh[i].WorkerID != uuid.Nil {
			ids = append(ids, fresh[i].WorkerID)
		}
	}
	locked, err := worker.LockAll(ctx, tx, w.Company, ids)
	if err != nil {
		return err
	}
	var edits []worker.Edit
	saved := map[*Row]*worker.Worker{}
	for i := range rows {
		row, now := &rows[i], fresh[i]
		if !isChosen(*row) {
			continue
		}
		before := locked[now.WorkerID]
		after := now.against(before)
		asShown := now.WorkerID == row.WorkerID && slices.Equal(now.Changes, row.Changes)
		if len(now.Problems) == 0 && now.Action != Unchanged && !asShown {
			now.refuse(worker.DisplayName, "PREVIEW_OUTDATED", "미리보기 뒤에 근로자 정보가 바뀌었습니다. 다시 검증해 주세요.")
		}
		if row.show(now); row.Status == RowValid {
			row.Status, saved[row] = RowCommitted, &after
			if now.Action != Unchanged {
				edits = append(edits, worker.Edit{Before: before, After: &after, Reserved: reserved[row.Number]})
			}
		}
	}
	if err := worker.Save(ctx, tx, w.by, edits...); err != nil {
		return err
	}
	for row, after := range saved {
		row.WorkerID = after.ID
	}
	b, err := w.batchOf(position, rows)
	if err != nil {
		return err
	}
	return saveBatch(ctx, tx, b)
}
