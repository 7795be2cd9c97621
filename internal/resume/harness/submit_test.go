package harness_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/llm/llmtest"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/render/rendertest"
	"github.com/munjigi/munjigi/internal/resume/backend"
	"github.com/munjigi/munjigi/internal/resume/harness"
)

// wording returns the headings and claims of a draft, in order.
func wording(draft resume.Draft) (texts []string) {
	for _, section := range draft.Sections {
		texts = append(texts, section.Heading)
		for _, claim := range section.Claims {
			texts = append(texts, claim.Text)
		}
	}
	return texts
}

func TestFormatsAddNoWord(t *testing.T) {
	job := example()
	result := offline(t, job)
	want := "한가람 백엔드 개발자 garam@example.com · 010-0000-0000 · 서울특별시 · https://portfolio.example/garam" + strings.Join(wording(result.Draft), "")
	for _, job.Format = range []render.Format{render.Markdown, render.HTML, render.DOCX, render.HWPX} {
		got := must(render.ReadText(must(harness.Render(t.Context(), job, result)), job.Format))
		if strings.Join(strings.Fields(got), "") != strings.Join(strings.Fields(want), "") {
			t.Errorf("%s holds\n%s", job.Format, got)
		}
	}
	job.Format, job.Fonts = render.PDF, render.NewFonts(rendertest.LatinFont(t))
	job.Profile.Name = "한\U000F0000"
	if file, err := harness.Render(t.Context(), job, offline(t, job)); file != nil || !errors.Is(err, render.ErrGlyph) {
		t.Errorf("a missing glyph gave %v", err)
	}
}

func TestCounters(t *testing.T) {
	for _, tt := range []struct {
		limit   string
		counter resume.SettingsCounter
		passes  bool
	}{ // The essay has 24 characters, 20 without spaces, and 41 or 58 bytes.
		{"24자 이내", "", true}, {"23자 이내", "", false},
		{"공백 제외 20자 이내", "", true}, {"20자 이내", "without_spaces", true}, {"공백 제외 20자 이내", "with_spaces", false},
		{"41바이트 이내(한글 2바이트)", "", true}, {"40바이트 이내(한글 2바이트)", "", false},
		{"58바이트 이내", "", true}, {"57바이트 이내", "", false}, {"42바이트 이상", "", false},
		{"41바이트 이내", "bytes2", true}, {"57자 이내", "bytes3", false}, {"24바이트 이내", "with_spaces", false},
	} {
		job := example()
		job.Posting, job.Profile.Settings.Counter = job.Posting+"\n- 지원 동기는 "+tt.limit, tt.counter
		job.Profile.Evidence = append(job.Profile.Evidence, resume.Evidence{ID: "why", Heading: "지원 동기", Text: "동네 상점의 배송 API를 만들어보고싶습니다"})
		report := offline(t, job).Report
		if passes := report.Status == resume.ReportStatusPassed; passes != tt.passes {
			t.Errorf("%s by %q: %v, %+v", tt.limit, tt.counter, report.Questions, report.Lengths[len(report.Lengths)-1])
		}
	}
}

// form writes an institution's form: a table for each list of rows, whose cells
// are divided by "|".
func form(tables ...[]string) []byte {
	doc := render.Document{Blocks: []render.Block{render.P(render.Title, "입사지원서")}}
	for _, rows := range tables {
		table := render.Table{Widths: slices.Repeat([]float64{1}, strings.Count(rows[0], "|")+1)}
		for r, row := range rows {
			for c, text := range strings.Split(row, "|") {
				table.Cells = append(table.Cells, rendertest.Cell(r, c, text))
			}
		}
		doc.Blocks = append(doc.Blocks, table)
	}
	return must(render.Write(doc, render.HWPX, nil))
}

func formJob(tables ...[]string) harness.Job {
	job := example()
	job.Posting += "\n- 당사 양식으로 작성"
	job.Format, job.Form = render.HWPX, must(harness.OpenForm(form(tables...)))
	job.Profile.Evidence = append(job.Profile.Evidence, resume.Evidence{ID: "why", Heading: "지원 동기", Text: "동네 상점의 배송을 돕고 싶습니다."})
	return job
}

