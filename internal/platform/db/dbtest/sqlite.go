//go:build !integration

package dbtest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/munjigi/munjigi/internal/platform/db"
)

// Copying a migrated file is far quicker than migrating for every test.
var migrated = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "munjigi-dbtest")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	database, err := db.Open(context.Background(), "", dir)
	if err != nil {
		return nil, err
	}
	if err := database.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, db.SQLiteFile))
})

// New makes an empty database that is removed with the test.
func New(t testing.TB) Location {
	t.Helper()
	dir := t.TempDir()
	file, err := migrated()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, db.SQLiteFile), file, 0o600)
	}
	if err != nil {
		t.Fatalf("make the test database: %v", err)
	}
	return Location{DataDir: dir}
}
