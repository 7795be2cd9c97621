package compat

import (
	"fmt"
	"strings"
)

// maxRows keeps a Markdown table well inside the size of a PR comment.
const maxRows = 40

func (v Verdict) String() string {
	compatibility := "compatible"
	if !v.Compatible {
		compatibility = "BREAKING"
	}
	return fmt.Sprintf("%s; %s; version bump: %s", compatibility, v.DeployFirst.advice(), v.Bump)
}

func (s Side) advice() string {
	switch s {
	case Either:
		return "deploy in either order"
	case Together:
		return "deploy together (no order is safe)"
	}
	return fmt.Sprintf("deploy the %s first", s)
}

func (c *Contract) headline() string {
	title := c.Name + " " + c.Version
	switch {
	case c.Base != "":
		return fmt.Sprintf("%s (new, compared with %s): %s", title, c.Base, c.Verdict)
	case c.New:
		return title + ": new, with no earlier version"
	case c.Bump == None:
		return title + ": unchanged"
	case c.Bump == Patch:
		return fmt.Sprintf("%s (nothing on the wire changed): %s", title, c.Verdict)
	}
	return fmt.Sprintf("%s: %s", title, c.Verdict)
}

func (c Change) label() string {
	if c.Breaking {
		return "breaking"
	}
	return "compatible"
}

func (c Change) where() string {
	places := strings.Join(c.Places, ", ")
	if len(c.Places) > 2 {
		places = fmt.Sprintf("%s and %d more", c.Places[0], len(c.Places)-1)
	}
	return strings.TrimSpace(places + " " + c.Pointer)
}

// Text is the report for a terminal.
func (r *Report) Text() string {
	var out strings.Builder
	for _, c := range r.Contracts {
		fmt.Fprintln(&out, c.headline())
		for _, change := range c.Changes {
			fmt.Fprintf(&out, "  %-10s  %s: %s\n", change.label(), change.where(), change.Text)
		}
		for _, flip := range c.Flips {
			line := fmt.Sprintf("  %-10s  %s fixture %s: %s -> %s  %s", "flips", flip.From, flip.Fixture, flip.Old, flip.New, flip.Violation)
			fmt.Fprintln(&out, strings.TrimRight(line, " "))
		}
		for _, note := range c.Notes {
			fmt.Fprintln(&out, " ", note)
		}
	}
	fmt.Fprintf(&out, "\nResult: %s\n", r.Verdict)
	return out.String()
}

// Markdown is the report for a PR comment.
func (r *Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "## Contract: %s\n", r.Verdict)
	for _, c := range r.Contracts {
		fmt.Fprintf(&out, "\n**%s**\n", c.headline())
		table(&out, "change | deploy first | where | what", c.Changes, func(change Change) []string {
			return []string{change.label(), string(change.DeployFirst), code(change.where()), code(change.Text)}
		})
		table(&out, "fixture that flips | from | old contract | new contract | violation", c.Flips, func(flip Flip) []string {
			return []string{code(flip.Fixture), flip.From, flip.Old, flip.New, code(flip.Violation)}
		})
		for _, note := range c.Notes {
			fmt.Fprintf(&out, "\n%s\n", note)
		}
	}
	return out.String()
}

func table[Row any](out *strings.Builder, header string, rows []Row, cells func(Row) []string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(out, "\n| %s |\n|%s\n", header, strings.Repeat("---|", strings.Count(header, "|")+1))
	for _, row := range rows[:min(len(rows), maxRows)] {
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells(row), " | "))
	}
	if len(rows) > maxRows {
		fmt.Fprintf(out, "\nAnd %d more, which the text and JSON output list.\n", len(rows)-maxRows)
	}
}

// code keeps a name from the contract as text in a table's cell.
func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + strings.NewReplacer("`", "'", "|", `\|`, "\n", " ", "\r", " ").Replace(text) + "`"
}
