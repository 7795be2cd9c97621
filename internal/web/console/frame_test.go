package console_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/web/console"
	"github.com/munjigi/munjigi/internal/web/console/consoletest"
)

var (
	routeParameter = regexp.MustCompile(`:\w+`)
	openToAll      = regexp.MustCompile(`^/(login|signup|forgot-password|reset-password|assets|worker-portal)`)
	ownAffairs     = regexp.MustCompile(`^/(logout|account|notifications)`)
)

// guardedRoutes is every route that needs a login, with an unknown id in it.
func (d *desk) guardedRoutes() (guarded []echo.Route) {
	e := echo.New()
	console.Mount(e, d.Services)
	for _, r := range e.Routes() {
		if !openToAll.MatchString(r.Path) {
			guarded = append(guarded, echo.Route{Method: r.Method, Path: routeParameter.ReplaceAllString(r.Path, uuid.NewString())})
		}
	}
	return guarded
}

func TestEveryRouteIsGuarded(t *testing.T) {
	d := newDesk(t)
	stranger, viewer, admin := consoletest.NewSession(t, d.URL), d.as(d.company.Viewer), d.as(d.company.Admin)
	for _, r := range d.guardedRoutes() {
		if page := stranger.Do(r.Method, r.Path, nil); !strings.HasPrefix(page.Path, "/login") {
			t.Errorf("%s %s without a login ended at %s", r.Method, r.Path, page.Path)
		}
		if r.Method == http.MethodPost {
			admin.Do(r.Method, r.Path, nil, "Sec-Fetch-Site", "cross-site").Is(http.StatusForbidden, "다른 사이트")
			admin.Do(r.Method, r.Path, nil, "Origin", "http://elsewhere.example").Is(http.StatusForbidden, "다른 사이트")
			if !ownAffairs.MatchString(r.Path) {
				viewer.Post(r.Path).Is(http.StatusForbidden, "권한이 없습니다")
			}
		}
		if r.Path == "/logout" {
			continue
		}
		odd := "\x00\xff'"
		if page := admin.Do(r.Method, r.Path+"?q=%00%ff&page=99999999999999999999&cursor=x&status=%00", strings.NewReader("version="+odd),
			"Content-Type", "application/x-www-form-urlencoded"); page.Status >= http.StatusInternalServerError {
			t.Errorf("%s %s with odd input: status %d", r.Method, r.Path, page.Status)
		}
	}
}

func TestLoginKeepsToThisSiteAndEnds(t *testing.T) {
	d := newDesk(t)
	s, email := consoletest.NewSession(t, d.URL), d.company.HR.Email
	if next := s.Get("/workers?q=a").Value("next"); next != "/workers?q=a" {
		t.Errorf("login would lead to %q", next)
	}
	refused := s.Post("/login", "email", email, "password", "wrong-word-1").Is(http.StatusUnauthorized)
	if refused.Value("email") != email || strings.Contains(refused.HTML, "wrong-word-1") {
		t.Error("a refused login must keep the address and not the password")
	}

	s.Client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	var cookie string
	for next, want := range map[string]string{"/runs": "/runs", "//a.example": "/", `/\a.example`: "/", "/\t/a.example": "/", "https://a.example": "/"} {
		header := s.Post("/login", "email", email, "password", apptest.Password, "next", next).Header
		if cookie = header.Get("Set-Cookie"); header.Get("Location") != want || !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
			t.Errorf("next %q: headers %v", next, header)
		}
	}
	s.Post("/logout")
	consoletest.NewSession(t, d.URL).Do(http.MethodGet, "/", nil, "Cookie", strings.Split(cookie, ";")[0]).Is(statusOK, "비밀번호를 잊었어요")
	d.Advance(15 * time.Hour)
	d.hr.Post("/workers/new", "display_name", "늦은 입력").Is(statusOK, "저장하지 못했습니다")
}

