//go:build shared

package roster_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/hr/worker"
)

func TestSampleRosters(t *testing.T) {
	const dir = "../../../../shared/data/rosters"
	var expected struct {
		Workers []worker.Values
		Refuse  []string
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "expected.json"))), &expected))
	var lines []string
	for _, w := range expected.Workers {
		var values []string
		for _, field := range basics {
			values = append(values, w[field])
		}
		lines = append(lines, strings.Join(values, "|"))
	}
	company, paths := newOffice(t), must(filepath.Glob(filepath.Join(dir, "[0-9]*")))
	if len(paths) == 0 {
		t.Fatal("no sample rosters")
	}
	for _, path := range paths {
		o, want := company.another(), strings.Join(lines, ";")
		v, err := o.commit(o.preview(string(must(os.ReadFile(path)))))
		if slices.Contains(expected.Refuse, filepath.Base(path)) {
			want = ""
			expect(t, "the refusal names the cause", err != nil && strings.Contains(err.Error(), "모호"), true)
		} else {
			expect(t, path+" rows", v.Counts.Of(""), len(lines))
		}
		expect(t, path, o.listing(basics...), want)
	}
}
