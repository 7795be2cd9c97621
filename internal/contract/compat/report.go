package compat

import (
	"cmp"
	"slices"
)

// Side is who must deploy first.
type Side string

const (
	Either   Side = "either"
	Server   Side = "server"
	Runtime  Side = "runtime"
	Clients  Side = "clients"  // of the HR API
	Together Side = "together" // each order fails some calls
)

// and is the order that satisfies both.
func (s Side) and(other Side) Side {
	switch {
	case s == Either:
		return other
	case other == Either || other == s:
		return s
	}
	return Together
}

// or is s, unless s is free.
func (s Side) or(other Side) Side {
	if s == Either {
		return other
	}
	return s
}

// Bump is the part of a version that must rise.
type Bump string

const (
	None  Bump = "none"
	Patch Bump = "patch" // wording and annotations
	Minor Bump = "minor"
	Major Bump = "major"
)

func larger(a, b Bump) Bump {
	order := []Bump{None, Patch, Minor, Major}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// Verdict is what a change asks of a release.
type Verdict struct {
	// Compatible is false for a breaking change to a version that OLD has.
	Compatible  bool `json:"compatible"`
	DeployFirst Side `json:"deploy_first"`
	Bump        Bump `json:"bump"`
}

// Report is the judgement of all contracts. Its DeployFirst is between server
// and runtime, or else between the server and the HR API's clients.
type Report struct {
	Verdict
	Contracts []*Contract `json:"contracts"`
}

// The contracts' names.
const (
	runtimeName = "runtime"
	catalogName = "catalog"
	hrName      = "hr"
)

// Contract is the judgement of one version of one contract.
type Contract struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// New marks a version that OLD lacks. It is compared with Base, the one
	// before it, if any.
	New  bool   `json:"new"`
	Base string `json:"base,omitzero"`
	Verdict
	Changes []Change `json:"changes"`
	Flips   []Flip   `json:"flips"`
	Notes   []string `json:"notes"`

	preferred Side // the order where no change needs one; "" for none
}

// Change is one difference, at one or more places.
type Change struct {
	Breaking    bool     `json:"breaking"`
	DeployFirst Side     `json:"deploy_first"`
	Places      []string `json:"places"`           // operations, or catalog versions
	Pointer     string   `json:"pointer,omitzero"` // such as "reply /candidates/*/confidence"
	Text        string   `json:"text"`

	// lenient marks a change that the other order does not break, but only
	// leaves without effect for a while.
	lenient bool
}

// Flip is a fixture whose verdict differs under the two contracts.
type Flip struct {
	Fixture string `json:"fixture"`
	From    string `json:"from"` // "old" or "new": the checkout that holds it
	Old     string `json:"old"`
	New     string `json:"new"`
	// Violation is the first under the other checkout's contract.
	Violation string `json:"violation,omitzero"`
}

func unchanged() Verdict { return Verdict{Compatible: true, DeployFirst: Either, Bump: None} }

// add records a change, once for all the places that share it.
func (c *Contract) add(place string, change Change) {
	if change.lenient {
		c.preferred = change.DeployFirst
	} else {
		c.DeployFirst = c.DeployFirst.and(change.DeployFirst)
	}
	c.Bump = larger(c.Bump, Minor)
	if change.Breaking {
		c.breaks()
	}
	i := slices.IndexFunc(c.Changes, func(known Change) bool { return known.Pointer == change.Pointer && known.Text == change.Text })
	if i < 0 {
		i, c.Changes = len(c.Changes), append(c.Changes, change)
	}
	known := &c.Changes[i]
	known.Breaking, known.DeployFirst = known.Breaking || change.Breaking, known.DeployFirst.and(change.DeployFirst)
	if !slices.Contains(known.Places, place) {
		known.Places = append(known.Places, place)
	}
}

// Nothing that is deployed speaks a new version, so none is broken by it.
func (c *Contract) breaks() { c.Bump, c.Compatible = Major, c.New }

func summarise(contracts []*Contract) *Report {
	report, ofHR := &Report{Verdict: unchanged(), Contracts: contracts}, Either
	for _, c := range contracts {
		for _, change := range c.Changes {
			slices.Sort(change.Places)
		}
		slices.SortFunc(c.Changes, func(a, b Change) int {
			return cmp.Or(cmp.Compare(a.label(), b.label()), slices.Compare(a.Places, b.Places), cmp.Compare(a.Pointer, b.Pointer), cmp.Compare(a.Text, b.Text))
		})
		report.Compatible = report.Compatible && c.Compatible
		report.Bump = larger(report.Bump, c.Bump)
		if c.Name == hrName {
			ofHR = ofHR.and(c.DeployFirst)
		} else {
			report.DeployFirst = report.DeployFirst.and(c.DeployFirst)
		}
	}
	report.DeployFirst = report.DeployFirst.or(ofHR)
	for _, c := range contracts {
		c.DeployFirst = c.DeployFirst.or(cmp.Or(c.preferred, Either))
		report.DeployFirst = report.DeployFirst.or(c.DeployFirst)
	}
	return report
}
