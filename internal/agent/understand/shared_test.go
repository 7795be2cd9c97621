//go:build shared

package understand_test

import (
	"bytes"
	"os"
	"regexp"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func TestAccuracyOnTheSharedSample(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/data/utterances.jsonl")
	if err != nil {
		t.Skip(err)
	}
	var lines []labelled
	for line := range bytes.Lines(data) {
		var row struct {
			Text     string         `json:"text"`
			Name     string         `json:"name"`
			Workflow jsontext.Value `json:"workflow"` // one id, a list or null
		}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, labelled{regexp.MustCompile(`WF[-A-Z0-9]+`).FindAllString(string(row.Workflow), -1), row.Name, row.Text})
	}
	score(t, lines)
}
