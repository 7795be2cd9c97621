//go:build integration

package compat_test

import (
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/contract/compat"
)

func TestGitRefs(t *testing.T) {
	original, dir := runtimeFiles(t), t.TempDir()
	t.Chdir(dir)
	commit := func() {
		for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com commit -q --allow-empty -m step"} {
			if out, err := exec.CommandContext(t.Context(), "git", strings.Fields(args)...).CombinedOutput(); err != nil {
				t.Fatalf("git %s: %v: %s", args, err, out)
			}
		}
	}
	open := func(source string) fs.FS {
		tree, err := compat.Open(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		return tree
	}
	commit()
	if err := os.CopyFS(dir, original); err != nil {
		t.Fatal(err)
	}
	commit()
	if err := os.RemoveAll("openapi"); err != nil {
		t.Fatal(err)
	}
	t.Chdir("jsonschema")

	if report := compare(t, open("HEAD~1"), open("HEAD")); !report.Compatible || !strings.Contains(report.Text(), "runtime 1.1.0: new") {
		t.Errorf("from a commit with no contract:\n%s", report.Text())
	}
	if report := compare(t, open("HEAD"), original); report.Bump != compat.None {
		t.Errorf("from a commit to its files:\n%s", report.Text())
	}
	if report := compare(t, open("HEAD"), open(dir)); report.Compatible {
		t.Errorf("to a working tree that lost a version:\n%s", report.Text())
	}
	for _, source := range []string{"no-such-ref", "--help"} {
		if _, err := compat.Open(t.Context(), source); err == nil {
			t.Errorf("%s was opened", source)
		}
	}
}
