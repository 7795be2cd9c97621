package harness

import (
	"cmp"
	"crypto/rand"
	"errors"
	"time"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/backend"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

// schemaVersion is that of jsonschema/resume.
const schemaVersion = "1"

// A Run is what the audit log is told of one command.
type Run struct {
	Command string
	// Version is the binary's.
	Version string
	Job     Job
	Report  resume.Report
	// Backends holds the writer, then the judges. It is empty unless the run built.
	Backends []backend.Backend
	Settings backend.Settings
	Err      error
}

// Audit returns the run's line. It holds digests, scores and counts, and not
// even the text of an error, which may quote the posting.
func (r Run) Audit(now time.Time) resume.Audit {
	line := resume.Audit{RunID: rand.Text(), Command: r.Command, Outcome: string(r.Report.Status), GeneratedAt: now.UTC().Truncate(time.Second),
		InputHash:     Fingerprint([]any{r.Job.Profile, korean.Squeeze(r.Job.Posting), korean.Squeeze(r.Job.Description)}),
		SchemaVersion: schemaVersion, ModelID: r.Report.Backend, PolicyProfile: r.Job.policy(), ValidatorVersion: r.Version,
		TemplateVersion: cmp.Or(r.Job.Form.Digest(), "builtin-"+string(r.Job.Format)), QualityScores: map[string]int{},
		Tokens: usageOf(r.Backends), Cost: r.Settings.Cost(r.Backends)}
	if errors.Is(r.Err, ErrNotApproved) {
		line.Outcome = "refused"
	} else if r.Err != nil {
		line.Outcome = "error"
	}
	for i, b := range r.Backends {
		if i == 0 {
			line.ModelID = b.Name()
		} else {
			line.JudgeIDs = append(line.JudgeIDs, b.Name())
		}
	}
	if line.Tokens.Requests > 0 {
		line.ModelParameters, line.PromptVersions = r.Settings.Parameters(), map[string]string{}
		for _, stage := range backend.Stages {
			line.PromptVersions[stage] = Fingerprint(backend.Prompt(stage))[:16]
		}
	}
	for _, s := range r.Report.Scores {
		line.QualityScores[string(s.Area)], line.QualityScores["total"] = s.Score, r.Report.Total
	}
	for _, f := range r.Report.Findings {
		line.IssueFingerprints = append(line.IssueFingerprints, Fingerprint([]any{f.Code, f.ClaimID, f.EvidenceIDs})[:16])
	}
	return line
}
