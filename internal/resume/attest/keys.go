package attest

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"slices"
	"strings"

	"github.com/secure-systems-lab/go-securesystemslib/signerverifier"

	"github.com/munjigi/munjigi/gen/resume"
)

// A Key is an Ed25519 key, private or public.
type Key struct {
	// Public is its entry in a trust store.
	Public resume.TrustedKey
	signer *signerverifier.ED25519SignerVerifier
}

// NewKey returns a new private key as PKCS #8 PEM, and its public key as PEM.
func NewKey() (private, public []byte, err error) {
	publicKey, privateKey, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, nil, err
	}
	private, privateErr := x509.MarshalPKCS8PrivateKey(privateKey)
	public, publicErr := x509.MarshalPKIXPublicKey(publicKey)
	return pem.EncodeToMemory(&pem.Block{Type: signerverifier.PrivateKeyPEM, Bytes: private}),
		pem.EncodeToMemory(&pem.Block{Type: signerverifier.PublicKeyPEM, Bytes: public}), errors.Join(privateErr, publicErr)
}

// ParseKey reads PEM, and fails on any key but an Ed25519 one.
func ParseKey(text string) (Key, error) {
	loaded, err := signerverifier.LoadKey([]byte(text))
	if err != nil || loaded.KeyType != signerverifier.ED25519KeyType {
		return Key{}, errors.New("not an unencrypted Ed25519 key in PEM")
	}
	signer, err := signerverifier.NewED25519SignerVerifierFromSSLibKey(loaded)
	return Key{resume.TrustedKey{ID: loaded.KeyID, PublicKey: loaded.KeyVal.Public}, signer}, err
}

func keyOf(trusted resume.TrustedKey) (Key, error) {
	signer, err := signerverifier.NewED25519SignerVerifierFromSSLibKey(&signerverifier.SSLibKey{KeyID: trusted.ID, KeyVal: signerverifier.KeyVal{Public: trusted.PublicKey}})
	return Key{trusted, signer}, err
}

// Add trusts a key. It fails on one that the store has, so that a revoked key
// stays revoked.
func Add(trust *resume.Trust, key Key) error {
	if slices.ContainsFunc(trust.Keys, func(k resume.TrustedKey) bool { return k.PublicKey == key.Public.PublicKey }) {
		return errors.New("the trust store has this key already")
	}
	trust.Keys = append(trust.Keys, key.Public)
	return nil
}

// Find returns the key whose id begins with prefix. It fails unless exactly one does.
func Find(trust *resume.Trust, prefix string) (*resume.TrustedKey, error) {
	named := func(k resume.TrustedKey) bool { return strings.HasPrefix(k.ID, prefix) }
	i := slices.IndexFunc(trust.Keys, named)
	if len(prefix) < 8 || i < 0 || slices.ContainsFunc(trust.Keys[i+1:], named) {
		return nil, errors.New("name one key of the trust store by its id, or by its first 8 characters or more")
	}
	return &trust.Keys[i], nil
}
