// Package auth holds companies, their members and settings, and logins.
package auth

import (
	"cmp"
	"context"
	"sync"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"
	"golang.org/x/crypto/bcrypt"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/jobs"
	"github.com/munjigi/munjigi/internal/platform/mail"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

// Config is what the operator chooses.
type Config struct {
	OpenSignup         bool
	PasswordMaxAgeDays int          // 0 for no limit
	HashCost           int          // of bcrypt; 0 for its default
	Mail               *mail.Sender // nil when no mail can be sent
	PublicURL          string       // the base of reset links
}

// Service serves accounts and logins.
type Service struct {
	Config
	db    *db.DB
	queue *jobs.Queue
	// The first of each signs. The rest keep logins working while the key is rotated.
	accessKeys, refreshKeys jwt.VerificationKeySet
	// decoyHash lets an unknown address take as long to refuse as a wrong password.
	decoyHash func() string
}

// New returns the service and registers its job with the queue.
func New(database *db.DB, queue *jobs.Queue, ring *seal.Ring, config Config) *Service {
	config.HashCost = cmp.Or(config.HashCost, bcrypt.DefaultCost)
	s := &Service{
		Config: config, db: database, queue: queue,
		decoyHash: sync.OnceValue(func() string {
			hash, _ := bcrypt.GenerateFromPassword([]byte(uuid.NewString()), config.HashCost)
			return string(hash)
		}),
	}
	for _, key := range ring.Masters() {
		s.accessKeys.Keys = append(s.accessKeys.Keys, key.Derive("access token"))
		s.refreshKeys.Keys = append(s.refreshKeys.Keys, key.Derive("refresh token"))
	}
	jobs.Handle(queue, s.mailResetLink)
	return s
}

// record audits a change to a member's account.
func record(ctx context.Context, tx *db.Tx, by actor.Actor, action string, user uuid.UUID, fields ...string) error {
	return audit.Record(ctx, tx, by, audit.Change{Action: action, TargetType: "USER", TargetID: user, Fields: fields})
}
