package compat_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/munjigi/munjigi/internal/contract/compat"
)

// A case wants "breaking|compatible FIRST BUMP", and a part of the text.
type editCase struct{ name, script, want, says string }

func judgeEdits(t *testing.T, original fstest.MapFS, cases []editCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			report := compare(t, original, edit(t, original, c.script))
			got := fmt.Sprint(map[bool]string{true: "compatible", false: "breaking"}[report.Compatible], " ", report.DeployFirst, " ", report.Bump)
			if text := report.Text(); got != c.want || !strings.Contains(text, c.says) {
				t.Errorf("got %s, want %s and %q in:\n%s", got, c.want, c.says, text)
			}
		})
	}
}

func TestEditsToRuntimeReplies(t *testing.T) {
	judgeEdits(t, runtimeFiles(t), []editCase{
		{"optional field added", `AnalysisResponse /$defs/Candidate/properties/reason {"type":"string"}`,
			"breaking server major", "reply /candidates/*/reason: new optional field"},
		{"required field added under a nullable", `AnalysisResponse /$defs/ContextRequirement/properties/reason {"type":"string"}
			AnalysisResponse /$defs/ContextRequirement/required/- "reason"`,
			"breaking together major", "old fixture plan-context-required: accept -> reject:INVALID_RESPONSE_CONTRACT"},
		{"enum value added", `AnalysisResponse /$defs/AnalysisOutcome/enum/- "DEFERRED"`, "breaking server major", "enum value DEFERRED added"},
		{"enum value added under a nullable", `OCRResponse /$defs/DocumentSide/enum/- "BOTH"`, "breaking server major", "/document_side: enum value BOTH added"},
		{"unused enum value removed", `RenewalResponse /$defs/SourceHint/enum/=WORKER_DB`, "compatible runtime minor", "WORKER_DB removed"},
		{"used enum value removed", `AnalysisResponse /$defs/AnalysisOutcome/enum/=NEEDS_INFO`, "breaking runtime major", "old fixture analyze-needs-info"},
		{"field renamed", `AnalysisResponse /properties/latencyMs
			AnalysisResponse /required/=latencyMs
			AnalysisResponse /properties/elapsedMs {"type":"integer"}
			AnalysisResponse /required/- "elapsedMs"`, "breaking together major", "/latencyMs: required field removed"},
		{"optional field removed", `RenewalResponse /properties/legalConclusion`, "breaking runtime major", "optional field removed"},
		{"made optional", `Readiness /required/=degraded`, "breaking server major", "/degraded: no longer required"},
		{"made required, as every fixture has it", `RenewalResponse /$defs/LanguageAssistant/required/- "warnings"`, "compatible runtime minor", "now required"},
		{"made nullable by type", `AnalysisResponse /properties/latencyMs/type ["integer","null"]`, "breaking server major", "may now be null"},
		{"made nullable by anyOf", `AnalysisResponse /properties/versions {"anyOf":[{"$ref":"#/$defs/Versions"},{"type":"null"}]}`,
			"breaking server major", "/versions: may now be null"},
		{"no longer nullable", `RenewalResponse /properties/nextAction/type "string"`, "compatible runtime minor", "may no longer be null"},
		{"type changed", `AnalysisResponse /properties/latencyMs/type "string"`, "breaking together major", "may now be string"},
		{"bound raised", `AnalysisResponse /properties/candidates/maxItems 60`, "breaking server major", "maxItems changed from 50 to 60"},
		{"bound lowered", `AnalysisResponse /$defs/Question/properties/prompt/maxLength 400`, "compatible runtime minor", "from 500 to 400"},
		{"minimum of zero removed", `AnalysisResponse /properties/latencyMs/minimum`, "breaking server major", "minimum changed from 0 to none"},
		{"bound of a map's values raised", `common.schema /$defs/OCRFields/additionalProperties/maxLength 900`, "breaking together major", "reply /fields/*"},
		{"object opened", `OCRResponse /additionalProperties true`, "breaking server major", "unknown keys are now allowed"},
		{"required under a new then", `RenewalResponse /if {"properties":{"scenario":{"const":"generate"}}}
			RenewalResponse /then {"required":["evidence"]}`, "breaking runtime major", "old fixture renewal-generate:"},
		{"error body changed", `openapi.yaml /components/schemas/ErrorBody/properties/code {"type":"string"}`, "compatible either patch", ""},
	})
}

