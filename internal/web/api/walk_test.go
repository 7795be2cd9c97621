package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/web/api"
)

// The tests here walk the contract, so a new operation is tested as it is added.

func eachOperation(t *testing.T, test func(*testing.T, call)) {
	declared := 0
	for _, item := range apptest.Contract().Paths.Map() {
		declared += len(item.Operations())
	}
	if guarded := len(api.Operations()); guarded != declared {
		t.Fatalf("the server guards %d of the contract's %d operations", guarded, declared)
	}
	for _, op := range api.Operations() {
		t.Run(op.ID, func(t *testing.T) { test(t, sampleCall(op)) })
	}
}

// These lists repeat the contract on purpose: opening an operation takes two edits.
var (
	publicAuthOperations = []string{"getSignupPolicy", "signup", "login", "refresh", "logout", "requestPasswordReset", "resetPassword"}
	viewersOwnWrites     = []string{"updateProfile", "changePassword", "readNotification", "setNotificationPreference"}
)

func isPublic(op *api.Operation) bool {
	return strings.HasPrefix(op.Path, "/public/") || slices.Contains(publicAuthOperations, op.ID)
}

func TestEveryOperationNeedsALoginUnlessPublic(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	otherServers := apptest.Start(t).Company().Admin.On(a)
	eachOperation(t, func(t *testing.T, c call) {
		for _, stranger := range []*apptest.User{a.Anonymous(), otherServers} {
			if !isPublic(c.op) {
				apptest.Refused(c.withBody("{").send(stranger))(t, 401, "AUTHENTICATION_REQUIRED")
			} else if reply, err := c.send(stranger); err != nil || strings.Contains(string(reply.Body), "AUTHENTICATION_REQUIRED") {
				t.Errorf("a public operation wants a login (%v)", err)
			}
		}
	})
}

func TestViewerCannotWrite(t *testing.T) {
	t.Parallel()
	viewer := apptest.Start(t).Company().Viewer
	eachOperation(t, func(t *testing.T, c call) {
		if c.op.Method != http.MethodGet && !isPublic(c.op) && !slices.Contains(viewersOwnWrites, c.op.ID) {
			apptest.Refused(c.send(viewer))(t, 403, "ACCESS_DENIED")
			apptest.Refused(c.withBody("{").send(viewer))(t, 403, "ACCESS_DENIED")
		}
	})
}

// wantRefusal checks for a 4xx that repeats no input and, given a field, a 400 that names it.
func wantRefusal(t *testing.T, u *apptest.User, c call, field string) {
	t.Helper()
	reply, err := c.send(u)
	if err != nil {
		t.Fatal(err)
	}
	var body hrapi.Error
	_ = json.Unmarshal(reply.Body, &body) // a stream's refusal is an event
	named := field == "" || reply.StatusCode() == http.StatusBadRequest && (c.op.Streams || slices.Contains(fieldNames(body), field))
	if reply.StatusCode()/100 != 4 || !named || strings.Contains(string(reply.Body), planted) {
		t.Errorf("field %q of %.200q: status %d: %s", field, c.body, reply.StatusCode(), reply.Body)
	}
}

func TestBadInputIsRefusedByNameAndNeverRepeated(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	admin := a.Company().Admin
	eachOperation(t, func(t *testing.T, c call) {
		for _, p := range c.declared {
			bad := append(badScalars(p.Schema.Value), planted+"\xff")
			if p.Required && p.In != "path" {
				bad = append(bad, "")
			}
			for _, value := range bad {
				wantRefusal(t, admin, c.with(p, fmt.Sprint(value)), p.Name)
			}
		}
		if c.mediaType == "" {
			return
		}
		mislabelled := c
		mislabelled.mediaType = "text/plain"
		apptest.Refused(mislabelled.send(admin))(t, 415, "UNSUPPORTED_MEDIA_TYPE")
		wantRefusal(t, admin, c.withBody(c.body[:len(c.body)/2]), "")
		wantRefusal(t, admin, c.withBody(planted), "")
		if c.op.Body.Required {
			wantRefusal(t, admin, c.withBody(""), "")
		}
		if c.bodySchema() == nil {
			return
		}
		for _, body := range []string{"null", c.body + c.body, `{"a":1,"a":2}`, `{"a":1e999999999}`, "{\"a\":\"\xff\"}", strings.Repeat("[", 1000)} {
			apptest.Refused(c.withBody(body).send(admin))(t, 400, "INVALID_REQUEST")
		}
		for _, f := range flaws(c.bodySchema()) {
			field := strings.TrimPrefix(f.field, ".")
			if field == "" {
				field = "body"
			}
			wantRefusal(t, admin, c.withJSON(f.value), field)
		}
	})
	a.Stop()
	if strings.Contains(a.Logs(), planted) {
		t.Error("the log repeats an input")
	}
}

// What fits the contract may be refused, or need a part that is switched off,
// but it must never break the server.
func TestOddInputNeverBreaksTheServer(t *testing.T) {
	t.Parallel()
	admin := apptest.Start(t).Company().Admin
	odd := []any{"'; --", `100%_\`, "😀\u202e", "0000-01-01", "9999-12-31", "9999-12-31T23:59:59-12:00", "00000000-0000-0000-0000-000000000000", 2147483647, int64(1) << 62}
	eachOperation(t, func(t *testing.T, c call) {
		calls := []call{c}
		for _, value := range odd {
			for _, p := range c.declared {
				calls = append(calls, c.with(p, fmt.Sprint(value)))
			}
			if schema := c.bodySchema(); schema != nil {
				for name := range schema.Properties {
					calls = append(calls, c.withJSON(withMember(sample(schema).(map[string]any), name, value)))
				}
			}
		}
		for _, c := range calls {
			if reply, err := c.send(admin); err != nil || reply.StatusCode() == http.StatusInternalServerError {
				t.Errorf("%v with body %q: status 500 or %v", c.parameters, c.body, err)
			}
		}
	})
}
