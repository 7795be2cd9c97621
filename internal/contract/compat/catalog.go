package compat

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/catalog"
)

func (c *checkout) readCatalog() error {
	if !exists(c.tree, "jsonschema/catalog/catalog.json") {
		return nil
	}
	folder, err := fs.Sub(c.tree, "jsonschema")
	if err == nil {
		c.catalogs, err = catalog.Load(folder)
	}
	if c.catalogs != nil {
		c.dangling, err = errors.Unwrap(err), nil
	}
	return c.blame(err)
}

// entry is an intent, slot, workflow or template, as far as it bears on the wire.
type entry struct {
	permits []string          // what the runtime may send because of it
	demands []string          // what the runtime must send
	fixed   map[string]string // what both sides must agree on
	max     int64
}

func entriesOf(c *catalog.Catalog) map[string]entry {
	each := func(prefix string, names []string) (facts []string) {
		for _, name := range names {
			facts = append(facts, prefix+" "+name)
		}
		return facts
	}
	slot := func(s catalog.Slot) entry {
		e := entry{fixed: map[string]string{"type": string(s.Type)}, max: s.Limit()}
		for _, option := range s.Options {
			e.permits = append(e.permits, "option "+option.Value)
		}
		if s.Stored {
			e.demands = []string{"stored"}
		}
		return e
	}
	entries := map[string]entry{"renewal": {
		fixed: map[string]string{"intent": c.Renewal.Intent}, permits: each("identity slot", c.Renewal.IdentitySlots),
	}}
	for _, intent := range c.Intents {
		entries["intent "+intent.ID] = entry{}
	}
	for _, s := range c.Slots {
		entries["slot "+s.Key] = slot(s)
	}
	for _, s := range c.Renewal.Slots {
		entries["renewal slot "+s.Key] = slot(s)
	}
	for _, step := range c.Renewal.Steps {
		entries["renewal step "+step.TaskType] = entry{fixed: map[string]string{"workflow": step.Workflow}}
	}
	for _, w := range c.Workflows {
		entries["workflow "+w.ID] = entry{
			permits: slices.Concat(each("allowed slot", w.AllowedSlots), each("resolvable slot", w.ResolvableSlots), each("task type", w.TaskTypes)),
			demands: each("required slot", w.RequiredSlots),
			fixed:   map[string]string{"intent": w.Intent},
		}
	}
	for _, t := range c.Templates {
		e := entry{demands: each("required value", t.RequiredValues), fixed: map[string]string{"task type": t.TaskType}}
		for key, source := range t.FromOCR {
			e.demands = append(e.demands, fmt.Sprintf("OCR source %s for %s", source, key))
		}
		entries["template "+t.ID] = e
	}
	return entries
}

// compareCatalogs judges all versions as one contract, since one file holds
// them. The catalog limits what a runtime says: the server must learn a new
// name first, and the runtime must first stop using a dropped one.
func compareCatalogs(before, after *checkout) []*Contract {
	listed := after.catalogs
	if listed == nil {
		listed = before.catalogs
	}
	if listed == nil {
		return nil
	}
	c := &Contract{Name: catalogName, Version: strings.Join(listed.Versions(), ", "), New: before.catalogs == nil, Verdict: unchanged()}
	if c.New {
		return []*Contract{c}
	}
	if !reflect.DeepEqual(before.catalogs, after.catalogs) {
		c.Bump = Patch
	}
	for _, was := range before.catalogs {
		if is, kept := after.catalogs.Version(was.Version); kept {
			c.compareEntries(was, is)
		} else {
			c.add(was.Version, Change{Breaking: true, DeployFirst: Runtime, Text: "the version was dropped"})
		}
	}
	for _, is := range after.catalogs {
		if _, had := before.catalogs.Version(is.Version); !had {
			c.add(is.Version, Change{DeployFirst: Server, Text: "the version was added"})
			c.compareEntries(before.catalogs.Latest(), is)
		}
	}
	if after.dangling != nil && before.dangling == nil {
		for fault := range strings.Lines(after.dangling.Error()) {
			c.add("catalog.json", Change{Breaking: true, DeployFirst: Either, Text: strings.TrimSpace(fault)})
		}
	}
	return []*Contract{c}
}

func (c *Contract) compareEntries(before, after *catalog.Catalog) {
	olds, news := entriesOf(before), entriesOf(after)
	judge := func(breaking bool, first Side) effect {
		return func(name, format string, args ...any) {
			c.add(after.Version, Change{Breaking: breaking, DeployFirst: first, Pointer: name, Text: fmt.Sprintf(format, args...)})
		}
	}
	widens, narrows, replaces := judge(false, Server), judge(true, Runtime), judge(true, Together)
	for name := range news {
		if _, had := olds[name]; !had {
			widens(name, "added")
		}
	}
	for name, was := range olds {
		is, kept := news[name]
		if !kept {
			narrows(name, "dropped")
			continue
		}
		judgeList(name, "", was.permits, is.permits, widens, narrows)
		judgeList(name, "", was.demands, is.demands, narrows, widens)
		for fact, value := range was.fixed {
			if is.fixed[fact] != value {
				replaces(name, "%s changed from %s to %s", fact, value, is.fixed[fact])
			}
		}
		switch cmp.Compare(is.max, was.max) {
		case -1:
			narrows(name, "max lowered from %d to %d", was.max, is.max)
		case +1:
			widens(name, "max raised from %d to %d", was.max, is.max)
		}
	}
}
