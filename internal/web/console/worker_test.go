package console_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/hr/notify"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/filetype/filetest"
)

func TestWorkerFormKeepsWhatWasTyped(t *testing.T) {
	d := newDesk(t)
	page := d.hr.Post("/workers/new", "display_name", "솜차이", "nationality_code", "어딘가").Is(http.StatusBadRequest, "알 수 없는 국적")
	if page.Value("display_name") != "솜차이" || !strings.Contains(page.HTML, `aria-invalid="true"`) {
		t.Error("the refused form lost a value or marks no field")
	}
	person := d.hr.Post("/workers/new", "display_name", "솜차이", "nationality_code", "태국", "preferred_language", "th").Is(statusOK, "등록했습니다", "태국어").Path

	version := d.hr.Get(person + "/edit").Value("version")
	d.hr.Post(person+"/edit", "version", version, "visa_type", "E-7").Is(statusOK, "E-7")
	d.hr.Post(person+"/edit", "version", version, "visa_type", "E-9").Is(http.StatusConflict, "지금 저장된 값: E-7")
	if reloaded := d.hr.Get(person + "/documents").Is(statusOK); reloaded.Path != person {
		t.Errorf("a form's address led to %s, not to its page", reloaded.Path)
	}
	d.hr.Get("/workers?q=차이").Is(statusOK, "솜차이")
	d.hr.Get("/workers?q=없는사람").Is(statusOK, "찾는 근로자가 없습니다")
}

func TestDocumentIsUploadedAndDownloaded(t *testing.T) {
	d := newDesk(t)
	person, form := d.hire("셍 소카", 90), []string{"document_type", "CONTRACT", "submission_status", "VERIFIED", "expiry_date", "2031-05-09"}
	refused := d.hr.Upload(person+"/documents", "file", "a.txt", []byte("text"), form...).Is(http.StatusUnsupportedMediaType)
	if refused.Value("expiry_date") != "2031-05-09" {
		t.Error("the refused form lost its date")
	}
	content := filetest.HWPX("")
	page := d.hr.Upload(person+"/documents", "file", "계약서.hwpx", content, form...).Is(statusOK, "근로계약서", "2031. 5. 9.")
	if got := d.hr.Get(regexp.MustCompile(`/files/[\w-]+`).FindString(page.HTML)).Is(statusOK); got.HTML != string(content) {
		t.Error("the download is not the upload")
	}
}

func TestExpiredStayIsCheckedAndTheWorkerArchived(t *testing.T) {
	d := newDesk(t)
	person := d.hire("비샬 구룽", -4)
	d.hr.Get("/").Is(statusOK, "지난 기한 1", "비샬 구룽 체류기간 연장", "4일 지남")
	d.hr.Get("/deadlines?state=OVERDUE").Is(statusOK, "비샬 구룽", "체류 확인")
	d.hr.Post(person+"/stay", "version", "0", "status", "APPROVED", "new_stay_expiry_date", d.inDays(100)).Is(statusOK, "D-100")
	d.hr.Post(person+"/due", "kind", "STAY_EXPIRY", "due_date", d.inDays(101)).Is(http.StatusBadRequest, "만료일보다 늦지 않은")
	d.hr.Post(person+"/due", "kind", "STAY_EXPIRY", "due_date", d.inDays(20)).Is(statusOK, "D-20", "담당자가 정함")

	d.hr.Get(person+"/archive").Is(statusOK, "아직 보관할 수 없습니다")
	d.hr.Post(person+"/edit", "version", d.hr.Get(person+"/edit").Value("version"), "work_status", "RESIGNED").Is(statusOK)
	d.hr.Post(person+"/archive", "version", d.hr.Get(person+"/archive").Value("version"), "reason", "귀국").Is(statusOK, "사유: 귀국")
	d.hr.Get("/workers").Is(statusOK, "등록된 근로자가 없습니다")

	admin := d.as(d.company.Admin)
	admin.Get("/workers/archived?q=구룽").Is(statusOK, "비샬 구룽")
	admin.Get(person).Is(statusOK, "개인정보 파기하기")
	version := admin.Get(person + "/erase").Value("version")
	d.hr.Post(person+"/erase", "version", version, "name", "비샬 구룽").Is(http.StatusForbidden)
	admin.Post(person+"/erase", "version", version, "name", "비샬").Is(http.StatusBadRequest, "이름과 다릅니다")
	admin.Post(person+"/erase", "version", version, "name", "비샬구룽").Is(statusOK, "파기했습니다")
	admin.Get(person).Is(http.StatusNotFound)
	admin.Get("/admin/audit").Is(statusOK, "근로자 개인정보 파기")
}

