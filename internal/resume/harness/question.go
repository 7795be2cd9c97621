package harness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/rules"
)

const maxQuestions = 3

// questions asks about what blocks the draft, then about the weightiest gaps.
// Each kind of defect gets one question before any gets a second.
func questions(report resume.Report) []string {
	var first, later []string
	asked := map[string]bool{}
	for _, f := range blockers(report.Findings) {
		if q := question(f); asked[f.Code] || asked[f.ClaimID] {
			later = append(later, q)
		} else {
			first = append(first, q)
		}
		asked[f.Code], asked[f.ClaimID] = true, f.ClaimID != ""
	}
	all := append(first, later...)
	for _, kind := range []resume.RequirementKind{resume.RequirementKindRequired, resume.RequirementKindResponsibility, resume.RequirementKindPreferred} {
		for i, m := range report.EvidenceMap.Matches {
			if r := report.Analysis.Requirements[i]; r.Kind == kind && m.Status != resume.MatchStatusDirect && report.Total < passTotal {
				all = append(all, fmt.Sprintf("'%s'에 해당하는 경험이 있나요? 있다면 언제, 무엇을 했고 어떤 결과가 있었는지 evidence에 적어 주세요.", rules.Excerpt(r.Text)))
			}
		}
	}
	if len(report.Analysis.Requirements) == 0 {
		all = append(all, "공고에서 요건을 찾지 못했습니다. 자격 요건과 담당 업무가 담긴 본문 전체를 붙여 넣어 주시겠어요?")
	}
	if len(all) == 0 {
		lowest := slices.MinFunc(report.Scores, func(a, b resume.AreaScore) int { return a.Score - b.Score })
		all = append(all, fmt.Sprintf("%s 점수가 %d점에 그쳤습니다. 맡은 일의 상황, 행동, 결과를 더 구체적으로 evidence에 적어 주시겠어요?", lowest.Area, lowest.Score))
	}
	return all[:min(len(all), maxQuestions)]
}

func question(f resume.Finding) string {
	switch {
	case f.Category == resume.AreaEvidence && f.ClaimID != "":
		return fmt.Sprintf("%s 실제로는 어땠나요? 사실이라면 근거 %s에 그 내용을 적어 주세요.", f.Message, strings.Join(f.EvidenceIDs, ", "))
	case f.Code == rules.ShallowRecord:
		return f.Message + " 본인이 맡은 일과 그 결과는 무엇인가요? evidence에 적고 그 record의 evidence_ids에 연결해 주세요."
	case f.Code == rules.MissingSection:
		return f.Message + " 그 항목에 쓸 내용이 있나요? evidence에 알맞은 kind로 적거나, 문항이라면 heading에 항목 이름을 적어 주세요."
	}
	return fmt.Sprintf("%s 이렇게 해 주시겠어요? %s.", f.Message, f.Suggestion)
}
