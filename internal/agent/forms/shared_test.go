//go:build shared

package forms

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/gen/runtimeapi"
)

func TestEveryKeyOfTheDeployedRuntimeHasAPlace(t *testing.T) {
	source, err := os.ReadFile("../../../../shared/facts/catalog.json")
	if err != nil {
		t.Fatal(err)
	}
	var deployed struct {
		Templates []struct {
			ID       string   `json:"id"`
			Usual    []string `json:"usual_values"`
			Text     []string `json:"hwp_text_keys"`
			Checkbox []string `json:"hwp_checkbox_keys"`
			HWPX     []string `json:"hwpx_keys"`
		} `json:"templates"`
	}
	if err := json.Unmarshal(source, &deployed); err != nil || len(deployed.Templates) != 4 {
		t.Fatalf("%d templates, %v", len(deployed.Templates), err)
	}
	for _, template := range deployed.Templates {
		values := runtimeapi.DraftValues{}
		for _, key := range slices.Concat(template.Usual, template.Text, template.Checkbox, template.HWPX) {
			values[key] = "<" + key + ">"
		}
		_, text := generate(t, &Set{}, template.ID, values)
		for key := range values {
			if !strings.Contains(text, "<"+key+">") {
				t.Errorf("%s lacks %s", template.ID, key)
			}
		}
	}
}
