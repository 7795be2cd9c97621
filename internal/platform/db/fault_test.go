package db_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

func TestNothingCommitsAloneAfterSQLiteRanOutOfSpace(t *testing.T) {
	t.Parallel()
	ctx, database := t.Context(), dbtest.Location{DataDir: t.TempDir()}.Open(t)
	err := database.Write(ctx, func(tx *db.Tx) error {
		return errors.Join(
			tx.Exec(ctx, "PRAGMA max_page_count = 1"), // as many as it has
			add(ctx, tx, "before"), add(ctx, tx, strings.Repeat("x", 1<<20)), add(ctx, tx, "after"))
	})
	if got := stored(t, database); err == nil || !strings.Contains(err.Error(), "disk is full") || len(got) != 0 {
		t.Errorf("stored %v, err = %v", got, err)
	}
	if err := database.Write(ctx, func(tx *db.Tx) error { return add(ctx, tx, "later") }); err != nil {
		t.Errorf("the next write: %v", err)
	}
}

func TestOpeningTogetherMigratesOnce(t *testing.T) {
	t.Parallel()
	at := dbtest.New(t)
	at.DataDir = t.TempDir()
	var opening sync.WaitGroup
	for range 4 {
		opening.Go(func() {
			database, err := db.Open(t.Context(), at.URL, at.DataDir)
			if err == nil {
				err = database.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	opening.Wait()
	var repeated int
	err := at.Open(t).Get(t.Context(), &repeated, "SELECT COUNT(*) - COUNT(DISTINCT version_id) FROM goose_db_version")
	if err != nil || repeated != 0 {
		t.Errorf("%d migrations ran twice, %v", repeated, err)
	}
}

func TestFrozenWriterLosesItsLocksAndItsCommit(t *testing.T) {
	t.Parallel()
	ctx, database := t.Context(), dbtest.Open(t)
	if !database.Postgres() {
		t.Skip("SQLite's one writer cannot be ended from outside")
	}
	locked, thaw, frozen := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		frozen <- database.Write(ctx, func(tx *db.Tx) error {
			err := errors.Join(add(ctx, tx, "wanted"), add(ctx, tx, "stale"))
			close(locked)
			<-thaw
			return err
		})
	}()
	<-locked
	err := database.Write(ctx, func(patient *db.Tx) error {
		if err := errors.Join(patient.MayWait(ctx), add(ctx, patient, "patient")); err != nil {
			return err
		}
		// Silent until the frozen writer has been ended, and then some.
		return database.Write(ctx, func(tx *db.Tx) error {
			return errors.Join(add(ctx, tx, "wanted"), tx.Exec(ctx, "SELECT pg_sleep(0.5)"))
		})
	})
	close(thaw)
	if errFrozen := <-frozen; err != nil || errFrozen == nil || strings.Join(stored(t, database), " ") != "patient wanted" {
		t.Errorf("the waiting writer: %v; the frozen one: %v; stored %v", err, errFrozen, stored(t, database))
	}
}