func TestSignupAndPasswords(t *testing.T) {
	d := newDesk(t)
	s := consoletest.NewSession(t, d.URL)
	form := []string{"company_name", "새봄식품", "display_name", "담당", "email", "new@example.com", "password", "first-word-1", "agreements", "service_terms"}
	s.Post("/signup", form...).Is(http.StatusUnprocessableEntity, "동의해야")
	s.Post("/signup", append(form, "agreements", "privacy_policy")...).Is(statusOK, "새봄식품")

	change := []string{"current_password", "first-word-1", "new_password", "second-word-2"}
	s.Post("/account/password", append(change, "repeated", "other")...).Is(http.StatusBadRequest, "똑같이")
	s.Post("/account/password", append(change, "repeated", "second-word-2")...).Is(statusOK, "비밀번호를 바꿨습니다")
	consoletest.LogIn(t, d.URL, "new@example.com", "second-word-2")

	reset := s.Get("/reset-password?token=SECRET")
	if policy := reset.Header.Get("Referrer-Policy"); policy != "no-referrer" || reset.Value("token") != "SECRET" {
		t.Errorf("reset page: policy %q, token %q", policy, reset.Value("token"))
	}
	s.Post("/reset-password", "token", "SECRET", "new_password", "third-word-3", "repeated", "third-word-3").Is(http.StatusBadRequest, "만료")
	mailed := func(tx *db.Tx) error {
		return tx.Exec(t.Context(), "UPDATE member SET reset_hash = ?, reset_requested_at = ? WHERE email = ?",
			fmt.Sprintf("%x", sha256.Sum256([]byte("SECRET"))), tx.Now, "new@example.com")
	}
	if err := d.DB.Write(t.Context(), mailed); err != nil {
		t.Fatal(err)
	}
	s.Post("/reset-password", "token", "SECRET", "new_password", "third-word-3", "repeated", "third-word-3").Is(statusOK, "새 비밀번호로 로그인")
	consoletest.LogIn(t, d.URL, "new@example.com", "third-word-3")
	consoletest.NewSession(t, d.Another("MUNJIGI_SIGNUP=closed").URL).Get("/signup").Is(http.StatusForbidden, "가입을 받지 않습니다")
}

var (
	inlineCode = regexp.MustCompile(`<style|<script>|<[^>]* (style|on\w+)=|(src|href)="(https?:)?//`)
	rawCode    = regexp.MustCompile(`[A-Z]{2,}_[A-Z]{2,}|[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}(\s|$)`)
	postForm   = regexp.MustCompile(`<form method="post" action="([^"]*)"`)
)

func TestPagesKeepTextAsTextAndCompaniesApart(t *testing.T) {
	const name = `<img src=x onerror=alert(1)>"안`
	d := newDeskWithAI(t, gatetest.ContextRequired("WF-STY-001", name), gatetest.Analyze())
	person := d.hire(name, 20)
	run := d.ask(name+" 체류연장 준비해줘").Is(statusOK, "답변 필요").Path
	imported := d.upload("성명,체류만료일\n<img src=y>,2027-02-30\n").Path
	admin, viewer, outsider := d.as(d.company.Admin), d.as(d.company.Viewer), d.as(d.Company().Admin)

	readable := []string{"/", "/deadlines", "/workers", "/workers?q=%3Cimg", person, "/runs", run, "/notifications", "/admin"}
	for _, path := range append(readable, person+"/edit", person+"/archive", imported, "/admin/audit", "/admin/settings", "/admin/ai") {
		page := admin.Get(path).Is(statusOK)
		escaped := strings.ReplaceAll(page.HTML, "&lt;img src=x onerror=", "")
		if found := inlineCode.FindString(escaped) + rawCode.FindString(page.Text()); found != "" || strings.Contains(page.HTML, "<img src=x") || strings.Contains(page.HTML, "<img src=y") {
			t.Errorf("%s holds markup or a code: %q", path, found)
		}
		if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
	admin.Get(person).Is(statusOK, name)
	for _, path := range readable {
		page := viewer.Get(path).Is(statusOK)
		for _, form := range postForm.FindAllStringSubmatch(page.HTML, -1) {
			if !ownAffairs.MatchString(form[1]) {
				t.Errorf("%s offers a viewer the form %s", path, form[1])
			}
		}
		if strings.Contains(page.HTML, "/edit") || strings.Contains(page.HTML, "/new") {
			t.Errorf("%s offers a viewer a link to write", path)
		}
	}
	for _, path := range []string{person, person + "/edit", person + "/archive", run, run + "/events", imported, "/workers/x", "/nowhere"} {
		outsider.Get(path).Is(http.StatusNotFound, "찾을 수 없습니다")
	}
	for _, path := range []string{person + "/edit", person + "/archive", run + "/cancel", run + "/answers", imported + "/commit"} {
		outsider.Post(path, "version", "0").Is(http.StatusNotFound)
	}
}

func TestAssetsAreCachedByContent(t *testing.T) {
	s := consoletest.NewSession(t, apptest.Start(t).URL)
	address := regexp.MustCompile(`/assets/console.css\?v=\w+`).FindString(s.Get("/login").HTML)
	if caching := s.Get(address).Is(statusOK).Header.Get("Cache-Control"); !strings.Contains(caching, "immutable") {
		t.Errorf("%s has Cache-Control %q", address, caching)
	}
	if caching := s.Get("/assets/console.css?v=other").Header.Get("Cache-Control"); caching != "" {
		t.Errorf("another version has Cache-Control %q", caching)
	}
}
