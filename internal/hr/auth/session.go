package auth

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Faults of logging in.
var (
	ErrCredentials     = fault.New(fault.Unauthenticated, "INVALID_CREDENTIALS", "이메일 또는 비밀번호가 맞지 않습니다.")
	ErrPasswordExpired = fault.New(fault.Forbidden, "PASSWORD_EXPIRED", "비밀번호 사용 기간이 지났습니다. 비밀번호를 재설정해 주세요.")
	ErrLoginRequired   = fault.New(fault.Unauthenticated, "AUTHENTICATION_REQUIRED", "로그인이 필요합니다.")
	ErrRefreshToken    = fault.New(fault.Unauthenticated, "INVALID_REFRESH_TOKEN", "로그인이 만료되었습니다. 다시 로그인해 주세요.")
)

type session struct {
	ID         uuid.UUID `db:"session_id"`
	User       uuid.UUID `db:"user_id"`
	Generation int       `db:"generation"`
	Device     string    `db:"device"`
	ExpiresAt  time.Time `db:"expires_at"`
}

// Credentials are one attempt to log in.
type Credentials struct {
	Email, Password string
	UserAgent       string
	// AccessLifetime replaces the default, for a token kept in an HttpOnly cookie.
	AccessLifetime time.Duration
}

// Login is a session that has just begun.
type Login struct {
	Tokens
	Member  Member
	Company Company
}

// Login fails with ErrCredentials, ErrLocked or ErrPasswordExpired.
func (s *Service) Login(ctx context.Context, request actor.Actor, c Credentials) (login Login, err error) {
	known, err := memberWhere(ctx, s.db, "email = ?", emailKey(c.Email))
	if errors.Is(err, ErrMemberNotFound) {
		passwordMatches(s.decoyHash(), c.Password)
		return Login{}, ErrCredentials
	}
	if err != nil {
		return Login{}, err
	}
	begun := session{ID: uuid.New(), User: known.ID, Device: deviceOf(c.UserAgent)}
	err = s.withPassword(ctx, request, known, c.Password, ErrCredentials, func(tx *db.Tx, m Member) error {
		if s.PasswordMaxAgeDays > 0 && tx.Now.After(m.PasswordChangedAt.AddDate(0, 0, s.PasswordMaxAgeDays)) {
			return ErrPasswordExpired
		}
		if err := tx.Exec(ctx, "DELETE FROM login_session WHERE user_id = ? AND expires_at <= ?", m.ID, tx.Now); err != nil {
			return err
		}
		begun.ExpiresAt = tx.Now.Add(RefreshLifetime)
		if err := db.Insert(ctx, tx, "login_session", begun); err != nil {
			return err
		}
		m.LastLoginAt, m.LastLoginDevice = &tx.Now, &begun.Device
		login.Member = m
		return saveMember(ctx, tx, m.Actor(request), m, "USER_LOGGED_IN")
	})
	if err != nil {
		return Login{}, err
	}
	if login.Company, err = FindCompany(ctx, s.db, known.Company); err != nil {
		return Login{}, err
	}
	login.Tokens, err = s.issue(begun, c.AccessLifetime)
	return login, err
}

// Authenticate returns the request's actor as the holder of an access token,
// or ErrLoginRequired. It reads the session, so an ended one fails at once.
func (s *Service) Authenticate(ctx context.Context, request actor.Actor, accessToken string) (actor.Actor, error) {
	token, ok := s.parse(accessToken, s.accessKeys)
	if !ok {
		return request, ErrLoginRequired
	}
	m, err := holderOf(ctx, s.db, token.Session)
	if errors.Is(err, db.ErrNoRows) {
		return request, ErrLoginRequired
	}
	request.Session = token.Session
	return m.Actor(request), err
}

// holderOf returns as much of a session's member as makes an actor.
func holderOf(ctx context.Context, q db.Querier, session uuid.UUID) (m Member, err error) {
	err = q.Get(ctx, &m, "SELECT user_id, company_id, role FROM login_session JOIN member USING (user_id) WHERE session_id = ? AND active", session)
	return m, err
}

// Refresh trades a refresh token for new tokens, or fails with ErrRefreshToken.
// A token that comes a second time has been copied, so its session is ended.
func (s *Service) Refresh(ctx context.Context, request actor.Actor, refreshToken string) (Tokens, error) {
	token, ok := s.parse(refreshToken, s.refreshKeys)
	if !ok {
		return Tokens{}, ErrRefreshToken
	}
	var renewed []session
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		err := tx.Select(ctx, &renewed, `
			UPDATE login_session SET generation = generation + 1, expires_at = ?
			WHERE session_id = ? AND generation = ? RETURNING `+db.Columns[session](),
			tx.Now.Add(RefreshLifetime), token.Session, token.Generation)
		if err != nil || len(renewed) == 1 {
			return err
		}
		return endSession(ctx, tx, token.Session, "REFRESH_TOKEN_REUSED", func(m Member) actor.Actor { return m.guard(request) })
	})
	if err != nil {
		return Tokens{}, err
	}
	if len(renewed) == 0 {
		return Tokens{}, ErrRefreshToken
	}
	return s.issue(renewed[0], 0)
}

// Logout ends the session of a refresh token or else the request's own, if there is one.
func (s *Service) Logout(ctx context.Context, request actor.Actor, refreshToken string) error {
	if token, ok := s.parse(refreshToken, s.refreshKeys); ok {
		request.Session = token.Session
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		return endSession(ctx, tx, request.Session, "USER_LOGGED_OUT", func(m Member) actor.Actor { return m.Actor(request) })
	})
}

func endSession(ctx context.Context, tx *db.Tx, id uuid.UUID, action string, author func(Member) actor.Actor) error {
	m, err := holderOf(ctx, tx, id)
	if errors.Is(err, db.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, "DELETE FROM login_session WHERE session_id = ?", id); err != nil {
		return err
	}
	return record(ctx, tx, author(m), action, m.ID)
}
