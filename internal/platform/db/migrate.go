package db

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

// Each file is one forward migration, numbered by its name.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// Processes that start together migrate in turn: on PostgreSQL under an advisory
// lock, and on SQLite under the write lock of an empty database beside the real one.
const (
	migrationLock     = 0x6d756e6a
	migrationLockFile = "migration.lock"
)

func (d *DB) lockMigrations(ctx context.Context, dataDir string) (unlock func(), err error) {
	if d.Postgres() {
		lock, err := d.reads.BeginTx(ctx, nil) // a write would be ended for its silence
		if err != nil {
			return nil, err
		}
		_, err = lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1, hashtext(current_schema()))", migrationLock)
		return func() { _ = lock.Rollback() }, err
	}
	dsn, err := privateSQLiteFile(dataDir, migrationLockFile)
	if err != nil {
		return nil, err
	}
	lock, err := sqlitePool(dsn+"?_busy_timeout=600000&_journal_mode=MEMORY", 1)
	if err != nil {
		return nil, err
	}
	_, err = lock.ExecContext(ctx, "BEGIN IMMEDIATE")
	return func() { _ = lock.Close() }, err
}

func (d *DB) migrate(ctx context.Context, dataDir string, version int64) error {
	unlock, err := d.lockMigrations(ctx, dataDir)
	if unlock != nil {
		defer unlock()
	}
	if err != nil {
		return err
	}
	gooseDialect := goose.DialectSQLite3
	if d.Postgres() {
		gooseDialect = goose.DialectPostgres
	}

	queue, err := rivermigrate.New(d.river, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}

	migrations, err := d.migrations()
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(gooseDialect, d.writes.DB, nil, goose.WithGoMigrations(migrations...))
	if err != nil {
		return err
	}
	if version > 0 {
		if _, err := provider.UpTo(ctx, version); err != nil {
			return err
		}
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("it has schema version %d from a newer release, and this one knows %d", stored, known)
	}
	return err
}

func (d *DB) migrations() ([]*goose.Migration, error) {
	names, err := fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	var migrations []*goose.Migration
	for _, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		ddl, err := migrationFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		up := &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, d.dialect.schema(string(ddl)))
			return err
		}}
		migrations = append(migrations, goose.NewGoMigration(version, up, nil))
	}
	return migrations, nil
}
