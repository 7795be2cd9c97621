//go:build integration

package pdf

import "testing"

// Real fonts build syllables and accented letters from parts.
func TestSubsetsOfInstalledFonts(t *testing.T) {
	families, err := NewFonts("").families()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		whole, err := family.regular()
		if err != nil {
			t.Fatal(err)
		}
		checkSubset(t, whole, "가뷁똠阮 Nguyễn Hường Ặ½")
	}
}
