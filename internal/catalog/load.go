package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/jsonschema"
)

const (
	dataPath   = "catalog/catalog.json"
	schemaPath = "catalog/catalog.schema.json"
)

// Set is every loaded version, oldest first. It is never empty.
type Set []*Catalog

// Version finds one version.
func (s Set) Version(version string) (*Catalog, bool) {
	return find(s, func(c **Catalog) bool { return (*c).Version == version })
}

// Versions names them.
func (s Set) Versions() []string {
	names := make([]string, len(s))
	for i, c := range s {
		names[i] = c.Version
	}
	return names
}

// Latest is the newest version.
func (s Set) Latest() *Catalog { return s[len(s)-1] }

// Embedded is the versions built into the binary.
func Embedded() Set { return embedded() }

// Latest is the newest version built into the binary.
func Latest() *Catalog { return Embedded().Latest() }

// A test holds the embedded data to its schema, so start-up does not.
var embedded = sync.OnceValue(func() Set {
	var source file
	data, err := jsonschema.FS.ReadFile(dataPath)
	if err == nil {
		err = json.Unmarshal(data, &source)
	}
	if err != nil {
		panic(err)
	}
	return source.split()
})

type file struct {
	Versions []string `json:"versions"`
	Catalog
}

// Load reads the catalog from fsys, which is a checkout's jsonschema folder.
// It fails when the data does not fit its schema, and when it names what it
// lacks; in that case the set comes with the error, so that it can be compared.
func Load(fsys fs.FS) (Set, error) {
	shape, err := schema.FromFS(fsys).Compile(schemaPath)
	if err != nil {
		return nil, err
	}
	data, err := fs.ReadFile(fsys, dataPath)
	if err != nil {
		return nil, err
	}
	var source file
	if problems := shape.Decode(bytes.TrimPrefix(data, []byte("\uFEFF")), schema.Limits{}, &source); problems != nil {
		return nil, fmt.Errorf("%s: %v", dataPath, problems)
	}
	set := source.split()
	if err := source.checkReferences(set); err != nil {
		return set, fmt.Errorf("%s: %w", dataPath, err)
	}
	return set, nil
}

func (f *file) split() Set {
	set := make(Set, len(f.Versions))
	for i, version := range f.Versions {
		later := f.Versions[i+1:]
		c := f.Catalog
		c.Version = version
		c.Slots = slices.DeleteFunc(slices.Clone(c.Slots), func(s Slot) bool { return slices.Contains(later, s.Since) })
		c.Workflows = slices.DeleteFunc(slices.Clone(c.Workflows), func(w Workflow) bool { return slices.Contains(later, w.Since) })
		set[i] = &c
	}
	return set
}

func (f *file) checkReferences(set Set) error {
	if len(set) == 0 {
		return errors.New("no version is listed")
	}
	var faults []error
	need := func(ok bool, owner, kind, name string) {
		if !ok {
			faults = append(faults, fmt.Errorf("%s names the unknown %s %s", owner, kind, name))
		}
	}
	for _, s := range f.Slots {
		need(s.Since == "" || slices.Contains(f.Versions, s.Since), s.Key, "version", s.Since)
	}
	for _, w := range f.Workflows {
		first, known := set.Version(w.Since)
		need(known || w.Since == "", w.ID, "version", w.Since)
		if !known {
			first = set[0]
		}
		_, ok := first.Intent(w.Intent)
		need(ok, w.ID, "intent", w.Intent)
		for _, key := range slices.Concat(w.AllowedSlots, w.RequiredSlots, w.ResolvableSlots) {
			_, ok := first.Slot(key)
			need(ok && w.Allows(key), w.ID, "slot", key)
		}
	}
	for _, step := range f.Renewal.Steps {
		_, ok := set[0].Workflow(step.Workflow)
		need(ok, step.Key, "workflow", step.Workflow)
	}
	return errors.Join(faults...)
}
