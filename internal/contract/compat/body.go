package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oasdiff/oasdiff/diff"
)

// maxDepth ends the walk of a schema that holds itself.
const maxDepth = 16

// judge walks oasdiff's difference of two schemas. In a pointer, * stands for
// any item or key.
func (b body) judge(at string, d *diff.SchemaDiff) {
	if d.Empty() || strings.Count(at, "/") > maxDepth {
		return
	}
	if before, after := foldNull(d.Base), foldNull(d.Revision); before != d.Base || after != d.Revision {
		b.judgePair(at, before, after)
		return
	}
	if !b.judgeType(at, d.Base, d.Revision) {
		return
	}
	b.judgeValues(at, d.Base, d.Revision)
	b.judgeLimits(at, d)
	b.judgeFields(at, d)
	b.judgeNested(at, d)
}

func (b body) judgePair(at string, before, after *openapi3.Schema) {
	holding := func(schema *openapi3.Schema) *openapi3.T {
		return &openapi3.T{Info: &openapi3.Info{}, Components: &openapi3.Components{Schemas: openapi3.Schemas{"s": schema.NewRef()}}}
	}
	found, err := diff.Get(diff.NewConfig(), holding(before), holding(after))
	if err != nil {
		b.replaces(at, "the schemas cannot be compared: %v", err)
	} else if !found.Empty() {
		b.judge(at, found.ComponentsDiff.SchemasDiff.Modified["s"])
	}
}

// foldNull writes "anyOf X or null" as X with null among its types, so that the
// two spellings compare alike. Any other schema is returned as it is.
func foldNull(schema *openapi3.Schema) *openapi3.Schema {
	choices := slices.Concat(schema.AnyOf, schema.OneOf)
	null := slices.IndexFunc(choices, func(choice *openapi3.SchemaRef) bool { return choice.Value.Type.Is("null") })
	if len(choices) != 2 || null < 0 || schema.Type != nil || choices[1-null].Value.Type == nil {
		return schema
	}
	folded := *choices[1-null].Value
	folded.Type = new(openapi3.Types(slices.Concat(folded.Type.Slice(), []string{"null"})))
	return &folded
}

func typesOf(schema *openapi3.Schema) []string {
	types := slices.Clone(schema.Type.Slice())
	switch {
	case schema.Always != nil && !*schema.Always:
		return nil
	case len(types) == 0:
		return []string{"array", "boolean", "integer", "null", "number", "object", "string"}
	case schema.Nullable:
		types = append(types, "null")
	}
	if slices.Contains(types, "number") {
		types = append(types, "integer")
	}
	return types
}

// judgeType returns false when the two are of different types, so that their
// other keywords are not worth comparing.
func (b body) judgeType(at string, before, after *openapi3.Schema) bool {
	gained, lost := without(typesOf(after), typesOf(before)), without(typesOf(before), typesOf(after))
	switch {
	case len(gained) > 0 && len(lost) > 0:
		b.replaces(at, "may now be %s, and no longer %s", strings.Join(gained, " or "), strings.Join(lost, " or "))
		return false
	case len(gained) > 0:
		b.widens(at, "may now be %s", strings.Join(gained, " or "))
	case len(lost) > 0:
		b.narrows(at, "may no longer be %s", strings.Join(lost, " or "))
	}
	return len(typesOf(before)) > 0 && len(typesOf(after)) > 0
}

// valuesOf is the enum or the constant. Null is judged with the types.
func valuesOf(schema *openapi3.Schema) []string {
	if schema.Const != nil {
		return texts([]any{schema.Const})
	}
	if schema.Type != nil {
		return without(texts(schema.Enum), []string{"null"})
	}
	return texts(schema.Enum)
}

func (b body) judgeValues(at string, before, after *openapi3.Schema) {
	switch from, to := valuesOf(before), valuesOf(after); {
	case len(from) == 0 && len(to) > 0:
		b.narrows(at, "now limited to %s", strings.Join(to, ", "))
	case len(from) > 0 && len(to) == 0:
		b.offers(at, "no longer limited to an enum")
	default:
		judgeList(at, "enum value ", from, to, b.offers, b.narrows)
	}
}

