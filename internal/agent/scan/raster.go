package scan

import (
	"image"
	"math"
)

// Point is a position or a step in a picture: x is the real part and y the
// imaginary part, so turning is a multiplication. Pixel (0, 0) spans 0 to 1+1i.
type Point = complex128

// Pixel is the middle of a pixel.
func Pixel(x, y int) Point { return complex(float64(x)+0.5, float64(y)+0.5) }

// Times scales p.
func Times(p Point, k float64) Point { return complex(real(p)*k, imag(p)*k) }

// At interpolates the brightness at p. Outside the picture, its edge repeats.
func At(g *image.Gray, p Point) float32 {
	x, y := int(real(p)*256)-128, int(imag(p)*256)-128 // in 256ths of a pixel
	col, row, right, bottom := x>>8, y>>8, g.Rect.Max.X-1, g.Rect.Max.Y-1
	if uint(col) >= uint(right) || uint(row) >= uint(bottom) {
		return float32(g.Pix[min(max(row, 0), bottom)*g.Stride+min(max(col, 0), right)])
	}
	i := row*g.Stride + col
	x, y = x&255, y&255
	upper := int(g.Pix[i])*(256-x) + int(g.Pix[i+1])*x
	lower := int(g.Pix[i+g.Stride])*(256-x) + int(g.Pix[i+g.Stride+1])*x
	return float32(upper*(256-y)+lower*y) * (1.0 / (256 * 256))
}

// Pyramid is a picture and its successive halvings.
type Pyramid []*image.Gray

// NewPyramid halves g until a side is under 32 pixels.
func NewPyramid(g *image.Gray) Pyramid {
	levels := Pyramid{g}
	for min(g.Rect.Dx(), g.Rect.Dy()) >= 32 {
		half := image.NewGray(image.Rect(0, 0, g.Rect.Dx()/2, g.Rect.Dy()/2))
		for y := range half.Rect.Dy() {
			upper, lower, out := Row(g, 2*y), Row(g, 2*y+1), Row(half, y)
			for x := range out {
				out[x] = uint8((uint(upper[2*x]) + uint(upper[2*x+1]) + uint(lower[2*x]) + uint(lower[2*x+1]) + 2) / 4)
			}
		}
		g = half
		levels = append(levels, g)
	}
	return levels
}

// Level is the halving to sample at points step pixels apart, in which a step
// is under two pixels, and the factor that takes a point there.
func (p Pyramid) Level(step float64) (*image.Gray, float64) {
	level, scale := 0, 1.0
	for step*scale >= 2 && level < len(p)-1 {
		level, scale = level+1, scale/2
	}
	return p[level], scale
}

// Row is one row of g's pixels.
func Row(g *image.Gray, y int) []uint8 { return g.Pix[y*g.Stride:][:g.Rect.Dx()] }

// Byte rounds a brightness into a pixel.
func Byte(v float32) uint8 { return uint8(min(max(int(v+0.5), 0), 255)) }

// Blur is g under a Gaussian of the given width, row by row and unrounded.
func Blur(g *image.Gray, sigma float64) []float32 {
	width, height, radius := g.Rect.Dx(), g.Rect.Dy(), int(2.5*sigma+0.5)
	taps, sum := make([]float32, radius+1), float32(0)
	for i := range taps {
		taps[i] = float32(math.Exp(-float64(i*i) / (2*sigma*sigma + 1e-9)))
		if i == 0 {
			taps[i] /= 2 // each tap is applied on both sides
		}
		sum += 2 * taps[i]
	}
	blurred, padded := make([]float32, width*height), make([]float32, width+2*radius)
	for y := range height {
		clear(padded)
		line := padded[radius:][:width]
		for i, tap := range taps {
			above, below := Row(g, max(y-i, 0))[:width], Row(g, min(y+i, height-1))[:width]
			tap /= sum * sum
			for x := range line {
				line[x] += tap * float32(int32(above[x])+int32(below[x]))
			}
		}
		for i := range radius {
			padded[i], padded[radius+width+i] = line[0], line[width-1]
		}
		out := blurred[y*width:][:width]
		for i, tap := range taps {
			left, right := padded[radius-i:][:width], padded[radius+i:][:width]
			for x := range out {
				out[x] += tap * (left[x] + right[x])
			}
		}
	}
	return blurred
}
