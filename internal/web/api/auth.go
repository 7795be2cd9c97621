package api

import (
	"context"
	"net/http"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
)

var accessSeconds = int(auth.AccessLifetime.Seconds())

func (s *Server) GetSignupPolicy(context.Context, hrserver.GetSignupPolicyRequestObject) (hrserver.GetSignupPolicyResponseObject, error) {
	required := hrapi.AgreementPolicy{Version: auth.AgreementVersion, Required: true}
	return hrserver.GetSignupPolicy200JSONResponse{
		PasswordPolicy: hrapi.PasswordPolicy{MinLength: auth.MinPasswordLength, MaxLength: auth.MaxPasswordBytes, RequireLetter: true, RequireDigit: true},
		AccountProtection: hrapi.AccountProtection{
			MaxFailedAttempts: auth.MaxFailedLogins, LockDurationSeconds: int(auth.LockDuration.Seconds()), PasswordMaxAgeDays: s.Auth.PasswordMaxAgeDays,
		},
		Agreements: hrapi.AgreementPolicies{ServiceTerms: required, PrivacyPolicy: required, Marketing: hrapi.AgreementPolicy{Version: auth.AgreementVersion}},
	}, nil
}

func (s *Server) Signup(ctx context.Context, req hrserver.SignupRequestObject) (hrserver.SignupResponseObject, error) {
	body := req.Body
	company, admin, err := s.Auth.Signup(ctx, actor.From(ctx), body.CompanyName,
		auth.NewMember{Email: body.Email, DisplayName: body.DisplayName, Phone: orZero(body.Phone), Password: body.Password},
		auth.Consents{
			ServiceTerms:  auth.Consent(body.Agreements.ServiceTerms),
			PrivacyPolicy: auth.Consent(body.Agreements.PrivacyPolicy),
			Marketing:     auth.Consent(body.Agreements.Marketing),
		})
	if err != nil {
		return nil, err
	}
	return hrserver.Signup201JSONResponse{
		UserID: admin.ID, CompanyID: company.ID.UUID, CompanyName: company.Name,
		DisplayName: admin.DisplayName, Email: admin.Email, Role: hrapi.Role(admin.Role), CreatedAt: admin.CreatedAt,
	}, nil
}

func (s *Server) Login(ctx context.Context, req hrserver.LoginRequestObject) (hrserver.LoginResponseObject, error) {
	userAgent, _ := ctx.Value(userAgentKey{}).(string)
	login, err := s.Auth.Login(ctx, actor.From(ctx), auth.Credentials{Email: req.Body.Email, Password: req.Body.Password, UserAgent: userAgent})
	if err != nil {
		return nil, err
	}
	return hrserver.Login200JSONResponse{
		Headers: hrserver.Login200ResponseHeaders{SetCookie: s.refreshCookie(login.Refresh)},
		Body: hrapi.LoginResult{
			UserID: login.Member.ID, CompanyID: login.Company.ID.UUID, CompanyName: login.Company.Name,
			DisplayName: login.Member.DisplayName, Role: hrapi.Role(login.Member.Role),
			AccessToken: login.Access, TokenType: "Bearer", ExpiresInSeconds: accessSeconds, ExpiresAt: login.AccessExpiresAt,
		},
	}, nil
}

func (s *Server) Refresh(ctx context.Context, req hrserver.RefreshRequestObject) (hrserver.RefreshResponseObject, error) {
	tokens, err := s.Auth.Refresh(ctx, actor.From(ctx), orZero(req.Params.MunjigiRefresh))
	if err != nil {
		return nil, err
	}
	return hrserver.Refresh200JSONResponse{
		Headers: hrserver.Refresh200ResponseHeaders{SetCookie: s.refreshCookie(tokens.Refresh)},
		Body:    hrapi.RefreshResult{AccessToken: tokens.Access, TokenType: "Bearer", ExpiresInSeconds: accessSeconds, ExpiresAt: tokens.AccessExpiresAt},
	}, nil
}

func (s *Server) Logout(ctx context.Context, req hrserver.LogoutRequestObject) (hrserver.LogoutResponseObject, error) {
	err := s.Auth.Logout(ctx, actor.From(ctx), orZero(req.Params.MunjigiRefresh))
	return hrserver.Logout204Response{Headers: hrserver.Logout204ResponseHeaders{SetCookie: s.refreshCookie("")}}, err
}

// refreshCookie sets the cookie or, for no token, clears it.
func (s *Server) refreshCookie(token string) string {
	cookie := http.Cookie{
		Name: "munjigi_refresh", Value: token, Path: Base + "/auth", MaxAge: int(auth.RefreshLifetime.Seconds()),
		HttpOnly: true, Secure: s.SecureCookies(), SameSite: http.SameSiteStrictMode,
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	return cookie.String()
}

func (s *Server) GetMe(ctx context.Context, _ hrserver.GetMeRequestObject) (hrserver.GetMeResponseObject, error) {
	by := actor.From(ctx)
	return hrserver.GetMe200JSONResponse{UserID: by.ID, CompanyID: by.Company.UUID, Roles: []hrapi.Role{hrapi.Role(by.Role)}}, nil
}

func (s *Server) GetProfile(ctx context.Context, _ hrserver.GetProfileRequestObject) (hrserver.GetProfileResponseObject, error) {
	profile, err := s.Auth.Profile(ctx, actor.From(ctx))
	return hrserver.GetProfile200JSONResponse(wireProfile(profile)), err
}

func (s *Server) UpdateProfile(ctx context.Context, req hrserver.UpdateProfileRequestObject) (hrserver.UpdateProfileResponseObject, error) {
	var phone *string
	if req.Body.Phone.IsSpecified() {
		phone = new(req.Body.Phone.GetOrEmpty())
	}
	if err := s.Auth.UpdateProfile(ctx, actor.From(ctx), req.Body.DisplayName, phone); err != nil {
		return nil, err
	}
	profile, err := s.Auth.Profile(ctx, actor.From(ctx))
	return hrserver.UpdateProfile200JSONResponse(wireProfile(profile)), err
}

func wireProfile(p auth.Profile) hrapi.Profile {
	return hrapi.Profile{
		DisplayName: p.DisplayName, Phone: p.Phone, Role: hrapi.Role(p.Role), AccountStatus: hrapi.ProfileAccountStatusACTIVE,
		PasswordChangedAt: p.PasswordChangedAt, LastLoginAt: p.LastLoginAt, LastLoginDevice: p.LastLoginDevice, RecentDeviceCount: p.Devices,
	}
}

func (s *Server) ChangePassword(ctx context.Context, req hrserver.ChangePasswordRequestObject) (hrserver.ChangePasswordResponseObject, error) {
	return hrserver.ChangePassword204Response{}, s.Auth.ChangePassword(ctx, actor.From(ctx), req.Body.CurrentPassword, req.Body.NewPassword)
}

func (s *Server) RequestPasswordReset(ctx context.Context, req hrserver.RequestPasswordResetRequestObject) (hrserver.RequestPasswordResetResponseObject, error) {
	return hrserver.RequestPasswordReset202Response{}, s.Auth.RequestReset(ctx, actor.From(ctx), req.Body.Email)
}

func (s *Server) ResetPassword(ctx context.Context, req hrserver.ResetPasswordRequestObject) (hrserver.ResetPasswordResponseObject, error) {
	return hrserver.ResetPassword204Response{}, s.Auth.ResetPassword(ctx, actor.From(ctx), req.Body.Token, req.Body.NewPassword)
}
