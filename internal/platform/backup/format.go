// Package backup writes a database and its stored files as one sealed stream,
// and restores that into an empty SQLite or PostgreSQL database.
//
// The stream is gob records, compressed by gzip, in the age format. Its key is
// sealed by the ring, so it can be neither read nor forged without the secret key.
package backup

import (
	"encoding/gob"
	"errors"
	"fmt"
	"time"

	"filippo.io/age"

	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

// ErrDamaged means that the stream was cut off or altered, or is no backup.
var ErrDamaged = errors.New("it is not a backup, or it is cut off or damaged")

// Summary says what a backup holds.
type Summary struct {
	TakenAt     time.Time
	Rows, Files int
	// Lost names the files that have a row but were not in the store.
	Lost []string
}

// header is the first record.
type header struct {
	SchemaVersion int64
	TakenAt       time.Time
}

// record is each of the others: rows, then files.
type record struct {
	Rows     db.Rows
	FileName string
	File     []byte // as the store holds it, sealed; empty if it was lost
}

func (s *Summary) count(r record) {
	switch {
	case r.FileName == "":
		s.Rows += len(r.Rows.Values)
	case len(r.File) == 0:
		s.Lost = append(s.Lost, r.FileName)
	default:
		s.Files++
	}
}

func init() { gob.Register(time.Time{}) }

const stanzaType = "munjigi-backup"

// keyWrapper is both the age recipient and the age identity of a ring.
type keyWrapper struct{ ring *seal.Ring }

// missingKeyError names the key that a backup needs.
type missingKeyError string

func (e missingKeyError) Error() string {
	return fmt.Sprintf("it was sealed with key %q, which is missing or different", string(e))
}

func (k keyWrapper) Wrap(fileKey []byte) ([]*age.Stanza, error) {
	return []*age.Stanza{{Type: stanzaType, Body: k.ring.Seal(fileKey, stanzaType)}}, nil
}

func (k keyWrapper) Unwrap(stanzas []*age.Stanza) ([]byte, error) {
	if len(stanzas) != 1 || stanzas[0].Type != stanzaType {
		return nil, ErrDamaged
	}
	fileKey, err := k.ring.Open(stanzas[0].Body, stanzaType)
	if err != nil {
		return nil, missingKeyError(seal.KeyOf(stanzas[0].Body))
	}
	return fileKey, nil
}
