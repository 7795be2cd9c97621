package compat

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oasdiff/oasdiff/checker"
	"github.com/oasdiff/oasdiff/diff"
	"github.com/oasdiff/oasdiff/load"
)

// compareDocuments lets oasdiff find the differences. Its checks judge routes,
// parameters, statuses and security. Bodies are judged in body.go, because the
// checks look one way only and miss what a closed or conditional schema says.
func (a api) compareDocuments(c *Contract, before, after *openapi3.T) error {
	found, sources, err := diff.GetWithOperationsSourcesMap(diff.NewConfig(), &load.SpecInfo{Spec: before}, &load.SpecInfo{Spec: after})
	if err != nil || found.Empty() {
		return err
	}
	c.Bump = larger(c.Bump, Patch)
	config := checker.NewConfig(checker.GetAllChecks())
	for _, change := range checker.CheckBackwardCompatibilityUntilLevel(config, found, sources, checker.INFO) {
		a.judgeChecked(c, change)
	}
	if from, to := basePath(before), basePath(after); from != to {
		c.add("servers", Change{Breaking: true, DeployFirst: Together, Text: fmt.Sprintf("the base path changed from %s to %s", from, to)})
	}
	if found.PathsDiff != nil {
		for route, item := range found.PathsDiff.Modified {
			if item.OperationsDiff == nil {
				continue
			}
			for method, operation := range item.OperationsDiff.Modified {
				a.judgeOperation(c, method, route, operation)
			}
		}
	}
	// The root file lists the bodies that no operation can refer to: a runtime's
	// multipart calls as the gate judges them, and the HR API's streamed events.
	if found.ComponentsDiff != nil && found.ComponentsDiff.SchemasDiff != nil {
		for name, schema := range found.ComponentsDiff.SchemasDiff.Modified {
			if isReply := !strings.HasSuffix(name, "Request"); a == hrAPI || !isReply {
				body{api: a, contract: c, place: name, isReply: isReply}.judge("", schema)
			}
		}
	}
	return nil
}

func basePath(doc *openapi3.T) string {
	base, _ := doc.Servers.BasePath() // a URL that cannot be parsed has none
	return base
}

var checkRules = sync.OnceValue(func() map[string]checker.BackwardCompatibilityRule {
	rules := map[string]checker.BackwardCompatibilityRule{}
	for _, rule := range checker.GetAllRules() {
		rules[rule.Id] = rule
	}
	return rules
})

func (a api) judgeChecked(c *Contract, found checker.Change) {
	rule := checkRules()[found.GetId()]
	offersMore := rule.Kind == checker.KindExistence && (rule.Area == checker.AreaParameters || rule.Area == checker.AreaRequestBody)
	if rule.Area == checker.AreaSchema || rule.Effect == checker.EffectNone && !offersMore {
		return
	}
	change := Change{Breaking: found.IsBreaking(), DeployFirst: a.provider, Text: found.GetUncolorizedText(checker.NewDefaultLocalizer())}
	// The server goes on calling a route, deprecated or not.
	change.Breaking = change.Breaking || a == runtimeAPI && rule.Area == checker.AreaPaths && rule.Effect == checker.EffectNarrows
	if change.Breaking {
		change.DeployFirst = a.caller
	}
	if rule.Effect == checker.EffectIncomparable {
		change.DeployFirst = Together
	}
	c.add(cmp.Or(strings.TrimSpace(found.GetOperation()+" "+found.GetPath()), found.GetSection()), change)
}

func (a api) judgeOperation(c *Contract, method, route string, operation *diff.MethodDiff) {
	b := body{api: a, contract: c, place: method + " " + route}
	if operation.RequestBodyDiff != nil {
		b.judgeContent(operation.RequestBodyDiff.ContentDiff)
	}
	if a == hrAPI {
		judgeList("", "role ", rolesOf(method, operation.Base), rolesOf(method, operation.Revision), b.widens, b.narrows)
		b.judgeExtension("x-max-items", 1000, operation)
		b.judgeExtension("x-max-bytes", defaultMaxBytes(operation.Base), operation)
	}
	if operation.ResponsesDiff == nil {
		return
	}
	b.isReply = true
	for status, response := range operation.ResponsesDiff.Modified {
		// The server never reads the body of a runtime's error.
		if a == hrAPI || strings.HasPrefix(status, "2") {
			b.judgeContent(response.ContentDiff)
		}
	}
}

func (b body) judgeContent(content *diff.ContentDiff) {
	if content == nil {
		return
	}
	for _, media := range content.MediaTypeModified {
		// The checks report a schema that appears or disappears as a whole.
		if d := media.SchemaDiff; d != nil && !d.SchemaAdded && !d.SchemaDeleted {
			b.judge("", d)
		}
	}
}

// judgeExtension judges an upper limit that an HR operation may set for itself.
func (b body) judgeExtension(name string, unset float64, operation *diff.MethodDiff) {
	before, _ := operation.Base.Extensions[name].(float64)
	after, _ := operation.Revision.Extensions[name].(float64)
	b.judgeLimit("", name, &diff.ValueDiff{From: cmp.Or(before, unset), To: cmp.Or(after, unset)})
}

func defaultMaxBytes(operation *openapi3.Operation) float64 {
	if operation.RequestBody != nil && operation.RequestBody.Value.GetMediaType("multipart/form-data") != nil {
		return 21 << 20
	}
	return 1 << 20
}

// rolesOf is who may call an HR operation.
func rolesOf(method string, operation *openapi3.Operation) []string {
	if listed, ok := operation.Extensions["x-roles"].([]any); ok {
		return texts(listed)
	}
	roles := []string{"ADMIN", "HR"}
	if method == http.MethodGet {
		return slices.Concat(roles, []string{"VIEWER"})
	}
	return roles
}

func texts(values []any) []string {
	var out []string
	for _, value := range values {
		out = append(out, fmt.Sprint(cmp.Or(value, any("null"))))
	}
	return out
}
