package auth

import (
	"context"
	"time"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/audit"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// AgreementVersion is the version of the terms that a signup consents to.
const AgreementVersion = "1.0"

// Faults of signing up.
var (
	ErrSignupClosed = fault.New(fault.Forbidden, "SIGNUP_CLOSED", "지금은 가입을 받지 않습니다. 관리자에게 계정을 요청해 주세요.")
	ErrConsent      = fault.New(fault.Unprocessable, "INVALID_AGREEMENT_CONSENT", "현재 버전의 이용약관과 개인정보 처리방침에 동의해야 합니다.")
)

// Company is one employer.
type Company struct {
	ID        actor.CompanyID `db:"company_id"`
	Name      string          `db:"name"`
	CreatedAt time.Time       `db:"created_at"`
}

// FindCompany returns a company, or db.ErrNoRows.
func FindCompany(ctx context.Context, q db.Querier, id actor.CompanyID) (c Company, err error) {
	err = q.Get(ctx, &c, "SELECT "+db.Columns[Company]()+" FROM company WHERE company_id = ?", id)
	return c, err
}

// Companies returns every company, for the operator and for daily jobs.
func Companies(ctx context.Context, q db.Querier) (all []Company, err error) {
	err = q.Select(ctx, &all, "SELECT "+db.Columns[Company]()+" FROM company ORDER BY company_id")
	return all, err
}

// Consent is the answer to one agreement.
type Consent struct {
	Agreed  bool
	Version string
}

// Consents are the answers to all of them. Only Marketing may be refused.
type Consents struct{ ServiceTerms, PrivacyPolicy, Marketing Consent }

// Signup is CreateCompany for the public. It also fails with ErrSignupClosed or ErrConsent.
func (s *Service) Signup(ctx context.Context, request actor.Actor, name string, admin NewMember, c Consents) (Company, Member, error) {
	if !s.OpenSignup {
		return Company{}, Member{}, ErrSignupClosed
	}
	given := Consent{Agreed: true, Version: AgreementVersion}
	if c.ServiceTerms != given || c.PrivacyPolicy != given || c.Marketing.Agreed && c.Marketing != given {
		return Company{}, Member{}, ErrConsent
	}
	agreed := []string{"service_terms " + AgreementVersion, "privacy_policy " + AgreementVersion}
	if c.Marketing.Agreed {
		agreed = append(agreed, "marketing "+AgreementVersion)
	}
	return s.createCompany(ctx, name, admin, agreed, func(m Member) actor.Actor { return m.Actor(request) })
}

// CreateCompany makes a company and its ADMIN for the server's operator. It
// fails with ErrEmailTaken or fault.ErrValidation.
func (s *Service) CreateCompany(ctx context.Context, name string, admin NewMember) (Company, Member, error) {
	return s.createCompany(ctx, name, admin, nil, func(m Member) actor.Actor { return actor.Automatic(m.Company, actor.System) })
}

func (s *Service) createCompany(ctx context.Context, name string, admin NewMember, agreed []string, author func(Member) actor.Actor) (Company, Member, error) {
	name, err := cleanName("company_name", name, 120)
	if err != nil {
		return Company{}, Member{}, err
	}
	company := Company{ID: actor.CompanyID{UUID: db.NewID()}, Name: name, CreatedAt: s.db.Now()}
	admin.Role = actor.Admin
	member, err := s.prepare(company.ID, admin)
	if err != nil {
		return Company{}, Member{}, err
	}
	by := author(member)
	return company, member, s.db.Write(ctx, func(tx *db.Tx) error {
		if err := db.Insert(ctx, tx, "company", company); err != nil {
			return err
		}
		if err := db.Insert(ctx, tx, "company_settings", defaultSettings(company.ID)); err != nil {
			return err
		}
		created := audit.Change{Action: "COMPANY_CREATED", TargetType: "COMPANY", TargetID: company.ID.UUID, Fields: agreed}
		if err := audit.Record(ctx, tx, by, created); err != nil {
			return err
		}
		return insertMember(ctx, tx, by, member)
	})
}
