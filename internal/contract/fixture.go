// Package contract judges recorded exchanges (Checker) and live runtimes
// (Verify) with the gate's own code. Package compat compares two contracts,
// and package mock is a runtime that fails on demand.
package contract

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/internal/gate"
)

// Fixture is one recorded exchange.
type Fixture struct {
	gate.Exchange
	Name string // its path in the folder, less ".json"
	Text []byte // the file, less any byte order mark
}

// MalformedError says why a file is not an exchange. It never quotes the file.
type MalformedError struct {
	Position
	Reason string `json:"reason"`
}

func (e *MalformedError) Error() string { return fmt.Sprintf("%s: %s", e.Position, e.Reason) }

var verdictPattern = regexp.MustCompile(`^(accept|reject:[A-Z_]+)?$`)

func parseFixture(data []byte) (Fixture, *MalformedError) {
	f := Fixture{Text: bytes.TrimPrefix(data, []byte("\uFEFF"))}
	malformed := func(offset int64, reason string) (Fixture, *MalformedError) {
		return f, &MalformedError{positionAt(f.Text, int(offset)), reason}
	}
	var err error
	f.Exchange, err = gate.ParseExchange(f.Text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return malformed(syntax.ByteOffset, "not one JSON value in UTF-8; a body that is not JSON goes in response_text")
	}
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok && misfit.JSONPointer != "" {
		return malformed(misfit.ByteOffset, misfit.JSONPointer.LastToken()+" has the wrong type")
	}
	if err != nil {
		return malformed(0, "an exchange is one JSON object with call, request, status and response")
	}
	seen := map[string]bool{}
	for key, m := range members(f.Text, 0) {
		if seen[key] {
			return malformed(int64(m.start), "a key of the exchange is repeated")
		}
		seen[key] = true
	}
	if !verdictPattern.MatchString(f.Expect) {
		return malformed(int64(locate(f.Text, "/expect").start), `expect must be "accept" or "reject:" and a failure code`)
	}
	return f, nil
}

// ReadFixtures reads every .json file under folder, in order of name. A folder
// that does not exist has none. With an error, which names each malformed
// file, come the fixtures that could be read.
func ReadFixtures(fsys fs.FS, folder string) ([]Fixture, error) {
	var fixtures []Fixture
	var faults []error
	err := fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !isExchangeFile(entry) {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		if f, malformed := parseFixture(data); malformed != nil {
			faults = append(faults, fmt.Errorf("%s:%w", name, malformed))
		} else {
			f.Name = strings.TrimSuffix(strings.TrimPrefix(name, folder+"/"), path.Ext(name))
			fixtures = append(fixtures, f)
		}
		return nil
	})
	if !errors.Is(err, fs.ErrNotExist) {
		faults = append(faults, err)
	}
	return fixtures, errors.Join(faults...)
}

// A name that begins with a dot is an editor's or an archiver's own file.
func isExchangeFile(entry fs.DirEntry) bool {
	return !entry.IsDir() && strings.EqualFold(path.Ext(entry.Name()), ".json") && !strings.HasPrefix(entry.Name(), ".")
}
