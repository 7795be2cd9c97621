package auth

import (
	"context"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// Profile is what members see of their own account.
type Profile struct {
	Member
	Devices int // the kinds of device with a live session
}

// Profile returns the caller's own account.
func (s *Service) Profile(ctx context.Context, by actor.Actor) (p Profile, err error) {
	if p.Member, err = FindMember(ctx, s.db, by.Company, by.ID); err != nil {
		return Profile{}, err
	}
	err = s.db.Get(ctx, &p.Devices, "SELECT COUNT(DISTINCT device) FROM login_session WHERE user_id = ? AND expires_at > ?", by.ID, s.db.Now())
	return p, err
}

// UpdateProfile changes the caller's name and phone number. A nil phone keeps
// the stored one and an empty one removes it. It fails with fault.ErrValidation.
func (s *Service) UpdateProfile(ctx context.Context, by actor.Actor, name string, phone *string) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		m, err := lockMember(ctx, tx, by.Company, by.ID)
		if err != nil {
			return err
		}
		var errName, errPhone error
		fields := []string{"display_name"}
		m.DisplayName, errName = cleanName("display_name", name, maxNameLength)
		if phone != nil {
			m.Phone, errPhone = cleanPhone(*phone)
			fields = append(fields, "phone")
		}
		if err := allOf(errName, errPhone); err != nil {
			return err
		}
		return saveMember(ctx, tx, by, m, "PROFILE_UPDATED", fields...)
	})
}
