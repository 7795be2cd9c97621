// Package schema parses untrusted JSON strictly and validates it against a
// JSON Schema. What it reports is safe to log and to return: a problem holds
// only what the schema itself declares, never a value or a key of the input.
package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

const base = "schema:///"

// Set compiles schemas that may refer to each other, and to nothing else.
// It is safe for concurrent use.
type Set struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	root     string

	normalizing bool
}

// FromFS is the schemas in fsys. A reference is a path with an optional
// fragment: "runtime/1.1.0/common.json#/$defs/Ident".
func FromFS(fsys fs.FS) *Set {
	return newSet(base, func(url string) ([]byte, error) {
		path, ok := strings.CutPrefix(url, base)
		if !ok {
			return nil, fs.ErrNotExist
		}
		return fs.ReadFile(fsys, path)
	})
}

// FromDocument is the schemas inside one JSON document, such as a bundled
// OpenAPI file. A reference is a fragment: "#/components/schemas/Worker".
func FromDocument(document []byte) *Set {
	const root = base + "document.json"
	return newSet(root, func(url string) ([]byte, error) {
		if url != root {
			return nil, fs.ErrNotExist
		}
		return document, nil
	})
}

func newSet(root string, read loader) *Set {
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.AssertFormat()
	compiler.UseLoader(read)
	compiler.UseRegexpEngine(compilePattern)
	return &Set{compiler: compiler, root: root}
}

type loader func(url string) ([]byte, error)

func (read loader) Load(url string) (any, error) {
	data, err := read(url)
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
}

func compilePattern(pattern string) (jsonschema.Regexp, error) {
	if pattern == (notBlank{}).String() {
		return notBlank{}, nil
	}
	return regexp.Compile(pattern)
}

// notBlank is \S as JSON Schema means it; Go's knows only ASCII spaces.
type notBlank struct{}

func (notBlank) String() string            { return `\S` }
func (notBlank) MatchString(s string) bool { return strings.TrimSpace(s) != "" }

// Schema is a compiled schema. It is safe for concurrent use.
type Schema struct {
	compiled *jsonschema.Schema
	declared map[string]bool
}

// Compile fails when ref, or a schema that it refers to, is absent or invalid.
func (s *Set) Compile(ref string) (*Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	compiled, err := s.compiler.Compile(s.root + ref)
	if err != nil {
		return nil, fmt.Errorf("compile schema %s: %w", ref, err)
	}
	schema := &Schema{compiled: compiled, declared: map[string]bool{}}
	nodes := map[*jsonschema.Schema]bool{}
	schema.collectNames(compiled, nodes)
	if s.normalizing {
		for node := range nodes {
			normalizeLength(node)
		}
	}
	return schema, nil
}

func (s *Schema) collectNames(node *jsonschema.Schema, seen map[*jsonschema.Schema]bool) {
	if node == nil || seen[node] {
		return
	}
	seen[node] = true
	additional, _ := node.AdditionalProperties.(*jsonschema.Schema)
	direct := []*jsonschema.Schema{node.Ref, node.If, node.Then, node.Else, node.Items2020, additional}
	for _, children := range [][]*jsonschema.Schema{direct, node.AllOf, node.AnyOf, node.OneOf, node.PrefixItems} {
		for _, child := range children {
			s.collectNames(child, seen)
		}
	}
	for name, child := range node.Properties {
		s.declared[name] = true
		s.collectNames(child, seen)
	}
}

// Declares reports whether the schema names such a property. Any other key
// was chosen by the sender and may be personal data.
func (s *Schema) Declares(name string) bool { return s.declared[name] }

// Decode is Parse, Validate and Bind in turn. It returns the problems of the
// first step that has any; into is filled only when there are none.
func (s *Schema) Decode(data []byte, limits Limits, into any, options ...json.Options) []Problem {
	value, problems := s.Parse(data, limits)
	if problems == nil {
		problems = s.Validate(value)
	}
	if problems == nil {
		problems = s.Bind(data, value, into, options...)
	}
	return problems
}

// Bind fills a Go value from data, which Parse turned into value. Names match
// by case. A member that the Go type lacks is skipped, because the schema
// decides what is allowed; pass json.RejectUnknownMembers to refuse it.
func (s *Schema) Bind(data []byte, value, into any, options ...json.Options) []Problem {
	err := json.Unmarshal(data, into, options...)
	if err == nil {
		return nil
	}
	problem := Problem{Keyword: "type"}
	if errors.Is(err, json.ErrUnknownName) {
		problem.Keyword = "additionalProperties"
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		var path []string
		for token := range semantic.JSONPointer.Tokens() {
			path = append(path, token)
		}
		problem.Pointer = s.Pointer(value, path)
	}
	return []Problem{problem}
}