func TestEditsToRuntimeRequests(t *testing.T) {
	judgeEdits(t, runtimeFiles(t), []editCase{
		{"optional field added, with a fixture", `AnalysisRequest /properties/locale {"type":"string"}
			plan-context-required /request/locale "ko"`, "compatible runtime minor", "new fixture plan-context-required: reject:INVALID_REQUEST_CONTRACT -> accept"},
		{"required field added", `AnalysisRequest /properties/locale {"type":"string"}
			AnalysisRequest /required/- "locale"`, "breaking server major", "request /locale: new required field"},
		{"optional field added to the request and the reply", `AnalysisRequest /properties/locale {"type":"string"}
			AnalysisResponse /properties/locale {"type":"string"}`, "breaking server major", "reply /locale"},
		{"required field added to the strict payload", `GenerateRequest /properties/copies {"type":"integer"}
			GenerateRequest /required/- "copies"`, "breaking together major", "/payload/copies"},
		{"optional field removed", `RenewalRequest /$defs/WorkerSnapshot/properties/visaType`, "breaking server major", "optional field removed"},
		{"made optional", `RenewalRequest /required/=documents`, "compatible runtime minor", "no longer required"},
		{"required added under then", `AnalysisRequest /then/properties/analysisInput/required ["plannedIntent"]`,
			"breaking server major", "/analysisInput/plannedIntent: now required (under if/then)"},
		{"required removed under else", `AnalysisRequest /else/properties/analysisInput/required/=plannedIntent`, "compatible runtime minor", "(under if/else)"},
		{"condition added in allOf", `OCRRequest /allOf [{"if":{"properties":{"document_type":{"const":"PASSPORT_COPY"}}},"then":{"required":["country_code"]}}]`,
			"breaking server major", "a branch of allOf added"},
		{"condition changed", `AnalysisRequest /if/properties/phase/const "ANALYZE"`, "breaking together major", "the condition of if changed"},
		{"enum value added", `OCRRequest /$defs/ScanMediaType/enum/- "image/webp"`, "compatible runtime minor", "image/webp added"},
		{"enum value removed", `OCRRequest /$defs/ScanMediaType/enum/=image~1png`, "breaking server major", "image/png removed"},
		{"bound raised", `common.schema /$defs/Instruction/maxLength 20000`, "compatible runtime minor", "from 10000 to 20000"},
		{"bound lowered beside a $ref", `AnalysisRequest /$defs/AnalysisInput/properties/instruction/maxLength 500`, "breaking server major", "request /analysisInput/instruction"},
		{"pattern changed", `ConvertRequest /$defs/SourceFile/properties/filename/pattern "^document"`, "breaking together major", "pattern changed"},
	})
}

