package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/schema"
)

const (
	jsonType      = "application/json"
	multipartType = "multipart/form-data"
	eventStream   = "text/event-stream"

	maxJSONBytes      = 1 << 20
	maxMultipartBytes = 21 << 20
)

// Operation is what the contract asks of one kind of request.
type Operation struct {
	ID           string
	Method, Path string // Path is as the contract writes it, without Base
	Pointer      string // of the operation, in the contract
	Public       bool
	Roles        []actor.Role
	Streams      bool
	Parameters   []Parameter
	Body         Body
}

// Parameter is one value in the path, the query or a header.
type Parameter struct {
	Name, In, Type string
	Required       bool
	errorCode      string
	schema         func() (*schema.Schema, error)
}

// Body is an operation's request body. Without one, MediaType is empty.
type Body struct {
	MediaType string
	Required  bool
	limits    schema.Limits
	schema    func() (*schema.Schema, error)
}

// Operations lists the contract's operations by id.
func Operations() []*Operation { return contract().operations }

// The parts of an OpenAPI document that the server acts on.
type (
	documentJSON struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct {
			Parameters map[string]parameterJSON
			Schemas    map[string]typeJSON
		}
	}
	operationJSON struct {
		OperationID string
		Security    *[]struct{}
		Roles       []actor.Role `json:"x-roles"`
		MaxBytes    int          `json:"x-max-bytes"`
		MaxItems    int          `json:"x-max-items"`
		Parameters  []parameterJSON
		RequestBody contentJSON
		Responses   map[string]contentJSON
	}
	contentJSON struct {
		Required bool
		Content  map[string]struct{}
	}
	parameterJSON struct {
		Ref       string `json:"$ref"`
		Name, In  string
		Required  bool
		ErrorCode string `json:"x-error-code"`
		Schema    typeJSON
	}
	typeJSON struct {
		Ref  string `json:"$ref"`
		Type any    // a name, or a list of them
	}
)

type parsedContract struct {
	operations []*Operation
	pathWords  map[string]bool
}

var contract = sync.OnceValue(func() parsedContract {
	var doc documentJSON
	mustDecode(hrapi.Contract, &doc)
	parsed := parsedContract{pathWords: map[string]bool{}}
	for route, item := range doc.Paths {
		for word := range strings.SplitSeq(Base+route, "/") {
			parsed.pathWords[word] = true
		}
		for _, method := range []string{"get", "post", "put", "patch", "delete"} {
			if item[method] != nil {
				parsed.operations = append(parsed.operations, doc.operation(route, method))
			}
		}
	}
	slices.SortFunc(parsed.operations, func(a, b *Operation) int { return strings.Compare(a.ID, b.ID) })
	return parsed
})

func (doc *documentJSON) operation(route, method string) *Operation {
	var source operationJSON
	mustDecode(doc.Paths[route][method], &source)
	item := "#/paths/" + strings.ReplaceAll(route, "/", "~1")
	op := &Operation{
		ID: source.OperationID, Method: strings.ToUpper(method), Path: route, Pointer: item + "/" + method,
		Public: source.Security != nil && len(*source.Security) == 0, Roles: source.Roles,
	}
	if op.Roles == nil {
		op.Roles = []actor.Role{actor.Admin, actor.HR}
		if op.Method == http.MethodGet {
			op.Roles = append(op.Roles, actor.Viewer)
		}
	}
	_, op.Streams = source.Responses["200"].Content[eventStream]

	var shared []parameterJSON
	if raw := doc.Paths[route]["parameters"]; raw != nil {
		mustDecode(raw, &shared)
	}
	op.Parameters = append(doc.parameters(item, shared), doc.parameters(op.Pointer, source.Parameters)...)

	op.Body.Required = source.RequestBody.Required
	if _, ok := source.RequestBody.Content[jsonType]; ok {
		op.Body.MediaType, op.Body.schema = jsonType, lazySchema(op.Pointer+"/requestBody/content/application~1json/schema")
		op.Body.limits = schema.Limits{Bytes: cmp.Or(source.MaxBytes, maxJSONBytes), Items: source.MaxItems, Values: 2 * source.MaxItems}
	} else if _, ok := source.RequestBody.Content[multipartType]; ok {
		op.Body.MediaType, op.Body.limits.Bytes = multipartType, cmp.Or(source.MaxBytes, maxMultipartBytes)
	}
	return op
}

func (doc *documentJSON) parameters(owner string, sources []parameterJSON) (parameters []Parameter) {
	for i, p := range sources {
		pointer := fmt.Sprintf("%s/parameters/%d", owner, i)
		if p.Ref != "" {
			pointer, p = p.Ref, doc.Components.Parameters[path.Base(p.Ref)]
		}
		for p.Schema.Ref != "" {
			p.Schema = doc.Components.Schemas[path.Base(p.Schema.Ref)]
		}
		if p.In != "cookie" {
			typeName, _ := p.Schema.Type.(string)
			parameters = append(parameters, Parameter{
				Name: p.Name, In: p.In, Type: typeName, Required: p.Required, errorCode: p.ErrorCode, schema: lazySchema(pointer + "/schema"),
			})
		}
	}
	return parameters
}

// lazySchema compiles at the first request that needs it, which keeps start-up short.
func lazySchema(pointer string) func() (*schema.Schema, error) {
	return sync.OnceValues(func() (*schema.Schema, error) { return requestSchemas().Compile(pointer) })
}

var requestSchemas = sync.OnceValue(func() *schema.Set {
	var doc any
	mustDecode(hrapi.Contract, &doc)
	refuseBlanks(doc)
	strict, _ := json.Marshal(doc)
	return schema.FromDocument(strict)
})

// refuseBlanks makes every text that may not be empty refuse mere spaces too.
func refuseBlanks(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			refuseBlanks(child)
		}
	case map[string]any:
		for _, child := range node {
			refuseBlanks(child)
		}
		if least, _ := node["minLength"].(float64); least > 0 && node["pattern"] == nil {
			node["pattern"] = notBlank
		}
	}
}

// mustDecode is for the embedded contract, which was validated when it was bundled.
func mustDecode(data []byte, into any) {
	if err := json.Unmarshal(data, into); err != nil {
		panic(err)
	}
}
