package main

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/intake"
)

func TestSignedApproval(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../fixtures/resume/example")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	t.Setenv("MUNJIGI_LLM_BASE_URL", "")
	expect := func(status int, says, line string) string {
		t.Helper()
		var out strings.Builder
		if got := run(t.Context(), strings.Fields("resume "+line), streams{Out: &out, Err: &out}); got != status || !strings.Contains(out.String(), says) {
			t.Fatalf("%s: status %d, want %d with %q:\n%s", line, got, status, says, &out)
		}
		return out.String()
	}
	read := func(name string) string {
		data, _ := os.ReadFile(name)
		return string(data)
	}
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const (
		inputs = " --profile profile.yaml --posting posting.txt"
		built  = inputs + " --draft cv.draft.json"
		verify = "verify --trust trust.json" + built
		render = "render --trust trust.json --out refused.docx" + built
	)
	expect(0, "passed", "build --out cv.html --counter bytes2"+inputs)
	first := expect(0, "active", "key new a.pem --trust trust.json")[:8]
	expect(2, "exists already", "key new a.pem --trust trust.json")
	expect(1, "unsigned", render)
	expect(2, "not a private key", "sign --key a.pem.pub"+built)
	expect(0, "cv.attestation.json", "sign --key a.pem"+built)
	expect(0, first, verify)
	expect(0, "Wrote", "render --trust trust.json --out cv.docx"+built)

	payload := regexp.MustCompile(`"payload": "(.*?)"`).FindStringSubmatch(read("cv.attestation.json"))[1]
	statement, _ := base64.StdEncoding.DecodeString(payload)
	forged := base64.StdEncoding.EncodeToString([]byte(strings.Replace(string(statement), "offline", "another", 1)))
	for _, edit := range [][3]string{
		{"cv.draft.json", "24개", "42개"}, {"cv.report.json", `"total": 9`, `"total": 8`},
		{"cv.report.json", `"offline"`, `"another"`}, {"cv.report.json", "private_modern", "employer_form"},
		{"profile.yaml", "010-0000-0000", "010-0000-0001"}, {"posting.txt", "점심", "저녁"},
		{"cv.attestation.json", payload, forged}, {"cv.attestation.json", "resume-approval", "other"},
	} {
		original := read(edit[0])
		write(edit[0], strings.Replace(original, edit[1], edit[2], 1))
		expect(1, "not approved", verify)
		expect(1, "not approved", render)
		write(edit[0], original)
	}
	expect(1, "not approved", verify+" --policy public_blind")

	expect(0, "active", "key new b.pem --trust other.json")
	expect(0, "retired", "key retire --trust trust.json "+first)
	expect(0, first, verify)
	expect(0, "Wrote", "sign --key a.pem --attestation late.json"+built)
	expect(1, "retired", verify+" --attestation late.json")
	expect(0, "revoked", "key revoke --trust trust.json "+first)
	expect(1, "revoked", verify)
	expect(2, "already", "key add a.pem.pub --trust trust.json")
	expect(0, "Wrote", "sign --key b.pem"+built)
	expect(1, "not in the trust store", verify)
	expect(0, "active", "key add b.pem.pub --trust trust.json")
	expect(0, "Approved", verify)

	log := read("resume-audit.jsonl")
	for line := range strings.Lines(log) {
		if _, err := intake.Decode[resume.Audit]("audit", []byte(line)); err != nil || regexp.MustCompile(`[가-힣]|garam`).MatchString(line) {
			t.Errorf("%v: %s", err, line)
		}
	}
	if strings.Count(log, "\n") != 15 || strings.Count(log, `"refused"`) != 9 || read("refused.docx") != "" {
		t.Errorf("a refused file was written, or the log is wrong:\n%s", log)
	}
	written, _ := filepath.Glob("[abcrt]*")
	for _, name := range written {
		if info, _ := os.Stat(name); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}
