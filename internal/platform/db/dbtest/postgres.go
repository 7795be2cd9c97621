//go:build integration

package dbtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// New makes an empty schema that is dropped with the test.
func New(t testing.TB) Location {
	t.Helper()
	server := os.Getenv("MUNJIGI_TEST_DATABASE_URL")
	address, err := url.Parse(server)
	if server == "" || err != nil {
		t.Fatal("integration tests need a PostgreSQL URL in MUNJIGI_TEST_DATABASE_URL")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	execute(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { execute(t, server, "DROP SCHEMA "+schema+" CASCADE") })

	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return Location{URL: address.String(), DataDir: t.TempDir()}
}

func execute(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatalf("connect to PostgreSQL: %v", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
