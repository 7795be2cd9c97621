package compat

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/munjigi/munjigi/internal/contract"
	"github.com/munjigi/munjigi/internal/gate"
)

// edition is one version of the runtime contract in one checkout.
type edition struct {
	*checkout
	version string
	gates   map[string]*gate.Gate // those compiled so far
}

// gate has the edition's schemas and catalog, and takes replies that name the
// given contractVersion: that a fixture names its own is no news.
func (e edition) gate(contractVersion string) (*gate.Gate, error) {
	folder, err := fs.Sub(schemasOf{e.tree, e.version}, "jsonschema")
	if err == nil && e.gates[contractVersion] == nil {
		e.gates[contractVersion], err = gate.New(folder, contractVersion, e.catalogs)
	}
	return e.gates[contractVersion], err
}

func (e edition) fixtures() ([]contract.Fixture, error) {
	return contract.ReadFixtures(e.tree, path.Join("fixtures/runtime", e.version))
}

// replay judges each checkout's fixtures under both contracts. An accepted old
// fixture that the new contract rejects breaks the version, unless the catalog
// is already known to be at fault.
func (c *Contract) replay(before, after *checkout, catalogBreaks bool) error {
	was, is := edition{before, c.Version, map[string]*gate.Gate{}}, edition{after, c.Version, map[string]*gate.Gate{}}
	if c.New {
		was.version = c.Base
	}
	removed := !c.New && !exists(after.tree, runtimeAPI.root(c.Version))
	if was.version == "" || removed || before.catalogs == nil || after.catalogs == nil {
		return nil
	}
	if _, err := is.gate(was.version); err != nil {
		if len(c.Changes) == 0 {
			return after.blame(err)
		}
		// A dropped call takes its schemas with it.
		c.add(c.Version, Change{Breaking: true, DeployFirst: Either, Text: "the server cannot load it, so no fixture was replayed: " + err.Error()})
		return nil
	}
	olds, _ := was.fixtures() // a malformed old file must not block its repair
	news, err := is.fixtures()
	if err != nil {
		return after.blame(err)
	}
	texts := map[string][]byte{}
	for _, f := range olds {
		texts[f.Name] = f.Text
	}
	news = slices.DeleteFunc(news, func(f contract.Fixture) bool { return bytes.Equal(f.Text, texts[f.Name]) })

	forward, err := flips(olds, was, is)
	if err != nil {
		return err
	}
	backward, err := flips(news, is, was)
	c.Flips = slices.Concat(forward, backward)
	if !catalogBreaks && slices.ContainsFunc(forward, func(f Flip) bool { return f.Old == gate.Verdict(nil) }) {
		c.breaks()
	}
	return err
}

// flips is the fixtures of home that the other edition judges otherwise.
func flips(fixtures []contract.Fixture, home, other edition) ([]Flip, error) {
	if len(fixtures) == 0 {
		return nil, nil
	}
	own, err := home.gate(home.version)
	if err != nil {
		return nil, home.blame(err)
	}
	foreign, err := other.gate(home.version)
	if err != nil {
		return nil, other.blame(err)
	}
	var found []Flip
	for _, f := range fixtures {
		atHome, err := own.Judge(f.Exchange)
		if err != nil && home.label == "new" {
			return nil, home.blame(fmt.Errorf("fixture %s: %w", f.Name, err))
		}
		abroad, _ := foreign.Judge(f.Exchange) // whether it can be judged is the same for both
		flip := Flip{Fixture: f.Name, From: home.label, Old: gate.Verdict(atHome), New: gate.Verdict(abroad)}
		if flip.Old == flip.New {
			continue
		}
		if home.label == "new" {
			flip.Old, flip.New = flip.New, flip.Old
		}
		if abroad != nil && len(abroad.Violations) > 0 {
			flip.Violation = abroad.Violations[0].String()
		}
		found = append(found, flip)
	}
	return found, nil
}
