package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/posting"
	"github.com/munjigi/munjigi/internal/resume/privacy"
	"github.com/munjigi/munjigi/internal/resume/rules"
)

// ErrNotApproved is the failure of a render whose report does not approve it.
var ErrNotApproved = errors.New("not approved")

// Render returns the file of an approved draft. It believes the report's status
// no more than its scores: the rules and the release gate run again. It fails
// with ErrNotApproved, or as render.Write does.
func Render(job Job, result Result) ([]byte, error) {
	report := result.Report
	refuse := func(reason string) ([]byte, error) { return nil, fmt.Errorf("%w: %s", ErrNotApproved, reason) }
	switch {
	case report.DraftFingerprint != fingerprint(result.Draft):
		return refuse("the draft has changed since its report was made; build again")
	case report.ContextFingerprint != contextFingerprint(job, report), len(report.EvidenceMap.Matches) != len(report.Analysis.Requirements):
		return refuse("the profile, the posting, the policy or the report has changed since the report was made; build again")
	case report.Status != resume.ReportStatusPassed:
		return refuse("the report asks for more input; answer its questions and build again")
	}
	if err := posting.Verify(job.Posting, report.Analysis); err != nil {
		return refuse(err.Error())
	}
	context := job.context(report.Analysis.Constraints)
	if assess(&report, context.Ledger, result.Draft, rules.Check(context, result.Draft)); report.Status != resume.ReportStatusPassed {
		return refuse(report.Questions[0])
	}
	return render.Write(document(context, result.Draft), job.Format, nil)
}

var claimStyles = map[resume.ClaimStyle]render.Style{
	"": render.Bullet, resume.ClaimStyleBullet: render.Bullet, resume.ClaimStyleEntry: render.Subheading, resume.ClaimStyleParagraph: render.Body,
}

// document joins the name and the contact details to the draft.
func document(context rules.Context, draft resume.Draft) render.Document {
	profile := context.Ledger.Profile
	doc := render.Document{Title: "이력서"}
	if !rules.HidesName(context.Constraints) {
		doc.Blocks = append(doc.Blocks, render.P(render.Title, profile.Name))
	}
	header := append([]string{draft.Title}, contactDetails(context)...)
	if header = slices.DeleteFunc(header, func(s string) bool { return s == "" }); len(header) > 0 {
		doc.Blocks = append(doc.Blocks, render.P(render.Subtitle, strings.Join(header, " · ")))
	}
	for _, section := range draft.Sections {
		doc.Blocks = append(doc.Blocks, render.P(render.Heading, section.Heading))
		for _, claim := range section.Claims {
			doc.Blocks = append(doc.Blocks, render.P(claimStyles[claim.Style], claim.Text))
		}
	}
	return doc
}

// province is the first word of a Korean address, or the last part of another.
var province = korean.Re(`^[가-힣]+|[^,\d]+$`)

// contactDetails leaves out what would defeat a blind rule: the region, and an
// address or link at a school.
func contactDetails(context rules.Context) []string {
	contact, guard := context.Ledger.Profile.Contact, context.Ledger.Guard
	region := ""
	blind := guard.Policy == resume.PolicyPublicBlind || slices.Contains(guard.Posted, resume.AttributeHometown)
	if m := province.Find(contact.Location); m != nil && !blind {
		region = strings.TrimSpace(m[0])
	}
	return slices.DeleteFunc(append([]string{contact.Email, contact.Phone, region}, contact.Links...), func(detail string) bool {
		return slices.ContainsFunc(guard.Barred(detail), func(l privacy.Leak) bool { return l.Attribute != resume.AttributeContact })
	})
}
