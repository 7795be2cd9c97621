package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/backend"
)

// The most judges besides the writer, and the most findings in one judgement.
const (
	MaxJudges         = 8
	maxJudgedFindings = 200
)

func (b *build) panel() []backend.Backend { return append([]backend.Backend{b.backend}, b.Judges...) }

// judge asks every judge at once. The lowest score in each area counts, and so
// does every finding. It fails if any judge does.
func (b *build) judge(ctx context.Context) (resume.Judgement, []resume.Verdict, error) {
	panel := b.panel()
	opinions, failures := make([]resume.Judgement, len(panel)), make([]error, len(panel))
	var asking sync.WaitGroup
	for i, judge := range panel {
		asking.Go(func() {
			if opinions[i], failures[i] = judge.Judge(ctx, b.brief); failures[i] == nil {
				failures[i] = b.verifyJudgement(judge, opinions[i])
			}
			if failures[i] != nil && i > 0 {
				failures[i] = fmt.Errorf("%s: %w", judge.Name(), failures[i])
			}
		})
	}
	asking.Wait()
	if err := errors.Join(failures...); err != nil || len(panel) == 1 {
		return opinions[0], nil, err
	}
	merged := resume.Judgement{Findings: []resume.Finding{}, Note: fmt.Sprintf("평가자 %d곳이 매긴 점수 가운데 영역마다 가장 낮은 것입니다.", len(panel))}
	var verdicts []resume.Verdict
	for i, opinion := range opinions {
		verdicts = append(verdicts, resume.Verdict{Judge: panel[i].Name(), Scores: opinion.Scores})
		merged.Findings = append(merged.Findings, opinion.Findings...)
		for _, s := range opinion.Scores {
			if j := slices.IndexFunc(merged.Scores, func(m resume.AreaScore) bool { return m.Area == s.Area }); j < 0 {
				merged.Scores = append(merged.Scores, s)
			} else {
				merged.Scores[j].Score = min(merged.Scores[j].Score, s.Score)
			}
		}
	}
	gravity := []resume.FindingSeverity{resume.FindingSeverityError, resume.FindingSeverityWarning, resume.FindingSeverityInfo}
	slices.SortStableFunc(merged.Findings, func(a, b resume.Finding) int {
		return slices.Index(gravity, a.Severity) - slices.Index(gravity, b.Severity)
	})
	merged.Findings = merged.Findings[:min(len(merged.Findings), maxJudgedFindings)]
	return merged, verdicts, nil
}

func usageOf(backends []backend.Backend) (total resume.Usage) {
	for _, b := range backends {
		u := b.Usage()
		total = resume.Usage{Requests: total.Requests + u.Requests, InputTokens: total.InputTokens + u.InputTokens, OutputTokens: total.OutputTokens + u.OutputTokens}
	}
	return total
}
