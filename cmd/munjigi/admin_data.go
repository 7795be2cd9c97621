package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/platform/backup"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make. It must not exist."`
}

func (backupCommand) Help() string {
	return `The file holds the database and every stored file as of one moment. It is
sealed with the secret key and does not hold that key: keep a copy elsewhere.
The status is 1 if the backup was made but the store had lost a file.

Example:

	munjigi admin backup /var/backups/munjigi-$(date +%F).backup`
}

func (c backupCommand) Run(ctx context.Context, std streams) error {
	settings, err := app.LoadSettings(os.Environ())
	if err != nil {
		return err
	}
	summary, keys, err := app.Backup(ctx, settings, c.File)
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	fmt.Fprintf(std.Out, "A restore needs the secret key (%s), which is not in the backup. Keep a copy of\n%s or MUNJIGI_SECRET_KEY on another machine, apart from the backups.\n",
		strings.Join(keys, " and "), app.KeyFile)
	return printSummary(std, "backed up", summary)
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup made."`
}

func (restoreCommand) Help() string {
	return `The settings name the target, which may be SQLite or PostgreSQL whichever the
backup came from. A database that holds data is refused. The backup's key must be
in MUNJIGI_SECRET_KEY, or in secret.key in the data folder.

Example:

	mkdir -m 700 restored && cp /safe/secret.key restored/
	MUNJIGI_DATA_DIR=restored munjigi admin restore munjigi-2027-03-05.backup`
}

func (c restoreCommand) Run(ctx context.Context, std streams) error {
	settings, err := app.LoadSettings(os.Environ())
	if err != nil {
		return err
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	summary, err := app.Restore(ctx, settings, file)
	if err != nil {
		return fmt.Errorf("%s was not restored: %w", c.File, err)
	}
	return printSummary(std, "restored", summary)
}

func printSummary(std streams, done string, s backup.Summary) error {
	fmt.Fprintf(std.Out, "%s: %d rows and %d files, as of %s\n", done, s.Rows, s.Files, s.TakenAt.Format(time.RFC3339))
	if len(s.Lost) == 0 {
		return nil
	}
	fmt.Fprintf(std.Err, "The file store lacked these; check MUNJIGI_BLOB_URL, and keep earlier backups:\n  %s\n", strings.Join(s.Lost, "\n  "))
	return errJudgedFailed
}

type rotateKeyCommand struct{}

func (rotateKeyCommand) Help() string {
	return `With the key in secret.key, this makes a new key and sets the old one aside.
With MUNJIGI_SECRET_KEY, first give every server the new key there and the old one
in MUNJIGI_OTHER_SECRET_KEYS. It can be interrupted and run again.
docs/operations.md has the steps.

Examples:

	munjigi admin rotate-key
	MUNJIGI_SECRET_KEY=$NEW MUNJIGI_OTHER_SECRET_KEYS=$OLD munjigi admin rotate-key`
}

func (rotateKeyCommand) Run(ctx context.Context, std streams) error {
	settings, err := app.LoadSettings(os.Environ())
	if err != nil {
		return err
	}
	rotation, err := app.RotateKey(ctx, settings)
	switch {
	case errors.Is(err, seal.ErrStillSealing):
		return fmt.Errorf("%w; restart it so that it reads key %s, and run this again", err, rotation.Key)
	case err != nil && rotation.Key != "":
		return fmt.Errorf("stopped after %d values; keep every key, and run this again to go on: %w", rotation.Values, err)
	case err != nil:
		return err
	}
	fmt.Fprintf(std.Out, "resealed: %d values; the data now needs key %s alone\n", rotation.Values, rotation.Key)
	for _, path := range rotation.Retired {
		fmt.Fprintln(std.Out, "old key:", path)
	}
	fmt.Fprintln(std.Out, "Copy the new key to a safe place and make a backup. Earlier backups still need the old key.\nRestart every server without the old key.")
	return nil
}
