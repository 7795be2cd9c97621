package gate_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
)

const refused = "reject:" + string(gate.InvalidResponseContract)

// verdictOn judges a fixture with its request and reply edited.
func verdictOn[Request, Reply any](t *testing.T, name string, edit func(*Request, *Reply)) string {
	t.Helper()
	f := loadFixture(t, name)
	request, reply := decode[Request](t, f.Request), decode[Reply](t, f.Response)
	edit(&request, &reply)
	f.Request, f.Response = encode(t, request), encode(t, reply)
	return gate.Verdict(judge(t, gate.Embedded(), f.Exchange))
}

func times[T any](count int, item func(key string) T) []T {
	items := make([]T, count)
	for i := range items {
		items[i] = item(fmt.Sprint("key", i))
	}
	return items
}

func TestRepliesAtEveryLimitPass(t *testing.T) {
	keys := func(count int) []string { return times(count, func(key string) string { return key }) }
	for count, want := range map[int]string{50: "accept", 51: refused} {
		if got := verdictOn(t, "analyze-review-required", func(_ *api.AnalysisRequest, r *api.AnalysisResponse) {
			r.ValidationErrors = times(100, func(key string) api.ValidationError { return api.ValidationError{Code: key, Field: key} })
			r.Candidates = times(count, func(key string) api.Candidate {
				candidate := r.Candidates[0]
				candidate.CandidateRef = key
				return candidate
			})
		}); got != want {
			t.Errorf("%d candidates: %s", count, got)
		}
	}
	if got := verdictOn(t, "renewal-generate", func(_ *api.RenewalRequest, r *api.RenewalResponse) {
		for _, other := range catalog.Latest().Templates {
			if other.TaskType != "STAY_PERIOD_EXTENSION" {
				r.GeneratedDocuments = append(r.GeneratedDocuments, api.Draft{TemplateID: other.ID, Format: api.DocumentFormatHWPX, Values: api.DraftValues{}})
			}
		}
		for i := range r.GeneratedDocuments {
			draft := &r.GeneratedDocuments[i]
			draft.MappedFields, draft.ChangedFields = keys(200), keys(200)
			for _, key := range keys(200 - len(draft.Values)) {
				draft.Values[key] = key
			}
		}
		r.Slots, r.OCRResult = map[string]any{}, map[string]any{}
		for _, key := range keys(200) {
			r.Slots[key], r.OCRResult[key] = key, key
		}
		r.Evidence = times(100, func(k string) api.RenewalEvidence { return api.RenewalEvidence{Type: k, Key: k, Source: k, Summary: k} })
		r.ProgressEvents = times(100, func(k string) api.ProgressEvent { return api.ProgressEvent{Phase: k, Step: k, Message: k, Subgraph: k} })
		r.Questions = times(100, func(k string) api.RenewalQuestion { return api.RenewalQuestion{Key: k, Prompt: k} })
		r.SuggestedWorkflowIds, r.Errors = keys(20), keys(20)
	}); got != "accept" {
		t.Errorf("the fullest renewal: %s", got)
	}
}

func TestScoresStayWithinZeroAndOne(t *testing.T) {
	for score, want := range map[float64]string{0: "accept", 1: "accept", -0.01: refused, 1.01: refused} {
		for name, got := range map[string]string{
			"PLAN":      verdictOn(t, "plan-context-required", func(_ *api.AnalysisRequest, r *api.AnalysisResponse) { r.ContextRequirement.Confidence = &score }),
			"routing":   verdictOn(t, "plan-context-required", func(_ *api.AnalysisRequest, r *api.AnalysisResponse) { r.ContextRequirement.BERTRoutingScore = &score }),
			"candidate": verdictOn(t, "analyze-review-required", func(_ *api.AnalysisRequest, r *api.AnalysisResponse) { r.Candidates[0].Confidence = &score }),
		} {
			if got != want {
				t.Errorf("a %s score of %v: %s", name, score, got)
			}
		}
	}
}

func TestLengthsCountAfterTrimAndNFKC(t *testing.T) {
	full := strings.Repeat("각", 500)
	for name, tt := range map[string]struct{ prompt, want string }{
		"at the limit":         {full, "accept"},
		"one more":             {full + "각", refused},
		"padded":               {" " + full + "\r\n", "accept"},
		"decomposed":           {norm.NFD.String(full), "accept"},
		"decomposed, one more": {norm.NFD.String(full + "각"), refused},
		"longer once expanded": {strings.Repeat("㈜", 167), refused},
		"mostly padding":       {"각" + strings.Repeat(" ", 2000), refused},
	} {
		if got := verdictOn(t, "analyze-needs-info", func(_ *api.AnalysisRequest, r *api.AnalysisResponse) { r.Questions[0].Prompt = tt.prompt }); got != tt.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestALargeReplyIsStillHeldToItsLengths(t *testing.T) {
	for length, want := range map[int]string{4000: "accept", 4001: refused} {
		if got := verdictOn(t, "renewal-ask-hr", func(_ *api.RenewalRequest, r *api.RenewalResponse) {
			r.Errors = times(20, func(string) string { return strings.Repeat("각", length) })
		}); got != want {
			t.Errorf("%d characters: %s", length, got)
		}
	}
}

func TestEvidenceMayBeNormalized(t *testing.T) {
	if got := verdictOn(t, "plan-context-required", func(r *api.AnalysisRequest, _ *api.AnalysisResponse) {
		r.AnalysisInput.Instruction = norm.NFD.String(r.AnalysisInput.Instruction)
	}); got != "accept" {
		t.Error(got)
	}
}

func TestANameOfOneWordStandsInEitherPlaceOfADraft(t *testing.T) {
	for _, tt := range []struct{ family, given, want string }{
		{"SUTRISNO", "", "accept"}, {"", "SUTRISNO", "accept"}, {"", "", refused}, {"SUTRISNO", "BUDI", "reject:CORE_VALUE_MISMATCH"},
	} {
		if got := verdictOn(t, "renewal-generate", func(asked *api.RenewalRequest, r *api.RenewalResponse) {
			asked.OCRResult["surname"] = "SUTRISNO"
			delete(asked.OCRResult, "given_names")
			application, guaranty := r.GeneratedDocuments[0].Values, r.GeneratedDocuments[1].Values
			application["family_name"], application["given_names"], guaranty["foreign_name"] = tt.family, tt.given, "SUTRISNO"
		}); got != tt.want {
			t.Errorf("%+v: %s", tt, got)
		}
	}
}
