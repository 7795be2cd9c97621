package main

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/contract/mock"
)

func TestContractExitStatus(t *testing.T) {
	runtime, err := mock.New("the-right-one")
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(runtime)
	defer server.Close()
	t.Setenv("AI_RUNTIME_SERVICE_CREDENTIAL", "the-wrong-one")
	dir := t.TempDir()
	for name, text := range map[string]string{"rejected.json": `{"call":"readiness","status":503}`, "malformed.json": "{\n,"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"check ../../fixtures/runtime/1.1.0/plan-429.json", 0, "status.rate"},
		{"check DIR/rejected.json --json", 1, "RUNTIME_UNAVAILABLE"},
		{"check DIR --json", 2, "malformed.json:2:1"},
		{"check DIR/rejected.json --contract 9.9.9", 2, "--contract"},
		{"diff DIR ../.. --json", 0, `"new": true`},
		{"diff ../.. DIR --format markdown", 1, "## Contract: BREAKING"},
		{"diff DIR/absent ../..", 2, "neither a folder nor a git ref"},
		{"verify URL --json", 1, "AUTHENTICATION_FAILED"},
		{"verify URL --skip dance", 2, "a call is one of"},
		{"verify runtime.example", 2, "the URL must be like"},
		{"mock --list", 0, "analyze-changed-value"},
		{"mock --fault dance", 2, "no such fault"},
	} {
		var out, problems strings.Builder
		args := strings.Fields(strings.NewReplacer("DIR", dir, "URL", server.URL).Replace("contract " + c.args))
		status := run(t.Context(), args, streams{nil, &out, &problems})
		if status != c.status || !strings.Contains(out.String()+problems.String(), c.says) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s%s", c.args, status, c.status, c.says, &out, &problems)
		}
		if strings.HasSuffix(c.args, "--json") && !json.Valid([]byte(out.String())) {
			t.Errorf("%s: not one JSON value:\n%s", c.args, &out)
		}
	}
}
