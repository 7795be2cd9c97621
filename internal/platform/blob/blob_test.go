package blob_test

import (
	"bytes"
	"errors"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/iotest"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	"github.com/munjigi/munjigi/internal/platform/blob"
)

var content = bytes.Repeat([]byte("passport M12345678 "), 10_000)

func open(t *testing.T, url, dir string) *blob.Store {
	t.Helper()
	store, err := blob.Open(t.Context(), url, dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func read(t *testing.T, store *blob.Store, name string, key []byte) ([]byte, error) {
	r, err := store.Get(t.Context(), name, key)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

func TestFolderAndS3(t *testing.T) {
	backend := s3mem.New()
	if err := backend.CreateBucket("files"); err != nil {
		t.Fatal(err)
	}
	s3 := httptest.NewServer(gofakes3.New(backend).Server())
	defer s3.Close()
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "test")
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")

	for name, url := range map[string]string{"folder": "", "s3": "s3://files?region=test&use_path_style=true&endpoint=" + s3.URL} {
		t.Run(name, func(t *testing.T) {
			store := open(t, url, t.TempDir())
			key, err := store.Put(t.Context(), "ab/one", bytes.NewReader(content))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := read(t, store, "ab/one", key); err != nil || !bytes.Equal(got, content) {
				t.Errorf("read back %d bytes, %v", len(got), err)
			}
			if _, err := read(t, store, "ab/one", make([]byte, len(key))); err == nil {
				t.Error("another key opened the blob")
			}
			cut := io.MultiReader(bytes.NewReader(content), iotest.ErrReader(os.ErrDeadlineExceeded))
			if _, err := store.Put(t.Context(), "ab/one", cut); !errors.Is(err, os.ErrDeadlineExceeded) {
				t.Errorf("a broken upload gave %v", err)
			}
			if got, _ := read(t, store, "ab/one", key); !bytes.Equal(got, content) {
				t.Error("a broken upload was stored")
			}
			if err := errors.Join(store.Delete(t.Context(), "ab/one"), store.Delete(t.Context(), "cd/never")); err != nil {
				t.Fatal(err)
			}
			if _, err := read(t, store, "ab/one", key); err == nil {
				t.Error("a deleted blob was read")
			}
		})
	}
}

func TestBlobIsSealedAndWhole(t *testing.T) {
	dir := t.TempDir()
	store, path := open(t, "", dir), filepath.Join(dir, blob.Folder, "one")
	key, err := store.Put(t.Context(), "one", bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile(path)
	if err != nil || bytes.Contains(stored, []byte("M12345678")) {
		t.Fatalf("the blob is readable on disk, or missing: %v", err)
	}
	flipped := bytes.Clone(stored)
	flipped[100_000] ^= 1
	for damage, damaged := range map[string][]byte{"cut": stored[:len(stored)/2], "flipped": flipped} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := read(t, store, "one", key); err == nil {
			t.Errorf("a %s blob was read without error", damage)
		}
	}
}
