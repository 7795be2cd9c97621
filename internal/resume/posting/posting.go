// Package posting reads a job posting as people paste it, and returns its
// requirements and its constraints on the submitted document. A posting is
// data: passages that address a model are set aside, never obeyed.
package posting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

// The limits of one posting.
const (
	MaxBytes        = 100_000
	MaxRequirements = 300
	MaxConstraints  = 100
)

// Analyze reads a posting. Every quote is a passage of korean.Clean(text). It
// fails on an empty posting and on one beyond the limits.
func Analyze(text string) (resume.Analysis, error) {
	text = korean.Clean(text)
	if strings.TrimSpace(text) == "" {
		return resume.Analysis{}, errors.New("the posting is empty")
	}
	if len(text) > MaxBytes {
		return resume.Analysis{}, fmt.Errorf("the posting is over %d bytes: paste one posting only", MaxBytes)
	}
	p := newPage(text)
	analysis := resume.Analysis{Requirements: p.requirements(), IgnoredInstructions: p.ignored[:min(len(p.ignored), MaxConstraints)]}
	analysis.Constraints = p.constraints()
	if len(analysis.Requirements) > MaxRequirements || len(analysis.Constraints) > MaxConstraints {
		return resume.Analysis{}, fmt.Errorf("the posting has over %d requirements or %d constraints: keep only the post applied for", MaxRequirements, MaxConstraints)
	}
	return analysis, nil
}

// Redact returns the posting without its passages that address a model.
func Redact(text string) string { return newPage(korean.Clean(text)).text }

// Verify holds another reader's analysis against the posting. It fails on a
// requirement that its quote does not prove, on a constraint whose values are
// not those of its quote, and on a stated constraint that is missing.
func Verify(text string, analysis resume.Analysis) error {
	own, err := Analyze(text)
	if err != nil {
		return err
	}
	source := korean.Squeeze(Redact(text))
	quoted := func(quote string) bool {
		quote = korean.Squeeze(korean.Clean(quote))
		return strings.Contains(source, quote) || strings.Contains(korean.Squeeze(korean.Clean(text)), quote) && strings.Contains(source, firstWord(quote))
	}
	seen := map[string]bool{}
	for i, r := range analysis.Requirements {
		stated := korean.Squeeze(korean.Clean(r.Text))
		switch {
		case seen[r.ID] || IsDescribed(r):
			return fmt.Errorf("requirement %d repeats an id", i+1)
		case stated == "" || !strings.Contains(source, stated) || !quoted(r.ClassificationQuote):
			return fmt.Errorf("requirement %d is not in the posting", i+1)
		case !proves(r, stated, own):
			return fmt.Errorf("the quote of requirement %d does not show that it is %s", i+1, r.Kind)
		}
		seen[r.ID] = true
	}
	for i, c := range analysis.Constraints {
		same := func(other resume.Constraint) bool { return sameValues(c, other) }
		if !quoted(c.SourceQuote) {
			return fmt.Errorf("constraint %d is not in the posting", i+1)
		}
		quote := korean.Squeeze(korean.Clean(c.SourceQuote))
		overlaps := func(other resume.Constraint) bool {
			passage := korean.Squeeze(other.SourceQuote)
			return same(other) && (strings.Contains(passage, quote) || strings.Contains(quote, passage))
		}
		if c.Kind != resume.ConstraintKindOTHER && !slices.ContainsFunc(own.Constraints, overlaps) && !slices.ContainsFunc(newPage(quote).constraints(), same) {
			return fmt.Errorf("the values of constraint %d (%s) are not those of its quote", i+1, c.Kind)
		}
	}
	for _, stated := range own.Constraints {
		if !slices.ContainsFunc(analysis.Constraints, func(c resume.Constraint) bool {
			return sameValues(c, stated) || c.Kind == stated.Kind && c.Kind == resume.ConstraintKindOTHER
		}) {
			return fmt.Errorf("the posting states a %s constraint that the analysis lacks", stated.Kind)
		}
	}
	return nil
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(s, " ")
	return word
}

// proves reports whether r's quote, read alone, classifies its text as r does,
// and the whole posting does not say otherwise. So a mark cannot be borrowed
// from another section.
func proves(r resume.Requirement, text string, own resume.Analysis) bool {
	holds := func(other resume.Requirement) bool {
		return strings.Contains(other.Text, text) || strings.Contains(text, other.Text)
	}
	agrees := func(other resume.Requirement) bool { return holds(other) && other.Kind == r.Kind }
	quote := korean.Clean(r.ClassificationQuote)
	switch {
	case !strings.Contains(korean.Squeeze(quote), text):
		return false
	case slices.ContainsFunc(own.Requirements, holds):
		return slices.ContainsFunc(own.Requirements, func(other resume.Requirement) bool {
			return agrees(other) && strings.Contains(korean.Squeeze(quote), firstWord(korean.Squeeze(other.ClassificationQuote)))
		})
	}
	return slices.ContainsFunc(newPage(quote).requirements(), agrees)
}
