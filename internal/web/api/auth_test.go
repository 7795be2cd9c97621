package api_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/hr/auth"
)

func signupRequest(email string) hrapi.SignupRequest {
	agreed := hrapi.Consent{Agreed: true, Version: "1.0"}
	return hrapi.SignupRequest{
		CompanyName: "한빛정밀", DisplayName: "인사 담당자", Email: email, Password: apptest.Password,
		Agreements: hrapi.Consents{ServiceTerms: agreed, PrivacyPolicy: agreed, Marketing: hrapi.Consent{Version: "1.0"}},
	}
}

func tryLogin(t *testing.T, a *apptest.App, email, password string) (*hrapi.LoginResponse, error) {
	return a.Anonymous().LoginWithResponse(t.Context(), hrapi.LoginRequest{Email: email, Password: password})
}

// browserOf logs in through the API, and returns the browser with its refresh cookie.
func browserOf(t *testing.T, a *apptest.App, email string) (*apptest.User, *http.Cookie) {
	t.Helper()
	browser := a.Anonymous()
	login := apptest.OK(browser.LoginWithResponse(t.Context(), hrapi.LoginRequest{Email: email, Password: apptest.Password}))(t)
	browser.Token = login.JSON200.AccessToken
	return browser, login.HTTPResponse.Cookies()[0]
}

func wantLoggedOut(t *testing.T, u *apptest.User) {
	t.Helper()
	apptest.Refused(u.GetMeWithResponse(t.Context()))(t, 401, "AUTHENTICATION_REQUIRED")
	apptest.Refused(u.RefreshWithResponse(t.Context(), nil))(t, 401, "INVALID_REFRESH_TOKEN")
}

func fieldNames(body hrapi.Error) (names []string) {
	for _, field := range body.FieldErrors {
		names = append(names, field.Field)
	}
	return names
}

func TestSignupLoginRefreshLogout(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	request := signupRequest(" HR@Example.com ")
	request.CompanyName = norm.NFD.String(" 한빛정밀 ")
	account := apptest.OK(a.Anonymous().SignupWithResponse(ctx, request))(t).JSON201
	if account.Email != "hr@example.com" || account.CompanyName != "한빛정밀" || account.Role != hrapi.RoleADMIN {
		t.Errorf("account = %+v", account)
	}
	apptest.Refused(a.Anonymous().SignupWithResponse(ctx, signupRequest("hr@example.com")))(t, 409, "EMAIL_ALREADY_REGISTERED")

	browser, cookie := browserOf(t, a, "Hr@example.com")
	if !cookie.HttpOnly || cookie.Secure || cookie.SameSite != http.SameSiteStrictMode || cookie.Path != "/api/v1/auth" || cookie.MaxAge != 14*24*3600 {
		t.Errorf("cookie = %+v", cookie)
	}
	if me := apptest.OK(browser.GetMeWithResponse(ctx))(t).JSON200; me.UserID != account.UserID || me.CompanyID != account.CompanyID {
		t.Errorf("me = %+v, want %+v", me, account)
	}
	apptest.Refused(browser.Do("GET", "/auth/me", "", "Authorization: Bearer "+cookie.Value))(t, 401, "AUTHENTICATION_REQUIRED")

	a.Advance(auth.AccessLifetime)
	apptest.Refused(browser.GetMeWithResponse(ctx))(t, 401, "AUTHENTICATION_REQUIRED")
	browser.Token = apptest.OK(browser.RefreshWithResponse(ctx, nil))(t).JSON200.AccessToken
	apptest.OK(browser.GetMeWithResponse(ctx))(t)

	if cleared := apptest.OK(browser.LogoutWithResponse(ctx, nil))(t).HTTPResponse.Cookies()[0]; cleared.MaxAge >= 0 {
		t.Errorf("logout left the cookie %+v", cleared)
	}
	wantLoggedOut(t, browser)
	apptest.OK(browser.LogoutWithResponse(ctx, nil))(t)
}

func TestSignupRefusals(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	for _, password := range []string{"only-letters", "1234567890", strings.Repeat("문", 24) + "1"} {
		request := signupRequest("담당자 <hr@example.com>")
		request.Password, request.Phone = password, new("전화 없음")
		body := apptest.Refused(a.Anonymous().SignupWithResponse(ctx, request))(t, 400, "VALIDATION_FAILED")
		if got := fieldNames(body); !slices.Equal(got, []string{"email", "phone", "password"}) {
			t.Errorf("password %q: fields = %v", password, got)
		}
	}
	for _, consent := range []hrapi.Consent{{Version: "1.0"}, {Agreed: true, Version: "0.9"}} {
		request := signupRequest("hr@example.com")
		request.Agreements.PrivacyPolicy = consent
		apptest.Refused(a.Anonymous().SignupWithResponse(ctx, request))(t, 422, "INVALID_AGREEMENT_CONSENT")
	}
	closed := a.Another("MUNJIGI_SIGNUP=")
	apptest.Refused(closed.Anonymous().SignupWithResponse(ctx, signupRequest("hr@example.com")))(t, 403, "SIGNUP_CLOSED")
}

