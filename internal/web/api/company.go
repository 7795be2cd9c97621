package api

import (
	"context"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/gen/hrserver"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/auth"
)

func (s *Server) ListMembers(ctx context.Context, req hrserver.ListMembersRequestObject) (hrserver.ListMembersResponseObject, error) {
	members, err := s.Auth.Members(ctx, actor.From(ctx), auth.MemberFilter{
		Role: actor.Role(orZero(req.Params.Role)), MayApprove: req.Params.ApprovalCapable, WithDisabled: !orDefault(req.Params.ActiveOnly, true),
	})
	return hrserver.ListMembers200JSONResponse{Items: each(members, wireMember)}, err
}

func (s *Server) AddMember(ctx context.Context, req hrserver.AddMemberRequestObject) (hrserver.AddMemberResponseObject, error) {
	member, err := s.Auth.AddMember(ctx, actor.From(ctx), auth.NewMember{
		Email: req.Body.Email, DisplayName: req.Body.DisplayName, Password: req.Body.Password, Role: actor.Role(req.Body.Role),
	})
	return hrserver.AddMember201JSONResponse(wireMember(member)), err
}

func (s *Server) UpdateMember(ctx context.Context, req hrserver.UpdateMemberRequestObject) (hrserver.UpdateMemberResponseObject, error) {
	member, err := s.Auth.UpdateMember(ctx, actor.From(ctx), req.UserID, auth.MemberChange{
		ExpectedVersion: req.Body.ExpectedVersion, Role: (*actor.Role)(req.Body.Role), Active: req.Body.Active,
	})
	return hrserver.UpdateMember200JSONResponse(wireMember(member)), err
}

func wireMember(m auth.Colleague) hrapi.Member {
	return hrapi.Member{
		UserID: m.ID, DisplayName: m.DisplayName, Email: m.Email, Roles: []hrapi.Role{hrapi.Role(m.Role)},
		Active: m.Active, ApprovalPermission: m.MayApprove, Version: m.Version,
	}
}

func (s *Server) GetSettings(ctx context.Context, _ hrserver.GetSettingsRequestObject) (hrserver.GetSettingsResponseObject, error) {
	settings, err := s.Auth.Settings(ctx, actor.From(ctx))
	return hrserver.GetSettings200JSONResponse(wireSettings(settings)), err
}

func (s *Server) UpdateSettings(ctx context.Context, req hrserver.UpdateSettingsRequestObject) (hrserver.UpdateSettingsResponseObject, error) {
	body := req.Body
	settings, err := s.Auth.UpdateSettings(ctx, actor.From(ctx), auth.SettingsChange{
		ExpectedVersion: body.ExpectedVersion, ApprovalPolicy: (*string)(body.ApprovalPolicy), AuditVisibility: (*string)(body.AuditVisibility),
		LinkExpiryHours: body.LinkExpiryHours, FileRetentionDays: body.FileRetentionDays, AILogRetentionDays: body.AiLogRetentionDays,
		EvidenceRules: orZero(body.EvidenceRules),
	})
	return hrserver.UpdateSettings200JSONResponse(wireSettings(settings)), err
}

func wireSettings(s auth.Settings) hrapi.Settings {
	return hrapi.Settings{
		ApprovalPolicy: hrapi.SettingsApprovalPolicy(s.ApprovalPolicy), AuditVisibility: hrapi.SettingsAuditVisibility(s.AuditVisibility),
		LinkExpiryHours: s.LinkExpiryHours, FileRetentionDays: s.FileRetentionDays, AiLogRetentionDays: s.AILogRetentionDays,
		EvidenceRules: s.EvidenceRules.V, Version: s.Version,
	}
}
