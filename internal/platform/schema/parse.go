package schema

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Limits bound the work that one input can cause: a schema's maxItems does
// not stop a validator from visiting every item. Zero means the default.
type Limits struct {
	Bytes  int // default 1 MiB
	Items  int // in one array or object; default 1,000
	Values int // in the whole input; default 20,000
}

const maxDepth = 32

// The keywords of problems that Parse finds. Validate uses JSON Schema's own.
const (
	Syntax       = "syntax" // not one JSON value in UTF-8
	DuplicateKey = "duplicateKey"
	NUL          = "nul" // \u0000, which PostgreSQL cannot store
	NumberRange  = "numberRange"
	MaxBytes     = "maxBytes"
	MaxDepth     = "maxDepth"
	MaxValues    = "maxValues"
)

// Parse reads exactly one JSON value as maps, slices, strings, float64s and
// bools. It stops at the first problem: one of the keywords above, or
// maxItems or maxProperties for a container beyond limits.Items.
func (s *Schema) Parse(data []byte, limits Limits) (any, []Problem) {
	limits = Limits{cmp.Or(limits.Bytes, 1<<20), cmp.Or(limits.Items, 1000), cmp.Or(limits.Values, 20_000)}
	if len(data) > limits.Bytes {
		return nil, []Problem{{Keyword: MaxBytes, Bound: strconv.Itoa(limits.Bytes)}}
	}
	p := parser{schema: s, limits: limits, decoder: jsontext.NewDecoder(bytes.NewBuffer(data))}
	value, problem := p.value()
	if problem == nil {
		if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
			problem = p.malformed(err)
		}
	}
	if problem != nil {
		return nil, []Problem{*problem}
	}
	return value, nil
}

type parser struct {
	schema  *Schema
	limits  Limits
	decoder *jsontext.Decoder
	values  int
}

func (p *parser) value() (any, *Problem) {
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, p.malformed(err)
	}
	if p.values++; p.values > p.limits.Values {
		return nil, p.exceeded(MaxValues, p.limits.Values)
	}
	if p.decoder.StackDepth() > maxDepth {
		return nil, p.exceeded(MaxDepth, maxDepth)
	}
	switch token.Kind() {
	case '{':
		return p.object()
	case '[':
		return p.array()
	case '"':
		return p.text(token)
	case '0':
		number, err := strconv.ParseFloat(token.String(), 64)
		if err != nil {
			return nil, p.problem(NumberRange)
		}
		return number, nil
	case 'n':
		return nil, nil
	default:
		return token.Bool(), nil
	}
}

func (p *parser) text(token jsontext.Token) (string, *Problem) {
	text := token.String()
	if strings.IndexByte(text, 0) >= 0 {
		return "", p.problem(NUL)
	}
	return text, nil
}

func (p *parser) object() (any, *Problem) {
	members := map[string]any{}
	for {
		token, err := p.decoder.ReadToken()
		if err != nil {
			return nil, p.malformed(err)
		}
		if token.Kind() == '}' {
			return members, nil
		}
		if len(members) == p.limits.Items {
			return nil, p.exceeded("maxProperties", p.limits.Items)
		}
		name, problem := p.text(token)
		if problem != nil {
			return nil, problem
		}
		if members[name], problem = p.value(); problem != nil {
			if p.schema.Declares(name) {
				problem.Pointer = segment(name) + problem.Pointer
			} else {
				problem.Pointer = ""
			}
			return nil, problem
		}
	}
}

func (p *parser) array() (any, *Problem) {
	items := []any{}
	for p.decoder.PeekKind() != ']' {
		if len(items) == p.limits.Items {
			return nil, p.exceeded("maxItems", p.limits.Items)
		}
		item, problem := p.value()
		if problem != nil {
			problem.Pointer = "/" + strconv.Itoa(len(items)) + problem.Pointer
			return nil, problem
		}
		items = append(items, item)
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return nil, p.malformed(err)
	}
	return items, nil
}

func (p *parser) problem(keyword string) *Problem {
	return &Problem{Keyword: keyword, Offset: int(p.decoder.InputOffset())}
}

func (p *parser) exceeded(keyword string, bound int) *Problem {
	problem := p.problem(keyword)
	problem.Bound = strconv.Itoa(bound)
	return problem
}

// malformed keeps only the place of err, whose text quotes the input.
func (p *parser) malformed(err error) *Problem {
	problem := p.problem(Syntax)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		problem.Keyword = DuplicateKey
	}
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		problem.Offset = int(syntactic.ByteOffset)
	}
	return problem
}
