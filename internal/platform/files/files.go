// Package files decodes the text files that people save, and writes private
// files that appear whole or not at all.
package files

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes UTF-8, CP949, or UTF-16 with a BOM, and reports whether it could.
func Text(data []byte) (string, bool) {
	charset := korean.EUCKR // which is CP949
	if utf8.Valid(data) {
		charset = unicode.UTF8
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	// The decoders mark a bad byte instead of failing.
	return string(text), err == nil && !bytes.ContainsRune(text, utf8.RuneError)
}

// WriteWhole makes a private file appear whole and durable. place is os.Rename,
// or os.Link to keep a file that exists.
func WriteWhole(path string, place func(draft, path string) error, fill func(io.Writer) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err = errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := place(draft.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every system can
	return folder.Close()
}
