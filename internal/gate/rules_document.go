package gate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/filetype"
)

const templateHeader = "X-Document-Template-Id"

func documentRules() []Rule {
	return []Rule{
		requestRule("document.template-known", InvalidRequestContract, "Only a template of the catalog is generated.", func(t *trial, r *api.GenerateRequest) {
			_, known := t.catalog("").Template(r.TemplateID)
			t.require(known, "/template_id")
		}),
		fileRule("document.template", CoreValueMismatch, "A generated file that names its template names the one that was asked for.", func(t *trial, _ filetype.Type) {
			asked, generated := t.sent.typed.(*api.GenerateRequest)
			named := t.answer.header.Get(templateHeader)
			t.require(!generated || named == "" || named == asked.TemplateID, "/headers/%s", strings.ToLower(templateHeader))
		}),
		fileRule("document.bytes", InvalidResponseContract, "A returned file is, by its bytes, of the format that was asked for.", func(t *trial, asked filetype.Type) {
			t.require(t.answer.fileType == asked, "")
		}),
		fileRule("document.media-type", InvalidResponseContract, "A returned file's Content-Type does not claim another format.", func(t *trial, asked filetype.Type) {
			claimed := filetype.FromMIME(t.answer.header.Get("Content-Type"))
			t.require(claimed == asked || claimed == filetype.Unknown, "/headers/content-type")
		}),
	}
}

// fileRule applies to the calls that are answered with a file.
func fileRule(id string, code Code, reason string, check func(t *trial, asked filetype.Type)) Rule {
	return Rule{id, code, reason, InResponse, func(t *trial) {
		if t.answer.tooLarge {
			return
		}
		switch request := t.sent.typed.(type) {
		case *api.GenerateRequest:
			check(t, filetype.Type(request.Format))
		case *api.ConvertRequest:
			check(t, filetype.Type(request.TargetFormat))
		}
	}}
}

func (r renewal) draftsFit() {
	const pointer = "/generatedDocuments/%d/template_id"
	if r.Scenario != api.ScenarioGenerate {
		r.require(len(r.GeneratedDocuments) == 0, "/generatedDocuments")
		return
	}
	distinct(r.trial, r.GeneratedDocuments, func(d api.Draft) string { return d.TemplateID }, pointer)
	for i, draft := range r.GeneratedDocuments {
		_, known := r.catalog.Template(draft.TemplateID)
		r.require(known, pointer, i)
	}
	for _, own := range r.catalog.TemplatesOf(r.asked.Task.TaskType) {
		r.require(slices.ContainsFunc(r.GeneratedDocuments, func(d api.Draft) bool { return d.TemplateID == own.ID }), "/generatedDocuments")
	}
}

// ownDrafts yields the index and template of each draft that the task type
// makes. The runtime lists others too, which are never used.
func (r renewal) ownDrafts() iter.Seq2[int, catalog.Template] {
	return func(yield func(int, catalog.Template) bool) {
		for i, draft := range r.GeneratedDocuments {
			template, _ := r.catalog.Template(draft.TemplateID)
			if template.TaskType == r.asked.Task.TaskType && !yield(i, template) {
				return
			}
		}
	}
}

func (r renewal) draftValue(draft int, key string) string {
	value := r.GeneratedDocuments[draft].Values[key]
	if value == nil {
		return ""
	}
	return strings.TrimSpace(fmt.Sprint(value))
}

// absentValues is the pointers of required values that own drafts lack.
func (r renewal) absentValues() (pointers []string) {
	for i, template := range r.ownDrafts() {
		required := template.RequiredValues
		if r.holdsSurname(i, template) {
			required = template.Required(r.asked.OCRResult)
		}
		for _, key := range required {
			if r.draftValue(i, key) == "" {
				pointers = append(pointers, fmt.Sprintf("/generatedDocuments/%d/values/%s", i, key))
			}
		}
	}
	return pointers
}

func (r renewal) holdsSurname(draft int, template catalog.Template) bool {
	for key, source := range template.FromOCR {
		if source == "surname" && r.draftValue(draft, key) != "" {
			return true
		}
	}
	return false
}

func (r renewal) draftsComplete() {
	for _, pointer := range r.absentValues() {
		r.require(false, "%s", pointer)
	}
}

// An incomplete draft usually means a lacking document, and that is what the
// failure should say; so this rule waits for complete ones.
func (r renewal) draftsMatchOCR() {
	if r.absentValues() != nil {
		return
	}
	// The deployed runtime cuts the full name at its first space, which
	// misplaces part of a surname of several words but invents nothing.
	// A name of one word may stand in either place.
	first, rest, _ := strings.Cut(catalog.IdentityValue(r.asked.OCRResult, "full_name"), " ")
	recut := map[string]string{"surname": first, "given_names": cmp.Or(rest, first)}
	for i, template := range r.ownDrafts() {
		for key, source := range template.FromOCR {
			value := r.draftValue(i, key)
			r.require(value == "" || value == catalog.IdentityValue(r.asked.OCRResult, source) || value == recut[source],
				"/generatedDocuments/%d/values/%s", i, key)
		}
	}
}
