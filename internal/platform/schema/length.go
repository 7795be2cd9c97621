package schema

import (
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/unicode/norm"
)

// Normalizing makes maxLength count characters after trimming and NFKC, so that
// a text's length does not depend on who encoded it. Call it before Compile.
func (s *Set) Normalizing() *Set {
	s.normalizing = true
	return s
}

const (
	// One character is at most this many code points when decomposed. The same
	// bound keeps padding from carrying a text of any size past its limit.
	mostDecomposed = 4
	// NFKC makes at most this many characters of one.
	mostExpanded = 18
)

func fits(text string, limit int) bool {
	switch sent := utf8.RuneCountInString(text); {
	case sent*mostExpanded <= limit:
		return true
	case sent > limit*mostDecomposed:
		return false
	}
	return utf8.RuneCountInString(norm.NFKC.String(strings.TrimSpace(text))) <= limit
}

// normalizedLength stands in for a schema's maxLength.
type normalizedLength int

func (limit normalizedLength) Validate(ctx *jsonschema.ValidatorContext, value any) {
	if text, ok := value.(string); ok && !fits(text, int(limit)) {
		ctx.AddError(&kind.MaxLength{Want: int(limit)})
	}
}

func normalizeLength(node *jsonschema.Schema) {
	if node.MaxLength != nil {
		node.Extensions = append(node.Extensions, normalizedLength(*node.MaxLength))
		node.MaxLength = nil
	}
}
