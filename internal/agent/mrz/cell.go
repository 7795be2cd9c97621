package mrz

import (
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
)

const filler = len(glyph.Alphabet) - 1

// layout says what each cell of a passport's zone may hold (ICAO 9303, TD3).
var layout = [2]string{
	"P" + strings.Repeat("a", 43),
	"xxnnnnnnn9" + "aaa" + "9999999" + "s" + "9999999" + "nnnnnnnnnnnnnn" + "99",
}

// unlikely weighs a character that the layout forbids. It is not zero, so a
// clear misprint is read as printed and then fails its field.
const unlikely = 1e-3

// prior is how much likelier than others a character is in a kind of cell.
func prior(kind byte, char byte) float64 {
	digit := char >= '0' && char <= '9'
	switch {
	case kind == 'P' && char == 'P', kind == 'a' && !digit, kind == 's' && (char == 'M' || char == 'F'),
		(kind == '9' || kind == 'n' || kind == 'x') && digit, kind == 'n' && char == '<':
		return 1
	case (kind == 'n' || kind == 'x') && char == 'O': // issuers avoid it in numbers
		return 0.02
	case kind == 'x':
		return 1
	case kind == 'n', char == '<' && (kind == '9' || kind == 's'), kind == 's' && char == 'X':
		return 0.1
	}
	return unlikely
}

// lookAlikes are told apart by the kind of cell alone, as some printers set
// the letter for the digit.
var lookAlikes = map[byte][2]int{'9': {0, 'O' - 'A' + 10}, 'a': {'O' - 'A' + 10, 0}}

// cell is the reading of one character.
type cell struct {
	odds glyph.Odds
	best int     // the likeliest index of the alphabet
	fits float64 // how well what was seen suits the kind of cell, from 0 to 1
}

func newCell(sight glyph.Sight, kind byte) cell {
	c := cell{odds: sight.Odds}
	if pair, ok := lookAlikes[kind]; ok {
		c.odds[pair[0]], c.odds[pair[1]] = c.odds[pair[0]]+c.odds[pair[1]], 0
	}
	// Where no character seems to be, any might be hidden.
	absent := 1 - sight.Present
	hidden, sum := absent*absent*absent, 0.0
	for i := range c.odds {
		weight := prior(kind, glyph.Alphabet[i])
		if weight > unlikely {
			c.fits += sight.Present * c.odds[i]
		}
		c.odds[i] = weight * ((1-hidden)*c.odds[i] + hidden/float64(len(c.odds)))
		sum += c.odds[i]
	}
	for i := range c.odds {
		c.odds[i] /= sum
	}
	c.best = slices.Index(c.odds[:], slices.Max(c.odds[:]))
	return c
}

func text(cells []cell) string {
	chars := make([]byte, len(cells))
	for i, c := range cells {
		chars[i] = glyph.Alphabet[c.best]
	}
	return string(chars)
}

// likelihood is the probability that every cell is read rightly.
func likelihood(cells []cell) float64 {
	product := 1.0
	for _, c := range cells {
		product *= c.odds[c.best]
	}
	return product
}

// term is what a character adds to a check sum.
func term(position, char int) int { return [...]int{7, 3, 1}[position%3] * (char % filler) }

// CheckDigit is ICAO 9303's check digit of text in the zone's alphabet.
func CheckDigit(text string) byte {
	sum := 0
	for i := range len(text) {
		sum += term(i, strings.IndexByte(glyph.Alphabet, text[i]))
	}
	return byte('0' + sum%10)
}

// checks reports whether the last cell is the check digit of the others. A
// filler there is valid only for an empty field.
func checks(cells []cell) bool {
	all := text(cells)
	return strings.Trim(all, "<") == "" || CheckDigit(all[:len(all)-1]) == all[len(all)-1]
}

// misprint weighs the readings that fail their check digit against those that
// pass. Real passports almost never fail, but a forged or test one may.
const misprint = 0.01

// checkedLikelihood is the probability that cells which pass their check digit
// are read rightly. Its rivals are mostly the other readings that pass, such
// as 6 for G, which the check digit cannot tell apart.
func checkedLikelihood(cells []cell) float64 {
	sums := [10]float64{1}
	for position, c := range cells[:len(cells)-1] {
		var next [10]float64
		for char, p := range c.odds {
			for sum, q := range sums {
				next[(sum+term(position, char))%10] += p * q
			}
		}
		sums = next
	}
	check := cells[len(cells)-1].odds
	passing := sums[0] * check[filler]
	for digit, p := range sums {
		passing += p * check[digit]
	}
	return min(likelihood(cells)/(passing+misprint*(1-passing)), 1)
}

// minRival is the least probability at which a character can be chosen over a
// likelier one. A clearly printed character has no such rival.
const minRival = 0.15

// resolve lets a check digit settle one cell that the picture leaves open
// between two characters, and reports whether it did.
func resolve(cells []cell) bool {
	var chosen *cell
	var rival int
	for i := range cells {
		c, read := &cells[i], cells[i].best
		for char, p := range c.odds {
			if c.best = char; p >= minRival && checks(cells) && (chosen == nil || p > chosen.odds[rival]) {
				chosen, rival = c, char
			}
		}
		c.best = read
	}
	if chosen != nil {
		chosen.best = rival
	}
	return chosen != nil
}
