package seal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/platform/db"
)

// ErrStillSealing means that a running server would go on sealing with another key.
var ErrStillSealing = errors.New("a running server still seals with an old key")

const resealBatch = 200

// Column is a column of sealed values, in a table that has a company_id.
type Column struct{ Table, ID, Name string }

// Binding ties a value to its column, company and row.
func (c Column) Binding(company, row uuid.UUID) string {
	return c.Table + "." + c.Name + " " + company.String() + " " + row.String()
}

// Rotate seals anew, with its table's key, every value that another key sealed,
// and then has the database forget the unused keys. It commits as it goes, beside
// running servers, so it can be stopped and run again. It returns how many
// values it changed, and fails with ErrStillSealing or ErrUnreadable.
func (r *Ring) Rotate(ctx context.Context, database *db.DB, columns []Column) (total int, err error) {
	// The last pass changes nothing: it shows that no old value was written back.
	for before := -1; total > before; {
		before = total
		if err := r.checkServers(ctx, database); err != nil {
			return total, err
		}
		for _, column := range columns {
			changed, err := r.For(column.Table).reseal(ctx, database, column)
			if total += changed; err != nil {
				return total, err
			}
		}
	}
	var kept []any
	for _, key := range r.sealing() {
		kept = append(kept, key.name)
	}
	return total, database.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(ctx, "DELETE FROM seal_key WHERE key_name NOT IN ("+db.Marks(len(kept))+")", kept...)
	})
}

func (r *Ring) checkServers(ctx context.Context, q db.Querier) error {
	var behind int
	err := q.Get(ctx, &behind, "SELECT COUNT(*) FROM process WHERE key_names <> ? AND expires_at > ?", r.SealingNames(), time.Now())
	if err == nil && behind > 0 {
		return ErrStillSealing
	}
	return err
}

type sealedValue struct {
	Row     uuid.UUID `db:"row_id"`
	Company uuid.UUID `db:"company_id"`
	Sealed  []byte    `db:"sealed"`
	fresh   []byte
}

func (r *Ring) reseal(ctx context.Context, database *db.DB, c Column) (changed int, err error) {
	current := r.Current().header()
	find := fmt.Sprintf("SELECT %[2]s AS row_id, company_id, %[3]s AS sealed FROM %[1]s WHERE %[2]s > ? AND substr(%[3]s, 1, %[4]d) <> ? ORDER BY %[2]s LIMIT %[5]d",
		c.Table, c.ID, c.Name, len(current), resealBatch)
	// A value that a server has changed meanwhile is left as the server wrote it.
	replace := fmt.Sprintf("UPDATE %[1]s SET %[3]s = ? WHERE %[2]s = ? AND %[3]s = ?", c.Table, c.ID, c.Name)
	for after := uuid.Nil; ; {
		var values []sealedValue
		if err := database.Select(ctx, &values, find, after, current); err != nil || len(values) == 0 {
			return changed, err
		}
		for i, v := range values {
			plain, err := r.Open(v.Sealed, c.Binding(v.Company, v.Row))
			if err != nil {
				return changed, fmt.Errorf("%s.%s of %s: %w", c.Table, c.Name, v.Row, err)
			}
			values[i].fresh, after = r.Seal(plain, c.Binding(v.Company, v.Row)), v.Row
		}
		err := database.Write(ctx, func(tx *db.Tx) (err error) {
			for _, v := range values {
				err = errors.Join(err, tx.Queue(ctx, replace, v.fresh, v.Row, v.Sealed))
			}
			return err
		})
		if err != nil {
			return changed, err
		}
		changed += len(values)
	}
}