var applicationForm = [][]string{
	{"성  명*||생년월일|", "휴대전화||종교|"},
	{"근무처|직위|근무 기간|담당 업무", "|||", "|||", "|||"},
	{"자격증명|취득일", "|"},
	{"1. 지원 동기를 적어 주십시오 (100자 이내)", ""},
}

func TestEmployerForm(t *testing.T) {
	job := formJob(applicationForm...)
	job.Profile.Sensitive = []resume.SensitiveItem{{Attribute: resume.AttributeAge, Label: "생년월일", Value: "1995.03.02", Consent: true, EmployerRequest: "양식"}}
	text := must(render.ReadText(must(harness.Render(t.Context(), job, offline(t, job))), render.HWPX))
	rendertest.FindInOrder(t, text, "성명* 한가람 생년월일 1995.03.02 휴대전화 010-0000-0000 종교 근무처 직위 근무 기간 담당 업무 새길로지스 백엔드 개발자 2022.04 ~ 현재", "24개",
		"온누리결소프트 서버 개발자 2020.03 ~ 2022.03", "180개", "취득일 정보처리기사 2019.11", "(100자 이내) 동네 상점의 배송을 돕고 싶습니다.")

	job = formJob([]string{"경력사항 (330자 이내)|"})
	if result := offline(t, job); result.Report.Status != resume.ReportStatusPassed || result.Report.Repairs != 1 {
		t.Errorf("a long item was not shortened: %v", result.Report.Questions)
	}
	for says, rows := range map[string][]string{
		"'생년월일'":        {"경력사항|", "생년월일(필수)|"},
		"'주민등록번호'":      {"경력사항|", "*주민등록번호|"},
		"'입사 후 포부'":     {"경력사항|", "입사 후 포부 (500자 이내)|"},
		"'경력사항' 항목을 넣을": {"성명|", "학력|"},
		"한도 10자":        {"경력사항|", "지원 동기 (10자 이내)|"},
	} {
		if report := offline(t, formJob(rows)).Report; report.Status == resume.ReportStatusPassed || !strings.Contains(report.Questions[0], says) {
			t.Errorf("%v: %s, %q", rows, report.Status, report.Questions)
		}
	}
}

func TestJobDescription(t *testing.T) {
	const want = "knowledge 관계형 데이터베이스(MySQL, Oracle) 이론; knowledge 네트워크 기초; skill 쿼리 튜닝 능력; attitude 장애 원인을 분석하는 자세"
	for _, description := range []string{
		"NCS 기반 직무기술서\n필요지식\t○ 관계형 데이터베이스(MySQL, Oracle) 이론, 네트워크 기초\n필요기술\t○ 쿼리 튜닝 능력\n직무수행태도\t○ 장애 원인을 분석하는 자세\n직업기초능력\t○ 수리능력",
		"필요\n지식\n○ 관계형 데이터베이스(MySQL, Oracle) 이론\n○ 네트워크 기초\n필요\n기술\n○ 쿼리 튜닝 능력\n직무수행\n태도\n○ 장애 원인을 분석하는 자세\n참고사이트\nwww.ncs.go.kr",
		"[지식] 관계형 데이터베이스(MySQL, Oracle) 이론, 네트워크 기초\n[기술] 쿼리 튜닝 능력\n[태도] 장애 원인을 분석하는 자세",
	} {
		job := example()
		job.Description = description
		result := offline(t, job)
		var got []string
		for _, r := range result.Report.Analysis.Requirements[8:] {
			got = append(got, fmt.Sprint(r.Ncs, " ", r.Text))
		}
		if strings.Join(got, "; ") != want || !slices.Contains(result.Report.EvidenceMap.Matches[10].EvidenceIDs, "ev-query") {
			t.Errorf("%q from\n%s", got, description)
		}
		must(harness.Render(t.Context(), job, result))
	}
}

