package auth

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// The password and lock-out policy.
const (
	MinPasswordLength = 8
	MaxPasswordBytes  = 72 // all that bcrypt reads
	MaxFailedLogins   = 5
	LockDuration      = 15 * time.Minute
)

// Faults of passwords.
var (
	ErrLocked          = fault.New(fault.Locked, "ACCOUNT_TEMPORARILY_LOCKED", "비밀번호를 여러 번 틀려 계정이 잠겼습니다. 15분 뒤에 다시 시도해 주세요.")
	ErrCurrentPassword = fault.New(fault.Unprocessable, "INVALID_CURRENT_PASSWORD", "현재 비밀번호가 맞지 않습니다.")
)

func (s *Service) hashPassword(field, password string) (string, error) {
	password = norm.NFC.String(password)
	switch {
	case len(password) > MaxPasswordBytes:
		return "", fault.ErrValidation.At(field, "비밀번호는 영문 72자(한글 24자)까지 쓸 수 있습니다.")
	case utf8.RuneCountInString(password) < MinPasswordLength,
		!strings.ContainsFunc(password, unicode.IsLetter), !strings.ContainsFunc(password, unicode.IsDigit):
		return "", fault.ErrValidation.At(field, "비밀번호는 문자와 숫자를 섞어 8자 이상이어야 합니다.")
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), s.HashCost)
	return string(hash), err
}

func passwordMatches(hash, password string) bool {
	password = norm.NFC.String(password)
	return bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil && len(password) <= MaxPasswordBytes
}

// withPassword runs then on the locked member if password is theirs, and else
// counts a failure and returns wrong. The verdict is given under the row's
// lock, so guesses sent together get no more tries than guesses sent in turn.
func (s *Service) withPassword(ctx context.Context, request actor.Actor, known Member, password string, wrong error, then func(*db.Tx, Member) error) error {
	matches := passwordMatches(known.PasswordHash, password)
	var refusal error
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		m, err := lockMember(ctx, tx, known.Company, known.ID)
		switch {
		case err != nil:
			return err
		case m.LockedUntil != nil && m.LockedUntil.After(tx.Now):
			return ErrLocked
		case !m.Active || m.PasswordHash != known.PasswordHash:
			return wrong
		case matches:
			m.FailedLogins, m.LockedUntil = 0, nil
			return then(tx, m)
		}
		refusal = wrong
		if m.FailedLogins++; m.FailedLogins < MaxFailedLogins {
			return db.Update(ctx, tx, "member", m, "user_id")
		}
		m.FailedLogins, m.LockedUntil = 0, new(tx.Now.Add(LockDuration))
		return saveMember(ctx, tx, m.guard(request), m, "ACCOUNT_LOCKED")
	})
	if err != nil {
		return err
	}
	return refusal
}

// guard is the server acting on the member's account in a stranger's request.
func (m Member) guard(request actor.Actor) actor.Actor {
	return actor.Actor{Company: m.Company, Type: actor.System, RequestID: request.RequestID, Traceparent: request.Traceparent}
}

// ChangePassword ends the caller's other sessions. It fails with
// ErrCurrentPassword, ErrLocked or fault.ErrValidation.
func (s *Service) ChangePassword(ctx context.Context, by actor.Actor, current, next string) error {
	known, err := FindMember(ctx, s.db, by.Company, by.ID)
	if err != nil {
		return err
	}
	if next == current {
		return fault.ErrValidation.At("new_password", "현재 비밀번호와 다른 비밀번호를 입력해 주세요.")
	}
	hash, err := s.hashPassword("new_password", next)
	if err != nil {
		return err
	}
	wrong := ErrCurrentPassword.At("current_password", ErrCurrentPassword.Message)
	return s.withPassword(ctx, by, known, current, wrong, func(tx *db.Tx, m Member) error {
		return storePassword(ctx, tx, by, m, hash, "PASSWORD_CHANGED")
	})
}

// SetPasswordAsOperator lifts a lock-out and ends every session, for whoever
// runs the server. It fails with ErrMemberNotFound or fault.ErrValidation.
func (s *Service) SetPasswordAsOperator(ctx context.Context, email, password string) error {
	hash, err := s.hashPassword("password", password)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		m, err := memberWhere(ctx, tx, "email = ? FOR UPDATE", emailKey(email))
		if err != nil {
			return err
		}
		return storePassword(ctx, tx, actor.Automatic(m.Company, actor.System), m, hash, "PASSWORD_RESET")
	})
}

func storePassword(ctx context.Context, tx *db.Tx, by actor.Actor, m Member, hash, action string) error {
	m.PasswordHash, m.PasswordChangedAt = hash, tx.Now
	m.FailedLogins, m.LockedUntil, m.ResetHash, m.ResetRequestedAt = 0, nil, nil, nil
	if err := endSessions(ctx, tx, m.ID, by.Session); err != nil {
		return err
	}
	return saveMember(ctx, tx, by, m, action)
}

func endSessions(ctx context.Context, tx *db.Tx, user, except uuid.UUID) error {
	return tx.Exec(ctx, "DELETE FROM login_session WHERE user_id = ? AND session_id <> ?", user, except)
}
