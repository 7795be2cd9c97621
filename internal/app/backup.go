package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/munjigi/munjigi/internal/platform/backup"
	"github.com/munjigi/munjigi/internal/platform/blob"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/files"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

const backupTries = 3

// stores are the data without the services, for an operator's commands.
type stores struct {
	db    *db.DB
	files *blob.Store
	ring  *seal.Ring
}

// openStores migrates the database no further than version.
func (s Settings) openStores(ctx context.Context, ring *seal.Ring, version int64) (stores, error) {
	database, err := db.OpenAt(ctx, s.DatabaseURL, s.DataDir, version)
	if err != nil {
		return stores{}, explainDatabase(s, err)
	}
	files, err := blob.Open(ctx, s.BlobURL, s.DataDir)
	if err != nil {
		return stores{}, errors.Join(fmt.Errorf("MUNJIGI_BLOB_URL: %w", withoutPath(err)), database.Close())
	}
	return stores{database, files, ring}, nil
}

func (s stores) close() { _, _ = s.files.Close(), s.db.Close() }

// openExisting neither makes nor migrates data, so that a command run in the
// wrong place fails, and a backup can come before an upgrade.
func (s Settings) openExisting(ctx context.Context) (stores, error) {
	errNoData := errors.New("there is no data where MUNJIGI_DATA_DIR or MUNJIGI_DATABASE_URL points; give this command the server's settings")
	if _, err := os.Stat(filepath.Join(s.DataDir, db.SQLiteFile)); s.DatabaseURL == "" && errors.Is(err, fs.ErrNotExist) {
		return stores{}, errNoData
	}
	ring, err := s.ring()
	if err != nil {
		return stores{}, err
	}
	data, err := s.openStores(ctx, ring, 0)
	if err != nil {
		return stores{}, err
	}
	version, err := db.SchemaVersion(ctx, data.db)
	if err == nil && version == 0 {
		err = errNoData
	}
	if err == nil {
		err = ring.Check(ctx, data.db)
	}
	if err != nil {
		data.close()
	}
	return data, err
}

// Backup writes all data to a new file, which appears only when it is whole, and
// names the keys that a restore will need. A server may be running.
func Backup(ctx context.Context, s Settings, path string) (summary backup.Summary, keys []string, err error) {
	if _, err := os.Lstat(path); err == nil {
		return summary, nil, fmt.Errorf("%s already exists", path)
	}
	data, err := s.openExisting(ctx)
	if err != nil {
		return summary, nil, err
	}
	defer data.close()
	for range backupTries {
		err = files.WriteWhole(path, os.Rename, func(out io.Writer) (err error) {
			summary, err = backup.Write(ctx, out, data.db, data.files, data.ring)
			return err
		})
		if !errors.Is(err, backup.ErrChanged) {
			break
		}
	}
	if err == nil {
		err = data.db.Select(ctx, &keys, "SELECT key_name FROM seal_key UNION SELECT CAST(? AS TEXT)", data.ring.Current().Name())
	}
	return summary, keys, err
}

// Restore loads a backup into the empty database and the file store that the
// settings name. It fails as backup.Reader does. The next start migrates it.
func Restore(ctx context.Context, s Settings, in io.Reader) (backup.Summary, error) {
	ring, err := s.ring()
	if err != nil {
		return backup.Summary{}, err
	}
	archive, err := backup.Open(in, ring)
	if err != nil {
		return backup.Summary{}, err
	}
	data, err := s.openStores(ctx, ring, archive.SchemaVersion)
	if err != nil {
		return backup.Summary{}, err
	}
	defer data.close()
	return archive.Restore(ctx, data.db, data.files)
}
