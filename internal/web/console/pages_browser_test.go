//go:build integration

package console_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/web/console/consoletest"
)

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBrowserFollowsARun(t *testing.T) {
	release := make(chan struct{})
	changedDate := func(r *runtimeapi.AnalysisResponse) {
		r.Candidates[0].ExtractedSlots["stay_expiry_date"] = "2040-01-01"
	}
	d := newDeskWithAI(t, gatetest.Hold(nil, release, gatetest.ContextRequired("WF-STY-001", "쩐티흐엉")),
		gatetest.Analyze(), gatetest.Analyze(changedDate), gatetest.Analyze())
	d.hire("쩐티흐엉", 70)
	d.hire("쩐티흐엉", 100)
	b := consoletest.NewBrowser(t, d.URL)
	b.LogIn(d.company.Admin.Email, apptest.Password)

	b.Click("쩐티흐엉 체류연장 준비해줘")
	b.Load(statusOK, chromedp.KeyEvent("\r"))
	b.Load(statusOK, chromedp.Reload())
	b.Await("요청을 읽고 있습니다")
	b.Inspect("run-waiting")
	close(release)
	b.Await("어느 근로자인가요?")
	b.Inspect("run-namesakes")
	b.Press("이 근로자로 진행")
	b.Await("이것만 알려 주세요")
	b.Inspect("run-questions")
	b.Press("답하고 계속하기")
	b.Await("기록과 다른 값")
	b.Click("관리자에게 전할 기술 정보")
	b.Inspect("run-refused")
	b.Press("다시 시도")
	b.Await("채택하고 업무 만들기")
	b.Inspect("run-candidate")
	b.Press("버리기")
	b.Press("AI 요청")
	b.Inspect("runs")
	b.Open("/admin/ai")
	b.Inspect("admin-ai")
}

func TestBrowserImportsARosterAndVisitsEveryPage(t *testing.T) {
	d := newDesk(t)
	b := consoletest.NewBrowser(t, d.URL)
	for _, name := range []string{"login", "signup", "forgot-password", "reset-password"} {
		b.Open("/" + name)
		b.Inspect(name)
	}
	b.LogIn(d.company.Admin.Email, apptest.Password)
	b.Inspect("today-empty")

	b.Press("엑셀 명부 올리기")
	b.Inspect("import-upload")
	b.Choose("file", writeFile(t, "명부.csv", "성명,국적,체류자격,체류만료일,계약종료일,여권번호\n"+
		"비샬 구룽,네팔,E-9,"+d.inDays(-4)+","+d.inDays(30)+",\n솜차이,태국,E-9,"+d.inDays(44)+","+d.inDays(37)+",\n"+
		"NGUYEN THI THANH HUONG,베트남,E-9,"+d.inDays(110)+",,\n아웅 민,미얀마,E-9,2027-02-30,,\n"))
	b.Press("올리고 미리 보기")
	b.Inspect("import-preview")
	b.Fill("row.5.stay_expiry_date", d.inDays(6))
	b.Press("고친 내용 검사하기")
	b.Press("4명 반영하기")
	b.Press("근로자 목록 보기")
	b.Inspect("workers")

	b.Press("비샬 구룽")
	b.Click("서류 올리기")
	b.Fill("document_type", "PERMIT")
	b.Press("서류 등록")
	b.Inspect("worker")
	b.Press("정보 수정")
	b.Fill("nationality_code", "어딘가")
	b.Load(http.StatusBadRequest, chromedp.Click(consoletest.Labelled("저장")))
	b.Inspect("worker-edit")

	if err := d.Overview.Remind(t.Context()); err != nil {
		t.Fatal(err)
	}
	for name, path := range map[string]string{
		"today": "/", "deadlines": "/deadlines", "notifications": "/notifications", "account": "/account",
		"admin": "/admin", "admin-settings": "/admin/settings", "admin-audit": "/admin/audit",
		"reference": "/api-reference", "reference-operation": "/api-reference/hr/listWorkers",
	} {
		b.Open(path)
		b.Inspect(name)
	}
	b.Load(http.StatusNotFound, chromedp.Navigate(d.URL+"/nowhere"))
	b.Inspect("not-found")
	b.Press("로그아웃")
}
