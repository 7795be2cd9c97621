// Package db runs one dialect of SQL on SQLite and PostgreSQL.
//
// Statements use ? placeholders and may end in FOR UPDATE, which SQLite's
// single writer makes needless and this package removes. Columns are UUID,
// TEXT, BIGINT, BOOLEAN, BYTEA or TIMESTAMPTZ. SQLite forgets that a column
// is a time inside an expression, so read one with ORDER BY and LIMIT 1, not
// with MAX.
package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNoRows is what Get returns when nothing matches.
var ErrNoRows = sql.ErrNoRows

// Querier reads, from the pool or inside a transaction.
type Querier interface {
	Get(ctx context.Context, dest any, query string, args ...any) error
	Select(ctx context.Context, dest any, query string, args ...any) error
}

// DB is an open, migrated database.
type DB struct {
	// Clock is the source of every stored time. Tests replace it before use.
	Clock func() time.Time

	reads   *sqlx.DB
	writes  *sqlx.DB
	group   *groupCommit // nil on PostgreSQL
	dialect *dialect
	river   RiverDriver
	closers []func()
}

// Now is the clock's time as both databases store it.
func (d *DB) Now() time.Time { return d.Clock().UTC().Truncate(time.Microsecond) }

// Postgres reports whether the database is PostgreSQL.
func (d *DB) Postgres() bool { return d.dialect.postgres }

// Get scans one row into dest, or returns ErrNoRows.
func (d *DB) Get(ctx context.Context, dest any, query string, args ...any) error {
	return d.reads.GetContext(ctx, dest, d.dialect.statement(query), args...)
}

// Select appends every row to the slice that dest points to.
func (d *DB) Select(ctx context.Context, dest any, query string, args ...any) error {
	return d.reads.SelectContext(ctx, dest, d.dialect.statement(query), args...)
}

// Close releases every connection.
func (d *DB) Close() error {
	for _, closePool := range d.closers {
		closePool()
	}
	return errors.Join(d.reads.Close(), d.writes.Close())
}

// IsUnavailable reports whether err means that the database cannot serve for
// now: it is down, shutting down, out of room or held by another process.
func IsUnavailable(err error) bool {
	if pg, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(pg.Code, "08") || strings.HasPrefix(pg.Code, "53") || strings.HasPrefix(pg.Code, "57P")
	}
	if lite, ok := errors.AsType[*sqlite.Error](err); ok {
		return lite.Code()&0xff == sqlite3.SQLITE_BUSY || lite.Code()&0xff == sqlite3.SQLITE_FULL
	}
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	return unreachable || errors.Is(err, driver.ErrBadConn)
}

// IsUniqueViolation reports whether err comes from a unique index or primary
// key. On PostgreSQL the transaction cannot go on after one.
func IsUniqueViolation(err error) bool {
	if pg, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pg.Code == "23505"
	}
	lite, ok := errors.AsType[*sqlite.Error](err)
	return ok && (lite.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE || lite.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)
}
