package schema_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/internal/platform/schema"
)

const document = `{"components": {"schemas": {
 "Tags": {"type": "object", "propertyNames": {"pattern": "^[a-z]+$"}, "additionalProperties": {"type": "string"}},
 "Child": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string", "format": "uuid"}}},
 "Body": {"type": "object", "additionalProperties": false, "required": ["name"], "properties": {
  "name": {"type": "string", "maxLength": 5, "pattern": "\\S"},
  "count": {"type": "integer", "maximum": 10},
  "kind": {"enum": ["A", "B"]},
  "tags": {"$ref": "#/components/schemas/Tags"},
  "child": {"anyOf": [{"$ref": "#/components/schemas/Child"}, {"type": "null"}]},
  "items": {"type": "array", "items": {"$ref": "#/components/schemas/Child"}}}}}}}`

type body struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

func compile(t testing.TB) *schema.Schema {
	t.Helper()
	compiled, err := schema.FromDocument([]byte(document)).Compile("#/components/schemas/Body")
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func TestDecode(t *testing.T) {
	compiled := compile(t)
	for input, want := range map[string]string{
		`{"name":"a","child":null,"kind":"A"}`:  `[]`,
		``:                                      `[/: syntax]`,
		`{"name":"a"`:                           `[/: syntax]`,
		`{"name":"a"} {}`:                       `[/: syntax]`,
		"{\"name\":\"\xff\"}":                   `[/name: syntax]`,
		`{"name":"a","name":"b"}`:               `[/: duplicateKey]`,
		`{"name":"a\u0000"}`:                    `[/name: nul]`,
		`{"name":"a","tags":{"M123":"\u0000"}}`: `[/tags: nul]`,
		`{"name":"a","count":1e999999999}`:      `[/count: numberRange]`,
		`{"name":"a","count":3.0}`:              `[/count: type]`,
		`null`:                                  `[/: type object]`,
		`{"NAME":"a"}`:                          `[/: additionalProperties /name: required]`,
		`{"name":"\u3000"}`:                     `[/name: pattern \S]`,
		`{"name":"여섯글자이름","count":11,"kind":1}`: `[/count: maximum 10 /kind: enum A, B /name: maxLength 5]`,
		`{"tags":{"M123":1},"name":"a"}`:        `[/tags: propertyNames /tags: type string]`,
		`{"name":"a","child":{"id":"x"}}`:       `[/child/id: format uuid]`,
		`{"name":"a","child":7}`:                `[/child: type]`,
		`{"name":"a","items":[{}]}`:             `[/items/0/id: required]`,
		`{"items":[1,2,3,4,5]}`:                 `[/items: maxItems 4]`,
		`{"a":1,"b":1,"c":1,"d":1,"e":1}`:       `[/: maxProperties 4]`,
		`{"a":` + strings.Repeat("[", 40):       `[/: maxDepth 32]`,
		`"` + strings.Repeat("a", 200) + `"`:    `[/: maxBytes 200]`,
	} {
		got := compiled.Decode([]byte(input), schema.Limits{Bytes: 200, Items: 4}, new(body))
		if fmt.Sprint(got) != want {
			t.Errorf("%s: problems = %v, want %s", input, got, want)
		}
	}
}

func TestValueBudget(t *testing.T) {
	_, got := compile(t).Parse([]byte(`{"items":[[1,2],[3,4]]}`), schema.Limits{Values: 5})
	if want := `[/items/1: maxValues 5]`; fmt.Sprint(got) != want {
		t.Errorf("problems = %v, want %s", got, want)
	}
}

func TestMembersThatTheGoTypeLacks(t *testing.T) {
	input := []byte(`{"name":"a","kind":"A"}`)
	var got body
	if problems := compile(t).Decode(input, schema.Limits{}, &got); problems != nil || got.Name != "a" {
		t.Errorf("got %+v, %v", got, problems)
	}
	problems := compile(t).Decode(input, schema.Limits{}, &got, json.RejectUnknownMembers(true))
	if want := `[/kind: additionalProperties]`; fmt.Sprint(problems) != want {
		t.Errorf("problems = %v, want %s", problems, want)
	}
}

func TestReferencesStayInsideTheSet(t *testing.T) {
	set := schema.FromFS(fstest.MapFS{
		"a/body.json":    {Data: []byte(`{"$ref": "../common.json#/$defs/Name"}`)},
		"common.json":    {Data: []byte(`{"$defs": {"Name": {"type": "string"}}}`)},
		"a/outside.json": {Data: []byte(`{"$ref": "https://example.invalid/common.json"}`)},
	})
	compiled, err := set.Compile("a/body.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := compiled.Validate(1.0); len(got) != 1 {
		t.Errorf("problems = %v, want one", got)
	}
	if _, err := set.Compile("a/outside.json"); err == nil {
		t.Error("a reference outside the set compiled")
	}
}

func FuzzDecode(f *testing.F) {
	compiled := compile(f)
	f.Add(`{"name":"PLANTED","tags":{"PLANTED":[1e9]},"items":[{"id":"PLANTED"}],"PLANTED":null}`)
	f.Fuzz(func(t *testing.T, input string) {
		problems := compiled.Decode([]byte(input), schema.Limits{}, new(body))
		if strings.Contains(fmt.Sprint(problems), "PLANTED") {
			t.Errorf("problems echo the input: %v", problems)
		}
		if problems == nil && json.Unmarshal([]byte(input), new(any)) != nil {
			t.Error("malformed JSON was accepted")
		}
	})
}
