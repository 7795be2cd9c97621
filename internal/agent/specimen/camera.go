package specimen

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/cmplx"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

// Camera is one photograph's geometry and faults. The zero of a fault is none.
type Camera struct {
	Size image.Point
	Aim  scan.Point // the point of the page that lands in the middle
	Zoom scan.Point // picture pixels for one of the page, and the turn
	Tilt scan.Point // perspective: the direction in which the page recedes, and how fast
	Skew scan.Point // foreshortening and slant
	Curl float64    // how far the page's lines bow

	Blur     float64    // in picture pixels
	Shake    scan.Point // the hand's movement, in picture pixels
	Darkness float64    // the share of light lost everywhere
	Shadow   float64    // the share lost behind an edge across the picture
	Haze     float64    // the share of contrast lost at the heart of a glare
	Noise    float64    // in grey levels
	Specks   float64    // the share of pixels that are black or white
	Contrast float64    // added by a copier
	Quality  int        // of the JPEG
}

// Project is where a point of the page lands in the picture.
func (c Camera) Project(onPage scan.Point) scan.Point {
	d := onPage - c.Aim
	d += complex(0, c.Curl*real(d)*real(d))
	d += c.Skew * cmplx.Conj(d)
	return scan.Times(d, 1/(1+dot(c.Tilt, d)))*c.Zoom + c.middle()
}

// source is the inverse of Project, from the middle and without the zoom.
func (c *Camera) source(d scan.Point) scan.Point {
	d = scan.Times(d, 1/max(1-dot(c.Tilt, d), 0.05))
	d = scan.Times(d-c.Skew*cmplx.Conj(d), 1/(1-dot(c.Skew, c.Skew)))
	return d - complex(0, c.Curl*real(d)*real(d)) + c.Aim
}

func (c Camera) middle() scan.Point { return complex(float64(c.Size.X)/2, float64(c.Size.Y)/2) }

func dot(a, b scan.Point) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// Frame sizes the picture to hold the whole of a page, and aims at its middle.
func (c *Camera) Frame(page *image.Gray) {
	c.Size, c.Aim = image.Point{}, scan.Times(scan.Pixel(page.Rect.Dx(), page.Rect.Dy()), 0.5)
	var low, high scan.Point
	for _, corner := range []scan.Point{0, 2 * c.Aim, complex(2*real(c.Aim), 0), complex(0, 2*imag(c.Aim))} {
		at := c.Project(corner)
		low = complex(min(real(low), real(at)), min(imag(low), imag(at)))
		high = complex(max(real(high), real(at)), max(imag(high), imag(at)))
	}
	c.Size = image.Pt(int(2*max(real(high), -real(low))), int(2*max(imag(high), -imag(low))))
}

// Direction is a step of the given length at a random angle.
func (p *Press) Direction(length float64) scan.Point {
	return cmplx.Rect(length, p.Between(0, 2*math.Pi))
}

// Spoil gives the camera a random mixture of faults. At severity 1 the worst
// of them are past what a person reads with ease.
func (p *Press) Spoil(c *Camera, severity float64) {
	some := func(chance, most float64) float64 {
		if !p.Chance(chance) {
			return 0
		}
		return p.Between(0, most*severity)
	}
	cell := Pitch * cmplx.Abs(c.Zoom)
	c.Blur, c.Shake = some(0.8, 0.19*cell), p.Direction(some(0.25, 0.55*cell))
	c.Darkness, c.Shadow, c.Haze = some(0.5, 0.65), some(0.4, 0.7), some(0.2, 0.85)
	c.Noise = some(0.8, 1.8*min(cell, 16)) * (1 - c.Darkness)
	if c.Specks = some(0.08, 0.002*min(cell, 16)); c.Blur < 0.08*cell && c.Darkness+c.Shadow+c.Haze == 0 {
		c.Contrast = some(0.5, 2)
	}
	c.Quality = 95 - int(some(0.8, 75))
}

// Shoot photographs a page that lies on a grained table, and gives a JPEG file.
func (p *Press) Shoot(page *image.Gray, c Camera) []byte {
	picture := image.NewGray(image.Rectangle{Max: c.Size})
	level, scale := scan.NewPyramid(page).Level(1.3 / cmplx.Abs(c.Zoom))
	table, grain, unzoom := p.Between(40, 190), p.Direction(p.Between(0.02, 0.3)), 1/c.Zoom
	width, height, middle := float64(page.Rect.Dx()), float64(page.Rect.Dy()), c.middle()
	exposures := 1 + min(int(cmplx.Abs(c.Shake)), 7)
	for y := range c.Size.Y {
		for x := range c.Size.X {
			var sum float32
			for i := range exposures {
				at := c.source((scan.Pixel(x, y) - middle + scan.Times(c.Shake, (float64(i)+0.5)/float64(exposures)-0.5)) * unzoom)
				if real(at) < 0 || imag(at) < 0 || real(at) > width || imag(at) > height {
					sum += float32(table * (1 + 0.3*ripple(dot(grain, at)/6+3*ripple(real(at)/900))))
					continue
				}
				sum += scan.At(level, scan.Times(at, scale))
			}
			picture.Pix[y*picture.Stride+x] = scan.Byte(sum / float32(exposures))
		}
	}
	p.expose(picture, c)
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: c.Quality}) // a buffer never fails
	return file.Bytes()
}

// ripple is a triangle wave between -0.5 and 0.5.
func ripple(x float64) float64 { return 2*math.Abs(x-math.Floor(x)-0.5) - 0.5 }

// expose applies the faults of the lens, the light and the sensor.
func (p *Press) expose(picture *image.Gray, c Camera) {
	span := cmplx.Abs(c.middle())
	edge, across := c.middle()+p.Direction(p.Between(0, span/2)), p.Direction(math.Exp(-p.Between(0, math.Log(span))))
	glare, radius := c.middle()+p.Direction(p.Between(0, span/2)), p.Between(0.1, 0.5)*span
	for i, sharp := range scan.Blur(picture, c.Blur) {
		at, v := scan.Pixel(i%c.Size.X, i/c.Size.X), float64(sharp)
		if lit := 1 - dot(at-glare, at-glare)/(radius*radius); lit > 0 {
			v += (255 - v) * c.Haze * lit
		}
		behind := dot(at-edge, across)
		v *= (1 - c.Darkness) * (1 - c.Shadow*(0.5+0.5*behind/(1+math.Abs(behind))))
		if v += c.Contrast*(v-165) + c.Noise*p.NormFloat64(); c.Specks > 0 && p.Chance(c.Specks) {
			v = float64(255 * p.IntN(2))
		}
		picture.Pix[i] = scan.Byte(float32(v))
	}
}
