// Package seal encrypts stored personal values with AES-256-GCM, under a ring
// of keys. Each ciphertext names its key and is bound to the row it belongs to.
package seal

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ErrUnreadable means that a ciphertext was altered, belongs to another row, or
// names a key that the ring lacks.
var ErrUnreadable = errors.New("a sealed value cannot be opened")

const (
	keySize     = 32
	maxNameSize = 64
	format      = 1 // format, name length, name, nonce, ciphertext, tag
)

// Key is one master key. Every key in use is derived from it.
type Key struct {
	name      string
	secret    []byte
	aead      cipher.AEAD
	versioned bool // named by the operator, for one purpose
}

// NewSecret returns a fresh master key as ParseKey reads it.
func NewSecret() string {
	secret := make([]byte, keySize)
	_, _ = rand.Read(secret)
	return base64.StdEncoding.EncodeToString(secret)
}

// ParseKey reads 32 bytes in Base64. Without a name, the key is named after
// its fingerprint.
func ParseKey(encoded, name string) (*Key, error) {
	secret, err := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded))
	if err != nil || len(secret) != keySize {
		return nil, errors.New("must be 32 bytes in Base64")
	}
	if len(name) > maxNameSize {
		return nil, fmt.Errorf("must have a version of at most %d bytes", maxNameSize)
	}
	key := &Key{name: name, secret: secret, versioned: name != ""}
	if name == "" {
		key.name = hex.EncodeToString(key.fingerprint()[:4])
	}
	block, err := aes.NewCipher(key.Derive("seal"))
	if err != nil {
		return nil, err
	}
	key.aead, err = cipher.NewGCMWithRandomNonce(block)
	return key, err
}

// Name is the key version that its ciphertexts carry.
func (k *Key) Name() string { return k.name }

// Encoded is the key as ParseKey reads it, for the secret screen to look for.
func (k *Key) Encoded() string { return base64.StdEncoding.EncodeToString(k.secret) }

// Derive returns 32 bytes for one purpose, such as signing access tokens.
func (k *Key) Derive(purpose string) []byte {
	derived, err := hkdf.Key(sha256.New, k.secret, nil, "munjigi "+purpose, keySize)
	if err != nil {
		panic(err) // only for a length that SHA-256 cannot give
	}
	return derived
}

func (k *Key) fingerprint() []byte { return k.Derive("fingerprint") }

func (k *Key) header() []byte { return append([]byte{format, byte(len(k.name))}, k.name...) }

// Ring seals with its first key and opens with any.
type Ring struct {
	keys      []*Key
	dedicated map[string]*Key // by table
}

// NewRing returns a ring that seals with current.
func NewRing(current *Key, others ...*Key) *Ring {
	return &Ring{keys: append([]*Key{current}, others...), dedicated: map[string]*Key{}}
}

// Current is the key that the ring seals with.
func (r *Ring) Current() *Key { return r.keys[0] }

// Masters are the ring's keys that have no version of their own, the current one first.
func (r *Ring) Masters() []*Key {
	return slices.DeleteFunc(slices.Clone(r.keys), func(k *Key) bool { return k.versioned })
}

// Dedicate has one table sealed with the named key of the ring. Call it before the ring is used.
func (r *Ring) Dedicate(table, name string) { r.dedicated[table] = r.named(name) }

// For returns a ring that opens the same, and seals with the table's key.
func (r *Ring) For(table string) *Ring {
	return NewRing(cmp.Or(r.dedicated[table], r.Current()), r.keys...)
}

// SealingNames names the keys that seal anything, so that processes can compare theirs.
func (r *Ring) SealingNames() string {
	var names []string
	for _, key := range r.sealing() {
		names = append(names, key.name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func (r *Ring) sealing() []*Key {
	return slices.AppendSeq([]*Key{r.Current()}, maps.Values(r.dedicated))
}

// Seal encrypts plain. Open needs the same binding, which should name the
// purpose, the company and the row, so that a ciphertext cannot be moved.
func (r *Ring) Seal(plain []byte, binding string) []byte {
	key := r.Current()
	return key.aead.Seal(key.header(), nil, plain, []byte(binding))
}

// KeyOf is the name of the key that sealed a value, or "" if it is not sealed.
func KeyOf(sealed []byte) string {
	if len(sealed) < 2 || sealed[0] != format || len(sealed) < 2+int(sealed[1]) {
		return ""
	}
	return string(sealed[2 : 2+int(sealed[1])])
}

// Open decrypts what Seal returned, or returns ErrUnreadable.
func (r *Ring) Open(sealed []byte, binding string) ([]byte, error) {
	key := r.named(KeyOf(sealed))
	if key == nil {
		return nil, ErrUnreadable
	}
	plain, err := key.aead.Open(nil, nil, sealed[2+len(key.name):], []byte(binding))
	if err != nil {
		return nil, ErrUnreadable
	}
	return plain, nil
}

// SealJSON seals value as JSON.
func (r *Ring) SealJSON(value any, binding string) ([]byte, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("seal %T: it has no JSON form", value)
	}
	return r.Seal(plain, binding), nil
}

// OpenJSON opens what SealJSON returned into dest, or returns ErrUnreadable.
func (r *Ring) OpenJSON(sealed []byte, binding string, dest any) error {
	plain, err := r.Open(sealed, binding)
	if err != nil || json.Unmarshal(plain, dest) != nil {
		return ErrUnreadable
	}
	return nil
}

func (r *Ring) named(name string) *Key {
	i := slices.IndexFunc(r.keys, func(k *Key) bool { return k.name == name })
	if i < 0 {
		return nil
	}
	return r.keys[i]
}