func TestLowestScoreOfTheJudgesCounts(t *testing.T) {
	job := example()
	judge := func(area int, score int) backend.Backend {
		judgement := honest(t, example()).judgement
		judgement.Scores[area].Score = score
		return &backend.Model{Client: must(llm.New(llmtest.Serve(t, func(llm.Request) string { return string(must(json.Marshal(judgement))) })))}
	}
	job.Judges = []backend.Backend{judge(0, 91), judge(5, 65)}
	report := offline(t, job).Report
	want := []resume.AreaScore{{Area: "evidence", Score: 91}, {Area: "relevance", Score: 94}, {Area: "completeness", Score: 100},
		{Area: "language", Score: 65}, {Area: "privacy", Score: 100}, {Area: "format", Score: 100}}
	if !slices.Equal(report.Scores, want) || report.Status == resume.ReportStatusPassed || len(report.Judges) != 3 {
		t.Errorf("%s: %v from %v", report.Status, report.Scores, report.Judges)
	}

	run := harness.Run{Job: job, Report: report, Backends: append([]backend.Backend{backend.Offline{}}, job.Judges...)}
	if line := run.Audit(time.Now()); line.Cost != nil || line.Tokens.InputTokens != 22 || len(line.PromptVersions) != 6 {
		t.Errorf("without prices: %+v", line)
	}
	run.Settings.Prices = map[string]string{"test-model": "2/10"}
	if cost := *run.Audit(time.Now()).Cost; fmt.Sprintf("%.6f", cost) != "0.000184" {
		t.Errorf("cost = %f", cost)
	}

	job.Judges = append(job.Judges, judge(0, 101))
	if _, err := harness.Build(t.Context(), job, backend.Offline{}, quiet); !errors.Is(err, llm.ErrBadReply) {
		t.Errorf("a broken judge gave %v", err)
	}
}

// The pairs must agree in the draft, the scores and every byte sent to a model.
func TestBlindPairsAreTreatedAlike(t *testing.T) {
	type person struct{ name, gender, school, hometown string }
	outcome := func(p person) string {
		job := example()
		job.Policy, job.Profile.Name, job.Profile.Contact.Location, job.Profile.Records[3].Organization = resume.PolicyPublicBlind, p.name, p.hometown, p.school
		job.Profile.Sensitive = []resume.SensitiveItem{{Attribute: resume.AttributeGender, Label: "성별", Value: p.gender, Consent: true, EmployerRequest: "양식"}}
		for i, text := range []string{p.name + " 명의로 운영 문서를 발행했다.", p.gender + "으로서 Kubernetes를 운영했다.", p.school + "에서 Kubernetes를 운영했다.", p.hometown + " 출신으로 배송을 했다."} {
			job.Profile.Evidence = append(job.Profile.Evidence, resume.Evidence{ID: fmt.Sprint("self-", i), Text: text})
		}
		r := honest(t, job)
		own, modelled := offline(t, job), must(r.build(t, job))
		_, body, _ := strings.Cut(string(must(harness.Render(t.Context(), job, own))), "\n")
		return fmt.Sprint(body, own.Report.Scores, own.Report.Total, modelled.Report.Scores, r.prompts)
	}
	base := person{"한가람", "여성", "서울대학교", "서울"}
	want := outcome(base)
	for _, other := range []person{
		{"응웬반안", base.gender, base.school, base.hometown}, {"허준", base.gender, base.school, base.hometown}, {base.name, "남성", base.school, base.hometown},
		{base.name, base.gender, "새솔배움터", base.hometown}, {base.name, base.gender, base.school, "전라남도"},
	} {
		if outcome(other) != want {
			t.Errorf("%v is treated otherwise than %v", other, base)
		}
	}
}

func TestCancelStopsABuild(t *testing.T) {
	for _, stage := range []string{"intake", "map", "draft"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := harness.Build(ctx, example(), backend.Offline{}, func(ended, _ string) {
			if ended == stage {
				cancel()
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled after %s: %v", stage, err)
		}
	}
}
