package auth

import (
	"errors"
	"fmt"
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

const (
	maxNameLength  = 80
	maxEmailLength = 254
	maxPhoneLength = 30
)

func cleanName(field, name string, maxLength int) (string, error) {
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	if name == "" || utf8.RuneCountInString(name) > maxLength || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fault.ErrValidation.At(field, fmt.Sprintf("제어 문자 없이 1자에서 %d자까지 입력해 주세요.", maxLength))
	}
	return name, nil
}

// emailKey is the form in which addresses are stored and compared.
func emailKey(email string) string { return norm.NFC.String(strings.ToLower(strings.TrimSpace(email))) }

func cleanEmail(email string) (string, error) {
	email = emailKey(email)
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > maxEmailLength {
		return "", fault.ErrValidation.At("email", "이메일 주소 형식이 아닙니다.")
	}
	return email, nil
}

func cleanPhone(phone string) (*string, error) {
	phone = strings.TrimSpace(norm.NFKC.String(phone))
	if len(phone) > maxPhoneLength || strings.Trim(phone, "0123456789+-(). ") != "" {
		return nil, fault.ErrValidation.At("phone", "전화번호는 숫자와 + - ( )로 30자까지 입력해 주세요.")
	}
	return db.NullIfZero(phone), nil
}

func checkRole(role actor.Role) error {
	if role != actor.Admin && role != actor.HR && role != actor.Viewer {
		return fault.ErrValidation.At("role", "고를 수 없는 값입니다.")
	}
	return nil
}

// allOf merges field faults, so that a form shows all its mistakes at once.
func allOf(checks ...error) error {
	merged := fault.ErrValidation
	for _, err := range checks {
		if invalid, ok := errors.AsType[*fault.Error](err); ok {
			merged = merged.At(invalid.Fields[0].Name, invalid.Fields[0].Message)
		} else if err != nil {
			return err
		}
	}
	if len(merged.Fields) == 0 {
		return nil
	}
	return merged
}
