package db

import (
	"strings"

	"github.com/jmoiron/sqlx"
)

type dialect struct{ postgres bool }

func (d *dialect) statement(query string) string {
	if d.postgres {
		return sqlx.Rebind(sqlx.DOLLAR, query)
	}
	return strings.TrimSuffix(query, "FOR UPDATE")
}

// SQLite takes a column's affinity from its type name, and the driver scans
// only TIMESTAMP columns as times. Its text already sorts by bytes.
var sqliteSchema = strings.NewReplacer(
	" TIMESTAMPTZ", " TIMESTAMP",
	" UUID", " TEXT",
	" BYTEA", " BLOB",
	` COLLATE "C"`, "",
	"\n--sqlite ", "\n",
)

// A line that begins with --sqlite or --postgres runs on that database alone.
func (d *dialect) schema(ddl string) string {
	if d.postgres {
		return strings.ReplaceAll(ddl, "\n--postgres ", "\n")
	}
	return sqliteSchema.Replace(ddl)
}

// Marks returns n placeholders for an IN list or a row of VALUES.
func Marks(n int) string { return strings.TrimSuffix(strings.Repeat("?,", n), ",") }

// Args widens a slice so that it can follow Marks as arguments.
func Args[T any](values []T) []any {
	args := make([]any, len(values))
	for i, v := range values {
		args[i] = v
	}
	return args
}
