package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

// KeyFile is the master key's name in the data folder.
const KeyFile = "secret.key"

// openKeys returns the ring, once the database has confirmed that it is its own.
func openKeys(ctx context.Context, s Settings, database *db.DB) (*seal.Ring, error) {
	source, secret := "MUNJIGI_SECRET_KEY", s.SecretKey
	if secret == "" {
		source = "MUNJIGI_SECRET_KEY is unset, and " + KeyFile + " in MUNJIGI_DATA_DIR"
		var err error
		if secret, err = readOrMakeKey(ctx, filepath.Join(s.DataDir, KeyFile), database); err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	key, err := seal.ParseKey(secret, "")
	if err != nil {
		return nil, fmt.Errorf("%s %w", source, err)
	}
	ocrKeys, err := s.OCR.keys()
	if err != nil {
		return nil, err
	}
	ring := seal.NewRing(key, ocrKeys...)
	if err := ring.Register(ctx, database); err != nil {
		return nil, fmt.Errorf("%s: %w (a key named by a version is OCR_RESULT_ENCRYPTION_KEY_BASE64, or one of OCR_RESULT_PREVIOUS_KEYS)", source, err)
	}
	return ring, nil
}

func readOrMakeKey(ctx context.Context, path string, database *db.DB) (string, error) {
	// Asked first: a process that starts beside this one writes the file before it registers the key.
	unused, err := seal.Unused(ctx, database)
	if err != nil {
		return "", err
	}
	secret, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if !unused {
			return "", errors.New("it is missing, but the database was sealed with a key; put that key back")
		}
		if err = writeOnce(path, seal.NewSecret()+"\n"); err == nil {
			secret, err = os.ReadFile(path)
		}
	}
	return string(secret), withoutPath(err)
}

// writeOnce makes a private file appear whole and durable, unless it exists.
func writeOnce(path, content string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".key-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(content)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every system can
	return folder.Close()
}

// withoutPath keeps a setting's value out of a file error.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
