// Package catalog says which intents, workflows, slots and document templates
// exist, in each catalog version that the server accepts. Its values are
// shared: callers read them and never change them.
package catalog

import "slices"

// OutOfScope is the intent of an instruction that no workflow serves.
const OutOfScope = "OUT_OF_SCOPE"

// Catalog is one version.
type Catalog struct {
	Version   string     `json:"-"`
	Intents   []Intent   `json:"intents"`
	Slots     []Slot     `json:"slots"`
	Workflows []Workflow `json:"workflows"`
	Renewal   Renewal    `json:"renewal"`
	Templates []Template `json:"templates"`
}

// Intent is what an instruction is about.
type Intent struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Workflow is one way to serve an intent.
type Workflow struct {
	ID          string   `json:"id"`
	Since       string   `json:"since"`
	Label       string   `json:"label"`
	Intent      string   `json:"intent"`
	Sensitivity string   `json:"sensitivity"`
	TaskTypes   []string `json:"task_types"`
	// ManualRoute tells HR what to do where an instruction cannot become a task.
	ManualRoute   string   `json:"manual_route"`
	AllowedSlots  []string `json:"allowed_slots"`
	RequiredSlots []string `json:"required_slots"`
	// ResolvableSlots are those that PLAN may ask the server for.
	ResolvableSlots    []string        `json:"resolvable_slots"`
	RequiredDocuments  []string        `json:"required_documents"`
	Checklist          []ChecklistItem `json:"checklist"`
	CompletionEvidence []string        `json:"completion_evidence"`
}

// ChecklistItem is one thing that HR ticks off in a task.
type ChecklistItem struct {
	Code     string `json:"code"`
	Label    string `json:"label"`
	Required bool   `json:"required"`
}

// Allows reports whether a question or a candidate may name the slot.
func (w Workflow) Allows(slot string) bool { return slices.Contains(w.AllowedSlots, slot) }

// Intent finds an intent by id.
func (c *Catalog) Intent(id string) (Intent, bool) {
	return find(c.Intents, func(i *Intent) bool { return i.ID == id })
}

// Workflow finds a workflow by id.
func (c *Catalog) Workflow(id string) (Workflow, bool) {
	return find(c.Workflows, func(w *Workflow) bool { return w.ID == id })
}

// Slot finds a slot of the analysis workflows; see Renewal.Slot for the others.
func (c *Catalog) Slot(key string) (Slot, bool) {
	return find(c.Slots, func(s *Slot) bool { return s.Key == key })
}

// Template finds a document template by id.
func (c *Catalog) Template(id string) (Template, bool) {
	return find(c.Templates, func(t *Template) bool { return t.ID == id })
}

func find[T any](list []T, matches func(*T) bool) (found T, ok bool) {
	for i := range list {
		if matches(&list[i]) {
			return list[i], true
		}
	}
	return found, false
}
