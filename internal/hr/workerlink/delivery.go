package workerlink

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/sms"
)

// Faults of delivery.
var (
	ErrNotActive   = fault.New(fault.Unprocessable, "WORKER_LINK_NOT_ACTIVE", "만료되었거나 폐기된 링크입니다. 새 링크를 만들어 주세요.")
	ErrSMSOff      = fault.New(fault.Unavailable, "WORKER_LINK_SMS_PROVIDER_DISABLED", "문자 발송이 설정되어 있지 않습니다. 링크를 복사해 직접 전달해 주세요.")
	ErrSMSMismatch = fault.New(fault.Conflict, "WORKER_LINK_SMS_REQUEST_MISMATCH", "링크를 만든 요청과 맞지 않습니다. 새 링크를 만들어 보내 주세요.")
	ErrSMSRefused  = fault.New(fault.UpstreamFailed, "WORKER_LINK_SMS_DELIVERY_FAILED", "문자를 보내지 못했습니다. 번호를 확인해 다시 보내거나 링크를 직접 전달해 주세요.")
	ErrSMSUnknown  = fault.New(fault.Conflict, "WORKER_LINK_SMS_DELIVERY_REVIEW_REQUIRED", "문자가 갔는지 알 수 없습니다. 근로자에게 확인한 뒤 전달 완료로 표시하거나 새 링크를 만들어 주세요.")
)

// Delivery says whether the link has reached the worker.
type Delivery string

// The states of delivery. Only NotSent lets an SMS go out.
const (
	NotSent        Delivery = "NOT_SENT"
	Sending        Delivery = "SENDING"
	Sent           Delivery = "SENT"
	ReviewRequired Delivery = "REVIEW_REQUIRED"
)

// After sendingLimit, the process that began a send is taken to have died in it.
const sendingLimit = sms.Timeout + time.Minute

// A Korean carrier's text holds few other scripts, so the message itself stays behind the link.
const smsText = "[%s] 회사에서 보낸 안내입니다. A message from your company.\n%s"

func (s *Service) owned(ctx context.Context, by actor.Actor, id uuid.UUID) (Link, error) {
	if err := by.MayWrite(); err != nil {
		return Link{}, err
	}
	return linkWhere(ctx, s.DB, "company_id = ? AND link_id = ?", by.Company, id)
}

// MarkSent records that HR gave the link to the worker, and may be repeated.
// It fails with ErrNotFound or ErrNotActive.
func (s *Service) MarkSent(ctx context.Context, by actor.Actor, id uuid.UUID) (Link, error) {
	known, err := s.owned(ctx, by, id)
	if err != nil {
		return Link{}, err
	}
	return s.editLink(ctx, by, known, func(tx *db.Tx, e *task.Edit, l *Link) error {
		if l.Status != Active {
			return ErrNotActive
		}
		l.markSent(e, tx.Now, "BY_HAND")
		return nil
	})
}

func (l *Link) markSent(e *task.Edit, now time.Time, channel string) {
	if l.Delivery != Sent {
		l.Delivery, l.SentAt = Sent, &now
		e.NoteOn("WORKER_LINK", l.ID, actionSent, channel)
	}
}

// Text is a link to send by SMS, with the Key and Token of its issuance.
type Text struct{ Key, Token, Phone string }

// SendSMS texts a link unless it has been sent, or may have been. The number is
// kept nowhere. It fails with ErrNotFound, ErrNotActive, ErrNoContent,
// fault.ErrValidation or one of the SMS faults.
func (s *Service) SendSMS(ctx context.Context, by actor.Actor, id uuid.UUID, text Text) (Link, error) {
	known, err := s.owned(ctx, by, id)
	to, mobile := sms.ParseMobile(text.Phone)
	switch {
	case err != nil:
		return Link{}, err
	case !mobile:
		return Link{}, fault.ErrValidation.At("recipient_phone", "국내 휴대전화 번호를 010-0000-0000처럼 입력해 주세요.")
	case !bytes.Equal(known.TokenHash, hash(text.Token)) || !bytes.Equal(known.KeyHash, hash(text.Key)):
		return Link{}, ErrSMSMismatch
	}
	company, err := auth.FindCompany(ctx, s.DB, by.Company)
	if err != nil {
		return Link{}, err
	}
	if known, err = s.editLink(ctx, by, known, s.beginSending); err != nil || known.Delivery == Sent {
		return known, err
	}

	// A caller who hangs up must not turn a known result into an unknown one.
	ctx = context.WithoutCancel(ctx)
	failure := s.SMS.Send(ctx, to, fmt.Sprintf(smsText, company.Name, s.url(text.Token)))
	if failure != nil {
		s.Log.WarnContext(ctx, "send an SMS", "worker_link_id", id, "error", failure)
	}
	known, err = s.editLink(ctx, by, known, func(tx *db.Tx, e *task.Edit, l *Link) error {
		switch {
		case failure == nil || l.Delivery == Sent:
			l.markSent(e, tx.Now, "SMS")
			return nil
		case errors.Is(failure, sms.ErrRefused):
			l.Delivery = NotSent
		default:
			l.Delivery = ReviewRequired
		}
		e.NoteOn("WORKER_LINK", id, "WORKER_LINK_SMS_FAILED", string(l.Delivery))
		return nil
	})
	switch {
	case err != nil || known.Delivery == Sent:
		return known, err
	case known.Delivery == NotSent:
		return known, ErrSMSRefused
	}
	return known, ErrSMSUnknown
}

func (s *Service) beginSending(tx *db.Tx, e *task.Edit, l *Link) error {
	switch {
	case l.Status != Active:
		return ErrNotActive
	case l.Delivery == Sent:
		return nil
	case l.Delivery != NotSent:
		return ErrSMSUnknown
	case s.SMS == nil:
		return ErrSMSOff
	case !e.HasMessage():
		return ErrNoContent
	}
	l.Delivery, l.SendingSince = Sending, &tx.Now
	e.NoteOn("WORKER_LINK", l.ID, "WORKER_LINK_SMS_STARTED")
	return nil
}
