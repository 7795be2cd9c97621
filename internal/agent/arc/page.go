package arc

import (
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

// line is a line of text, and tesseract's confidence in each of its bytes
// that is not a space.
type line struct {
	text       string
	confidence []float64
}

// newPage joins tesseract's two outputs: the text has Korean spaced as it was
// printed, and the table of words has the confidences.
func newPage(output string) []line {
	const columns, wordLevel = 12, "5"
	var lines []line
	var confidences []float64
	for row := range strings.Lines(output) {
		cells := strings.Split(row, "\t")
		if len(cells) == 1 && squeeze(row) != "" {
			lines = append(lines, line{text: strings.Join(strings.Fields(row), " ")})
		}
		if len(cells) == columns && cells[0] == wordLevel {
			percent, _ := strconv.ParseFloat(cells[10], 64) // none is zero
			for range len(squeeze(cells[11])) {
				confidences = append(confidences, percent/100)
			}
		}
	}
	for i := range lines {
		lines[i].confidence = make([]float64, len(squeeze(lines[i].text)))
		confidences = confidences[copy(lines[i].confidence, confidences):]
	}
	return lines
}

// field is a value that was read from a span of the line's text, as sure as
// the least sure word there.
func (l line) field(value string, from, to int) scan.Field {
	least := 0.99
	for _, confidence := range l.confidence[len(squeeze(l.text[:from])):len(squeeze(l.text[:to]))] {
		if confidence < least {
			least = max(confidence, 0)
		}
	}
	return scan.Field{Value: value, Confidence: least}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
