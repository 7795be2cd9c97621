package console

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/runtimeapi"
)

const (
	referencePath = "/api-reference"
	maxFieldDepth = 6
)

// contract is one OpenAPI file, parsed when it is first read.
type contract struct {
	Key, Label string
	File       []byte
	load       func() (*openapi3.T, error)
}

var contracts = []contract{contractOf("hr", "HR API", hrapi.Contract), contractOf("runtime", "AI 서버 API", runtimeapi.OpenAPI)}

func contractOf(key, title string, file []byte) contract {
	return contract{key, title, file, sync.OnceValues(func() (*openapi3.T, error) { return openapi3.NewLoader().LoadFromData(file) })}
}

func (c contract) address() string { return referencePath + "/" + c.Key }

func referenceRoutes(r routes) {
	r.get(referencePath, showReference)
	r.get(referencePath+"/:contract", showReference)
	r.get(referencePath+"/:contract/:operation", showReference)
}

type operation struct {
	*openapi3.Operation
	Method, Path string
	Shared       openapi3.Parameters // of all the path's operations
}

func showReference(v *visit) error {
	i := slices.IndexFunc(contracts, func(c contract) bool { return c.Key == cmp.Or(v.Param("contract"), "hr") })
	if i < 0 {
		return echo.ErrNotFound
	}
	c := contracts[i]
	document, err := c.load()
	if err != nil {
		return err
	}
	groups := map[string][]operation{}
	for _, path := range slices.Sorted(maps.Keys(document.Paths.Map())) {
		item := document.Paths.Value(path)
		for _, method := range slices.Sorted(maps.Keys(item.Operations())) {
			op := operation{item.GetOperation(method), method, path, item.Parameters}
			if op.OperationID == v.Param("operation") {
				return v.showAdmin(referencePath, operationPage(c, op))
			}
			group := strings.Split(path, "/")[1]
			groups[group] = append(groups[group], op)
		}
	}
	switch v.Param("operation") {
	case "":
		return v.showAdmin(referencePath, referencePage(c, document.Info, groups))
	case "openapi.json":
		return v.JSONBlob(http.StatusOK, c.File)
	}
	return echo.ErrNotFound
}

// property is one line of a table of parameters or of a body.
type property struct {
	Name, Type, About string
	Required          bool
}

func (op operation) parameters() (lines []property) {
	for _, ref := range slices.Concat(op.Shared, op.Parameters) {
		p := ref.Value
		lines = append(lines, property{p.Name, joined(p.In, typeOf(p.Schema)), p.Description, p.Required})
	}
	return lines
}

// propertiesOf flattens a schema to lines such as items[].worker_id.
func propertiesOf(ref *openapi3.SchemaRef, path string, depth int) (lines []property) {
	if ref == nil || ref.Value == nil || depth > maxFieldDepth {
		return nil
	}
	s := ref.Value
	for _, part := range slices.Concat(s.AllOf, s.OneOf, s.AnyOf) {
		lines = append(lines, propertiesOf(part, path, depth+1)...)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		name, child := strings.TrimPrefix(path+"."+key, "."), s.Properties[key]
		lines = append(lines, property{name, typeOf(child), child.Value.Description, slices.Contains(s.Required, key)})
		lines = append(lines, propertiesOf(child, name, depth+1)...)
	}
	return slices.Concat(lines, propertiesOf(s.Items, path+"[]", depth+1), propertiesOf(s.AdditionalProperties.Schema, path+".*", depth+1))
}

// typeOf is a schema's type with its limits.
func typeOf(ref *openapi3.SchemaRef) string {
	if ref == nil || ref.Value == nil {
		return ""
	}
	s := ref.Value
	types := slices.Clone(s.Type.Slice())
	for _, part := range slices.Concat(s.AllOf, s.OneOf, s.AnyOf) {
		types = append(types, typeOf(part))
	}
	if s.Items != nil {
		types = append(slices.DeleteFunc(types, func(t string) bool { return t == "array" }), "array of "+typeOf(s.Items))
	}
	parts := []string{strings.Join(slices.DeleteFunc(types, func(t string) bool { return t == "" }), " | "), s.Format, s.Pattern}
	if len(s.Enum) > 0 {
		parts = append(parts, fmt.Sprint(s.Enum))
	}
	return joined(append(parts, limit("min", s.Min), limit("max", s.Max), limit("maxLength", s.MaxLength), limit("maxItems", s.MaxItems))...)
}

func limit[N float64 | uint64](name string, bound *N) string {
	if bound == nil {
		return ""
	}
	return fmt.Sprintf("%s %.15g", name, float64(*bound))
}
