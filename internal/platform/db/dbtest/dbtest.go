// Package dbtest gives a test a database of its own: SQLite or, under the
// integration build tag, PostgreSQL at MUNJIGI_TEST_DATABASE_URL. Running the
// tests both ways so tests every store on both.
package dbtest

import (
	"testing"

	"github.com/munjigi/munjigi/internal/platform/db"
)

// Location is where a test's database is, as db.Open and the settings take it.
type Location struct{ URL, DataDir string }

// Open returns an empty, migrated database that is closed with the test.
func Open(t testing.TB) *db.DB {
	t.Helper()
	return New(t).Open(t)
}

// Open connects to the database at l until the test ends.
func (l Location) Open(t testing.TB) *db.DB {
	t.Helper()
	database, err := db.Open(t.Context(), l.URL, l.DataDir)
	if err != nil {
		t.Fatalf("open the test database: %v", err)
	}
	t.Cleanup(func() { _ = database.Close() })
	return database
}
