package pdf

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/flopp/go-findfont"
)

// ErrFont means that no usable font is installed or named.
var ErrFont = errors.New("no usable font")

// Font files by preference. A letter is drawn with the first that has it.
var (
	koreanFonts   = []string{"NanumBarunGothic.ttf", "NanumGothic.ttf", "NanumGothic-Regular.ttf", "NotoSansKR-Regular.ttf", "Pretendard-Regular.ttf", "malgun.ttf", "AppleGothic.ttf", "UnDotum.ttf"}
	fallbackFonts = []string{"NotoSans-Regular.ttf", "LiberationSans-Regular.ttf", "arial.ttf", "DejaVuSansCondensed.ttf", "DejaVuSans.ttf", "seguisym.ttf", "DroidSansFallbackFull.ttf", "Arial Unicode.ttf"}
)

// Fonts is the machine's fonts, each read when a document first needs it. It
// is safe for concurrent use.
type Fonts struct {
	families func() ([]family, error)
}

// family loads a font's two weights. Without a bold file, both are the same.
type family struct {
	regular, bold     func() (*face, error)
	hasBold, fallback bool
}

// NewFonts returns the installed fonts. override is the value of MUNJIGI_FONT:
// empty, or TrueType files, listed as in PATH, that replace the Korean ones.
func NewFonts(override string) *Fonts {
	return &Fonts{families: sync.OnceValues(func() ([]family, error) {
		installed := map[string]string{}
		for _, path := range findfont.List() {
			installed[strings.ToLower(filepath.Base(path))] = path
		}
		find := func(names []string) (found []family) {
			for _, name := range names {
				if path, ok := installed[strings.ToLower(name)]; ok {
					found = append(found, newFamily(path, name))
				}
			}
			return found
		}
		var families []family
		for _, path := range filepath.SplitList(override) {
			named := newFamily(path, "MUNJIGI_FONT")
			if _, err := named.regular(); err != nil {
				return nil, err
			}
			families = append(families, named)
		}
		if override == "" {
			families = find(koreanFonts)
		}
		if len(families) == 0 {
			return nil, fmt.Errorf("%w: install a Korean TrueType font (Debian: fonts-nanum) or name one in MUNJIGI_FONT", ErrFont)
		}
		for _, f := range find(fallbackFonts) {
			f.fallback = true
			families = append(families, f)
		}
		return families, nil
	})}
}

// Check returns ErrFont if no PDF can be written with these fonts.
func (f *Fonts) Check() error {
	_, err := f.families()
	return err
}

// newFamily pairs a font with the bold file beside it. Errors name source and
// not the path, which may be a setting's value.
func newFamily(path, source string) family {
	loader := func(path string) func() (*face, error) {
		return sync.OnceValues(func() (*face, error) {
			file, err := os.ReadFile(path)
			if unreadable := new(fs.PathError); errors.As(err, &unreadable) {
				return nil, fmt.Errorf("%w: %s: %w", ErrFont, source, unreadable.Err)
			}
			loaded, err := parseFace(file)
			if err != nil {
				return nil, fmt.Errorf("%w: %s: %w", ErrFont, source, err)
			}
			return loaded, nil
		})
	}
	regular, extension := loader(path), filepath.Ext(path)
	stem := strings.TrimSuffix(strings.TrimSuffix(path, extension), "-Regular")
	for _, suffix := range []string{"Bold", "-Bold", " Bold", "bd"} {
		if _, err := os.Stat(stem + suffix + extension); err == nil {
			return family{regular: regular, bold: loader(stem + suffix + extension), hasBold: true}
		}
	}
	return family{regular: regular, bold: regular}
}