func TestEditsToRuntimeOperationsAndVersions(t *testing.T) {
	const analyses = "openapi.yaml /paths/~1internal~1v1~1analyses/post"
	judgeEdits(t, runtimeFiles(t), []editCase{
		{"nothing", "remove no-such-file", "compatible either none", "runtime 1.1.0: unchanged"},
		{"wording", `AnalysisResponse /$defs/ContextRequirement/description "New words."
			AnalysisRequest /if/description "New words."
			AnalysisRequest /properties/phase/description "Words beside a $ref."
			` + analyses + `/summary "New words."`, "compatible either patch", "nothing on the wire changed"},
		{"reference written in place", `AnalysisRequest /properties/phase {"type":"string","enum":["ANALYZE","PLAN"]}`, "compatible either patch", ""},
		{"operation added", `openapi.yaml /paths/~1health {"get":{"responses":{"200":{"description":"Up."}}}}`, "compatible runtime minor", "GET /health"},
		{"operation removed", `openapi.yaml /paths/~1api~1v1~1documents~1convert`, "breaking server major", "POST /api/v1/documents/convert"},
		{"operation removed with its schema", `openapi.yaml /paths/~1internal~1v1~1intent~1readiness
			remove Readiness.schema`, "breaking server major", "no fixture was replayed"},
		{"optional header added", analyses + `/parameters/- {"name":"X-Tenant","in":"header","schema":{"type":"string"}}`, "compatible runtime minor", "X-Tenant"},
		{"header made required", `openapi.yaml /components/parameters/TraceparentHeader/required true`, "breaking server major", "traceparent"},
		{"breaking change in a new version", `copy /1.1.0/ /2.0.0/
			2.0.0/AnalysisResponse /properties/reason {"type":"string"}`, "compatible runtime major", "runtime 2.0.0 (new, compared with 1.1.0)"},
		{"new version that bumps too little", `copy jsonschema/runtime/1.1.0/ jsonschema/runtime/1.2.0/
			1.2.0/AnalysisResponse /properties/reason {"type":"string"}`, "compatible runtime major", "1.2.0 is a minor bump of 1.1.0, but these changes need a major one"},
		{"version renamed", "copy /1.1.0/ /2.0.0/\nremove /1.1.0/", "breaking together major", "the version was removed"},
	})
}

func TestEditsToTheCatalog(t *testing.T) {
	const stay = "/catalog.json /workflows/=WF-STY-001"
	judgeEdits(t, runtimeFiles(t), []editCase{
		{"label", stay + `/label "체류 연장"`, "compatible either patch", ""},
		{"slot dropped, though a workflow names it", `/catalog.json /slots/=pay_item`, "breaking runtime major", "slot pay_item: dropped"},
		{"slot dropped from a workflow", stay + "/allowed_slots/=arc_status\n" + stay + "/resolvable_slots/=arc_status",
			"breaking runtime major", "old fixture analyze-review-required: accept -> reject:UNEXPECTED_SLOT"},
		{"workflow dropped", `/catalog.json /workflows/=WF-WRK-001`, "breaking runtime major", "workflow WF-WRK-001: dropped"},
		{"slot made required", stay + `/required_slots/- "arc_status"`, "breaking runtime major", "required slot arc_status added"},
		{"slot type changed", `/catalog.json /slots/=pay_item/type "date"`, "breaking together major", "type changed from text to date"},
		{"version dropped", `/catalog.json /versions ["0.3.1"]`, "breaking runtime major", "0.3.0: the version was dropped"},
		{"slot added in a new version", `/catalog.json /versions/- "0.4.0"
			/catalog.json /slots/- {"key":"note","since":"0.4.0","type":"text","label":"메모","question":"메모가 있나요?"}`,
			"compatible server minor", "0.4.0 slot note: added"},
	})
}

