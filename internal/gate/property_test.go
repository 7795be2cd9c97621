package gate_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
)

// planted is a valid key, id and text, so that it reaches every rule.
const planted = "Planted7654321"

// validReplies is the accepted fixtures that have a JSON reply.
func validReplies(t testing.TB) []fixture {
	return slices.DeleteFunc(loadFixtures(t), func(f fixture) bool {
		return f.Expect != "accept" || f.Call == gate.CallGenerate || f.Call == gate.CallConvert
	})
}

// place is one value in a decoded reply, and the way to replace it.
type place struct {
	value any
	set   func(any)
}

func places(value any, set func(any)) []place {
	found := []place{{value, set}}
	switch container := value.(type) {
	case []any:
		for i := range container {
			found = append(found, places(container[i], func(v any) { container[i] = v })...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(container)) {
			found = append(found, places(container[key], func(v any) { container[key] = v })...)
		}
	}
	return found
}

func encode(t testing.TB, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func mutate(t *testing.T, random *rand.Rand, reply []byte) []byte {
	root := decode[any](t, reply)
	for range 1 + random.IntN(2) {
		all := places(root, func(v any) { root = v })
		target := pick(random, all...)
		other := decode[any](t, encode(t, pick(random, all...).value))
		replacement := pick[any](random, other, other, planted, nil, "", true, -1.0, 0.5, 1e300, []any{}, map[string]any{planted: planted},
			"90000000-0000-0000-0000-000000000009", "2031-01-01", "WF-CON-001", "VERIFIED", "REVIEW_REQUIRED", "generate")
		switch container := target.value.(type) {
		case []any:
			target.set(pick[any](random, append(container, replacement), slices.Concat(container, container), container[:len(container)/2]))
		case map[string]any:
			key := pick(random, append(slices.Sorted(maps.Keys(container)), planted, "stay_expiry_date", "passport_issue_date")...)
			if container[key] = replacement; random.IntN(3) == 0 {
				delete(container, key)
			}
		default:
			target.set(replacement)
		}
	}
	return encode(t, root)
}

// checkJudgement restates the gravest invariants apart from the rules.
func checkJudgement(t *testing.T, f fixture) (accepted bool) {
	if failure := judge(t, gate.Embedded(), f.Exchange); failure != nil {
		if strings.Contains(failure.Error(), planted) {
			t.Errorf("%s: the failure echoes the reply: %v", f.name, failure)
		}
		return false
	}
	hold := func(invariant string, holds bool) {
		if !holds {
			t.Errorf("%s: accepted despite %s: %s", f.name, invariant, f.Response)
		}
	}
	switch f.Call {
	case gate.CallPlan, gate.CallAnalyze:
		asked, reply := decode[api.AnalysisRequest](t, f.Request), decode[api.AnalysisResponse](t, f.Response)
		hold("another id", reply.RequestID == asked.RequestID)
		hold("another contract", reply.Versions.ContractVersion == gate.ContractVersion)
		hold("a wrong outcome", (reply.Outcome == api.AnalysisOutcomeReviewRequired) == (len(reply.Candidates) > 0))
		for _, c := range reply.Candidates {
			worker := asked.AnalysisInput.Workers[0]
			workflow, _ := catalog.Latest().Workflow(asked.AnalysisInput.PlannedWorkflowID)
			hold("another worker or workflow", c.WorkerRef == worker.WorkerRef && c.WorkflowID == workflow.ID)
			for key, value := range c.ExtractedSlots {
				sent, wasSent := worker.RequestedFields[key]
				hold("a changed or invented value", workflow.Allows(key) && (value == sent || !wasSent && key == "due_at"))
			}
		}
	case gate.CallOCR:
		reply := decode[api.OCRResponse](t, f.Response)
		hold("another id", reply.RequestID == decode[api.OCRRequest](t, f.Request).RequestID)
		hold("an unknown field", reply.Fields[planted] == "")
		hold("an empty success", reply.OCRStatus == api.OCRStatusReviewRequired || len(reply.Fields) > 0)
	case gate.CallRenewal:
		asked, reply := decode[api.RenewalRequest](t, f.Request), decode[api.RenewalResponse](t, f.Response)
		hold("another id", reply.RequestID == asked.RequestID && reply.AttemptID == asked.AttemptID && reply.TaskID == asked.TaskID)
		hold("another workflow", reply.WorkflowID == asked.Task.WorkflowID || reply.Scenario == api.ScenarioOutOfScope)
		for _, draft := range reply.GeneratedDocuments {
			if draft.TemplateID == "identity_guaranty_v129" {
				hold("another passport", draft.Values["foreign_passport"] == asked.OCRResult["passport_number"])
			}
		}
	}
	return true
}

func TestMutatedReplies(t *testing.T) {
	const rounds = 200
	random := rand.New(rand.NewPCG(1, 2))
	valid, accepted := validReplies(t), 0
	for _, f := range valid {
		original := f.Response
		for range rounds {
			if f.Response = mutate(t, random, original); checkJudgement(t, f) {
				accepted++
			}
		}
	}
	if total := rounds * len(valid); accepted < total/20 || accepted > total/2 {
		t.Errorf("%d of %d were accepted: the mutations test too little", accepted, total)
	}
}

func TestASecretAnywhereIsTheFailure(t *testing.T) {
	for _, f := range validReplies(t) {
		root := decode[any](t, f.Response)
		for _, p := range places(root, func(v any) { root = v }) {
			p.set(map[string]any{planted: []any{"Bearer " + planted}})
			f.Response = encode(t, root)
			p.set(p.value)
			if failure := judge(t, gate.Embedded(), f.Exchange); gate.Verdict(failure) != "reject:SENSITIVE_DATA_REJECTED" || strings.Contains(failure.Error(), planted) {
				t.Errorf("%s: %v for %s", f.name, failure, f.Response)
			}
		}
	}
}

func TestACutOffReplyIsNeverRepaired(t *testing.T) {
	f := loadFixture(t, "analyze-review-required")
	for whole, length := f.Response, 0; length < len(whole); length++ {
		f.Response = whole[:length]
		if got := gate.Verdict(judge(t, gate.Embedded(), f.Exchange)); got != "reject:RESPONSE_PARSING_FAILED" {
			t.Errorf("%d bytes: %s", length, got)
		}
	}
}

func FuzzReply(f *testing.F) {
	valid := validReplies(f)
	for i, fixture := range valid {
		f.Add(uint8(i), []byte(fixture.Response))
	}
	f.Fuzz(func(t *testing.T, which uint8, reply []byte) {
		fixture := valid[int(which)%len(valid)]
		fixture.Response = reply
		checkJudgement(t, fixture)
	})
}

func FuzzExchange(f *testing.F) {
	for _, name := range []string{"analyze-review-required", "ocr-passport", "renewal-generate", "generate-hwpx", "convert-pdf"} {
		f.Add(encode(f, loadFixture(f, name).Exchange))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		exchange, err := gate.ParseExchange(file)
		if err != nil {
			return
		}
		first, _ := gate.Embedded().Judge(exchange)
		second, _ := gate.Embedded().Judge(exchange)
		if gate.Verdict(first) != gate.Verdict(second) {
			t.Errorf("judged %v, then %v", first, second)
		}
	})
}
