package render

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Only what would be read as markup is escaped, so the file stays readable as
// plain text.
var (
	inlineMarkup = regexp.MustCompile("[\\\\`*\\[<]|&#?\\w+;|\\b_+|_+\\b| #+$")
	leadingMark  = regexp.MustCompile(`^(?:[-+=#>|:]|\d{1,9}[.)](?: |$))`)
	punctuation  = regexp.MustCompile("[\\\\`*\\[<&_#]")
	writtenMarks = regexp.MustCompile(`(?m)\\.|\\$|^(?:#+|-) |^(?:\|---)+\|$|\*\*|<br>|\|`)
	barePipe     = regexp.MustCompile(`\\.|\|`)
)

func writeMarkdown(doc Document) []byte {
	var out strings.Builder
	for i, block := range doc.Blocks {
		if i > 0 && (!isBullet(doc.Blocks, i-1) || !isBullet(doc.Blocks, i)) {
			out.WriteString("\n")
		}
		switch b := block.(type) {
		case Paragraph:
			switch level := looks[b.Style].level; {
			case level > 0:
				out.WriteString(strings.Repeat("#", level) + " " + markdownLines(b, " "))
			case b.Style == Bullet:
				out.WriteString("- " + markdownLines(b, "\\\n  "))
			default:
				out.WriteString(markdownLines(b, "\\\n"))
			}
			out.WriteString("\n")
		case Table:
			markdownTable(&out, b)
		}
	}
	return []byte(out.String())
}

// markdownTable writes a pipe table, which cannot merge or nest: a merged
// cell's text goes in its first position, and an inner table becomes lines.
func markdownTable(out *strings.Builder, t Table) {
	for row, cells := range t.grid() {
		for col, cell := range cells {
			var lines []string
			if cell.Row == row && cell.Col == col {
				eachParagraph(cell.Blocks, func(p Paragraph) { lines = append(lines, markdownLines(p, "<br>")) })
			}
			text := barePipe.ReplaceAllStringFunc(strings.Join(lines, "<br>"), func(s string) string { return `\` + strings.TrimPrefix(s, `\`) })
			out.WriteString("| " + text + " ")
		}
		out.WriteString("|\n")
		if row == 0 {
			out.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
		}
	}
}

func markdownLines(p Paragraph, lineBreak string) string {
	var text strings.Builder
	for _, span := range p.Spans {
		escaped := inlineMarkup.ReplaceAllStringFunc(span.Text, func(s string) string { return punctuation.ReplaceAllString(s, `\$0`) })
		// Emphasis only takes hold when it starts and ends on a letter or digit.
		first, _ := utf8.DecodeRuneInString(escaped)
		last, _ := utf8.DecodeLastRuneInString(escaped)
		if span.Bold && unicode.In(first, unicode.L, unicode.N) && unicode.In(last, unicode.L, unicode.N) {
			escaped = "**" + escaped + "**"
		}
		text.WriteString(escaped)
	}
	whole := strings.ReplaceAll(strings.TrimSpace(text.String()), "****", "")
	if strings.Count(whole, "~") > 1 { // two would strike out what lies between
		whole = strings.ReplaceAll(whole, "~", `\~`)
	}
	lines := strings.Split(whole, "\n")
	for i, line := range lines {
		lines[i] = leadingMark.ReplaceAllStringFunc(strings.TrimSpace(line), func(mark string) string {
			digits := len(mark) - len(strings.TrimLeft(mark, "0123456789"))
			return mark[:digits] + `\` + mark[digits:]
		})
	}
	return strings.Join(lines, lineBreak)
}

// markdownText undoes writeMarkdown.
func markdownText(file string) string {
	var text strings.Builder
	for line := range strings.Lines(file) {
		inTable := strings.HasPrefix(line, "|")
		text.WriteString(writtenMarks.ReplaceAllStringFunc(line, func(mark string) string {
			switch {
			case mark[0] == '\\':
				return mark[1:]
			case mark == "|" && !inTable:
				return mark
			case mark == "|" || mark == "<br>":
				return "\n"
			}
			return ""
		}))
	}
	return text.String()
}
