// Package arc reads a Korean residence card (외국인등록증) with tesseract and its
// Korean data, where they are installed.
package arc

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

// Card is what a picture shows of one card: a side, or both as on a copy.
type Card struct {
	Front, Back bool
	Several     bool // more than one card is shown

	Number, Visa, Nationality scan.Field
	StayExpiry, Address       scan.Field
}

// Add takes from another page the side that the card lacks.
func (c *Card) Add(page Card) {
	c.Several = c.Several || page.Several || c.Front && page.Front || c.Back && page.Back
	if page.Front && !c.Front {
		c.Front, c.Number, c.Visa, c.Nationality = true, page.Number, page.Visa, page.Nationality
	}
	if page.Back && !c.Back {
		c.Back, c.StayExpiry, c.Address = true, page.StayExpiry, page.Address
	}
}

// doubted is the most confidence in a value that the readings disagree on, or
// that is not where or what it should be.
const doubted = 0.5

// Read finds a card at any angle; without one, neither side is set. No value
// on a card has a check digit, so it is read at two sizes, and only what both
// readings agree on is trusted. It fails as scan.Run does.
func Read(ctx context.Context, picture *image.Gray) (Card, error) {
	languages, err := scan.Run(ctx, nil, "tesseract", "--list-langs")
	if err != nil {
		return Card{}, err
	}
	for _, language := range []string{"kor", "eng"} {
		if !slices.Contains(strings.Fields(string(languages)), language) {
			return Card{}, &scan.MissingError{Name: "tesseract-" + language}
		}
	}
	sheet := flatten(picture)
	angle := textAngle(sheet)
	for _, quarters := range []float64{0, 2, 1, 3} {
		turn := angle + quarters*math.Pi/2
		first, err := readOnce(ctx, straighten(sheet, turn, 1))
		if err != nil {
			return Card{}, err
		}
		if first.Front || first.Back {
			second, err := readOnce(ctx, straighten(sheet, turn, 0.75))
			return agreed(first, second), err
		}
	}
	return Card{}, nil
}

func readOnce(ctx context.Context, sheet *image.Gray) (Card, error) {
	output, err := scan.Run(ctx, scan.PGM(sheet), "tesseract", "stdin", "stdout", "-l", "kor+eng", "--psm", "6",
		"-c", "preserve_interword_spaces=1", "-c", "tessedit_do_invert=0", "txt", "tsv")
	if err != nil {
		return Card{}, err
	}
	return parse(newPage(string(output))), nil
}

func agreed(a, b Card) Card {
	both := func(a, b scan.Field) scan.Field {
		if a.Value == "" || b.Confidence > a.Confidence {
			a, b = b, a
		}
		if squeeze(a.Value) != squeeze(b.Value) {
			return scan.Field{Value: a.Value, Confidence: min(a.Confidence, doubted)}
		}
		if a.Confidence > doubted { // tesseract underrates long numbers, which seldom go wrong twice alike
			a.Confidence += (1 - a.Confidence) * 0.6
		}
		return a
	}
	return Card{
		Front: a.Front || b.Front, Back: a.Back || b.Back, Several: a.Several || b.Several,
		Number: both(a.Number, b.Number), Visa: both(a.Visa, b.Visa), Nationality: both(a.Nationality, b.Nationality),
		StayExpiry: both(a.StayExpiry, b.StayExpiry), Address: both(a.Address, b.Address),
	}
}
