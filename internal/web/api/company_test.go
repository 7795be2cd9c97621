package api_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func TestAdminAddsDemotesAndDisablesAMember(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	c := a.Company()
	input := hrapi.NewMember{Email: "new@example.com", DisplayName: "새 담당자", Role: hrapi.RoleHR, Password: apptest.Password}
	apptest.Refused(c.HR.AddMemberWithResponse(ctx, input))(t, 403, "ACCESS_DENIED")
	id := apptest.OK(c.Admin.AddMemberWithResponse(ctx, input))(t).JSON201.UserID
	apptest.Refused(c.Admin.AddMemberWithResponse(ctx, input))(t, 409, "EMAIL_ALREADY_REGISTERED")
	apptest.Refused(a.Company().Admin.UpdateMemberWithResponse(ctx, id, hrapi.MemberChange{Active: new(false)}))(t, 404, "MEMBER_NOT_FOUND")

	for _, change := range []hrapi.MemberChange{{Role: new(hrapi.RoleVIEWER)}, {ExpectedVersion: 1, Active: new(false)}} {
		browser, _ := browserOf(t, a, input.Email)
		apptest.OK(c.Admin.UpdateMemberWithResponse(ctx, id, change))(t)
		wantLoggedOut(t, browser)
		apptest.Refused(c.Admin.UpdateMemberWithResponse(ctx, id, change))(t, 409, "CONCURRENT_MODIFICATION")
	}
	apptest.Refused(tryLogin(t, a, input.Email, input.Password))(t, 401, "INVALID_CREDENTIALS")

	for want, filter := range map[int]hrapi.ListMembersParams{4: {ActiveOnly: new(false)}, 3: {}, 2: {ApprovalCapable: new(true)}, 1: {Role: new(hrapi.RoleVIEWER)}} {
		members := apptest.OK(c.Viewer.ListMembersWithResponse(ctx, &filter))(t).JSON200.Items
		if len(members) != want || members[0].Email != nil {
			t.Errorf("a VIEWER sees %+v, want %d without addresses", members, want)
		}
	}
	apptest.OK(c.Admin.UpdateMemberWithResponse(ctx, id, hrapi.MemberChange{ExpectedVersion: 2, Active: new(true)}))(t)
	apptest.OK(tryLogin(t, a, input.Email, input.Password))(t)
}

func TestACompanyKeepsOneAdmin(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	c := a.Company()
	disable := hrapi.MemberChange{Active: new(false)}
	apptest.Refused(c.Admin.UpdateMemberWithResponse(ctx, c.Admin.Actor.ID, disable))(t, 422, "LAST_ADMIN_REQUIRED")

	second := a.Member(c.ID, "ADMIN")
	var both sync.WaitGroup
	both.Go(func() { _, _ = c.Admin.UpdateMemberWithResponse(ctx, second.Actor.ID, disable) })
	both.Go(func() { _, _ = second.UpdateMemberWithResponse(ctx, c.Admin.Actor.ID, disable) })
	both.Wait()
	if admins := apptest.OK(c.HR.ListMembersWithResponse(ctx, &hrapi.ListMembersParams{Role: new(hrapi.RoleADMIN)}))(t).JSON200.Items; len(admins) != 1 {
		t.Errorf("%d admins are left, want 1", len(admins))
	}
}

func TestSettingsGovernApprovalAndAudit(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	c := a.Company()
	apptest.Refused(c.HR.ListAuditEventsWithResponse(ctx, nil))(t, 403, "ACCESS_DENIED")
	change := hrapi.SettingsChange{
		ApprovalPolicy: new(hrapi.SettingsApprovalPolicyADMINONLY), AuditVisibility: new(hrapi.SettingsAuditVisibilityADMINANDHR),
		EvidenceRules: &hrapi.SettingsEvidenceRules{"RECONTRACT": {"DOCUMENT"}}, LinkExpiryHours: new(72),
	}
	apptest.Refused(c.HR.UpdateSettingsWithResponse(ctx, change))(t, 403, "ACCESS_DENIED")
	apptest.OK(c.Admin.UpdateSettingsWithResponse(ctx, change))(t)
	apptest.Refused(c.Admin.UpdateSettingsWithResponse(ctx, change))(t, 409, "CONCURRENT_MODIFICATION")

	if s := apptest.OK(c.Viewer.GetSettingsWithResponse(ctx))(t).JSON200; s.Version != 1 || s.FileRetentionDays != 365 || !slices.Equal(s.EvidenceRules["RECONTRACT"], []string{"DOCUMENT"}) {
		t.Errorf("settings = %+v", s)
	}
	if other := apptest.OK(a.Company().Viewer.GetSettingsWithResponse(ctx))(t).JSON200; other.Version != 0 {
		t.Errorf("another company's settings = %+v", other)
	}
	if approvers := apptest.OK(c.HR.ListMembersWithResponse(ctx, &hrapi.ListMembersParams{ApprovalCapable: new(true)}))(t).JSON200.Items; len(approvers) != 1 {
		t.Errorf("approvers = %+v", approvers)
	}
	event := apptest.OK(c.HR.ListAuditEventsWithResponse(ctx, nil))(t).JSON200.Items[0]
	if event.Action != "SETTINGS_UPDATED" || *event.ActorID != c.Admin.Actor.ID || *event.ChangeSummary != "회사 설정 변경 (approval_policy, audit_visibility, evidence_rules)" {
		t.Errorf("event = %+v", event)
	}
}

func TestAuditTrailPagesFiltersAndCannotBeChanged(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Start(t), t.Context()
	c, _ := a.Company(), a.Company()
	a.Advance(time.Hour)
	between := a.Now().In(time.FixedZone("", 9*3600))
	apptest.OK(c.HR.UpdateProfileWithResponse(ctx, hrapi.ProfileChange{DisplayName: "이름"}))(t)
	for _, statement := range []string{"UPDATE audit_event SET action = 'X'", "DELETE FROM audit_event"} {
		if a.DB.Write(ctx, func(tx *db.Tx) error { return tx.Exec(ctx, statement) }) == nil {
			t.Errorf("the database allowed %s", statement)
		}
	}
	// The company, three members with a login each, and the profile.
	for want, filter := range map[int]hrapi.ListAuditEventsParams{
		8: {}, 7: {CreatedTo: &between}, 1: {CreatedFrom: &between}, 4: {ActorType: new(hrapi.ActorTypeSYSTEMRULE)},
		3: {Action: new("MEMBER_ADDED")}, 2: {TargetType: new("USER"), TargetID: &c.Viewer.Actor.ID},
	} {
		got := 0
		for filter.Limit = new(2); got == 0 || filter.Cursor != nil; {
			page := apptest.OK(c.Admin.ListAuditEventsWithResponse(ctx, &filter))(t).JSON200
			if len(page.Items) == 0 {
				t.Fatalf("an empty page after %d of %d events", got, want)
			}
			got, filter.Cursor = got+len(page.Items), page.NextCursor
		}
		if got != want {
			t.Errorf("%d events, want %d", got, want)
		}
	}
}
