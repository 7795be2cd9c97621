package gate_test

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/fixtures"
	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/jsonschema"
)

type fixture struct {
	gate.Exchange
	name       string
	violations []string
}

func loadFixtures(t testing.TB) []fixture {
	t.Helper()
	names, _ := fs.Glob(fixtures.FS, "runtime/"+gate.ContractVersion+"/*.json")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	all := make([]fixture, len(names))
	for i, name := range names {
		all[i] = loadFixture(t, strings.TrimSuffix(path.Base(name), ".json"))
	}
	return all
}

func loadFixture(t testing.TB, name string) fixture {
	t.Helper()
	data, readErr := fixtures.FS.ReadFile("runtime/" + gate.ContractVersion + "/" + name + ".json")
	exchange, parseErr := gate.ParseExchange(data)
	var expected struct {
		Violations []string `json:"violations"`
	}
	if err := errors.Join(readErr, parseErr, json.Unmarshal(data, &expected)); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return fixture{exchange, name, expected.Violations}
}

func judge(t testing.TB, g *gate.Gate, exchange gate.Exchange) *gate.Failure {
	t.Helper()
	failure, err := g.Judge(exchange)
	if err != nil {
		t.Fatal(err)
	}
	return failure
}

// Comparing the whole list also catches a rejection for the wrong reason.
func TestFixtures(t *testing.T) {
	for _, f := range loadFixtures(t) {
		failure := judge(t, gate.Embedded(), f.Exchange)
		var got []string
		if failure != nil {
			for _, violation := range failure.Violations {
				got = append(got, violation.String())
			}
		}
		if gate.Verdict(failure) != f.Expect || !slices.Equal(got, f.violations) {
			t.Errorf("%s: %s %q, want %s %q", f.name, gate.Verdict(failure), got, f.Expect, f.violations)
		}
	}
}

func TestSwitchingOffAnyRuleLetsAFixtureThrough(t *testing.T) {
	all := loadFixtures(t)
	seen := map[string]bool{}
	for _, rule := range gate.Rules() {
		if seen[rule.ID] {
			t.Errorf("two rules are called %s", rule.ID)
		}
		seen[rule.ID] = true
		weaker := gate.Embedded().Without(rule.ID)
		if !slices.ContainsFunc(all, func(f fixture) bool {
			return f.Expect == "reject:"+string(rule.Code) && judge(t, weaker, f.Exchange) == nil
		}) {
			t.Errorf("no fixture notices that %s is off", rule.ID)
		}
	}
}

func TestLiveCallsAreJudgedAsRecordingsAre(t *testing.T) {
	runtime := gatetest.New(t)
	for _, f := range loadFixtures(t) {
		if f.Status == 0 || f.MaxResponseBytes != 0 {
			continue
		}
		runtime.Otherwise(gatetest.Step(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(f.Status)
			if _, _ = w.Write(f.Response); f.ResponseText != nil {
				_, _ = w.Write([]byte(*f.ResponseText))
			}
		}))
		client := runtime.Client()
		var err error
		switch f.Call {
		case gate.CallPlan:
			request := decode[api.AnalysisRequest](t, f.Request)
			_, err = client.Plan(t.Context(), request.RequestID, request.AnalysisInput.Instruction)
		case gate.CallAnalyze:
			_, err = client.Analyze(t.Context(), decode[api.AnalysisRequest](t, f.Request), f.CatalogVersion)
		case gate.CallRenewal:
			_, err = client.Renewal(t.Context(), decode[api.RenewalRequest](t, f.Request))
		case gate.CallReadiness:
			_, err = client.Readiness(t.Context())
		default:
			continue
		}
		live, _ := errors.AsType[*gate.Failure](err)
		if offline := judge(t, gate.Embedded(), f.Exchange); !reflect.DeepEqual(live, offline) {
			t.Errorf("%s: live %v, offline %v", f.name, live, offline)
		}
	}
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestRenewalKeepsOnlyCheckedDrafts(t *testing.T) {
	f := loadFixture(t, "renewal-generate-extra-draft")
	echoing := bytes.Replace(f.Response, []byte("{"), []byte(`{"slots": {"passport_number": "T00000001"},`), 1)
	reply, err := gatetest.New(t, gatetest.Body(echoing)).Client().Renewal(t.Context(), decode[api.RenewalRequest](t, f.Request))
	if err != nil || len(reply.GeneratedDocuments) != 2 || reply.Slots != nil {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestSchemasMayBeNewerThanTheGeneratedTypes(t *testing.T) {
	files := fstest.MapFS{}
	names, _ := fs.Glob(jsonschema.FS, "runtime/*/*.json")
	for _, name := range names {
		data, _ := jsonschema.FS.ReadFile(name)
		files[name] = &fstest.MapFile{Data: bytes.Replace(data, []byte(`"bertRoutingScore": {`), []byte(`"reasoning": {"type": "string"}, "bertRoutingScore": {`), 1)}
	}
	newer, err := gate.New(files, gate.ContractVersion, catalog.Embedded())
	if err != nil {
		t.Fatal(err)
	}
	if failure := judge(t, newer, loadFixture(t, "plan-unknown-key").Exchange); failure != nil {
		t.Error(failure)
	}
}

func TestSchemaExamplesFitTheirSchemas(t *testing.T) {
	for call, name := range map[gate.Call]string{
		gate.CallAnalyze: "Analysis", gate.CallOCR: "OCR", gate.CallRenewal: "Renewal", gate.CallGenerate: "Generate", gate.CallConvert: "Convert",
	} {
		lastExample := func(body string) []byte {
			data, err := jsonschema.FS.ReadFile("runtime/" + gate.ContractVersion + "/" + name + body + ".schema.json")
			if err != nil {
				return nil
			}
			examples := decode[struct {
				Examples []jsontext.Value `json:"examples"`
			}](t, data).Examples
			return examples[len(examples)-1]
		}
		exchange := gate.Exchange{Call: call, Request: lastExample("Request"), Response: lastExample("Response")}
		if exchange.Response != nil {
			exchange.Status = http.StatusOK
		}
		if failure := judge(t, gate.Embedded(), exchange); failure != nil {
			t.Errorf("%s: %v", name, failure)
		}
	}
}
