package apptest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/web/api"
)

// Password is that of every member made here.
const Password = "gate-keeper-27"

// The harness's tokens outlast any move of the clock.
const tokenLifetime = 100 * 365 * 24 * time.Hour

// Company is a new company with a logged-in member of each role.
type Company struct {
	ID                actor.CompanyID
	Admin, HR, Viewer *User
}

// User calls the API through the generated client, or by hand with Do.
type User struct {
	*hrapi.ClientWithResponses
	HTTP  *http.Client // sends Token, and keeps cookies
	Actor actor.Actor  // for calling a service directly
	Email string
	Token string
	app   *App
}

// Company makes a company and its members.
func (a *App) Company() *Company {
	a.t.Helper()
	company, admin, err := a.Auth.CreateCompany(a.t.Context(), "한빛정밀", newMember(actor.Admin))
	check(a.t, "create a company", err)
	return &Company{ID: company.ID, Admin: a.login(admin), HR: a.Member(company.ID, actor.HR), Viewer: a.Member(company.ID, actor.Viewer)}
}

// Member adds a logged-in member to a company.
func (a *App) Member(company actor.CompanyID, role actor.Role) *User {
	a.t.Helper()
	member, err := a.Auth.AddMemberAsOperator(a.t.Context(), company, newMember(role))
	check(a.t, "add a member", err)
	return a.login(member)
}

func newMember(role actor.Role) auth.NewMember {
	return auth.NewMember{Email: uuid.NewString() + "@example.com", DisplayName: string(role) + " 담당자", Password: Password, Role: role}
}

func (a *App) login(m auth.Member) *User {
	a.t.Helper()
	request := actor.Actor{RequestID: uuid.NewString()}
	login, err := a.Auth.Login(a.t.Context(), request, auth.Credentials{Email: m.Email, Password: Password, AccessLifetime: tokenLifetime})
	check(a.t, "log in", err)
	return (&User{Actor: m.Actor(request), Email: m.Email, Token: login.Access}).On(a)
}

// Anonymous is a browser with no login.
func (a *App) Anonymous() *User { return new(User).On(a) }

// On is the same user, calling a.
func (u *User) On(a *App) *User {
	moved := &User{Actor: u.Actor, Email: u.Email, Token: u.Token, app: a}
	jar, _ := cookiejar.New(nil)
	moved.HTTP = &http.Client{Jar: jar, Transport: checkingTransport{moved}}
	var err error
	moved.ClientWithResponses, err = hrapi.NewClientWithResponses(a.URL+api.Base, hrapi.WithHTTPClient(moved.HTTP))
	check(a.t, "make a client", err)
	return moved
}

// Reply is the answer to Do. It can go where the generated client's replies go.
type Reply struct {
	HTTPResponse *http.Response
	Body         []byte
}

// StatusCode is the HTTP status.
func (r *Reply) StatusCode() int { return r.HTTPResponse.StatusCode }

// Do sends what the generated client cannot. path is under /api/v1, a body is
// JSON unless a header says otherwise, and each header is "Name: value".
func (u *User) Do(method, path, body string, headers ...string) (*Reply, error) {
	request, err := http.NewRequestWithContext(u.app.t.Context(), method, u.app.URL+api.Base+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	response, err := u.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	return &Reply{HTTPResponse: response, Body: data}, err
}

// OK ends the test unless the call succeeded, and returns its reply:
//
//	me := apptest.OK(hr.GetMeWithResponse(ctx))(t).JSON200
func OK[R interface{ StatusCode() int }](reply R, err error) func(testing.TB) R {
	return func(t testing.TB) R {
		t.Helper()
		check(t, "call the API", err)
		if reply.StatusCode() >= http.StatusMultipleChoices {
			t.Fatalf("status %d, want success: %s", reply.StatusCode(), bodyOf(reply))
		}
		return reply
	}
}

// Refused ends the test unless the call failed in the given way, and returns the error body:
//
//	apptest.Refused(viewer.AddMemberWithResponse(ctx, member))(t, 403, "ACCESS_DENIED")
func Refused[R interface{ StatusCode() int }](reply R, err error) func(t testing.TB, status int, code string) hrapi.Error {
	return func(t testing.TB, status int, code string) (body hrapi.Error) {
		t.Helper()
		check(t, "call the API", err)
		if err := json.Unmarshal(bodyOf(reply), &body); err != nil || reply.StatusCode() != status || body.Code != code {
			t.Fatalf("status %d, want %d %s: %s", reply.StatusCode(), status, code, bodyOf(reply))
		}
		return body
	}
}

// The generated replies have the field in common, but no method for it.
func bodyOf(reply any) []byte { return reflect.ValueOf(reply).Elem().FieldByName("Body").Bytes() }