func TestRosterIsFixedInPlaceAndCommitted(t *testing.T) {
	d := newDesk(t)
	d.hire("천웨이", 10)
	page := d.upload("성명,국적,체류만료일\n천웨이,베트남,2031-01-01\n아웅 민,미얀마,2027-02-30\n뺄 사람,어딘가,\n").Is(statusOK, "고칠 행 2", "→ 2031. 1. 1.")
	imported := page.Path
	if page.Value("row.3.stay_expiry_date") != "2027-02-30" {
		t.Fatalf("the faulty cell is not offered: %s", page.Text())
	}
	page = d.hr.Post(imported+"/fixes", "version", page.Value("version"), "row.3.stay_expiry_date", "2027.2.28", "row.4.exclude", "true").Is(statusOK, "고칠 행 0")
	d.hr.Get("/workers").Is(statusOK, "1명")
	d.hr.Post(imported+"/commit", "version", page.Value("version"), "key", page.Value("key")).Is(statusOK, "2명을 명부에 반영했습니다")
	d.hr.Get("/workers/export?format=csv").Is(statusOK, "아웅 민", "2027-02-28", "2031-01-01")

	page = d.upload("성명,체류만료일\n카순,03/04/2027\n").Is(statusOK, "순서를 먼저 정해")
	d.hr.Post(page.Path+"/columns", "version", page.Value("version"), "date_order", "DAY_FIRST", "column.0", "display_name", "column.1", "stay_expiry_date").
		Is(statusOK, "2027. 4. 3.")
}

func TestNotificationLeadsToItsTargetOnce(t *testing.T) {
	d := newDesk(t)
	person := d.hire("응웬반안", 900)
	notice := notify.Notice{Key: "k", Topic: notify.Assignment, TargetType: notify.Worker, TargetID: uuid.MustParse(lastPart(person)), Title: "확인할 일"}
	if err := d.DB.Write(t.Context(), func(tx *db.Tx) error { return notify.Raise(t.Context(), tx, d.company.ID, notice) }); err != nil {
		t.Fatal(err)
	}
	page := d.hr.Get("/notifications").Is(statusOK, "확인할 일", "읽지 않은 알림 1개")
	if !strings.Contains(page.HTML, person) || d.hr.Post("/notifications", "id", page.Value("id"), "next", person).Path != person {
		t.Error("the notification does not lead to its worker")
	}
	d.hr.Get("/notifications").Is(statusOK, "읽지 않은 알림 0개")
	d.hr.Post("/account/topics", "topics", "approval-request").Is(statusOK)
	d.hr.Get("/notifications").Is(statusOK, "새 알림이 없습니다")
}

func TestAdminChangesMembersAndSettings(t *testing.T) {
	d := newDesk(t)
	admin := d.as(d.company.Admin)
	admin.Post("/admin/members", "email", "b@example.com", "display_name", "새 담당", "password", "first-word-1", "role", "VIEWER").Is(statusOK, "새 담당")
	admin.Post("/admin/members/"+d.company.Admin.Actor.ID.String(), "version", "0", "role", "HR", "active", "true").Is(http.StatusUnprocessableEntity, "한 명은")

	d.hr.Get("/admin/audit").Is(http.StatusForbidden)
	form := []string{
		"version", "0", "approval_policy", "ADMIN_ONLY", "audit_visibility", "ADMIN_AND_HR",
		"file_retention_days", "400", "ai_log_retention_days", "30", "evidence.RECONTRACT", "RECEIPT",
	}
	admin.Post("/admin/settings", append(form, "link_expiry_hours", "0")...).Is(http.StatusBadRequest, "168시간 사이")
	if page := admin.Post("/admin/settings", append(form, "link_expiry_hours", "24")...).Is(statusOK); !strings.Contains(page.HTML, `name="evidence.RECONTRACT" value="RECEIPT" checked`) {
		t.Error("the evidence rule was not saved")
	}
	d.hr.Get("/admin/audit").Is(statusOK, "회사 설정 변경", "구성원 추가 새 담당 ADMIN 담당자")
}

func TestReferenceHasAPageForEveryOperation(t *testing.T) {
	d := newDesk(t)
	for key, file := range map[string][]byte{"hr": hrapi.Contract, "runtime": runtimeapi.OpenAPI} {
		index := d.hr.Get("/api-reference/" + key).Is(statusOK).HTML
		for _, id := range regexp.MustCompile(`"operationId": ?"(\w+)"`).FindAllSubmatch(file, -1) {
			address := "/api-reference/" + key + "/" + string(id[1])
			if d.hr.Get(address).Is(statusOK, "응답"); !strings.Contains(index, address) {
				t.Errorf("the index lacks %s", address)
			}
		}
	}
	d.hr.Get("/api-reference/hr/listWorkers").Is(statusOK, "items[].display_name")
}
