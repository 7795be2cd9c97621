// Package glyph looks at one cell of a machine-readable zone with a small
// neural net, and says which character is there and exactly where.
package glyph

import (
	_ "embed"
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

// Alphabet is every character of a zone. An index is also the character's
// value in a check digit, except that the filler counts as zero.
const Alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ<"

// The net's outputs, after a score for each character.
const (
	OutPresent = len(Alphabet) + iota
	OutUpright
	OutOffsets // four values, as Pose.Offsets gives them
)

// A patch shows a cell and a third of each neighbour.
const (
	patchSide    = 20
	samplesACell = 12
)

// offsetGain brings offsets to the size of the net's other outputs.
const offsetGain = 5

//go:embed weights.bin
var weights []byte

var trained = sync.OnceValue(func() *Net { return decodeNet(weights) })

// Pose places a cell in a picture. Right leads to the next cell, and Down is
// as long as a capital is tall; they need not be square to each other.
type Pose struct{ Centre, Right, Down scan.Point }

// Step is the picture's step for x cells to the right and y down.
func (p Pose) Step(x, y float64) scan.Point { return scan.Times(p.Right, x) + scan.Times(p.Down, y) }

// Moved is the pose x cells to the right and y down.
func (p Pose) Moved(x, y float64) Pose { return Pose{p.Centre + p.Step(x, y), p.Right, p.Down} }

// Flipped mirrors the pose left to right, top to bottom, or both.
func (p Pose) Flipped(across, over bool) Pose {
	if across {
		p.Right = -p.Right
	}
	if over {
		p.Down = -p.Down
	}
	return p
}

// Cells is the inverse of Step.
func (p Pose) Cells(step scan.Point) (x, y float64) {
	cross := func(a, b scan.Point) float64 { return imag(cmplx.Conj(a) * b) }
	area := cross(p.Right, p.Down)
	return cross(step, p.Down) / area, cross(p.Right, step) / area
}

// Offsets is what the net should answer at p when the cell is really at truth.
func (p Pose) Offsets(truth Pose) [4]float64 {
	x, y := p.Cells(truth.Centre - p.Centre)
	slant, stretch := p.Cells(truth.Down - p.Down)
	return [4]float64{x * offsetGain, y * offsetGain, slant * offsetGain, stretch * offsetGain}
}

// Cut fills patch with the picture around p, at zero mean and unit contrast.
func (p Pose) Cut(picture scan.Pyramid, patch []float32) {
	level, scale := picture.Level(1.2 * min(cmplx.Abs(p.Right), cmplx.Abs(p.Down)) / samplesACell)
	right, down := scan.Times(p.Right, scale/samplesACell), scan.Times(p.Down, scale/samplesACell)
	corner := scan.Times(p.Centre, scale) - scan.Times(right+down, (patchSide-1)/2.0)
	var sum, squares float32
	for y := range patchSide {
		at := corner + scan.Times(down, float64(y))
		for x := range patchSide {
			v := scan.At(level, at)
			patch[y*patchSide+x], sum, at = v, sum+v, at+right
		}
	}
	mean := sum / float32(len(patch))
	for _, v := range patch {
		squares += (v - mean) * (v - mean)
	}
	gain := 1 / float32(math.Sqrt(float64(squares)/float64(len(patch))+1))
	for i, v := range patch {
		patch[i] = (mean - v) * gain
	}
}

// Odds is a probability for each character of the Alphabet.
type Odds [len(Alphabet)]float64

// Sight is what the net makes of a cell.
type Sight struct {
	Odds    Odds    // meaningful only when the cell is upright
	Present float64 // the probability that an OCR-B character is there, any way up
	Upright float64 // the probability that it is neither turned nor mirrored
	Pose    Pose    // where it really is
}

// Interpret reads the net's output for a patch cut at p.
func Interpret(p Pose, out []float32) Sight {
	sigmoid := func(v float32) float64 { return 1 / (1 + math.Exp(-float64(v))) }
	offset := func(i int) float64 { return min(max(float64(out[OutOffsets+i])/offsetGain, -0.5), 0.5) }
	sight := Sight{Present: sigmoid(out[OutPresent]), Upright: sigmoid(out[OutUpright]), Pose: p.Moved(offset(0), offset(1))}
	sight.Pose.Down += p.Step(offset(2), offset(3))
	top, sum := slices.Max(out[:len(Alphabet)]), 0.0
	for i := range sight.Odds {
		sight.Odds[i] = math.Exp(float64(out[i] - top))
		sum += sight.Odds[i]
	}
	for i := range sight.Odds {
		sight.Odds[i] /= sum
	}
	return sight
}

// Eye looks at one picture with the trained net. It serves one goroutine.
type Eye struct {
	Picture scan.Pyramid
	batch   Batch
}

// Look gives a sight for each pose.
func (e *Eye) Look(poses ...Pose) []Sight {
	e.batch.Resize(len(poses))
	for i, pose := range poses {
		pose.Cut(e.Picture, e.batch.Input(i))
	}
	trained().Forward(&e.batch)
	sights := make([]Sight, len(poses))
	for i, pose := range poses {
		sights[i] = Interpret(pose, e.batch.Output(i))
	}
	return sights
}
