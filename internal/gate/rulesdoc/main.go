// Command rulesdoc prints docs/rules.md from the gate's rule list.
package main

import (
	"fmt"
	"strings"

	"github.com/munjigi/munjigi/internal/gate"
)

const introduction = `<!-- Generated from internal/gate by "make generate". Do not edit. -->
# Rules

What must hold for an exchange with the AI runtime. Shapes and bounds are in
[the schemas](../jsonschema/runtime/` + gate.ContractVersion + `). [The gate](gate.md) says how the rules are applied, and
which code names a failure that breaks several. For each rule, a
[fixture](../fixtures/runtime/` + gate.ContractVersion + `) shows an exchange that it alone refuses.
`

// headings are by the first part of a rule's id.
var headings = map[string]string{
	"request":  "Every request",
	"status":   "HTTP status",
	"reply":    "Every reply",
	"analysis": "PLAN and ANALYZE",
	"ocr":      "OCR",
	"renewal":  "Renewal",
	"document": "Generate and convert",
}

func main() { fmt.Print(page()) }

func page() string {
	var text strings.Builder
	text.WriteString(introduction)
	var current string
	for _, rule := range gate.Rules() {
		if group, _, _ := strings.Cut(rule.ID, "."); group != current {
			current = group
			fmt.Fprintf(&text, "\n## %s\n\n| Rule | Judges the | Failure code | Reason |\n|---|---|---|---|\n", headings[group])
		}
		fmt.Fprintf(&text, "| `%s` | %s | `%s` | %s |\n", rule.ID, rule.In, rule.Code, rule.Reason)
	}
	return text.String()
}
