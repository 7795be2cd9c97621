// Package gate is the only way to an AI runtime. It checks what is sent, sends
// it once, and checks what comes back:
//
//	request schema and rules → secret screen → one HTTP request →
//	size limit → strict parse → reply schema → reply rules
//
// A Gate judges exchanges and does no I/O; a Client runs the same judgement
// around live calls. Nothing that either returns in an error holds a value.
package gate

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/jsonschema"
)

// ContractVersion is the runtime contract that this server speaks.
const ContractVersion = "1.1.0"

// Call is a kind of exchange.
type Call string

const (
	CallPlan      Call = "plan"
	CallAnalyze   Call = "analyze"
	CallReadiness Call = "readiness"
	CallOCR       Call = "ocr"
	CallRenewal   Call = "renewal"
	CallGenerate  Call = "generate"
	CallConvert   Call = "convert"
)

// Gate holds one contract version's schemas, the catalog and the rules.
// It is safe for concurrent use.
type Gate struct {
	version  string
	catalogs catalog.Set
	calls    map[Call]shapes
	rules    []Rule
}

// shapes are a call's JSON bodies. Readiness has no request, and a call that
// is answered with a file has no reply.
type shapes struct{ request, reply *shape }

type shape struct {
	schema    *schema.Schema
	plain     func() (*schema.Schema, error) // the same, counting lengths as sent
	newTyped  func() any
	maxValues int
}

// Embedded is the gate of the contract and catalog built into the binary.
func Embedded() *Gate { return embedded() }

var embedded = sync.OnceValue(func() *Gate {
	g, err := New(jsonschema.FS, ContractVersion, catalog.Embedded())
	if err != nil {
		panic(err)
	}
	return g
})

// New builds a gate from fsys, which is a checkout's jsonschema folder. The
// schemas alone decide which fields exist, so they may be newer than gen/.
// It fails when a schema of that contract version is absent or invalid.
func New(fsys fs.FS, version string, catalogs catalog.Set) (*Gate, error) {
	c := compiler{set: schema.FromFS(fsys).Normalizing(), plain: schema.FromFS(fsys), folder: path.Join("runtime", version)}
	analysis := shapes{compile[runtimeapi.AnalysisRequest](&c, "AnalysisRequest"), compile[runtimeapi.AnalysisResponse](&c, "AnalysisResponse")}
	calls := map[Call]shapes{
		CallPlan:      analysis,
		CallAnalyze:   analysis,
		CallReadiness: {reply: compile[runtimeapi.Readiness](&c, "Readiness")},
		CallOCR:       {compile[runtimeapi.OCRRequest](&c, "OCRRequest"), compile[runtimeapi.OCRResponse](&c, "OCRResponse")},
		CallRenewal:   {compile[runtimeapi.RenewalRequest](&c, "RenewalRequest"), compile[runtimeapi.RenewalResponse](&c, "RenewalResponse")},
		CallGenerate:  {request: compile[runtimeapi.GenerateRequest](&c, "GenerateRequest")},
		CallConvert:   {request: compile[runtimeapi.ConvertRequest](&c, "ConvertRequest")},
	}
	if c.err != nil {
		return nil, fmt.Errorf("runtime contract %s: %w", version, c.err)
	}
	return &Gate{version: version, catalogs: catalogs, calls: calls, rules: Rules()}, nil
}

// Declares reports whether a call's request or reply has such a key anywhere.
func (g *Gate) Declares(call Call, part Part, key string) bool {
	body := g.calls[call].reply
	if part == InRequest {
		body = g.calls[call].request
	}
	return body != nil && body.schema.Declares(key)
}

// compiler keeps the first error.
type compiler struct {
	set, plain *schema.Set
	folder     string
	err        error
}

func compile[T any](c *compiler, name string) *shape {
	if c.err != nil {
		return nil
	}
	s := &shape{newTyped: func() any { return new(T) }, maxValues: maxValues}
	if strings.HasPrefix(name, "Renewal") {
		s.maxValues = maxRenewalValues
	}
	file := path.Join(c.folder, name+".schema.json")
	s.schema, c.err = c.set.Compile(file)
	s.plain = sync.OnceValues(func() (*schema.Schema, error) { return c.plain.Compile(file) })
	return s
}
