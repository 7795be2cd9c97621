// Package mrz finds and reads the machine-readable zone of a passport
// (ICAO 9303, TD3) in a photograph or a scan, at any angle and size.
package mrz

import (
	"image"
	"math"
	"slices"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
	"github.com/munjigi/munjigi/internal/agent/scan"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// These bound the work on a picture that is full of text and has no zone.
const (
	maxSearchSide = 1450 // in blur widths; a zone a sixth of the picture long is still found
	maxSeeds      = 60   // at each scale
	maxTraces     = 40   // in all
)

// Read gives the passports in a picture: none when it has no legible zone, and
// more than one when several lie side by side. Today settles the century of
// each date.
func Read(picture *image.Gray, today calendar.Date) []Passport {
	s := search{eye: glyph.Eye{Picture: scan.NewPyramid(picture)}, today: today}
	for halvings, level := range slices.Backward(s.eye.Picture) {
		width, height := float64(level.Rect.Dx()), float64(level.Rect.Dy())
		for _, blur := range []float64{math.Sqrt2, 1} {
			limit := maxSearchSide * blur
			if halvings == 0 && blur == 1 { // cells under six pixels are barely legible, and the dearest to seek
				limit /= 2
			}
			if math.Hypot(width, height) < minColumns*minReach*blur || max(width, height) > limit {
				continue
			}
			s.try(findSeeds(level, blur, math.Ldexp(1, halvings)))
			if len(s.found) > 0 {
				return s.found
			}
		}
	}
	return nil
}

type search struct {
	eye    glyph.Eye
	today  calendar.Date
	traced line // the cells of lines that need no second look
	traces int
	found  []Passport
}

func (s *search) try(seeds []seed) {
	tried := 0
	for _, seed := range seeds {
		if tried == maxSeeds || s.traces == maxTraces {
			return
		}
		if s.traced.holds(seed.poses[0]) {
			continue
		}
		tried++
		if start, ok := settle(&s.eye, seed.poses); ok {
			s.grow(start)
		}
	}
}

// grow reads the zone that a cell belongs to, if there is one.
func (s *search) grow(start glyph.Pose) {
	s.traces++
	first, _ := trace(&s.eye, start)
	if len(first) < minRun {
		return
	}
	first = fit(s.eye.Look(first...))
	s.traced = append(s.traced, first...)
	z, ok := pair(&s.eye, first)
	if !ok {
		return
	}
	z = z.upright(&s.eye)
	if passport, ok := decode(z.cells(&s.eye), s.today); ok {
		s.traced = slices.Concat(s.traced, z[0], z[1])
		s.found = append(s.found, passport)
	}
}
