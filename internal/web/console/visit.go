package console

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/web"
)

const (
	sessionCookie = "munjigi_session"
	flashCookie   = "munjigi_flash"
	// sessionLifetime is a working day with overtime.
	sessionLifetime = 14 * time.Hour
	pageSize        = 30
)

// visit is one request. A template reaches it with here(ctx).
type visit struct {
	echo.Context
	*web.Services
	ctx    context.Context
	by     actor.Actor
	status int

	form    url.Values   // what was posted
	refusal *fault.Error // why that was refused, while its page is shown again
	drawing drawing
}

// drawing is what the parts of a page note for each other and for the layout.
type drawing struct {
	inPosted  bool            // within the form that was refused
	fields    int             // drawn so far, for their ids
	explained map[string]bool // the refusal's fields that have a place on the page
	waiting   bool            // the page changes by itself
}

type visitKey struct{}

func here(ctx context.Context) *visit { return ctx.Value(visitKey{}).(*visit) }

func mayWrite(ctx context.Context) bool { return here(ctx).by.MayWrite() == nil }

func isAdmin(ctx context.Context) bool { return here(ctx).by.MayAdminister() == nil }

func (v *visit) today() calendar.Date { return calendar.Of(v.DB.Now()) }

// id is a UUID in the path. Anything else is zero, which no service finds.
func (v *visit) id(param string) uuid.UUID { return parseID(v.Param(param)) }

func parseID(text string) uuid.UUID {
	id, err := uuid.Parse(text)
	if err != nil {
		return uuid.Nil
	}
	return id
}

func (v *visit) query(name string) string { return plainText(v.QueryParam(name)) }

// page is the list's page from 0; the address counts from 1.
func (v *visit) page() int {
	number, _ := strconv.Atoi(v.QueryParam("page"))
	return min(max(number, 1), 1<<20) - 1
}

// with is this page's address with one parameter changed, back at its first page.
func (v *visit) with(name, value string) string {
	query := v.Request().URL.Query()
	query.Del("page")
	query.Del("cursor")
	if query.Set(name, value); value == "" {
		query.Del(name)
	}
	return "?" + query.Encode()
}

func (v *visit) setCookie(name, value string, lifetime time.Duration) {
	v.SetCookie(&http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: v.SecureCookies(), SameSite: http.SameSiteLaxMode,
	})
}

func (v *visit) clearCookie(name string) { v.setCookie(name, "", -time.Second) }

func (v *visit) authenticate() error {
	cookie, err := v.Cookie(sessionCookie)
	if err != nil {
		return auth.ErrLoginRequired
	}
	by, err := v.Auth.Authenticate(v.ctx, v.by, cookie.Value)
	if err == nil {
		v.by = by
	}
	return err
}

func (v *visit) askToLogIn() error {
	switch address := v.Request().URL.RequestURI(); {
	case v.Request().Method != http.MethodGet:
		return v.done("/login", "로그인이 풀려 저장하지 못했습니다. 로그인한 뒤 다시 해 주세요.")
	case address != "/":
		return v.done("/login?next="+url.QueryEscape(address), "")
	}
	return v.done("/login", "")
}

// done redirects after a post. The next page shows the message, if there is one.
func (v *visit) done(address, message string) error {
	if message != "" {
		v.setCookie(flashCookie, url.QueryEscape(message), time.Minute)
	}
	return v.Redirect(http.StatusSeeOther, address)
}

func (v *visit) takeFlash() string {
	cookie, err := v.Cookie(flashCookie)
	if err != nil {
		return ""
	}
	v.clearCookie(flashCookie)
	message, _ := url.QueryUnescape(cookie.Value)
	return plainText(message)
}

// frame is what the layout puts around a page.
type frame struct {
	Title, Section string
	Flash          string
	Company        auth.Company
	Member         auth.Member
	Unread         int
}

// show answers with body inside the layout. section is the address of the
// navigation's item to mark.
func (v *visit) show(section, title string, body templ.Component) error {
	// The body goes first, since the layout depends on what it notes in v.drawing.
	drawn, err := v.draw(body)
	if err != nil {
		return err
	}
	f := frame{Title: title, Section: section, Flash: v.takeFlash()}
	if v.by.Role == "" {
		return v.send(guestLayout(f, templ.Raw(drawn.String())))
	}
	var errCompany, errMember, errUnread error
	f.Company, errCompany = auth.FindCompany(v.ctx, v.DB, v.by.Company)
	f.Member, errMember = auth.FindMember(v.ctx, v.DB, v.by.Company, v.by.ID)
	f.Unread, errUnread = v.Notify.Unread(v.ctx, v.by)
	if err := errors.Join(errCompany, errMember, errUnread); err != nil {
		return err
	}
	return v.send(memberLayout(f, templ.Raw(drawn.String())))
}

// send answers with a whole document, for a page with a layout of its own.
func (v *visit) send(document templ.Component) error {
	drawn, err := v.draw(document)
	if err != nil {
		return err
	}
	return v.HTMLBlob(v.status, drawn.Bytes())
}

func (v *visit) draw(part templ.Component) (*bytes.Buffer, error) {
	var drawn bytes.Buffer
	return &drawn, part.Render(context.WithValue(v.ctx, visitKey{}, v), &drawn)
}

// fail answers with the error page, unless an answer has begun.
func (v *visit) fail(err error) {
	if v.Response().Committed {
		return
	}
	status, refusal := web.Explain(err)
	v.status, v.refusal = status, nil
	if status == http.StatusInternalServerError {
		v.by.Role = "" // the navigation needs the database, which may be what failed
	}
	_ = v.show("", errorTitle(status), errorPage(status, refusal))
}

func errorTitle(status int) string {
	switch status {
	case http.StatusNotFound:
		return "찾을 수 없습니다"
	case http.StatusForbidden:
		return "열 수 없는 화면입니다"
	}
	return "요청을 처리하지 못했습니다"
}
