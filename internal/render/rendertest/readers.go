package rendertest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

// Save writes a file into the test's folder and returns its path.
func Save(t testing.TB, name string, file []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// LatinFont is a value for MUNJIGI_FONT that needs nothing installed. It has no Hangul.
func LatinFont(t testing.TB) string { return Save(t, "Go-Regular.ttf", goregular.TTF) }

// Run returns the output of a program on PATH.
func Run(t testing.TB, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil || strings.Contains(complaints.String(), "Syntax ") { // how poppler reports a faulty PDF
		t.Fatalf("%s: %v\n%s", program, err, complaints.String())
	}
	return string(out)
}

// PDFToText is a PDF's text as poppler reads it, in the order in which it is drawn.
func PDFToText(t testing.TB, file []byte) string {
	t.Helper()
	return Run(t, "pdftotext", "-raw", Save(t, "file.pdf", file), "-")
}

// Kordoc is the text of a Hancom file as kordoc reads it.
func Kordoc(t testing.TB, name string, file []byte) string {
	t.Helper()
	var parsed struct{ Blocks []kordocBlock }
	if err := json.Unmarshal([]byte(Run(t, "kordoc", "--silent", "--format", "json", Save(t, name, file))), &parsed); err != nil {
		t.Fatal(err)
	}
	return kordocText(parsed.Blocks)
}

type kordocBlock struct {
	Type, Text string
	Table      struct {
		Cells [][]struct {
			Text   string
			Blocks []kordocBlock
		}
	}
}

func kordocText(blocks []kordocBlock) string {
	var text strings.Builder
	for _, block := range blocks {
		if block.Type != "image" {
			text.WriteString(block.Text + "\n")
		}
		for _, row := range block.Table.Cells {
			for _, cell := range row {
				if len(cell.Blocks) > 0 {
					cell.Text = kordocText(cell.Blocks)
				}
				text.WriteString(cell.Text + "\n")
			}
		}
	}
	return text.String()
}

// FindInOrder fails the test unless text holds each of the pieces, one after
// another. Spaces and line breaks do not count.
func FindInOrder(t testing.TB, text string, pieces ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(text), "")
	for _, piece := range pieces {
		var found bool
		if _, rest, found = strings.Cut(rest, strings.Join(strings.Fields(piece), "")); !found {
			t.Fatalf("%.80q is missing or out of order in %.2000q", piece, text)
		}
	}
}
