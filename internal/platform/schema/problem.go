package schema

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// MaxProblems is the most that Validate returns.
const MaxProblems = 50

// Problem says where an input is wrong and how.
type Problem struct {
	// Pointer (RFC 6901) holds declared names and indexes only: it stops at
	// the parent of any other key. For "required" it names the absent member.
	Pointer string
	// Keyword is the JSON Schema keyword that failed, or one of Parse's.
	Keyword string
	// Bound is what the schema asks for: a number, a pattern, a format, or
	// the allowed types or values joined by ", ". It may be empty.
	Bound string
	// Offset is the byte at which Parse stopped; zero for other problems.
	Offset int
}

func (p Problem) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %s %s", cmp.Or(p.Pointer, "/"), p.Keyword, p.Bound))
}

// Validate checks a value that came from Parse, or is made of the same Go
// types. The problems are distinct, and sorted by pointer.
func (s *Schema) Validate(value any) []Problem {
	failure, failed := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(value))
	if !failed {
		return nil
	}
	problems := s.flatten(nil, value, failure, nil)
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.Pointer, b.Pointer), strings.Compare(a.Keyword, b.Keyword), strings.Compare(a.Bound, b.Bound))
	})
	problems = slices.Compact(problems)
	return problems[:min(len(problems), MaxProblems)]
}

// flatten appends the leaves of failure, whose parent is at enclosing.
func (s *Schema) flatten(problems []Problem, root any, failure *jsonschema.ValidationError, enclosing []string) []Problem {
	at := failure.InstanceLocation
	var missing []string
	switch k := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			problems = s.flatten(problems, root, cause, at)
		}
		return problems
	case *kind.AnyOf, *kind.OneOf:
		// Where only one alternative has the value's type, as in "X or
		// null", that one's problems are the useful ones.
		fitting := slices.DeleteFunc(slices.Clone(failure.Causes), func(cause *jsonschema.ValidationError) bool {
			return isWrongType(cause, len(at))
		})
		if len(fitting) == 1 {
			return s.flatten(problems, root, fitting[0], at)
		}
		if len(fitting) == 0 && len(failure.Causes) > 0 {
			return append(problems, Problem{Pointer: s.Pointer(root, at), Keyword: "type"})
		}
	case *kind.PropertyNames:
		at = enclosing // the library overwrites this error's own location
	case *kind.Required:
		missing = k.Missing
	case *kind.DependentRequired:
		missing = k.Missing
	}
	pointer := s.Pointer(root, at)
	for _, name := range missing {
		if strings.Count(pointer, "/") < len(at) {
			return append(problems, Problem{Pointer: pointer, Keyword: "required", Bound: strings.Join(missing, ", ")})
		}
		problems = append(problems, Problem{Pointer: pointer + segment(name), Keyword: "required"})
	}
	if missing != nil {
		return problems
	}
	keyword := "not" // a false schema, or "not"
	if path := failure.ErrorKind.KeywordPath(); len(path) > 0 {
		keyword = path[0]
	}
	return append(problems, Problem{Pointer: pointer, Keyword: keyword, Bound: bound(failure.ErrorKind)})
}

func isWrongType(failure *jsonschema.ValidationError, depth int) bool {
	switch failure.ErrorKind.(type) {
	case *kind.Reference:
		return len(failure.Causes) == 1 && isWrongType(failure.Causes[0], depth)
	case *kind.Type:
		return len(failure.InstanceLocation) == depth
	}
	return false
}

func bound(failure jsonschema.ErrorKind) string {
	switch k := failure.(type) {
	case *kind.Type:
		return strings.Join(k.Want, ", ")
	case *kind.Enum:
		values := make([]string, len(k.Want))
		for i, value := range k.Want {
			values[i] = fmt.Sprint(cmp.Or(value, any("null")))
		}
		return strings.Join(values, ", ")
	case *kind.Const:
		return fmt.Sprint(k.Want)
	case *kind.Format:
		return k.Want
	case *kind.Pattern:
		return k.Want
	case *kind.MinLength:
		return strconv.Itoa(k.Want)
	case *kind.MaxLength:
		return strconv.Itoa(k.Want)
	case *kind.MinItems:
		return strconv.Itoa(k.Want)
	case *kind.MaxItems:
		return strconv.Itoa(k.Want)
	case *kind.MinProperties:
		return strconv.Itoa(k.Want)
	case *kind.MaxProperties:
		return strconv.Itoa(k.Want)
	case *kind.Minimum:
		return decimal(k.Want)
	case *kind.Maximum:
		return decimal(k.Want)
	case *kind.ExclusiveMinimum:
		return decimal(k.Want)
	case *kind.ExclusiveMaximum:
		return decimal(k.Want)
	}
	return ""
}

func decimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}

// Pointer is the safe pointer for a path into a parsed value: it ends before
// the first key that the schema does not declare.
func (s *Schema) Pointer(value any, path []string) string {
	var pointer string
	for _, token := range path {
		switch container := value.(type) {
		case []any:
			index, err := strconv.Atoi(token)
			if err != nil || index < 0 || index >= len(container) {
				return pointer
			}
			value = container[index]
		case map[string]any:
			if !s.Declares(token) {
				return pointer
			}
			value = container[token]
		default:
			return pointer
		}
		pointer += segment(token)
	}
	return pointer
}

func segment(name string) string {
	return "/" + strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")
}
