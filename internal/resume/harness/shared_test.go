//go:build shared

package harness_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/harness"
	"github.com/munjigi/munjigi/internal/resume/intake"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/posting"
)

const sharedData = "../../../../shared/data/resume/"

func readShared(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSharedClaims(t *testing.T) {
	for file, policy := range map[string]resume.Policy{"grounding.jsonl": resume.PolicyPrivateModern, "blind.jsonl": resume.PolicyPublicBlind} {
		for _, line := range korean.Lines(readShared(t, sharedData+file)) {
			var c struct {
				ID, Claim, Verdict string
				Evidence           []string
			}
			if err := json.Unmarshal([]byte(line), &c, json.MatchCaseInsensitiveNames(true)); err != nil {
				t.Fatal(err)
			}
			if c.Evidence == nil {
				c.Evidence = []string{c.Claim}
			}
			job, claim := harness.Job{Policy: policy}, resume.Claim{ID: c.ID, Text: c.Claim}
			for _, text := range c.Evidence {
				job.Profile.Evidence, claim.EvidenceIDs = append(job.Profile.Evidence, resume.Evidence{ID: text, Text: text}), append(claim.EvidenceIDs, text)
			}
			findings, err := harness.Check(t.Context(), job, resume.Draft{Sections: []resume.Section{{Type: resume.SectionTypeExperience, Heading: "경력", Claims: []resume.Claim{claim}}}})
			if err != nil || findings.Blocks() != (c.Verdict == "block") {
				t.Errorf("%s should %s: %v %v", c.ID, c.Verdict, findings, err)
			}
		}
	}
}

func TestSharedPostings(t *testing.T) {
	folders, _ := filepath.Glob(sharedData + "postings/*-*")
	for _, folder := range folders {
		var want struct {
			Required, Preferred, NotRequirements []string
			Constraints                          []resume.Constraint
		}
		if err := json.Unmarshal([]byte(readShared(t, folder+"/expected.json")), &want, json.MatchCaseInsensitiveNames(true)); err != nil {
			t.Fatal(err)
		}
		got, err := intake.Read(folder+"/posting.txt", posting.Analyze)
		if err != nil {
			t.Fatal(err)
		}
		for kind, phrases := range map[resume.RequirementKind][]string{"required": want.Required, "preferred": want.Preferred, "": want.NotRequirements} {
			for _, phrase := range phrases {
				holds := func(r resume.Requirement) bool {
					return strings.Contains(r.Text, phrase) && (kind == "" || r.Kind == kind)
				}
				if slices.ContainsFunc(got.Requirements, holds) == (kind == "") {
					t.Errorf("%s: %q as %q", folder, phrase, kind)
				}
			}
		}
		for i := range got.Constraints {
			got.Constraints[i].SourceQuote = ""
		}
		if !reflect.DeepEqual(got.Constraints, want.Constraints) {
			t.Errorf("%s: constraints = %+v", folder, got.Constraints)
		}
	}
}
