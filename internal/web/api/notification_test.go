package api_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/hr/notify"
	"github.com/munjigi/munjigi/internal/platform/db"
)

func TestNotificationsAreRaisedOnceAndReadByEachMember(t *testing.T) {
	t.Parallel()
	a, ctx, target := apptest.Start(t), t.Context(), uuid.New()
	c, other := a.Company(), a.Company()
	for range 2 {
		err := a.DB.Write(ctx, func(tx *db.Tx) error {
			return notify.Raise(ctx, tx, c.ID,
				notify.Notice{Key: "1", Topic: notify.Approval, TargetType: notify.Task, TargetID: target, Title: "승인"},
				notify.Notice{Key: "2", Topic: notify.WorkerResponse, TargetType: notify.Document, TargetID: target, Title: "응답"},
				notify.Notice{Key: "3", Topic: notify.Deadline, TargetType: notify.Worker, TargetID: target, Title: "기한"})
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	want := func(u *apptest.User, filter hrapi.ListNotificationsParams, unread int, titles ...string) *hrapi.NotificationPage {
		t.Helper()
		page := apptest.OK(u.ListNotificationsWithResponse(ctx, &filter))(t).JSON200
		if page.UnreadCount != unread || !slices.EqualFunc(page.Items, titles, func(n hrapi.Notification, title string) bool { return n.Title == title }) {
			t.Fatalf("page = %+v, want %v with %d unread", page, titles, unread)
		}
		return page
	}
	first := want(c.Viewer, hrapi.ListNotificationsParams{Size: new(2)}, 3, "기한", "응답")
	last := want(c.Viewer, hrapi.ListNotificationsParams{Cursor: first.NextCursor}, 3, "승인")
	if !first.HasNext || last.HasNext || first.Items[0].Route != "/workers/"+target.String()+"/detail" {
		t.Errorf("pages = %+v, %+v", first, last)
	}

	apptest.Refused(other.Admin.ReadNotificationWithResponse(ctx, first.Items[0].ID))(t, 404, "NOTIFICATION_NOT_FOUND")
	for range 2 {
		apptest.OK(c.Viewer.ReadNotificationWithResponse(ctx, first.Items[0].ID))(t)
	}
	want(c.Viewer, hrapi.ListNotificationsParams{UnreadOnly: new(true)}, 2, "응답", "승인")

	off := hrapi.NotificationPreferenceChange{}
	apptest.Refused(c.Viewer.SetNotificationPreferenceWithResponse(ctx, "deadline", off))(t, 422, "NOTIFICATION_PREFERENCE_REQUIRED")
	apptest.Refused(c.Viewer.SetNotificationPreferenceWithResponse(ctx, "weather", off))(t, 404, "NOTIFICATION_PREFERENCE_NOT_FOUND")
	apptest.OK(c.Viewer.SetNotificationPreferenceWithResponse(ctx, "approval-request", off))(t)
	if page := want(c.Viewer, hrapi.ListNotificationsParams{}, 1, "기한", "응답"); !page.Items[0].Read || page.Items[1].Read {
		t.Errorf("read marks = %+v", page.Items)
	}
	want(c.HR, hrapi.ListNotificationsParams{}, 3, "기한", "응답", "승인")
	want(other.HR, hrapi.ListNotificationsParams{}, 0)
	apptest.OK(c.Viewer.SetNotificationPreferenceWithResponse(ctx, "approval-request", hrapi.NotificationPreferenceChange{Enabled: true}))(t)
	want(c.Viewer, hrapi.ListNotificationsParams{}, 2, "기한", "응답", "승인")
}
