package arc

import (
	"image"
	"math"
	"math/cmplx"

	"github.com/munjigi/munjigi/internal/agent/scan"
)

// A sheet's longer side is brought between these, where tesseract reads a
// card best and a page still takes it only a second or two.
const minSide, maxSide = 1300, 2400

// flatten resizes a picture and divides out its lighting, which leaves dark
// print on white whatever the shadows and the table.
func flatten(picture *image.Gray) *image.Gray {
	side := float64(max(picture.Rect.Dx(), picture.Rect.Dy()))
	step := side / min(max(side, minSide), maxSide)
	pyramid := scan.NewPyramid(picture)
	fine, fineScale := pyramid.Level(step)
	coarse, coarseScale := pyramid.Level(12 * step)
	paper := extreme(extreme(coarse, true), false) // print is filled in; a shadow's edge stays put
	sheet := image.NewGray(image.Rect(0, 0, max(int(float64(picture.Rect.Dx())/step), 1), max(int(float64(picture.Rect.Dy())/step), 1)))
	for y := range sheet.Rect.Dy() {
		for x := range sheet.Rect.Dx() {
			at := scan.Times(scan.Pixel(x, y), step)
			light := (scan.At(fine, scan.Times(at, fineScale)) + 8) / (scan.At(paper, scan.Times(at, coarseScale)) + 8)
			sheet.Pix[y*sheet.Stride+x] = scan.Byte(255 * light)
		}
	}
	bleach(sheet)
	return sheet
}

// bleach makes the darkest print black and whitens all that is much paler, so
// that tesseract takes no grain or security print for text.
func bleach(sheet *image.Gray) {
	var counts [256]int
	for _, v := range sheet.Pix {
		counts[v]++
	}
	ink := 0
	for darker := counts[0]; darker < len(sheet.Pix)/400 && ink < 200; darker += counts[ink] {
		ink++
	}
	gain := 255 / (0.65 * float32(255-ink))
	for i, v := range sheet.Pix {
		sheet.Pix[i] = scan.Byte(gain * float32(int(v)-ink))
	}
}

// extreme replaces each pixel by the lightest or the darkest near it.
func extreme(g *image.Gray, lightest bool) *image.Gray {
	const radius = 3
	out := image.NewGray(g.Rect)
	for y := range g.Rect.Dy() {
		for x := range g.Rect.Dx() {
			best, near := g.GrayAt(x, y).Y, image.Rect(x-radius, y-radius, x+radius+1, y+radius+1).Intersect(g.Rect)
			for row := near.Min.Y; row < near.Max.Y; row++ {
				for _, v := range scan.Row(g, row)[near.Min.X:near.Max.X] {
					if v > best == lightest {
						best = v
					}
				}
			}
			out.Pix[y*out.Stride+x] = best
		}
	}
	return out
}

// textAngle is the direction, within a quarter turn of level, along which the
// print falls into the sharpest lines.
func textAngle(sheet *image.Gray) (angle float64) {
	const steps, maxInk = 360, 30000
	small, _ := scan.NewPyramid(sheet).Level(2)
	var ink []scan.Point
	for i, v := range small.Pix {
		if v < 170 {
			ink = append(ink, scan.Pixel(i%small.Stride, i/small.Stride))
		}
	}
	reach := small.Rect.Dx() + small.Rect.Dy()
	rows, best := make([]float64, reach+2), 0.0
	for step := range steps {
		candidate := math.Pi * (float64(step)/steps - 0.5)
		clear(rows)
		level := cmplx.Rect(1, -candidate)
		for i := 0; i < len(ink); i += 1 + len(ink)/maxInk {
			row, share := math.Modf((imag(ink[i]*level) + float64(reach)) / 2)
			rows[int(row)] += 1 - share
			rows[int(row)+1] += share
		}
		var sharpness float64
		for i := 2; i < len(rows); i++ {
			sharpness += (rows[i] - rows[i-2]) * (rows[i] - rows[i-2])
		}
		if sharpness > best {
			angle, best = candidate, sharpness
		}
	}
	return angle
}

// straighten turns a sheet so that text at the given angle is level.
func straighten(sheet *image.Gray, angle, zoom float64) *image.Gray {
	width, height := float64(sheet.Rect.Dx()), float64(sheet.Rect.Dy())
	sin, cos := math.Abs(math.Sin(angle)), math.Abs(math.Cos(angle))
	size := scan.Times(complex(width*cos+height*sin, width*sin+height*cos), zoom)
	level, turn := image.NewGray(image.Rect(0, 0, int(real(size))+1, int(imag(size))+1)), cmplx.Rect(1/zoom, angle)
	for i := range level.Pix {
		at := (scan.Pixel(i%level.Stride, i/level.Stride)-scan.Times(size, 0.5))*turn + complex(width/2, height/2)
		if level.Pix[i] = 255; real(at) >= 0 && imag(at) >= 0 && real(at) < width && imag(at) < height {
			level.Pix[i] = scan.Byte(scan.At(sheet, at))
		}
	}
	return level
}
