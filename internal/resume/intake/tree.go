package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

// A tree is a file's values with the line of each. Every scalar stays the text
// that was typed, so 2021.10 keeps its zero and so does 01012345678.
type tree struct {
	schema *schema.Schema
	lines  map[string]int // by JSON pointer
}

// maxFaults is how many faults of one file are told at once.
const maxFaults = 5

// load fills into from YAML or JSON text that satisfies the named schema.
func load(text, name string, into any) (*tree, error) {
	compiled, err := Schema(name)
	if err != nil {
		return nil, err
	}
	root, err := parseNode(text)
	if err != nil {
		return nil, err
	}
	t := &tree{schema: compiled, lines: map[string]int{}}
	value, err := t.value(root, "", "")
	if err != nil {
		return nil, err
	}
	var faults []error
	problems := compiled.Validate(value)
	for _, problem := range problems[:min(len(problems), maxFaults)] {
		if problem.Keyword == "additionalProperties" {
			problem.Pointer = t.misplaced(value, problem)
		}
		faults = append(faults, t.errorAt(problem.Pointer, explain(problem)))
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return t, json.Unmarshal(data, into)
}

func parseNode(text string) (*yaml.Node, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return parseJSON(text)
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty")
	case err != nil:
		return nil, fmt.Errorf(`%w (indent with spaces, and put quotes around text that holds ": " or begins with a symbol)`, err)
	case decoder.Decode(&second) == nil && second.Content[0].Tag != "!!null":
		return nil, fmt.Errorf("line %d: a second document begins; remove the ---", second.Line)
	}
	return document.Content[0], nil
}

// parseJSON builds the nodes that YAML would, since a YAML parser refuses some
// escapes of JSON.
func parseJSON(text string) (*yaml.Node, error) {
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))
	stack := []*yaml.Node{{}}
	line, read := 1, 0
	for count := 0; count < 2*Limits.Values; count++ {
		token, err := decoder.ReadToken()
		offset := int(decoder.InputOffset())
		if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			offset = max(read, int(broken.ByteOffset))
		}
		line, read = line+strings.Count(text[read:offset], "\n"), offset
		parent := stack[len(stack)-1]
		switch complete := len(stack) == 1 && len(parent.Content) == 1; {
		case complete && errors.Is(err, io.EOF):
			return parent.Content[0], nil
		case err != nil || complete:
			return nil, fmt.Errorf("line %d: not valid JSON: look for a missing or extra comma, quote or bracket", line)
		}
		node := &yaml.Node{Kind: yaml.ScalarNode, Line: line, Value: token.String()}
		switch token.Kind() {
		case '}', ']':
			stack = stack[:len(stack)-1]
			continue
		case '{':
			node.Kind, stack = yaml.MappingNode, append(stack, node)
		case '[':
			node.Kind, stack = yaml.SequenceNode, append(stack, node)
		case 'n':
			node.Tag = "!!null"
		}
		parent.Content = append(parent.Content, node)
	}
	return nil, errTooMany
}

var (
	errTooMany = fmt.Errorf("the file holds over %d values", Limits.Values)
	switches   = korean.Set("confidential consent")
	lists      = korean.Set("evidence_ids links section_order")
	answers    = map[string]bool{"true": true, "yes": true, "y": true, "예": true, "네": true, "false": false, "no": false, "n": false, "아니오": false, "아니요": false}
)

// value converts a node. A field that was left blank counts as absent.
func (t *tree) value(node *yaml.Node, pointer, field string) (any, error) {
	if t.lines[pointer] = cmp.Or(t.lines[pointer], node.Line); len(t.lines) > Limits.Values {
		return nil, errTooMany
	}
	if strings.Count(pointer, "/") > 8 {
		return nil, t.errorAt(pointer, "is nested too deeply")
	}
	switch node.Kind {
	case yaml.AliasNode:
		return t.value(node.Alias, pointer, field)
	case yaml.MappingNode:
		return t.object(node, pointer)
	case yaml.SequenceNode:
		if len(node.Content) > Limits.Items {
			return nil, t.errorAt(pointer, fmt.Sprintf("has over %d items", Limits.Items))
		}
		items := make([]any, len(node.Content))
		for i, child := range node.Content {
			var err error
			if items[i], err = t.value(child, pointer+"/"+strconv.Itoa(i), ""); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	text := strings.TrimSpace(korean.Clean(node.Value))
	answer, answered := answers[strings.ToLower(text)]
	switch {
	case node.Tag == "!!null" || text == "":
		return nil, nil
	case field == "text" && node.Style == 0 && node.LineComment != "" && !strings.HasPrefix(node.LineComment, "# "):
		return nil, t.errorAt(pointer, "is cut off at #, which begins a comment: put quotes around the text")
	case switches[field] && answered:
		return answer, nil
	case lists[field]:
		var items []any
		for item := range strings.SplitSeq(text, ",") {
			items = append(items, strings.TrimSpace(item))
		}
		return items, nil
	}
	return text, nil
}

func (t *tree) object(node *yaml.Node, pointer string) (any, error) {
	members := map[string]any{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		at := pointer + "/" + key.Value
		_, repeated := t.lines[at]
		t.lines[at] = key.Line
		if repeated {
			return nil, t.errorAt(at, "is given twice")
		}
		if !t.schema.Declares(key.Value) {
			return nil, t.errorAt(at, "is not a known field")
		}
		value, err := t.value(node.Content[i+1], at, key.Value)
		if err != nil {
			return nil, err
		}
		if value != nil {
			members[key.Value] = value
		}
	}
	return members, nil
}

// misplaced returns the field that an object must not have, which the schema's
// problem does not name: the one that causes it when left alone.
func (t *tree) misplaced(root any, problem schema.Problem) string {
	value := root
	for _, token := range strings.Split(problem.Pointer, "/")[1:] {
		if i, err := strconv.Atoi(token); err == nil {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[token]
		}
	}
	members := value.(map[string]any)
	all := maps.Clone(members)
	defer maps.Copy(members, all)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		clear(members)
		if members[name] = all[name]; slices.Contains(t.schema.Validate(root), problem) {
			return problem.Pointer + "/" + name
		}
	}
	return problem.Pointer
}

var indexInPointer = korean.Re(`\.(\d+)\b`)

// errorAt names the field at pointer, and the line of it or of its parent.
func (t *tree) errorAt(pointer, complaint string) error {
	at := pointer
	for t.lines[at] == 0 && at != "" {
		at = at[:strings.LastIndex(at, "/")]
	}
	field := indexInPointer.Replace(strings.ReplaceAll(strings.TrimPrefix(pointer, "/"), "/", "."), "[${1}]")
	return fmt.Errorf("line %d: %s %s", t.lines[at], cmp.Or(field, "the file"), complaint)
}

var shapes = strings.NewReplacer("object", "a group of fields", "array", "a list", "string", "text", "boolean", "true or false")

func explain(problem schema.Problem) string {
	switch problem.Keyword {
	case "required":
		return "is missing or blank"
	case "type":
		return "must be " + shapes.Replace(problem.Bound)
	case "enum":
		return "must be one of " + problem.Bound
	case "additionalProperties":
		return "belongs elsewhere: check the indentation"
	case "minItems", "minLength":
		return "must not be empty"
	case "maxItems":
		return "has over " + problem.Bound + " items"
	case "maxLength":
		return "is over " + problem.Bound + " characters"
	}
	return "breaks the rule " + problem.Keyword + " " + problem.Bound
}
