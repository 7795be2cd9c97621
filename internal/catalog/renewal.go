package catalog

import (
	"slices"
	"strings"
)

// Renewal is the case that an accepted renewal makes, in every version.
type Renewal struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Intent string `json:"intent"`
	Steps  []Step `json:"steps"` // in order
	// Slots are what HR supplies for the drafts.
	Slots []Slot `json:"slots"`
	// IdentitySlots come from approved OCR alone.
	IdentitySlots []string `json:"identity_slots"`
}

// Step is one task of the renewal case.
type Step struct {
	Key      string `json:"key"`
	Label    string `json:"label"`
	TaskType string `json:"task_type"`
	Workflow string `json:"workflow"`
	// OnlyIfAnyMissing limits the step to a worker with one of these slots MISSING.
	OnlyIfAnyMissing []string `json:"only_if_any_missing"`
	// After holds the keys of the earlier steps that it waits for, where they were made.
	After              []string        `json:"after"`
	Checklist          []ChecklistItem `json:"checklist"`
	CompletionEvidence []string        `json:"completion_evidence"`
}

// Slot finds a slot that HR supplies for the drafts.
func (r Renewal) Slot(key string) (Slot, bool) {
	return find(r.Slots, func(s *Slot) bool { return s.Key == key })
}

// StartsChain reports whether accepting the workflow makes the whole renewal
// case. The expired-stay workflow shares the intent, but makes one task.
func (r Renewal) StartsChain(w Workflow) bool {
	return w.Intent == r.Intent && slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Workflow == w.ID })
}

// RenewalWorkflow is the workflow under which a task type has renewal runs.
// Only task types with document templates have one.
func (c *Catalog) RenewalWorkflow(taskType string) (string, bool) {
	step, ok := find(c.Renewal.Steps, func(s *Step) bool { return s.TaskType == taskType })
	if !ok || len(c.TemplatesOf(taskType)) == 0 {
		return "", false
	}
	return step.Workflow, true
}

// Template is a document that a renewal drafts.
type Template struct {
	ID             string   `json:"id"`
	Label          string   `json:"label"`
	TaskType       string   `json:"task_type"`
	FiledAs        string   `json:"filed_as"` // a document type
	RequiredValues []string `json:"required_values"`
	// FromOCR maps each identity key of a draft to its source; see IdentityValue.
	FromOCR map[string]string `json:"from_ocr"`
}

// Required is the values that a draft for this passport must have. Given names
// are not among them when it has a surname alone, which is how a passport
// prints a name of one part.
func (t Template) Required(ocr map[string]string) []string {
	return slices.DeleteFunc(slices.Clone(t.RequiredValues), func(key string) bool {
		return t.FromOCR[key] == "given_names" && ocr["given_names"] == "" && ocr["surname"] != ""
	})
}

// TemplatesOf is the task type's own templates.
func (c *Catalog) TemplatesOf(taskType string) []Template {
	return slices.DeleteFunc(slices.Clone(c.Templates), func(t Template) bool { return t.TaskType != taskType })
}

// IdentityValue is what approved OCR says for a source, or "". A source is an
// OCR field, or full_name, birth_year, birth_month or birth_day.
func IdentityValue(ocr map[string]string, source string) string {
	if source == "full_name" {
		return strings.TrimSpace(ocr["surname"] + " " + ocr["given_names"])
	}
	if part := slices.Index([]string{"birth_year", "birth_month", "birth_day"}, source); part >= 0 {
		if parts := strings.Split(ocr["date_of_birth"], "-"); len(parts) == 3 {
			return parts[part]
		}
		return ""
	}
	return ocr[source]
}

// LackingDocuments lists the identity documents ("PASSPORT_COPY", "ARC") whose
// approved OCR the task type's drafts need, and ocr does not hold.
func (c *Catalog) LackingDocuments(taskType string, ocr map[string]string) []string {
	var lacking []string
	for _, template := range c.TemplatesOf(taskType) {
		for _, key := range template.Required(ocr) {
			source, isIdentity := template.FromOCR[key]
			document := "PASSPORT_COPY"
			if source == "alien_registration_number" {
				document = "ARC"
			}
			if isIdentity && IdentityValue(ocr, source) == "" && !slices.Contains(lacking, document) {
				lacking = append(lacking, document)
			}
		}
	}
	return lacking
}