func TestEditsToTheHRAPI(t *testing.T) {
	const schemas, list = "workers.yaml /components/schemas/", "workers.yaml /paths/~1workers"
	// The routes of workers alone keep each case quick.
	files := edit(t, filesUnder(t, "openapi/hr/v1", "jsonschema/runtime"), `remove jsonschema
		v1/openapi.yaml /paths {"/workers":{"$ref":"workers.yaml#/paths/~1workers"}}`)
	judgeEdits(t, files, []editCase{
		{"reply field added", schemas + `Worker/properties/team {"type":"string"}
			` + schemas + `Worker/required/- "team"`, "compatible server minor", "reply /items/*/team"},
		{"reply enum value added", schemas + `WorkStatus/enum/- "SECONDED"`, "compatible server minor", "SECONDED"},
		{"operation added", list + `/delete {"responses":{"204":{"description":"Gone."}}}`, "compatible server minor", "DELETE /workers"},
		{"optional request field added", schemas + `WorkerCreateRequest/properties/team {"type":"string"}`, "compatible server minor", "request /team"},
		{"reply field removed", schemas + "WorkerPage/properties/size\n" + schemas + "WorkerPage/required/=size", "breaking clients major", "required field removed"},
		{"enum value removed from request and reply", schemas + "WorkStatus/enum/0", "breaking clients major", "removed"},
		{"reply field made nullable", schemas + `WorkerPage/properties/size/type ["integer","null"]`, "breaking clients major", "may now be null"},
		{"request field made required", schemas + `WorkerCreateRequest/required/- "visa_type"`, "breaking clients major", "now required"},
		{"operation removed", list + "/post", "breaking clients major", "POST /workers"},
		{"parameter's bound lowered", list + "/get/parameters/=keyword/schema/maxLength 10", "breaking clients major", "keyword"},
		{"role shut out", list + `/post/x-roles ["ADMIN"]`, "breaking clients major", "role HR removed"},
		{"body limit lowered", list + `/post/x-max-bytes 1024`, "breaking clients major", "x-max-bytes changed from 1048576 to 1024"},
		{"streamed event changed", `ai-runs.yaml /components/schemas/AIRunEvent/required []`, "breaking clients major", "AIRunEvent reply"},
		{"base path changed", `v1/openapi.yaml /servers/0/url "/v1"`, "breaking together major", "base path"},
		{"wording", list + `/get/summary "New words."`, "compatible either patch", ""},
	})
}

func TestUnreadableContracts(t *testing.T) {
	original := runtimeFiles(t)
	for script, want := range map[string]string{
		`AnalysisResponse /properties/outcome/$ref "#/$defs/Absent"`: "the new contract",
		`/catalog.json /slots/0/type "colour"`:                       "/slots/0/type",
		`plan-401 /status "401"`:                                     "plan-401.json:1:",
	} {
		if _, err := compat.Compare(t.Context(), original, edit(t, original, script)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q in it", script, err, want)
		}
	}
}

func TestAnOldTreeWithNoContractHasNoVersions(t *testing.T) {
	if report := compare(t, fstest.MapFS{}, runtimeFiles(t)); !report.Compatible || !strings.Contains(report.Text(), "runtime 1.1.0: new") {
		t.Error(report.Text())
	}
	if report := compare(t, runtimeFiles(t), fstest.MapFS{}); report.Compatible {
		t.Error(report.Text())
	}
	if _, err := compat.Compare(t.Context(), fstest.MapFS{}, fstest.MapFS{}); err == nil {
		t.Error("two trees with no contract were compared")
	}
}

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	original := runtimeFiles(t)
	markdown := compare(t, original, edit(t, original, `Readiness /properties/a|<b> {"type":"string"}`)).Markdown()
	const row = "| breaking | server | `GET /internal/v1/intent/readiness reply /a\\|<b>` | `new optional field` |\n"
	if !strings.HasPrefix(markdown, "## Contract: BREAKING; deploy the server first; version bump: major\n") || !strings.Contains(markdown, row) {
		t.Error(markdown)
	}
}

// BenchmarkDiff compares all of the repository's contracts with a copy in
// which each has changed.
func BenchmarkDiff(b *testing.B) {
	original := filesUnder(b, "openapi", "jsonschema", "fixtures/runtime")
	edited := edit(b, original, `1.1.0/AnalysisResponse /required/- "reason"
		catalog/catalog.json /workflows/=WF-WRK-001
		v1/workers.yaml /components/schemas/Worker/properties/team {"type":"string"}`)
	for b.Loop() {
		if compare(b, original, edited).Compatible {
			b.Fatal("the edits went unnoticed")
		}
	}
}
