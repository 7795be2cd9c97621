//go:build integration

package api_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/web/api"
)

// The guide's two walks need sh, curl, jq and iconv.
func TestGuideRunsAsWritten(t *testing.T) {
	t.Parallel()
	a, dir := apptest.Start(t), t.TempDir()
	guide, err := os.ReadFile("../../../docs/hr-api.md")
	if err != nil {
		t.Fatal(err)
	}
	block := func(heading, language string) string {
		_, section, _ := strings.Cut(string(guide), "## "+heading)
		_, code, _ := strings.Cut(section, "```"+language+"\n")
		code, _, _ = strings.Cut(code, "```")
		return code
	}
	program := filepath.Join(dir, "renew")
	if err := os.WriteFile(program+".go", []byte(block("A renewal with the Go client", "go")), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, program+".go").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, walk := range [][]string{{"sh", "-e", "-c", block("A renewal with curl", "sh")}, {program}} {
		command := exec.CommandContext(t.Context(), walk[0], walk[1:]...)
		command.Dir, command.Env = dir, append(os.Environ(), "API="+a.URL+api.Base, "TOKEN="+a.Company().HR.Token)
		if out, err := command.CombinedOutput(); err != nil || !strings.HasSuffix(string(out), "2028-04-30\n") {
			t.Errorf("%s: %v\n%s", walk[0], err, out)
		}
	}
}
