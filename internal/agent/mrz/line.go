package mrz

import (
	"math"
	"slices"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
	"github.com/munjigi/munjigi/internal/agent/scan"
)

// maxGap is how many unreadable cells in a row a line may have.
const maxGap = 4

// line is a run of cells. Each has its own pose, so a line may bend and
// shrink with the page.
type line []glyph.Pose

// settle centres a few neighbouring cells on their characters, and gives the
// pose of one. It fails where they are not OCR-B.
func settle(eye *glyph.Eye, cells line) (glyph.Pose, bool) {
	for _, least := range []float64{0.45, 0.8} {
		sights := eye.Look(cells...)
		if presence(sights) < least*float64(len(cells)) {
			return glyph.Pose{}, false
		}
		cells = fit(sights)
	}
	return cells[len(cells)/2], true
}

// trace follows a line both ways from one of its cells, and says at which
// index that cell is.
func trace(eye *glyph.Eye, start glyph.Pose) (line, int) {
	before := walk(eye, start, -1)
	slices.Reverse(before)
	return slices.Concat(before, line{start}, walk(eye, start, 1)), len(before)
}

// walk goes from cell to cell, steered by the net, to the last character.
func walk(eye *glyph.Eye, at glyph.Pose, direction float64) line {
	var cells line
	for end := 0; len(cells) < min(end+maxGap+1, lineLength+maxGap); {
		at = at.Moved(direction, 0)
		if sight := eye.Look(at)[0]; sight.Present > 0.5 {
			miss := sight.Pose.Centre - at.Centre
			at.Centre += scan.Times(miss, 0.6)
			at.Right += scan.Times(miss, 0.15*direction)
			at.Down += scan.Times(sight.Pose.Down-at.Down, 0.2)
			end = len(cells) + 1
		}
		if cells = append(cells, at); len(cells) > end+maxGap {
			return cells[:end]
		}
	}
	return cells
}

// fit smooths the poses that the net saw. Each cell is placed by a straight
// line through its neighbours, which carries it over a blot or a glare.
func fit(sights []glyph.Sight) line {
	const span, nearWidth, wideWidth = 12, 2.5, 6
	cells := make(line, len(sights))
	for i := range cells {
		var s0, s1, s2, wide float64
		var c0, c1, down scan.Point
		for j := max(i-span, 0); j < min(i+span+1, len(sights)); j++ {
			d, seen, trust := float64(j-i), sights[j].Pose, math.Pow(sights[j].Present, 4)+1e-6
			w := trust * math.Exp(-d*d/(2*nearWidth*nearWidth))
			s0, s1, s2 = s0+w, s1+w*d, s2+w*d*d
			c0, c1 = c0+scan.Times(seen.Centre, w), c1+scan.Times(seen.Centre, w*d)
			w = trust * math.Exp(-d*d/(2*wideWidth*wideWidth))
			wide, down = wide+w, down+scan.Times(seen.Down, w)
		}
		// The pitch that the cell had counts for a little, in case one neighbour has all the weight.
		prior := 0.3 * s0 * s0
		right := scan.Times(scan.Times(c1, s0)-scan.Times(c0, s1)+scan.Times(sights[i].Pose.Right, prior), 1/(s0*s2-s1*s1+prior))
		cells[i] = glyph.Pose{Centre: scan.Times(c0-scan.Times(right, s1), 1/s0), Right: right, Down: scan.Times(down, 1/wide)}
	}
	return cells
}

// window is the cells from one index up to another, continued straight past
// either end.
func (l line) window(from, to int) line {
	cells := make(line, 0, to-from)
	for i := from; i < to; i++ {
		nearest := min(max(i, 0), len(l)-1)
		cells = append(cells, l[nearest].Moved(float64(i-nearest), 0))
	}
	return cells
}

// holds reports whether a cell of about the line's size lies on it.
func (l line) holds(other glyph.Pose) bool {
	return slices.ContainsFunc(l, func(cell glyph.Pose) bool {
		pitch := norm(cell.Right)
		return norm(other.Centre-cell.Centre) < pitch/2 && math.Abs(norm(other.Right)/pitch-1) < 0.25
	})
}

// presence is the expected number of characters among the sights.
func presence(sights []glyph.Sight) (sum float64) {
	for _, sight := range sights {
		sum += sight.Present
	}
	return sum
}
