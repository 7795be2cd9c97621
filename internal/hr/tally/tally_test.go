package tally_test

import (
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/tally"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

func TestWritersInOppositeOrdersLoseNothing(t *testing.T) {
	ctx, database, company := t.Context(), dbtest.Open(t), actor.CompanyID{UUID: db.NewID()}
	keys := []tally.Key{tally.KeyOf("task", "DRAFT", "a"), tally.KeyOf("task", "DONE", "b"), tally.KeyOf("tasks", "DONE", "b")}
	var writers errgroup.Group
	for i := range 30 {
		writers.Go(func() error {
			return database.Write(ctx, func(tx *db.Tx) error {
				for j := range keys {
					if err := tally.Move(ctx, tx, company, nil, []tally.Key{keys[(i+j)%len(keys)]}); err != nil {
						return err
					}
				}
				return nil
			})
		})
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	if err := database.Write(ctx, func(tx *db.Tx) error { return tally.Move(ctx, tx, company, keys[:1], keys[1:2]) }); err != nil {
		t.Fatal(err)
	}

	counters, err := tally.Read(ctx, database, company, "task")
	if err != nil || len(counters) != 2 || counters.Sum() != 60 || counters.Sum("DRAFT") != 29 || counters.Sum("", "b") != 31 {
		t.Errorf("counters = %v, %v", counters, err)
	}
	if sum, err := tally.Between(ctx, database, company, tally.KeyOf("task"), keys[0]); err != nil || sum != 31 {
		t.Errorf("Between = %d, %v; want 31", sum, err)
	}
}
