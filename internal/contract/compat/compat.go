// Package compat says what a change to the contracts breaks, and for whom. It
// reads two trees as files, so neither needs generated code.
//
// A change is breaking when the deployed caller cannot work with a provider
// that has it, or when an exchange that was accepted no longer is. The server
// calls the runtime and parses strictly; the HR API's clients call the server
// and skip what they do not know.
package compat

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/mod/semver"
	"golang.org/x/sync/errgroup"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/apidoc"
)

// api is a contract that OpenAPI describes.
type api struct {
	name             string
	caller, provider Side
}

var (
	runtimeAPI = api{runtimeName, Server, Runtime}
	hrAPI      = api{hrName, Clients, Server}
)

const versionRemoved = "the version was removed"

// checkout is one side of the comparison.
type checkout struct {
	label    string // "old" or "new"
	tree     fs.FS
	catalogs catalog.Set // nil where it has no catalog
	dangling error       // the names that its catalog uses and lacks
}

// Compare judges the change from one tree to another. A tree with no contract
// has no versions. It fails when neither has one, or a file cannot be read.
func Compare(ctx context.Context, oldTree, newTree fs.FS) (*Report, error) {
	before, after := &checkout{label: "old", tree: oldTree}, &checkout{label: "new", tree: newTree}
	if err := errors.Join(before.readCatalog(), after.readCatalog()); err != nil {
		return nil, err
	}
	catalogs := compareCatalogs(before, after)
	runtimes, err := runtimeAPI.compare(ctx, before, after)
	if err != nil {
		return nil, err
	}
	for _, c := range runtimes {
		if err := c.replay(before, after, slices.ContainsFunc(catalogs, func(c *Contract) bool { return !c.Compatible })); err != nil {
			return nil, err
		}
	}
	hr, err := hrAPI.compare(ctx, before, after)
	if err != nil {
		return nil, err
	}
	contracts := slices.Concat(runtimes, catalogs, hr)
	if len(contracts) == 0 {
		return nil, errors.New("neither side has a contract: give the top folder of a checkout, which holds openapi/ and jsonschema/")
	}
	for _, c := range contracts {
		c.adviseOnVersion()
	}
	return summarise(contracts), nil
}

func (a api) root(version string) string {
	return path.Join("openapi", a.name, version, "openapi.yaml")
}

func (a api) compare(ctx context.Context, before, after *checkout) ([]*Contract, error) {
	folders := []string{path.Join("openapi", a.name), path.Join("jsonschema", a.name)}
	had := slices.DeleteFunc(versionsIn(before.tree, folders...), func(v string) bool { return !exists(before.tree, a.root(v)) })
	versions := slices.Concat(had, versionsIn(after.tree, folders...))
	slices.SortFunc(versions, compareVersions)

	var contracts []*Contract
	for _, version := range slices.Compact(versions) {
		c := &Contract{Name: a.name, Version: version, New: !slices.Contains(had, version), Verdict: unchanged()}
		contracts = append(contracts, c)
		base := latestUpTo(had, version)
		if c.New {
			c.Base, c.Bump = base, Patch
		}
		switch {
		case base == "":
			c.Bump = None
		case !c.New && !exists(after.tree, a.root(version)):
			c.add(version, Change{Breaking: true, DeployFirst: a.caller, Text: versionRemoved})
		default:
			var docs [2]*openapi3.T
			var group errgroup.Group
			group.Go(func() (err error) { docs[0], err = a.load(ctx, before, base, base); return err })
			group.Go(func() (err error) { docs[1], err = a.load(ctx, after, version, base); return err })
			if err := group.Wait(); err != nil {
				return nil, err
			}
			if err := a.compareDocuments(c, docs[0], docs[1]); err != nil {
				return nil, fmt.Errorf("compare %s: %w", a.root(version), err)
			}
		}
	}
	return contracts, nil
}

// load gives a version that has schemas alone the operations of its base.
func (a api) load(ctx context.Context, side *checkout, version, base string) (*openapi3.T, error) {
	root := a.root(version)
	if !exists(side.tree, root) {
		root = a.root(base)
	}
	doc, err := apidoc.Load(ctx, namedRefs{schemasOf{side.tree, version}, root}, root)
	return doc, side.blame(err)
}

func (c *checkout) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the %s contract: %w", c.label, err)
}

// latestUpTo is the last of the sorted versions that is not after version, or "".
func latestUpTo(versions []string, version string) string {
	for _, candidate := range slices.Backward(versions) {
		if compareVersions(candidate, version) <= 0 {
			return candidate
		}
	}
	return ""
}

func (c *Contract) adviseOnVersion() {
	switch {
	case c.Name == catalogName:
	case c.Base != "":
		c.DeployFirst = hrAPI.provider
		if c.Name == runtimeName {
			c.DeployFirst = runtimeAPI.provider
			c.Notes = append(c.Notes, "A server accepts one contractVersion. Start this runtime beside the old one, then deploy the server with the new endpoint.")
		}
		if taken := bumpBetween(c.Base, c.Version); larger(taken, c.Bump) != taken {
			c.Notes = append(c.Notes, fmt.Sprintf("%s is a %s bump of %s, but these changes need a %s one.", c.Version, taken, c.Base, c.Bump))
		}
	case !c.Compatible && len(c.Changes) > 0 && c.Changes[0].Text != versionRemoved:
		c.Notes = append(c.Notes, fmt.Sprintf("Leave %s as it is, and make the change in a copy under a new major version.", c.Version))
	}
}

func bumpBetween(from, to string) Bump {
	switch from, to = canonical(from), canonical(to); {
	case semver.Major(from) != semver.Major(to):
		return Major
	case semver.MajorMinor(from) != semver.MajorMinor(to):
		return Minor
	}
	return Patch
}