func (b body) judgeLimits(at string, d *diff.SchemaDiff) {
	for keyword, limit := range map[string]*diff.ValueDiff{
		"minimum": d.MinDiff, "maximum": d.MaxDiff, "exclusiveMinimum": d.ExclusiveMinDiff, "exclusiveMaximum": d.ExclusiveMaxDiff,
		"minLength": d.MinLengthDiff, "maxLength": d.MaxLengthDiff, "minItems": d.MinItemsDiff, "maxItems": d.MaxItemsDiff,
		"minProperties": d.MinPropsDiff, "maxProperties": d.MaxPropsDiff, "minContains": d.MinContainsDiff, "maxContains": d.MaxContainsDiff,
		"pattern": d.PatternDiff, "format": d.FormatDiff, "multipleOf": d.MultipleOfDiff, "uniqueItems": d.UniqueItemsDiff,
	} {
		if !limit.Empty() {
			b.judgeLimit(at, keyword, limit)
		}
	}
}

// A pattern or a format that is replaced cannot be shown to take more or less.
func (b body) judgeLimit(at, keyword string, limit *diff.ValueDiff) {
	from, to := spell(limit.From), spell(limit.To)
	was, _ := strconv.ParseFloat(from, 64)
	is, _ := strconv.ParseFloat(to, 64)
	judged := b.replaces
	switch isMin, isMax := strings.Contains(strings.ToLower(keyword), "min"), strings.Contains(strings.ToLower(keyword), "max"); {
	case from == to:
		return
	case from == "":
		judged = b.narrows
	case to == "":
		judged = b.widens
	case isMin && is > was, isMax && is < was:
		judged = b.narrows
	case isMin, isMax:
		judged = b.widens
	}
	judged(at, "%s changed from %s to %s", keyword, cmp.Or(from, "none"), cmp.Or(to, "none"))
}

// spell is a keyword's value, or "" where it asks nothing.
func spell(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	if value == nil || value == false || value == "double" {
		return ""
	}
	return fmt.Sprint(value)
}

func (b body) judgeFields(at string, d *diff.SchemaDiff) {
	before, after := d.Base, d.Revision
	var settled []string // added and removed fields, whose being required is judged with them
	if fields := d.PropertiesDiff; fields != nil {
		// Under a condition, a property is a further limit on a field that is
		// declared elsewhere.
		limitsOnly := b.condition != "" || before.Type == nil && !isClosed(before)
		for _, name := range fields.Added {
			if field := at + "/" + name; limitsOnly {
				b.judgePair(field, &openapi3.Schema{}, after.Properties[name].Value)
			} else {
				b.fieldAdded(field, slices.Contains(after.Required, name), b.refusesUnknown(before, field))
				settled = append(settled, name)
			}
		}
		for _, name := range fields.Deleted {
			if field := at + "/" + name; limitsOnly {
				b.judgePair(field, before.Properties[name].Value, &openapi3.Schema{})
			} else {
				b.fieldRemoved(field, slices.Contains(before.Required, name), b.refusesUnknown(after, field))
				settled = append(settled, name)
			}
		}
		for name, field := range fields.Modified {
			b.judge(at+"/"+name, field)
		}
	}
	for _, name := range without(after.Required, slices.Concat(before.Required, settled)) {
		b.narrows(at+"/"+name, "now required")
	}
	for _, name := range without(before.Required, slices.Concat(after.Required, settled)) {
		b.widens(at+"/"+name, "no longer required")
	}
	judgeList(at, "dependentRequired ", dependencies(before), dependencies(after), b.narrows, b.widens)
	if isClosed(before) && !isClosed(after) {
		b.offers(at, "unknown keys are now allowed")
	} else if !isClosed(before) && isClosed(after) {
		b.narrows(at, "unknown keys are no longer allowed")
	}
}