func TestReusedRefreshTokenEndsItsSessionOnly(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	hr := a.Company().HR
	browser, first := browserOf(t, a, hr.Email)
	apptest.OK(browser.RefreshWithResponse(ctx, nil))(t)
	for _, cookie := range []string{"", "%zz", browser.Token, first.Value} {
		apptest.OK(browser.GetMeWithResponse(ctx))(t)
		apptest.Refused(a.Anonymous().Do("POST", "/auth/refresh", "", "Cookie: munjigi_refresh="+cookie))(t, 401, "INVALID_REFRESH_TOKEN")
	}
	wantLoggedOut(t, browser)
	apptest.OK(hr.GetMeWithResponse(ctx))(t)

	idle, _ := browserOf(t, a, hr.Email)
	a.Advance(auth.RefreshLifetime)
	wantLoggedOut(t, idle)
}

func TestLockOutHoldsForParallelGuessesAndOtherInstances(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	email := a.Company().HR.Email
	apptest.Refused(tryLogin(t, a, "nobody@example.com", apptest.Password))(t, 401, "INVALID_CREDENTIALS")
	for range auth.MaxFailedLogins - 1 {
		apptest.Refused(tryLogin(t, a, email, "wrong"))(t, 401, "INVALID_CREDENTIALS")
	}
	apptest.OK(tryLogin(t, a, email, apptest.Password))(t)

	var guesses sync.WaitGroup
	statuses := make([]int, 12)
	for i := range statuses {
		guesses.Go(func() {
			if reply, err := tryLogin(t, a, email, "wrong"); err == nil {
				statuses[i] = reply.StatusCode()
			}
		})
	}
	guesses.Wait()
	slices.Sort(statuses)
	if want := append(slices.Repeat([]int{401}, 5), slices.Repeat([]int{423}, 7)...); !slices.Equal(statuses, want) {
		t.Errorf("statuses = %v, want %v", statuses, want)
	}
	apptest.Refused(tryLogin(t, a.Another(), email, apptest.Password))(t, 423, "ACCOUNT_TEMPORARILY_LOCKED")
	a.Advance(auth.LockDuration)
	apptest.OK(tryLogin(t, a, email, apptest.Password))(t)
}

func TestPasswordChange(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t, "MUNJIGI_PASSWORD_MAX_AGE_DAYS=90", "MUNJIGI_PUBLIC_URL=https://hr.example.com"), t.Context()
	viewer := a.Company().Viewer
	other, cookie := browserOf(t, a, viewer.Email)
	if !cookie.Secure {
		t.Error("the cookie is not Secure under an https public URL")
	}
	next := strings.Repeat("문", 23) + "123" // all 72 bytes
	apptest.Refused(viewer.ChangePasswordWithResponse(ctx, hrapi.PasswordChange{CurrentPassword: "wrong", NewPassword: next}))(t, 422, "INVALID_CURRENT_PASSWORD")
	apptest.OK(viewer.ChangePasswordWithResponse(ctx, hrapi.PasswordChange{CurrentPassword: apptest.Password, NewPassword: next}))(t)
	apptest.OK(viewer.GetMeWithResponse(ctx))(t)
	wantLoggedOut(t, other)
	apptest.Refused(tryLogin(t, a, viewer.Email, apptest.Password))(t, 401, "INVALID_CREDENTIALS")
	apptest.Refused(tryLogin(t, a, viewer.Email, next+"x"))(t, 401, "INVALID_CREDENTIALS")
	apptest.OK(tryLogin(t, a, viewer.Email, norm.NFD.String(next)))(t)

	a.Advance(91 * 24 * time.Hour)
	apptest.Refused(tryLogin(t, a, viewer.Email, next))(t, 403, "PASSWORD_EXPIRED")
}

func TestProfile(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	viewer := a.Company().Viewer
	apptest.OK(a.Anonymous().Do("POST", "/auth/login", `{"email":"`+viewer.Email+`","password":"`+apptest.Password+`"}`,
		"User-Agent: Mozilla/5.0 (Windows NT 10.0) Chrome/140.0 Safari/537.36 Edg/140.0"))(t)
	for _, step := range []struct{ change, phone string }{
		{`{"display_name":"새 이름","phone":"010-0000-0000"}`, `"010-0000-0000"`},
		{`{"display_name":"새 이름"}`, `"010-0000-0000"`},
		{`{"display_name":"새 이름","phone":null}`, `null`},
	} {
		if body := string(apptest.OK(viewer.Do("PATCH", "/auth/me/profile", step.change))(t).Body); !strings.Contains(body, `"phone":`+step.phone) {
			t.Errorf("after %s the profile is %s", step.change, body)
		}
	}
	profile := apptest.OK(viewer.GetProfileWithResponse(t.Context()))(t).JSON200
	if profile.DisplayName != "새 이름" || *profile.LastLoginDevice != "Edge · Windows" || profile.RecentDeviceCount != 2 {
		t.Errorf("profile = %+v", profile)
	}
}
