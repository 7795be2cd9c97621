// Package idempotency makes a repeated request give the resource that its
// first delivery made.
package idempotency

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Request is one use of an Idempotency-Key.
type Request struct {
	Company actor.CompanyID
	Scope   string // the operation; keys of different scopes never meet
	Key     string
	Payload any // all that the request asks for; only a hash of its JSON is kept
	// Conflict is returned when the key was used with another payload.
	Conflict error
}

// Claim ties the key to fresh, the id of the resource that tx is about to
// make. If an earlier request holds the key, it returns that one's id and
// replay instead, after waiting for its transaction.
func (r Request) Claim(ctx context.Context, tx *db.Tx, fresh uuid.UUID) (id uuid.UUID, replay bool, err error) {
	payload, err := json.Marshal(r.Payload)
	if err != nil {
		return uuid.Nil, false, fmt.Errorf("hash the payload of %s: %w", r.Scope, err)
	}
	name := r.Company.String() + "\x00" + r.Scope + "\x00" + r.Key
	keyHash := sha256.Sum256([]byte(name))
	// With the key mixed in, the hash cannot be used to test a guessed payload.
	payloadHash := sha256.Sum256(append([]byte(name+"\x00"), payload...))

	added, err := tx.Affected(ctx, `
		INSERT INTO idempotency_key (key_hash, payload_hash, resource_id, created_at) VALUES (?, ?, ?, ?)
		ON CONFLICT DO NOTHING`, keyHash[:], payloadHash[:], fresh, tx.Now)
	if err != nil || added == 1 {
		return fresh, false, err
	}
	var first struct {
		PayloadHash []byte    `db:"payload_hash"`
		ResourceID  uuid.UUID `db:"resource_id"`
	}
	err = tx.Get(ctx, &first, "SELECT payload_hash, resource_id FROM idempotency_key WHERE key_hash = ?", keyHash[:])
	if err == nil && !bytes.Equal(first.PayloadHash, payloadHash[:]) {
		err = r.Conflict
	}
	return first.ResourceID, true, err
}
