package seal_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

func newKey(t testing.TB, name string) *seal.Key {
	t.Helper()
	key, err := seal.ParseKey(seal.NewSecret(), name)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestOnlyTheSameKeyAndBindingOpen(t *testing.T) {
	t.Parallel()
	old, plain := newKey(t, ""), []byte("M12345678")
	sealed := seal.NewRing(old).Seal(plain, "row 1")
	if bytes.Contains(sealed, plain) {
		t.Fatal("the ciphertext holds the value")
	}
	rotated := seal.NewRing(newKey(t, ""), old)
	if got, err := rotated.Open(sealed, "row 1"); err != nil || !bytes.Equal(got, plain) {
		t.Errorf("Open = %q, %v", got, err)
	}
	if _, err := rotated.Open(sealed, "row 2"); !errors.Is(err, seal.ErrUnreadable) {
		t.Errorf("another binding: %v", err)
	}
	if _, err := seal.NewRing(newKey(t, "")).Open(sealed, "row 1"); !errors.Is(err, seal.ErrUnreadable) {
		t.Errorf("another key: %v", err)
	}
}

func TestRegisterRefusesAnotherKey(t *testing.T) {
	t.Parallel()
	ctx, database := t.Context(), dbtest.Open(t)
	master, ocr := newKey(t, ""), newKey(t, "v1")
	steps := []struct {
		name string
		ring *seal.Ring
		ok   bool
	}{
		{"first key", seal.NewRing(master), true},
		{"another key", seal.NewRing(newKey(t, "")), false},
		{"a key that only opens", seal.NewRing(master, ocr), true},
		{"without it again", seal.NewRing(master), true},
		{"a key that seals", seal.NewRing(ocr, master), true},
		{"a dropped key", seal.NewRing(master), false},
		{"another secret under a known name", seal.NewRing(master, newKey(t, "v1")), false},
		{"the same keys", seal.NewRing(master, ocr), true},
	}
	for _, step := range steps {
		if err := step.ring.Register(ctx, database); (err == nil) != step.ok {
			t.Errorf("%s: err = %v", step.name, err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	ring := seal.NewRing(newKey(f, "v1"))
	f.Add(ring.Seal([]byte("value"), "row"))
	f.Add([]byte{1, 200})
	f.Fuzz(func(t *testing.T, sealed []byte) {
		if plain, err := ring.Open(sealed, "row"); err == nil && string(plain) != "value" {
			t.Errorf("opened a forged value %q", plain)
		}
	})
}
