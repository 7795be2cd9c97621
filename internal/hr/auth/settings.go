package auth

import (
	"context"
	"maps"
	"slices"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// The values of Settings.ApprovalPolicy and Settings.AuditVisibility.
const (
	AdminOnly  = "ADMIN_ONLY"
	AdminOrHR  = "ADMIN_OR_HR"  // approval
	AdminAndHR = "ADMIN_AND_HR" // audit
)

// Settings are a company's own rules.
type Settings struct {
	Company         actor.CompanyID `db:"company_id"`
	ApprovalPolicy  string          `db:"approval_policy"`
	LinkExpiryHours int             `db:"link_expiry_hours"`
	// EvidenceRules are, by task type, the evidence types that completion needs.
	EvidenceRules      db.JSON[map[string][]string] `db:"evidence_rules"`
	FileRetentionDays  int                          `db:"file_retention_days"`
	AILogRetentionDays int                          `db:"ai_log_retention_days"`
	AuditVisibility    string                       `db:"audit_visibility"`
	Version            int                          `db:"version"`
}

func defaultSettings(company actor.CompanyID) Settings {
	return Settings{
		Company: company, ApprovalPolicy: AdminOrHR, LinkExpiryHours: 72,
		FileRetentionDays: 365, AILogRetentionDays: 90, AuditVisibility: AdminOnly,
	}
}

// MayApprove reports whether the approval policy lets the role approve tasks.
func (s Settings) MayApprove(role actor.Role) bool {
	return role == actor.Admin || role == actor.HR && s.ApprovalPolicy == AdminOrHR
}

// MayAudit reports whether the role may read the whole audit trail.
func (s Settings) MayAudit(role actor.Role) bool {
	return role == actor.Admin || role == actor.HR && s.AuditVisibility == AdminAndHR
}

var selectSettings = "SELECT " + db.Columns[Settings]() + " FROM company_settings WHERE company_id = ?"

// SettingsOf returns a company's settings.
func SettingsOf(ctx context.Context, q db.Querier, company actor.CompanyID) (s Settings, err error) {
	err = q.Get(ctx, &s, selectSettings, company)
	return s, err
}

// Settings returns the settings of the caller's company.
func (s *Service) Settings(ctx context.Context, by actor.Actor) (Settings, error) {
	return SettingsOf(ctx, s.db, by.Company)
}

// SettingsChange sets the fields that are not nil.
type SettingsChange struct {
	ExpectedVersion                                        int
	ApprovalPolicy, AuditVisibility                        *string
	LinkExpiryHours, FileRetentionDays, AILogRetentionDays *int
	EvidenceRules                                          map[string][]string
}

// UpdateSettings is for an ADMIN. It fails with fault.ErrStale or fault.ErrValidation.
func (s *Service) UpdateSettings(ctx context.Context, by actor.Actor, c SettingsChange) (settings Settings, err error) {
	if err := by.MayAdminister(); err != nil {
		return Settings{}, err
	}
	err = s.db.Write(ctx, func(tx *db.Tx) error {
		if err := tx.Get(ctx, &settings, selectSettings+" FOR UPDATE", by.Company); err != nil {
			return err
		}
		if settings.Version != c.ExpectedVersion {
			return fault.ErrStale
		}
		changed := settings.apply(c)
		if err := settings.check(); err != nil || len(changed) == 0 {
			return err
		}
		settings.Version++
		if err := db.Update(ctx, tx, "company_settings", settings, "company_id"); err != nil {
			return err
		}
		return audit.Record(ctx, tx, by, audit.Change{Action: "SETTINGS_UPDATED", TargetType: "COMPANY", TargetID: by.Company.UUID, Fields: changed})
	})
	return settings, err
}

func (s *Settings) apply(c SettingsChange) (changed []string) {
	assign(&changed, "approval_policy", &s.ApprovalPolicy, c.ApprovalPolicy)
	assign(&changed, "link_expiry_hours", &s.LinkExpiryHours, c.LinkExpiryHours)
	assign(&changed, "file_retention_days", &s.FileRetentionDays, c.FileRetentionDays)
	assign(&changed, "ai_log_retention_days", &s.AILogRetentionDays, c.AILogRetentionDays)
	assign(&changed, "audit_visibility", &s.AuditVisibility, c.AuditVisibility)
	if c.EvidenceRules != nil && !maps.EqualFunc(c.EvidenceRules, s.EvidenceRules.V, slices.Equal) {
		s.EvidenceRules.V, changed = c.EvidenceRules, append(changed, "evidence_rules")
	}
	return changed
}

// assign stores a given value that differs, and notes the field's name.
func assign[T comparable](changed *[]string, name string, field, value *T) {
	if value != nil && *value != *field {
		*field, *changed = *value, append(*changed, name)
	}
}

func (s Settings) check() error {
	switch {
	case s.ApprovalPolicy != AdminOnly && s.ApprovalPolicy != AdminOrHR:
		return fault.ErrValidation.At("approval_policy", "고를 수 없는 값입니다.")
	case s.AuditVisibility != AdminOnly && s.AuditVisibility != AdminAndHR:
		return fault.ErrValidation.At("audit_visibility", "고를 수 없는 값입니다.")
	case s.LinkExpiryHours < 1 || s.LinkExpiryHours > 168:
		return fault.ErrValidation.At("link_expiry_hours", "1시간에서 168시간 사이여야 합니다.")
	case s.FileRetentionDays < 30 || s.FileRetentionDays > 3650:
		return fault.ErrValidation.At("file_retention_days", "30일에서 3650일 사이여야 합니다.")
	case s.AILogRetentionDays < 7 || s.AILogRetentionDays > 3650:
		return fault.ErrValidation.At("ai_log_retention_days", "7일에서 3650일 사이여야 합니다.")
	}
	return nil
}

// AuditTrail lists the company's audit events for a role that the settings allow.
func (s *Service) AuditTrail(ctx context.Context, by actor.Actor, filter audit.Filter) (audit.Page, error) {
	settings, err := s.Settings(ctx, by)
	if err != nil {
		return audit.Page{}, err
	}
	if !settings.MayAudit(by.Role) {
		return audit.Page{}, fault.ErrAccessDenied
	}
	return audit.List(ctx, s.db, by.Company, filter)
}
