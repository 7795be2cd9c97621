package mrz

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
	"github.com/munjigi/munjigi/internal/agent/scan"
)

// Blurred, each character of a zone is a dark spot, and the spots are evenly
// spaced. A short row of such spots is a seed: it gives a place, a direction
// and a pitch, and one good seed anywhere in the zone is enough.
const (
	minSpots = 6
	maxSpots = lineLength + 4 // a longer row is a pattern in the background
	// reach is how far apart, in blur widths, neighbouring spots may lie.
	minReach, maxReach = 3.8, 6.6
)

type seed struct {
	poses    []glyph.Pose // of a few neighbouring cells
	strength float64
}

type spot struct {
	at    scan.Point
	depth float64 // how much darker than the paper on both sides, from 0 to 1
}

// spotMap finds spots by position.
type spotMap struct {
	spots         []spot
	cells         []int32 // for each 2×2 pixels, one more than the index of its spot
	width, height int
}

// findSeeds gives the strongest rows first, enlarged by scale.
func findSeeds(level *image.Gray, blur, scale float64) []seed {
	m := findSpots(level, blur)
	var seeds []seed
	var row []spot
	for i, first := range m.spots {
		for second := range m.around(first.at, maxReach*blur) {
			step := m.spots[second].at - first.at
			if second <= i || norm(step) < minReach*minReach*blur*blur {
				continue
			}
			if _, inside := m.next(first, -step); inside {
				continue // rows are followed from their first spot
			}
			if row = m.follow(append(row[:0], first, m.spots[second])); len(row) >= minSpots && len(row) <= maxSpots {
				seeds = append(seeds, newSeed(row, scale))
			}
		}
	}
	slices.SortStableFunc(seeds, func(a, b seed) int { return cmp.Compare(b.strength, a.strength) })
	return seeds
}

func newSeed(row []spot, scale float64) seed {
	var s seed
	for _, spot := range row {
		s.strength += spot.depth / math.Sqrt(float64(len(row)))
	}
	row = row[(len(row)-minSpots)/2:][:minSpots]
	right := scan.Times(row[minSpots-1].at-row[0].at, scale/(minSpots-1))
	for _, spot := range row[1 : minSpots-1] {
		s.poses = append(s.poses, glyph.Pose{Centre: scan.Times(spot.at, scale), Right: right, Down: right * 1i})
	}
	return s
}

func findSpots(level *image.Gray, blur float64) *spotMap {
	width, height, margin := level.Rect.Dx(), level.Rect.Dy(), int(3*blur+0.5)
	m := &spotMap{width: width/2 + 1, height: height/2 + 1}
	m.cells = make([]int32, m.width*m.height)
	soft, slant := scan.Blur(level, blur), int(0.7*float64(margin)+0.5)
	for y := margin; y < height-margin; y++ {
		for i := y*width + margin; i < (y+1)*width-margin; i++ {
			v := soft[i]
			if v >= soft[i-1] || v > soft[i+1] || v >= soft[i-width] || v > soft[i+width] ||
				v >= soft[i-width-1] || v >= soft[i-width+1] || v > soft[i+width-1] || v > soft[i+width+1] {
				continue
			}
			var paper float32
			for _, side := range [...]int{margin, margin * width, slant * (width + 1), slant * (width - 1)} {
				paper = max(paper, min(soft[i-side], soft[i+side]))
			}
			if paper-v < 1.5+0.025*paper {
				continue
			}
			vertex := func(before, after float32) float64 { return float64(0.5 + (before-after)/(2*(before-v+after-v))) }
			x := i - y*width
			at := complex(float64(x)+vertex(soft[i-1], soft[i+1]), float64(y)+vertex(soft[i-width], soft[i+width]))
			m.spots = append(m.spots, spot{at, float64((paper - v) / (paper + 10))})
			m.cells[y/2*m.width+x/2] = int32(len(m.spots))
		}
	}
	return m
}

// around yields the index of each spot within radius of a point.
func (m *spotMap) around(at scan.Point, radius float64) func(func(int) bool) {
	return func(yield func(int) bool) {
		left, right := max(int(real(at)-radius)/2, 0), min(int(real(at)+radius)/2, m.width-1)
		for y := max(int(imag(at)-radius)/2, 0); y <= min(int(imag(at)+radius)/2, m.height-1); y++ {
			for x := left; x <= right; x++ {
				if i := int(m.cells[y*m.width+x]) - 1; i >= 0 && norm(m.spots[i].at-at) <= radius*radius && !yield(i) {
					return
				}
			}
		}
	}
}

// next is the spot about one step from another, and about as dark.
func (m *spotMap) next(from spot, step scan.Point) (spot, bool) {
	for i := range m.around(from.at+step, 0.3*math.Sqrt(norm(step))) {
		if found := m.spots[i]; found.depth > from.depth/2 && found.depth < from.depth*2 {
			return found, true
		}
	}
	return spot{}, false
}

// follow lengthens a row for as long as it keeps its direction and pitch.
func (m *spotMap) follow(row []spot) []spot {
	for len(row) <= maxSpots {
		last, span := row[len(row)-1], min(len(row)-1, minSpots)
		found, ok := m.next(last, scan.Times(last.at-row[len(row)-1-span].at, 1/float64(span)))
		if !ok {
			break
		}
		row = append(row, found)
	}
	return row
}

// norm is the square of a step's length.
func norm(step scan.Point) float64 { return real(step * cmplx.Conj(step)) }
