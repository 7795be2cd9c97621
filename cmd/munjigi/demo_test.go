package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestDemo(t *testing.T) {
	t.Setenv("MUNJIGI_LISTEN", "127.0.0.1:0")
	t.Setenv("MUNJIGI_DATABASE_URL", "postgres://not-for-the-demo")
	for instruction, steps := range map[string][]string{
		"": {
			"PLAN +CONTEXT_REQUIRED for WF-STY-001", "lookup", "NEEDS_INFO", "HR +answers", "REVIEW_REQUIRED for WF-STY-001",
			"due_at[^\n]*HR_ANSWER", "RECONTRACT", "STAY_PERIOD_EXTENSION",
			"ask_worker", "uploads passport.jpg", "PASSPORT_COPY READY_FOR_REVIEW[^\n]*C0123456",
			"표준근로계약서 초안", "취업활동기간 연장신청서 초안", "통합신청서 초안", "신원보증서 초안", "preview", "refused by the gate: CORE_VALUE_MISMATCH",
		},
		"쩐티흐엉 지난달 급여 명세서 설명해줘": {"TARGET_AMBIGUOUS", "REVIEW_REQUIRED for WF-PAY-001", "PAYROLL_EXPLANATION"},
		"오늘 점심 뭐 먹지":           {"OUT_OF_SCOPE"},
	} {
		var out strings.Builder
		status := run(t.Context(), append([]string{"demo", "--once"}, strings.Fields(instruction)...), streams{nil, &out, &out})
		if status != 0 || !regexp.MustCompile("(?s)"+strings.Join(steps, ".*")).MatchString(out.String()) {
			t.Errorf("status %d, want 0 and %q in:\n%s", status, steps, &out)
		}
	}
}
