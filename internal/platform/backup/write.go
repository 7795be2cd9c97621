package backup

import (
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"slices"

	"filippo.io/age"
	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/platform/blob"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

// ErrChanged means that a file was deleted between the copy of the rows and the
// copy of its bytes. Another try will not hold it.
var ErrChanged = errors.New("files were being deleted during the backup")

// Write copies a database that may be in use, as of one moment, with every file
// that it names. It fails with ErrChanged, or with the error of a store or of out.
func Write(ctx context.Context, out io.Writer, database *db.DB, files *blob.Store, ring *seal.Ring) (Summary, error) {
	summary := Summary{TakenAt: database.Now()}
	version, err := db.SchemaVersion(ctx, database)
	if err != nil {
		return summary, err
	}
	sealed, err := age.Encrypt(out, keyWrapper{ring})
	if err != nil {
		return summary, err
	}
	compressed, _ := gzip.NewWriterLevel(sealed, gzip.BestSpeed)
	stream := gob.NewEncoder(compressed)
	if err := stream.Encode(header{version, summary.TakenAt}); err != nil {
		return summary, err
	}
	write := func(r record) error {
		summary.count(r)
		return stream.Encode(r)
	}

	var ids []uuid.UUID
	err = database.Dump(ctx, func(rows db.Rows) error {
		switch rows.Table {
		case "process": // no server runs on the copy
			return nil
		case "stored_file":
			for _, row := range rows.Values {
				ids = append(ids, uuid.MustParse(row[slices.Index(rows.Columns, "file_id")].(string)))
			}
		}
		return write(record{Rows: rows})
	})
	if err != nil {
		return summary, err
	}
	for _, id := range ids {
		content, err := readFile(ctx, database, files, id)
		if err == nil {
			err = write(record{FileName: blob.NameOf(id), File: content})
		}
		if err != nil {
			return summary, err
		}
	}
	return summary, errors.Join(compressed.Close(), sealed.Close())
}

// readFile returns no bytes for a lost file, which must not cost the backup of the rest.
func readFile(ctx context.Context, database *db.DB, files *blob.Store, id uuid.UUID) ([]byte, error) {
	content, err := files.Export(ctx, blob.NameOf(id))
	if !errors.Is(err, blob.ErrNotFound) {
		return content, err
	}
	err = database.Get(ctx, &id, "SELECT file_id FROM stored_file WHERE file_id = ?", id)
	if errors.Is(err, db.ErrNoRows) {
		err = ErrChanged
	}
	return nil, err
}
