package harness

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/backend"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/ledger"
	"github.com/munjigi/munjigi/internal/resume/rules"
)

// The release thresholds, and the most that an area with a finding can score.
const (
	passTotal  = 80
	passArea   = 70
	errorCap   = 59
	warningCap = 89
)

var areaWeights = []resume.AreaScore{
	{Area: resume.AreaEvidence, Score: 25}, {Area: resume.AreaRelevance, Score: 20}, {Area: resume.AreaCompleteness, Score: 15},
	{Area: resume.AreaLanguage, Score: 15}, {Area: resume.AreaPrivacy, Score: 15}, {Area: resume.AreaFormat, Score: 10},
}

const gapCode = "RELEVANCE.GAP"

// assess completes a report that holds the stages' results: its findings,
// metrics, scores, status and questions. findings are those of the rules.
func assess(report *resume.Report, l *ledger.Ledger, draft resume.Draft, findings rules.Findings) {
	findings = slices.Concat(findings, report.Judgement.Findings)
	for i := range findings {
		findings[i].FindingID = fmt.Sprintf("finding-%03d", i+1)
	}
	if len(report.Analysis.Requirements) == 0 {
		findings.Add(resume.FindingSeverityWarning, "RELEVANCE.NO_REQUIREMENTS", resume.Claim{}, "공고에서 요건을 찾지 못했습니다.", "자격 요건과 담당 업무가 담긴 본문을 붙여 넣음")
	}
	for i, m := range report.EvidenceMap.Matches {
		if r := report.Analysis.Requirements[i]; m.Status == resume.MatchStatusGap && r.Kind == resume.RequirementKindRequired && r.Ncs != resume.RequirementNcsAttitude {
			findings.Add(resume.FindingSeverityWarning, gapCode, resume.Claim{}, fmt.Sprintf("필수 요건 '%s'의 근거가 없습니다.", rules.Excerpt(r.Text)), "해당하는 경험이 있으면 근거로 추가")
		}
	}
	report.Findings, report.Metrics = findings, measure(*report, l, draft)
	report.Status, report.Questions = resume.ReportStatusPassed, []string{}
	if reached := score(report); findings.Blocks() || !reached {
		report.Status, report.Questions = resume.ReportStatusNeedsUserInput, questions(*report)
	}
}

func measure(report resume.Report, l *ledger.Ledger, draft resume.Draft) resume.Metrics {
	claims, linked := rules.Claims(draft.Sections), 0
	cited := map[string]bool{}
	for _, claim := range claims {
		if len(claim.EvidenceIDs) > 0 && !slices.ContainsFunc(claim.EvidenceIDs, func(id string) bool { return l.Fact(id) == nil }) {
			linked++
		}
		for _, id := range claim.EvidenceIDs {
			cited[id] = true
		}
	}
	var covered, asked int // in halves, since a partial match counts for one
	for i, m := range report.EvidenceMap.Matches {
		weight := backend.Weights[report.Analysis.Requirements[i].Kind]
		asked += 2 * weight
		if slices.ContainsFunc(m.EvidenceIDs, func(id string) bool { return cited[id] }) {
			covered += weight * map[resume.MatchStatus]int{resume.MatchStatusDirect: 2, resume.MatchStatusPartial: 1}[m.Status]
		}
	}
	share := func(part, all int) float64 { return math.Round(1000*float64(part)/float64(max(all, 1))) / 1000 }
	return resume.Metrics{EvidenceLinkRate: share(linked, len(claims)), RequirementCoverage: share(covered, asked), PassTotal: passTotal, PassArea: passArea}
}

// score sets the capped scores and their total, and reports whether they reach
// the thresholds. Relevance is the measured coverage, whatever the judge says.
func score(report *resume.Report) (reached bool) {
	reached, report.Scores = true, nil
	var sum, weights int
	for _, weight := range areaWeights {
		area := resume.AreaScore{Area: weight.Area, Score: int(math.Round(100 * report.Metrics.RequirementCoverage))}
		if area.Area != resume.AreaRelevance {
			i := slices.IndexFunc(report.Judgement.Scores, func(s resume.AreaScore) bool { return s.Area == area.Area })
			if i < 0 {
				continue
			}
			area = report.Judgement.Scores[i]
		}
		if area.Area == resume.AreaEvidence {
			area.Score = min(area.Score, int(100*report.Metrics.EvidenceLinkRate))
		}
		for _, f := range report.Findings {
			if limit, caps := caps[f.Severity]; caps && f.Category == area.Area {
				area.Score = min(area.Score, limit)
			}
		}
		report.Scores = append(report.Scores, area)
		sum, weights = sum+area.Score*weight.Score, weights+weight.Score
		reached = reached && (area.Score >= passArea || area.Area == resume.AreaRelevance)
	}
	report.Total = sum / weights
	return reached && report.Total >= passTotal
}

var caps = map[resume.FindingSeverity]int{resume.FindingSeverityError: errorCap, resume.FindingSeverityWarning: warningCap}

// Fingerprint is the SHA-256 of a value as canonical JSON.
func Fingerprint(value any) string {
	digest := sha256.New()
	if err := json.MarshalWrite(digest, value, json.Deterministic(true)); err != nil {
		panic(err) // the values are decoded text and numbers
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// ContextFingerprint binds all that an approval rests on besides the draft.
func ContextFingerprint(job Job, report resume.Report) string {
	return Fingerprint([]any{job.Profile, korean.Squeeze(korean.Clean(job.Posting)), korean.Squeeze(job.Description), job.policy(), report.Backend, report.Judges, report.TemplateSha256, report.Analysis, report.EvidenceMap, report.Plan,
		report.Judgement, backend.Prompt("judgement"), areaWeights, backend.Weights, []int{passTotal, passArea, errorCap, warningCap}})
}
