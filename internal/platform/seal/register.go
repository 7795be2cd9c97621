package seal

import (
	"bytes"
	"context"
	"fmt"

	"github.com/munjigi/munjigi/internal/platform/db"
)

type knownKey struct {
	Name        string `db:"key_name"`
	Fingerprint []byte `db:"fingerprint"`
}

// Unused reports whether no key has been registered with the database, which
// is the only time that one may be made.
func Unused(ctx context.Context, q db.Querier) (bool, error) {
	var keys int
	err := q.Get(ctx, &keys, "SELECT COUNT(*) FROM seal_key")
	return keys == 0, err
}

// Register records that the ring's sealing keys may have sealed values in the
// database. It fails as Check does.
func (r *Ring) Register(ctx context.Context, database *db.DB) error {
	return database.Write(ctx, func(tx *db.Tx) error {
		for _, key := range r.sealing() {
			if err := tx.Exec(ctx, "INSERT INTO seal_key (key_name, fingerprint) VALUES (?, ?) ON CONFLICT DO NOTHING", key.name, key.fingerprint()); err != nil {
				return err
			}
		}
		return r.Check(ctx, tx)
	})
}

// Check fails when the database knows a key that the ring lacks or holds with
// another secret, since what that key sealed could not be opened.
func (r *Ring) Check(ctx context.Context, q db.Querier) error {
	var known []knownKey
	if err := q.Select(ctx, &known, "SELECT key_name, fingerprint FROM seal_key"); err != nil {
		return err
	}
	for _, want := range known {
		if key := r.named(want.Name); key == nil || !bytes.Equal(key.fingerprint(), want.Fingerprint) {
			return fmt.Errorf("the database was sealed with key %q, which is missing or different", want.Name)
		}
	}
	return nil
}
