package auth

import (
	"context"
	"crypto/sha256"
	"time"

	"github.com/munjigi/munjigi/internal/platform/db"
)

// Allow counts one request against caller's allowance, which every instance
// shares, and reports whether it was within perMinute. That is also the largest burst.
func (s *Service) Allow(ctx context.Context, caller string, perMinute int) (allowed bool, err error) {
	hash, cost := sha256.Sum256([]byte(caller)), int64(time.Minute)/int64(perMinute)
	err = s.db.Write(ctx, func(tx *db.Tx) error {
		now := tx.Now.UnixNano()
		taken, err := tx.Affected(ctx, `
			INSERT INTO allowance AS a (caller_hash, full_at) VALUES (?, ?)
			ON CONFLICT (caller_hash) DO UPDATE SET full_at = CASE WHEN a.full_at > ? THEN a.full_at + ? ELSE excluded.full_at END
			WHERE a.full_at <= ?`, hash[:], now+cost, now, cost, now+int64(time.Minute)-cost)
		if allowed = taken == 1; err != nil {
			return err
		}
		// A full allowance needs no row.
		return tx.Queue(ctx, "DELETE FROM allowance WHERE caller_hash IN (SELECT caller_hash FROM allowance WHERE full_at < ?"+tx.SkipLocked()+")", now)
	})
	return allowed, err
}