func dependencies(schema *openapi3.Schema) (pairs []string) {
	for name, needed := range schema.DependentRequired {
		for _, other := range needed {
			pairs = append(pairs, name+" → "+other)
		}
	}
	return pairs
}

func (b body) judgeNested(at string, d *diff.SchemaDiff) {
	b.judgeLimiting(at+"/*", "items", d.ItemsDiff)
	b.judgeLimiting(at+"/(key)", "propertyNames", d.PropertyNamesDiff)
	b.judgeLimiting(at+"/*", "contains", d.ContainsDiff)
	if !isClosed(d.Base) && !isClosed(d.Revision) {
		b.judgeLimiting(at+"/*", "additionalProperties", d.AdditionalPropertiesDiff)
	}
	b.judgeBranches(at, "allOf", d.AllOfDiff, b.narrows, b.widens)
	b.judgeBranches(at, "prefixItems", d.PrefixItemsDiff, b.narrows, b.widens)
	b.judgeChoices(at, "anyOf", d.AnyOfDiff, d.Base.AnyOf, d.Revision.AnyOf)
	b.judgeChoices(at, "oneOf", d.OneOfDiff, d.Base.OneOf, d.Revision.OneOf)
	for keyword, branch := range map[string]*diff.SchemaDiff{"then": d.ThenDiff, "else": d.ElseDiff} {
		if !branch.Empty() {
			under := b
			under.condition = "if/" + keyword
			under.judgeLimiting(at, keyword, branch)
		}
	}

	// These do not widen or narrow in step with what they hold.
	if d.Base.If != nil && d.Revision.If != nil && differ(d.Base.If, d.Revision.If) {
		b.replaces(at, "the condition of if changed")
	}
	if d.Base.Not == nil || d.Revision.Not == nil {
		b.judgeLimiting(at, "not", d.NotDiff)
	} else if differ(d.Base.Not, d.Revision.Not) {
		b.replaces(at, "not changed")
	}
	rare := func(s *openapi3.Schema) *openapi3.SchemaRef {
		return openapi3.NewSchemaRef("", &openapi3.Schema{
			PatternProperties: s.PatternProperties, DependentSchemas: s.DependentSchemas,
			UnevaluatedItems: s.UnevaluatedItems, UnevaluatedProperties: s.UnevaluatedProperties,
		})
	}
	if differ(rare(d.Base), rare(d.Revision)) {
		b.replaces(at, "patternProperties, dependentSchemas or an unevaluated keyword changed")
	}
}

func differ(before, after *openapi3.SchemaRef) bool {
	return !diff.SchemaRefsValidationEquivalent(diff.NewConfig(), before, after)
}

// judgeLimiting judges a subschema that every valid body must satisfy.
func (b body) judgeLimiting(at, keyword string, d *diff.SchemaDiff) {
	switch {
	case d.Empty():
	case d.SchemaAdded:
		b.narrows(at, "%s added", keyword)
	case d.SchemaDeleted:
		b.widens(at, "%s removed", keyword)
	default:
		b.judge(at, d)
	}
}

// A first set of choices limits what was free; a further choice allows more.
func (b body) judgeChoices(at, keyword string, d *diff.SubschemasDiff, before, after openapi3.SchemaRefs) {
	if len(before) == 0 || len(after) == 0 {
		b.judgeBranches(at, keyword, d, b.narrows, b.widens)
	} else {
		b.judgeBranches(at, keyword, d, b.widens, b.narrows)
	}
}

func (b body) judgeBranches(at, keyword string, d *diff.SubschemasDiff, added, removed effect) {
	if d.Empty() {
		return
	}
	if len(d.Added) > 0 {
		added(at, "a branch of %s added", keyword)
	}
	if len(d.Deleted) > 0 {
		removed(at, "a branch of %s removed", keyword)
	}
	for _, branch := range d.Modified {
		b.judge(at, branch.Diff)
	}
}
