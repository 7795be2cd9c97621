package main

import (
	"math"
	"math/cmplx"
	"strings"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
	"github.com/munjigi/munjigi/internal/agent/scan"
	"github.com/munjigi/munjigi/internal/agent/specimen"
)

// What a cell holds when it is no character of the alphabet.
const (
	paper = -1 - iota
	clutter
)

type cell struct {
	pose glyph.Pose
	char int // an index of the alphabet, paper or clutter
}

// photo is a small photographed page, and the truth about it.
type photo struct {
	picture      scan.Pyramid
	chars, other []cell
}

// example is what the net should answer to one patch.
type example struct {
	char    int
	turned  bool
	offsets [4]float64
}

// newPhoto prints four lines of random characters and one of ordinary text.
func newPhoto(press *specimen.Press) (photo, error) {
	const pitch, columns, rows = specimen.Pitch, 16, 4
	spacing, margin := pitch*press.Between(1.5, 2.6), pitch*press.Between(0.8, 2.2)
	page := press.Paper(int((columns-1)*pitch+2*margin), int(rows*spacing+3.5*pitch))
	if press.Chance(0.5) {
		press.Background(page)
	}
	var shot photo
	face := press.RandomType()
	if press.Chance(0.3) {
		face = specimen.PlainType
	}
	for row := range rows {
		text := []byte(press.Text(glyph.Alphabet+"<<", columns))
		if press.Chance(0.3) {
			copy(text[press.IntN(columns):], strings.Repeat("<", 2+press.IntN(10)))
		}
		poses := press.Stamp(page, face, complex(margin, pitch+float64(row)*spacing), string(text))
		for i, pose := range poses {
			shot.chars = append(shot.chars, cell{pose, strings.IndexByte(glyph.Alphabet, text[i])})
		}
		shot.other = append(shot.other, cell{poses[0].Moved(-1, 0), paper}, cell{poses[columns-1].Moved(1, 0), paper},
			cell{poses[0].Moved(-2-float64(row), 0), paper}, cell{poses[press.IntN(columns)].Moved(0, spacing/pitch/2), clutter})
	}
	press.Prose(page, int(rows*spacing+1.4*pitch), uint8(press.IntN(90)))
	stray := func(at, right scan.Point, holds int) {
		shot.other = append(shot.other, cell{glyph.Pose{Centre: at, Right: right, Down: right * 1i}, holds})
	}
	for range 12 { // on the text, on the paper below it, and on the page's edge
		x, y := press.Between(0, columns*pitch), rows*spacing+pitch
		stray(complex(x, y), complex(pitch*press.Between(0.5, 1.5), 0), clutter)
		stray(complex(x, y), press.Direction(pitch*press.Between(0.5, 2)), clutter)
		stray(complex(x, y+1.5*pitch), press.Direction(pitch*press.Between(0.3, 1)), paper)
		stray(complex(x, y+2.5*pitch), press.Direction(pitch*press.Between(0.5, 1.5)), clutter)
	}
	for press.Chance(0.5) {
		press.Blemish(page, shot.chars[press.IntN(len(shot.chars))].pose.Centre+press.Direction(press.Between(0, pitch/2)))
	}

	// A picture with larger cells is halved before it is read.
	camera := specimen.Camera{
		Zoom: cmplx.Rect(math.Exp(press.Between(math.Log(5.5), math.Log(22)))/pitch, press.NormFloat64()*0.12+float64(press.IntN(4))*math.Pi/2),
		Skew: press.Direction(press.Between(0, 0.12)),
	}
	camera.Frame(page)
	press.Spoil(&camera, press.Between(0.5, 1.15))
	picture, err := scan.Decode(press.Shoot(page, camera))
	if err != nil {
		return photo{}, err
	}
	shot.picture = scan.NewPyramid(picture)
	for _, cells := range [][]cell{shot.chars, shot.other} {
		for i, c := range cells {
			centre := camera.Project(c.pose.Centre)
			cells[i].pose = glyph.Pose{Centre: centre, Right: camera.Project(c.pose.Centre+c.pose.Right) - centre, Down: camera.Project(c.pose.Centre+c.pose.Down) - centre}
		}
	}
	return shot, nil
}

// draw cuts a random patch. Most are well aimed, as when a zone is read; the
// rest are aimed roughly or any way up, as while it is searched for.
func (p photo) draw(press *specimen.Press, patch []float32) example {
	target := p.chars[press.IntN(len(p.chars))]
	kind, spread := press.Float64(), 0.25
	switch {
	case kind < 0.15:
		target, spread = p.other[press.IntN(len(p.other))], 0.5
	case kind < 0.20: // across the line, or at the wrong scale
		wrong := cmplx.Rect(press.Between(0.5, 2.5), press.Between(0.6, 2.5))
		if press.Chance(0.4) {
			wrong = complex(math.Pow(press.Between(1.6, 3), float64(2*press.IntN(2)-1)), 0)
		}
		target = cell{glyph.Pose{Centre: target.pose.Centre, Right: target.pose.Right * wrong, Down: target.pose.Down * wrong}, clutter}
		spread = 1
	case kind < 0.42:
		spread = 1
	}
	truth, turned := target.pose, false
	if press.Chance(0.08 + 0.45*(spread-0.25)) {
		flip := 1 + press.IntN(3)
		truth, turned = truth.Flipped(flip&1 != 0, flip&2 != 0), true
	}
	stray := func(most float64) float64 { return spread * press.Between(-most, most) }
	aim := truth.Moved(stray(0.42), stray(0.42))
	aim.Right += truth.Step(stray(0.1), stray(0.1))
	aim.Down += truth.Step(stray(0.4), stray(0.3)+0.1*(spread-0.25))
	aim.Cut(p.picture, patch)
	return example{target.char, turned, aim.Offsets(truth)}
}
