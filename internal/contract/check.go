package contract

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/munjigi/munjigi/internal/gate"
)

// maxFileBytes holds the largest reply, a 20 MiB file in Base64, twice over.
const maxFileBytes = 64 << 20

// CheckReport is the judgement of some files. It holds no value from them.
type CheckReport struct {
	Passed    int           `json:"passed"`
	Failed    int           `json:"failed"`
	Malformed int           `json:"malformed"`
	Files     []CheckedFile `json:"files"`
}

// CheckedFile passes when its verdict is the one that it expects, which is
// "accept" unless it says otherwise.
type CheckedFile struct {
	File       string          `json:"file"`
	Passed     bool            `json:"passed"`
	Verdict    string          `json:"verdict,omitzero"`
	Expect     string          `json:"expect,omitzero"`
	Violations []Violation     `json:"violations"`
	Malformed  *MalformedError `json:"malformed,omitzero"`

	expectAt Position
}

// Violation is a broken rule, with its place in the file.
type Violation struct {
	gate.Violation
	Position
	Reason string `json:"reason"`
}

// Checker judges recorded exchanges offline.
type Checker struct {
	gate    *gate.Gate
	reasons map[string]string // by rule
}

// NewChecker judges by the given gate.
func NewChecker(g *gate.Gate) *Checker {
	c := &Checker{gate: g, reasons: map[string]string{}}
	for _, rule := range gate.Rules() {
		c.reasons[rule.ID] = rule.Reason
	}
	return c
}

// Check judges each file, and each .json file under each folder. It fails for
// a path that cannot be read and for a folder with no such file. A malformed
// file is part of the report.
func (c *Checker) Check(paths ...string) (*CheckReport, error) {
	report := &CheckReport{}
	for _, root := range paths {
		names, err := exchangeFiles(root)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			data, err := readLimited(name)
			if err != nil {
				return nil, err
			}
			report.add(c.checkFile(name, data))
		}
	}
	return report, nil
}

func (r *CheckReport) add(file CheckedFile) {
	r.Files = append(r.Files, file)
	switch {
	case file.Malformed != nil:
		r.Malformed++
	case file.Passed:
		r.Passed++
	default:
		r.Failed++
	}
}

func exchangeFiles(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil || !info.IsDir() {
		return []string{root}, err
	}
	var names []string
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && isExchangeFile(entry) {
			names = append(names, filepath.Join(root, name))
		}
		return err
	})
	if err == nil && names == nil {
		err = fmt.Errorf("%s holds no .json file", root)
	}
	return names, err
}

func readLimited(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is over %d MiB", name, maxFileBytes>>20)
	}
	return data, err
}

func (c *Checker) checkFile(name string, data []byte) CheckedFile {
	f, malformed := parseFixture(data)
	if malformed != nil {
		return CheckedFile{File: name, Malformed: malformed}
	}
	failure, err := c.gate.Judge(f.Exchange)
	if err != nil {
		// The gate's sentence begins with the key at fault, where one is.
		key, _, _ := strings.Cut(err.Error(), " ")
		return CheckedFile{File: name, Malformed: &MalformedError{positionAt(f.Text, locate(f.Text, "/"+key).start), err.Error()}}
	}
	file := CheckedFile{File: name, Verdict: gate.Verdict(failure), Expect: f.Expect}
	if file.Passed = file.Verdict == cmp.Or(f.Expect, gate.Verdict(nil)); !file.Passed {
		file.expectAt = positionAt(f.Text, locate(f.Text, "/expect").start)
	}
	if failure != nil {
		for _, v := range failure.Violations {
			file.Violations = append(file.Violations, Violation{v, c.place(f, v), c.reasons[v.Rule]})
		}
	}
	return file
}

func (c *Checker) place(f Fixture, v gate.Violation) Position {
	if v.In == gate.InResponse && f.ResponseText != nil {
		return positionAt(f.Text, locate(f.Text, "/response_text").start)
	}
	at := locate(f.Text, "/"+string(v.In)+v.Pointer)
	if v.Detail == "additionalProperties" {
		// The pointer stops short of an unknown key, which may be personal
		// data. A position gives nothing away, so it goes on to the key.
		at, _ = firstMember(f.Text, at, func(key string) bool { return !c.gate.Declares(f.Call, v.In, key) })
	}
	return positionAt(f.Text, at.start)
}
