// Package forms drafts the renewal documents as HWPX: from our own layouts, or
// by filling the official forms that an operator has put in a folder. It
// writes the values that it is given and never makes one up.
package forms

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/render"
)

// The failures of Generate that are the caller's.
var (
	ErrTemplate = errors.New("no template has this id")
	ErrFormat   = errors.New("drafts are written as hwpx, not as binary hwp")
	ErrValues   = errors.New("the values do not fit the form")
)

// ticks is what a boolean prints.
var ticks = map[bool]string{true: "√", false: ""}

//go:embed layouts
var layoutFiles embed.FS

// layouts holds the layout of each of the catalog's templates, by id.
var layouts = sync.OnceValues(func() (map[string]*layout, error) {
	all := map[string]*layout{}
	for _, template := range catalog.Latest().Templates {
		source, err := layoutFiles.ReadFile("layouts/" + template.ID + ".txt")
		if err == nil {
			all[template.ID], err = parseLayout(string(source))
		}
		if err != nil {
			return nil, fmt.Errorf("layout of %s: %w", template.ID, err)
		}
	}
	return all, nil
})

// Set is the forms that a runtime drafts. It is safe for concurrent use.
type Set struct {
	official map[string]*render.Form // by template id
}

// Open reads the operator's forms: TEMPLATE_ID.hwpx files in dir, the value of
// MUNJIGI_FORMS_DIR, which may be empty. It fails if a Hancom file there is
// misnamed or unreadable, or has no field for one of the required values.
func Open(dir string) (*Set, error) {
	s := &Set{official: map[string]*render.Form{}}
	if dir == "" {
		return s, nil
	}
	entries, err := os.ReadDir(dir)
	for i := 0; i < len(entries) && err == nil; i++ {
		name := entries[i].Name()
		// Editors and file managers leave lock files and shadows beside a form.
		if !strings.HasPrefix(strings.ToLower(filepath.Ext(name)), ".hwp") || strings.ContainsAny(name[:1], ".~") {
			continue
		}
		if err = s.add(dir, name); err != nil {
			return nil, fmt.Errorf("MUNJIGI_FORMS_DIR: %s: %w", name, withoutPath(err))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("MUNJIGI_FORMS_DIR: %w", withoutPath(err))
	}
	return s, nil
}

// withoutPath keeps a setting's value out of a message.
func withoutPath(err error) error {
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return pathError.Err
	}
	return err
}

func (s *Set) add(dir, name string) error {
	template, ok := catalog.Latest().Template(strings.ToLower(strings.TrimSuffix(name, filepath.Ext(name))))
	if !ok {
		return fmt.Errorf("a form is named after its template, such as %s.hwpx", catalog.Latest().Templates[0].ID)
	}
	all, err := layouts()
	if err != nil {
		return err
	}
	file, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	form, err := render.OpenForm(file)
	if err != nil {
		return err
	}
	for _, key := range template.RequiredValues {
		if len(all[template.ID].namesIn(form, key)) == 0 {
			return fmt.Errorf("no field or cell is named %s", key)
		}
	}
	s.official[template.ID] = form
	return nil
}

// Draft is a filled form.
type Draft struct {
	Name    string // a Korean file name
	File    []byte
	Changed int // how many items were filled
	// Unplaced lists the keys for which the operator's form has no field.
	Unplaced []string
}

// Generate fills a template. It fails with ErrTemplate, ErrFormat or
// ErrValues; no error quotes a value or a key that the caller chose.
func (s *Set) Generate(request runtimeapi.GenerateRequest) (draft Draft, err error) {
	all, err := layouts()
	if err != nil {
		return Draft{}, err
	}
	template, ok := catalog.Latest().Template(request.TemplateID)
	if !ok {
		return Draft{}, ErrTemplate
	}
	if string(request.Format) != string(render.HWPX) {
		return Draft{}, ErrFormat
	}
	l := all[template.ID]
	values, err := l.texts(request.Values)
	if err != nil {
		return Draft{}, err
	}
	draft = Draft{Name: template.Label + " 초안.hwpx", Changed: len(values)}
	if form := s.official[template.ID]; form != nil {
		err = l.fillOfficial(form, values, &draft)
	} else {
		draft.File, err = render.Write(render.Document{Title: template.Label + " 초안", Blocks: l.fill(l.blocks, values)}, render.HWPX, nil)
	}
	if errors.Is(err, render.ErrText) || errors.Is(err, render.ErrTooLong) {
		err = fmt.Errorf("%w: %w", ErrValues, err)
	}
	return draft, err
}

// texts returns what to print for each key. Where a key and its other name
// disagree, both values are printed, for the reviewer to choose.
func (l *layout) texts(values runtimeapi.DraftValues) (map[string]string, error) {
	texts := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key := cmp.Or(l.aliases[name], name)
		isBox, known := l.isBox[key]
		if !known {
			return nil, fmt.Errorf("%w: a key is not an item of this template", ErrValues)
		}
		var text string
		switch value := values[name].(type) {
		case string:
			text = value
			if isBox && (value == "true" || value == "false") { // slots are always text
				text = ticks[value == "true"]
			}
		case bool:
			text = ticks[value]
		case float64:
			text = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			return nil, fmt.Errorf("%w: %s must be text, a number or a boolean", ErrValues, name)
		}
		if earlier := texts[key]; earlier != "" && text != "" && earlier != text {
			text = earlier + " / " + text
		}
		texts[key] = cmp.Or(text, texts[key])
	}
	return texts, nil
}

func (l *layout) fillOfficial(form *render.Form, values map[string]string, draft *Draft) (err error) {
	placed := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		names := l.namesIn(form, key)
		for _, name := range names {
			placed[name] = values[key]
		}
		if len(names) == 0 {
			draft.Changed, draft.Unplaced = draft.Changed-1, append(draft.Unplaced, key)
		}
	}
	draft.File, err = form.Fill(placed)
	return err
}

// namesIn returns those of a key's names that the form has a place for.
func (l *layout) namesIn(form *render.Form, key string) []string {
	names := []string{key}
	for alias, target := range l.aliases {
		if target == key {
			names = append(names, alias)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !form.Has(name) })
}
