package mrz

import (
	"math"
	"slices"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
)

const (
	lineLength = 44
	// minColumns refuses the 30 and 36 columns of cards, and admits a zone
	// whose edge is cut off.
	minColumns = 39
	// minRun is how much of a line must be seen to look for the other.
	minRun = 16
)

// zone is two lines whose cells of one index are in one column.
type zone [2]line

// pair finds the other line of a zone beside the first. Both may be longer
// than a zone's, and any way up.
func pair(eye *glyph.Eye, first line) (zone, bool) {
	for _, anchor := range []int{len(first) / 2, len(first) / 5, len(first) * 4 / 5} {
		for _, start := range neighbours(eye, first.window(anchor-2, anchor+2)) {
			second, at := trace(eye, start)
			shift := anchor - at // second[i] is in the column of first[i+shift]
			from, to := min(0, shift), max(len(first), len(second)+shift)
			if len(second) < minRun || to-from < minColumns || second.holds(first[anchor]) {
				continue
			}
			missing := max(lineLength-(to-from), 1)
			from, to = from-missing, to+missing
			return zone{first.window(from, to), second.window(from-shift, to-shift)}, true
		}
	}
	return zone{}, false
}

// neighbours finds the characters that lie a line above and below some cells.
func neighbours(eye *glyph.Eye, cells line) (found line) {
	for _, side := range []float64{1, -1} {
		for _, spacing := range []float64{2.5, 2, 3, 1.6, 3.4} {
			probe := make(line, len(cells))
			for i, cell := range cells {
				probe[i] = cell.Moved(0, side*spacing)
			}
			if start, ok := settle(eye, probe); ok {
				found = append(found, start)
				break
			}
		}
	}
	return found
}

// upright turns and mirrors the zone until it reads from the top left, and
// trims it to the columns that best fit a passport's layout.
func (z zone) upright(eye *glyph.Eye) zone {
	for i := range z {
		z[i] = fit(eye.Look(z[i]...))
	}
	var best zone
	bestScore := math.Inf(-1)
	for flip := range 4 {
		candidate := z.flipped(flip&1 != 0, flip&2 != 0)
		sights := [2][]glyph.Sight{eye.Look(candidate[0]...), eye.Look(candidate[1]...)}
		for from := 0; from+lineLength <= len(z[0]); from++ {
			var score float64
			for row := range sights {
				for column, sight := range sights[row][from:][:lineLength] {
					score += math.Log(0.01 + sight.Upright*newCell(sight, layout[row][column]).fits)
				}
			}
			if score > bestScore {
				bestScore, best = score, zone{fit(sights[0][from:][:lineLength]), fit(sights[1][from:][:lineLength])}
			}
		}
	}
	return best
}

// flipped also puts the lines in order from top to bottom.
func (z zone) flipped(across, over bool) (turned zone) {
	for row, cells := range z {
		for _, cell := range cells {
			turned[row] = append(turned[row], cell.Flipped(across, over))
		}
		if across {
			slices.Reverse(turned[row])
		}
	}
	middle := len(z[0]) / 2
	if _, below := turned[0][middle].Cells(turned[1][middle].Centre - turned[0][middle].Centre); below < 0 {
		turned[0], turned[1] = turned[1], turned[0]
	}
	return turned
}

// glances are the small shifts at which each cell is read. A character that
// changes from one to the next is a doubtful one.
var glances = [][2]float64{{0, 0}, {0.05, 0.04}, {-0.05, 0.04}, {0.05, -0.04}, {-0.05, -0.04}}

// cells reads each character of an upright zone.
func (z zone) cells(eye *glyph.Eye) (read [2][]cell) {
	for row, poses := range z {
		var shifted line
		for _, pose := range poses {
			for _, glance := range glances {
				shifted = append(shifted, pose.Moved(glance[0], glance[1]))
			}
		}
		for sights := range slices.Chunk(eye.Look(shifted...), len(glances)) {
			mean := glyph.Sight{Present: presence(sights) / float64(len(glances))}
			for _, sight := range sights {
				for i, p := range sight.Odds {
					mean.Odds[i] += p / float64(len(glances))
				}
			}
			read[row] = append(read[row], newCell(mean, layout[row][len(read[row])]))
		}
	}
	return read
}
