package auth

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"
)

// How long each kind of token works, unless its session ends first.
const (
	AccessLifetime  = 15 * time.Minute
	RefreshLifetime = 14 * 24 * time.Hour
)

// Tokens are a session's current pair.
type Tokens struct {
	Access, Refresh string
	AccessExpiresAt time.Time
}

// claims hold no role or company: those are read with the session.
type claims struct {
	jwt.RegisteredClaims
	Session    uuid.UUID `json:"sid"`
	Generation int       `json:"gen"`
}

func (s *Service) issue(of session, accessLifetime time.Duration) (Tokens, error) {
	sign := func(keys jwt.VerificationKeySet, expires time.Time) (string, error) {
		registered := jwt.RegisteredClaims{Subject: of.User.String(), ExpiresAt: jwt.NewNumericDate(expires)}
		return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{registered, of.ID, of.Generation}).SignedString(keys.Keys[0])
	}
	expires := s.db.Now().Add(cmp.Or(accessLifetime, AccessLifetime)).Truncate(time.Second)
	access, errAccess := sign(s.accessKeys, expires)
	refresh, errRefresh := sign(s.refreshKeys, of.ExpiresAt)
	return Tokens{Access: access, Refresh: refresh, AccessExpiresAt: expires}, errors.Join(errAccess, errRefresh)
}

func (s *Service) parse(token string, keys jwt.VerificationKeySet) (c claims, ok bool) {
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return keys, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithStrictDecoding(),
		jwt.WithExpirationRequired(), jwt.WithTimeFunc(s.db.Now))
	return c, err == nil
}

// In each list the first mark that a User-Agent holds wins, since browsers name each other.
var (
	browserMarks = [][2]string{{"Edg", "Edge"}, {"Whale", "Whale"}, {"SamsungBrowser", "Samsung Internet"}, {"Firefox", "Firefox"}, {"Chrome", "Chrome"}, {"Safari", "Safari"}}
	systemMarks  = [][2]string{{"Windows", "Windows"}, {"Android", "Android"}, {"iPhone", "iOS"}, {"iPad", "iOS"}, {"Mac OS", "macOS"}, {"Linux", "Linux"}}
)

// deviceOf names a device in fixed words, so that no text of the caller's is stored.
func deviceOf(userAgent string) string {
	var names []string
	for _, marks := range [][][2]string{browserMarks, systemMarks} {
		for _, mark := range marks {
			if strings.Contains(userAgent, mark[0]) {
				names = append(names, mark[1])
				break
			}
		}
	}
	return cmp.Or(strings.Join(names, " · "), "알 수 없는 기기")
}
