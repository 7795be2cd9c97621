package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
)

func TestRunFromNamesakesToACase(t *testing.T) {
	d := newDeskWithAI(t, gatetest.ContextRequired("WF-STY-001", "쩐티흐엉"), gatetest.Analyze(), gatetest.Analyze())
	d.hire("쩐티흐엉", 300)
	meant := d.hire("쩐티흐엉", 60)

	page := d.ask("쩐티흐엉 체류연장 준비해줘").Is(statusOK, "어느 근로자인가요?", "베트남 · E-9")
	run := page.Path
	page = d.settled(d.hr.Post(run+"/retry", "version", page.Value("version"), "worker", lastPart(meant)))
	if proposed, want := page.Value("answers.due_at"), d.inDays(30)+"T18:00"; proposed != want {
		t.Errorf("proposed due date %q, want %q", proposed, want)
	}
	refused := d.hr.Post(run+"/answers", "version", page.Value("version"), "answers.due_at", "언젠가").Is(http.StatusBadRequest, "달력에 있는")
	if refused.Value("answers.due_at") != "언젠가" {
		t.Error("the typed answer was lost")
	}
	page = d.settled(d.hr.Post(run+"/answers", "version", page.Value("version"), "answers.due_at", page.Value("answers.due_at")))
	page.Is(statusOK, "18:00 담당자 입력", "쩐티흐엉 회사 기록")

	accept := []string{"version", page.Value("version"), "key", page.Value("key"), "candidate", page.Value("candidate"), "decision", "ACCEPT"}
	first, again := d.hr.Post(run+"/decision", accept...).Path, d.hr.Post(run+"/decision", accept...).Path
	if !strings.HasPrefix(first, "/cases/") || again != first {
		t.Errorf("accepting twice led to %s and %s", first, again)
	}
	d.hr.Get("/runs").Is(statusOK, "업무로 만듦")
}

func TestRefusedAnswerIsExplainedAndCounted(t *testing.T) {
	otherRequest := func(r *runtimeapi.AnalysisResponse) { r.RequestID = "0b8f6f0e-5a57-4a51-9d0e-3f4a2c1d7e90" }
	d := newDeskWithAI(t, gatetest.ContextRequired("WF-STY-001", "응웬반안", otherRequest), gatetest.ContextRequired("WF-STY-001", "응웬반안"), gatetest.Analyze())
	d.hire("응웬반안", 60)
	page := d.ask("응웬반안 체류연장").Is(statusOK, "다른 요청에 대한 답", "어긴 규칙", "/requestId")
	d.as(d.company.Admin).Get("/admin/ai").Is(statusOK, "요청 분석", "사용 중", "업무 파악 1 1", "다른 요청에 대한 답")

	d.settled(d.hr.Post(page.Path+"/retry", "version", page.Value("version"))).Is(statusOK, "이것만 알려 주세요")
	d.hr.Post(page.Path+"/cancel").Is(statusOK, "요청을 취소했습니다")
}

func TestQuestionForADocumentTakesAnUpload(t *testing.T) {
	const slot = "extension_receipt_document_id"
	askForReceipt := func(r *runtimeapi.AnalysisResponse) {
		r.Questions = append(r.Questions, runtimeapi.Question{SlotKey: slot, Prompt: "접수증이 있나요?"})
	}
	d := newDeskWithAI(t, gatetest.ContextRequired("WF-STY-EXC-001", "비샬"), gatetest.Analyze(askForReceipt))
	d.hire("비샬", -4)
	page := d.ask("비샬 체류기간 지났어").Is(statusOK, "등록된 서류에서 고르기", "파일 올리기")
	// The upload stays chosen though another answer is refused.
	page = d.hr.Upload(page.Path+"/answers", "file."+slot, "접수증.hwpx", filetest.HWPX(""), "version", page.Value("version"), "answers.stay_verification_status", "?")
	if !strings.Contains(page.Is(http.StatusBadRequest).HTML, "selected>접수증.hwpx") {
		t.Errorf("the upload is not chosen: %s", page.Text())
	}
}

func TestTodayWithoutAIOffersTheManualRoute(t *testing.T) {
	page := newDesk(t).hr.Get("/").Is(statusOK, "AI가 꺼져 있습니다")
	if strings.Contains(page.HTML, `name="instruction"`) || !strings.Contains(page.HTML, `href="/cases/new"`) {
		t.Error("Today must offer the manual route in place of the instruction box")
	}
}
