package app

import (
	"errors"
	"fmt"
	"strings"

	"github.com/munjigi/munjigi/internal/platform/seal"
)

// OCRSettings switch on the server's half of OCR, and name the keys of its results.
type OCRSettings struct {
	Enabled      bool     `env:"DOCUMENT_OCR_ENABLED"`
	Key          string   `env:"OCR_RESULT_ENCRYPTION_KEY_BASE64"`
	KeyVersion   string   `env:"OCR_RESULT_KEY_VERSION" envDefault:"v1"`
	PreviousKeys []string `env:"OCR_RESULT_PREVIOUS_KEYS"` // each VERSION:KEY

	// ownRuntime has OCR on with no variable set, sealing with the master key.
	ownRuntime bool
}

func (s OCRSettings) check(callsEnabled bool) error {
	_, err := s.keys()
	switch {
	case s.ownRuntime:
	case callsEnabled != s.Enabled:
		return errors.New("AI_OCR_ENABLED and DOCUMENT_OCR_ENABLED must be both true or both false")
	case s.Enabled && s.Key == "":
		return errors.New("OCR_RESULT_ENCRYPTION_KEY_BASE64 is required when DOCUMENT_OCR_ENABLED is true; make one with: openssl rand -base64 32")
	}
	return err
}

// keys are the previous keys, and then the current one if it is set.
func (s OCRSettings) keys() (keys []*seal.Key, err error) {
	versions := map[string]bool{}
	add := func(variable, version, encoded string) {
		key, bad := seal.ParseKey(encoded, version)
		if bad == nil && (version == "" || versions[version]) {
			bad = errors.New("must have a version of its own")
		}
		if bad != nil {
			err = errors.Join(err, fmt.Errorf("%s %w", variable, bad))
		}
		keys, versions[version] = append(keys, key), true
	}
	for _, entry := range s.PreviousKeys {
		version, encoded, _ := strings.Cut(strings.TrimSpace(entry), ":")
		add("each VERSION:KEY of OCR_RESULT_PREVIOUS_KEYS", version, encoded)
	}
	if s.Key != "" {
		add("OCR_RESULT_ENCRYPTION_KEY_BASE64, with OCR_RESULT_KEY_VERSION,", strings.TrimSpace(s.KeyVersion), s.Key)
	}
	return keys, err
}
