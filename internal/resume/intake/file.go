// Package intake reads the harness's files as people type and save them, and
// checks them against their schemas. Its errors name the line and the field.
package intake

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	cp949 "golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/munjigi/munjigi/internal/platform/schema"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/jsonschema"
)

// Limits bound every file and every reply.
var Limits = schema.Limits{Bytes: 16 << 20, Items: 20_000, Values: 500_000}

var schemas = schema.FromFS(jsonschema.FS)

// Schema returns a schema of jsonschema/resume by name, such as "draft".
func Schema(name string) (*schema.Schema, error) { return schemas.Compile("resume/" + name + ".json") }

// Read parses the text file at path. It fails on a file that is too large or
// is not text, and names the path in any error.
func Read[T any](path string, parse func(text string) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(Limits.Bytes)+1))
	if err != nil {
		return value, err
	}
	text, err := decode(data)
	if err == nil {
		value, err = parse(text)
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func decode(data []byte) (string, error) {
	if len(data) > Limits.Bytes {
		return "", fmt.Errorf("the file is over %d MiB", Limits.Bytes>>20)
	}
	var charset encoding.Encoding = cp949.EUCKR
	if utf8.Valid(data) {
		charset = unicode.UTF8
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	if err != nil || bytes.ContainsAny(text, "\x00\uFFFD") {
		return "", errors.New("not a text file in UTF-8, UTF-16 or CP949: save or paste it as plain text")
	}
	return korean.Clean(string(text)), nil
}
