package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/fixtures"
)

func TestSpecCoverageNamesOnlyWhatExists(t *testing.T) {
	root, exists := os.DirFS(".."), map[string]bool{}
	declaration := regexp.MustCompile(`(?m)^func ((?:Test|Fuzz)\w+)\(`)
	for _, top := range []string{"cmd", "internal"} {
		if err := fs.WalkDir(root, top, func(file string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(file, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(root, file)
			for _, found := range declaration.FindAllStringSubmatch(string(source), -1) {
				exists[path.Base(path.Dir(file))+"."+found[1]] = true
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	exchanges, _ := fs.Glob(fixtures.FS, "runtime/*/*.json")
	for _, file := range exchanges {
		exists[path.Base(file)] = true
	}

	page, err := os.ReadFile("spec-coverage.md")
	if err != nil {
		t.Fatal(err)
	}
	rules := 0
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(line, " | ")
		if len(cells) != 2 || cells[0] == "| Rule" {
			continue
		}
		rules++
		for name := range strings.SplitSeq(strings.TrimRight(cells[1], " |\r\n"), ", ") {
			if !exists[strings.Trim(name, "`")] {
				t.Errorf("%s: no test or fixture is called %q", cells[0], name)
			}
		}
	}
	if rules == 0 {
		t.Error("the page has no rules")
	}
}
