package api_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/web/api"
)

// planted stands for personal data, which no error or log may repeat.
const planted = "M98765432"

// call is a request to one operation, made from the contract alone.
type call struct {
	op         *api.Operation
	spec       *openapi3.Operation
	parameters map[*openapi3.Parameter]string // those that are sent
	declared   []*openapi3.Parameter
	mediaType  string
	body       string
}

// sampleCall fits the contract, with ids that name nothing.
func sampleCall(op *api.Operation) call {
	item := apptest.Contract().Paths.Value(op.Path)
	c := call{op: op, spec: item.GetOperation(op.Method), parameters: map[*openapi3.Parameter]string{}, mediaType: op.Body.MediaType}
	for _, ref := range slices.Concat(item.Parameters, c.spec.Parameters) {
		if p := ref.Value; p.In != "cookie" {
			c.declared = append(c.declared, p)
			if p.Required {
				c.parameters[p] = fmt.Sprint(cmp.Or(p.Example, sample(p.Schema.Value)))
			}
		}
	}
	if schema := c.bodySchema(); schema != nil {
		return c.withJSON(sample(schema))
	}
	if c.mediaType != "" {
		c.mediaType += "; boundary=B"
		c.body = "--B\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.txt\"\r\n\r\ntext\r\n--B--\r\n"
	}
	return c
}

func (c call) bodySchema() *openapi3.Schema {
	if c.op.Body.MediaType != "application/json" {
		return nil
	}
	return c.spec.RequestBody.Value.Content["application/json"].Schema.Value
}

func (c call) withBody(body string) call { c.body = body; return c }

func (c call) withJSON(value any) call {
	body, _ := json.Marshal(value)
	return c.withBody(string(body))
}

// with sets a parameter or, for no text, leaves it out.
func (c call) with(p *openapi3.Parameter, text string) call {
	c.parameters = maps.Clone(c.parameters)
	if c.parameters[p] = text; text == "" {
		delete(c.parameters, p)
	}
	return c
}

func (c call) send(u *apptest.User) (*apptest.Reply, error) {
	path, query := c.op.Path, url.Values{}
	var headers []string
	if c.mediaType != "" {
		headers = append(headers, "Content-Type: "+c.mediaType)
	}
	for p, text := range c.parameters {
		switch p.In {
		case "path":
			path = strings.Replace(path, "{"+p.Name+"}", url.PathEscape(text), 1)
		case "query":
			query.Set(p.Name, text)
		default:
			headers = append(headers, p.Name+": "+text)
		}
	}
	return u.Do(c.op.Method, path+"?"+query.Encode(), c.body, headers...)
}

// notNull looks through "this or null".
func notNull(s *openapi3.Schema) *openapi3.Schema {
	if choices := slices.Concat(s.AnyOf, s.OneOf, s.AllOf); s.Type == nil && len(choices) > 0 {
		return notNull(choices[0].Value)
	}
	return s
}

func sample(s *openapi3.Schema) any {
	switch s = notNull(s); {
	case len(s.Examples) > 0:
		return s.Examples[0]
	case len(s.Enum) > 0:
		return s.Enum[0]
	case s.Format == "uuid":
		return uuid.NewString()
	case s.Format == "date":
		return "2027-03-05"
	case s.Format == "date-time":
		return "2027-01-01T00:00:00Z"
	case s.Type.Includes("integer"), s.Type.Includes("number"):
		return int(*cmp.Or(s.Min, new(0.0)))
	case s.Type.Includes("boolean"):
		return true
	case s.Type.Includes("array"):
		return slices.Repeat([]any{sample(s.Items.Value)}, int(s.MinItems))
	case s.Type.Includes("object"):
		object := map[string]any{}
		for _, name := range s.Required {
			object[name] = sample(s.Properties[name].Value)
		}
		if values := s.AdditionalProperties.Schema; values != nil && s.MinProps > 0 {
			object["key"] = sample(values.Value)
		}
		return object
	}
	return strings.Repeat("a", max(1, int(s.MinLength)))
}

// badScalars are values that s refuses and that can be written as text too.
func badScalars(s *openapi3.Schema) (bad []any) {
	s = notNull(s)
	if len(s.Enum) > 0 || slices.Contains([]string{"uuid", "date", "date-time"}, s.Format) ||
		s.Type.Includes("integer") || s.Type.Includes("number") || s.Type.Includes("boolean") {
		bad = append(bad, planted)
	}
	if s.Format == "date" {
		bad = append(bad, "2027-02-30")
	}
	if s.Type.Includes("integer") {
		bad = append(bad, 1.5)
	}
	if s.MaxLength != nil {
		bad = append(bad, planted+strings.Repeat("a", int(*s.MaxLength)))
	}
	if s.Min != nil {
		bad = append(bad, int(*s.Min)-1)
	}
	if s.Max != nil {
		bad = append(bad, int(*s.Max)+1)
	}
	return bad
}

// flaw is a value that is wrong at one field, or as a whole for no field.
type flaw struct {
	field string
	value any
}

// flaws breaks a sample of s in each way that s forbids, at every depth.
func flaws(s *openapi3.Schema) (found []flaw) {
	s = notNull(s)
	bad := badScalars(s)
	switch {
	case s.Type.Includes("string"):
		bad = append(bad, []any{planted}, planted+"\x00")
		if s.MinLength > 0 {
			bad = append(bad, "", strings.Repeat(" ", int(s.MinLength)))
		}
	case s.Type.Includes("array"):
		bad = append(bad, planted)
		for _, f := range flaws(s.Items.Value) {
			found = append(found, flaw{"[0]" + f.field, []any{f.value}})
		}
	case s.Type.Includes("object"):
		bad = append(bad, planted)
		found = objectFlaws(s)
	}
	for _, value := range bad {
		found = append(found, flaw{"", value})
	}
	return found
}

func objectFlaws(s *openapi3.Schema) (found []flaw) {
	good := sample(s).(map[string]any)
	for _, name := range s.Required {
		lacking := maps.Clone(good)
		delete(lacking, name)
		found = append(found, flaw{"." + name, lacking})
	}
	for name, property := range s.Properties {
		for _, f := range flaws(property.Value) {
			found = append(found, flaw{"." + name + f.field, withMember(good, name, f.value)})
		}
	}
	if len(s.Properties) > 0 {
		found = append(found, flaw{"", withMember(good, planted, planted)})
	}
	return found
}

func withMember(object map[string]any, name string, value any) map[string]any {
	object = maps.Clone(object)
	object[name] = value
	return object
}
