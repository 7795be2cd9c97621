package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// ResetPath is the page, under the public URL, that a reset link opens with ?token=.
const ResetPath = "/reset-password"

const (
	resetLifetime = 30 * time.Minute
	// resetInterval keeps a stranger from filling a member's mailbox.
	resetInterval = time.Minute
	resetSubject  = "[munjigi] 비밀번호 재설정"
	resetBody     = "아래 주소에서 30분 안에 새 비밀번호를 정해 주세요.\n\n%s\n\n요청한 적이 없다면 이 메일은 무시해도 됩니다. 비밀번호는 그대로입니다.\n"
)

// ErrResetToken is the answer for an unknown, used or expired token.
var ErrResetToken = fault.New(fault.Invalid, "INVALID_PASSWORD_RESET_TOKEN", "재설정 링크가 만료되었거나 이미 사용되었습니다. 다시 요청해 주세요.")

type resetMailJob struct {
	User uuid.UUID `json:"user_id"`
}

func (resetMailJob) Kind() string { return "password_reset_mail" }

// RequestReset has a link mailed to an active member. Its result does not tell
// whether the address is known.
func (s *Service) RequestReset(ctx context.Context, request actor.Actor, email string) error {
	if s.Mail == nil {
		return nil
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		m, err := memberWhere(ctx, tx, "email = ? AND active FOR UPDATE", emailKey(email))
		if errors.Is(err, ErrMemberNotFound) || m.resetRequestedWithin(resetInterval, tx.Now) {
			return nil
		}
		if err != nil {
			return err
		}
		m.ResetHash, m.ResetRequestedAt = nil, &tx.Now
		if err := saveMember(ctx, tx, m.guard(request), m, "PASSWORD_RESET_REQUESTED"); err != nil {
			return err
		}
		return s.queue.Insert(ctx, tx, resetMailJob{m.ID}, &river.InsertOpts{MaxAttempts: 5})
	})
}

func (m Member) resetRequestedWithin(span time.Duration, now time.Time) bool {
	return m.ResetRequestedAt != nil && now.Sub(*m.ResetRequestedAt) < span
}

// The token is made here, so that it is stored nowhere but in the mail.
func (s *Service) mailResetLink(ctx context.Context, job resetMailJob) error {
	token := rand.Text()
	var recipients []string
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Select(ctx, &recipients, "UPDATE member SET reset_hash = ? WHERE user_id = ? AND active AND reset_requested_at > ? RETURNING email",
			resetHash(token), job.User, tx.Now.Add(-resetLifetime))
	})
	if err != nil || len(recipients) == 0 || s.Mail == nil {
		return err
	}
	return s.Mail.Send(ctx, recipients[0], resetSubject, fmt.Sprintf(resetBody, s.PublicURL+ResetPath+"?token="+token))
}

func resetHash(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

// ResetPassword uses up a mailed token, lifts a lock-out and ends every
// session. It fails with ErrResetToken or fault.ErrValidation.
func (s *Service) ResetPassword(ctx context.Context, request actor.Actor, token, password string) error {
	hash, err := s.hashPassword("new_password", password)
	if err != nil {
		return err
	}
	request.Session = uuid.Nil
	return s.db.Write(ctx, func(tx *db.Tx) error {
		m, err := memberWhere(ctx, tx, "reset_hash = ? AND reset_requested_at > ? FOR UPDATE", resetHash(token), tx.Now.Add(-resetLifetime))
		if errors.Is(err, ErrMemberNotFound) {
			return ErrResetToken
		}
		if err != nil {
			return err
		}
		return storePassword(ctx, tx, m.Actor(request), m, hash, "PASSWORD_RESET")
	})
}
