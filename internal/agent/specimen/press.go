// Package specimen prints synthetic passports and residence cards, all marked
// SPECIMEN and like no real design, and photographs them with a simulated
// phone. It trains and measures the readers, and is no part of the binary.
package specimen

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
	"github.com/munjigi/munjigi/internal/agent/scan"
)

// Pitch is the width of a zone's cell on a printed page, in pixels.
const Pitch = 25

// A die is one OCR-B character, large and with soft edges, so that cutting it
// at another grey level prints a bolder or a thinner stroke.
const (
	diePitch = 64
	dieSide  = 96
	dieBlur  = 3
)

const fontDir = "/usr/share/fonts/"

// Press prints pages from a seed: the same seed gives the same pages.
type Press struct {
	*rand.Rand
	dies  [2]map[rune]*image.Gray // OCR-B with round and with square ends
	faces []font.Face             // for everything outside the zone
	sans  *opentype.Font          // has Hangul
}

// NewPress fails unless Debian's fonts-ocr-b, fonts-nanum and
// fonts-dejavu-core are installed.
func NewPress(seed uint64) (*Press, error) {
	var fonts []*opentype.Font
	for _, name := range []string{
		"opentype/ocr-b/OCRB.otf", "opentype/ocr-b/OCRBS.otf", "truetype/nanum/NanumGothic.ttf",
		"truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSerif.ttf", "truetype/dejavu/DejaVuSans-Bold.ttf",
	} {
		data, err := os.ReadFile(fontDir + name)
		if err != nil {
			return nil, fmt.Errorf("install fonts-ocr-b, fonts-nanum and fonts-dejavu-core: %w", err)
		}
		parsed, err := opentype.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
		fonts = append(fonts, parsed)
	}
	press := &Press{Rand: rand.New(rand.NewPCG(seed, 0)), sans: fonts[2]}
	press.dies[1] = cutDies(fonts[1])
	press.dies[0] = maps.Clone(press.dies[1]) // sfnt cannot load the round font's 8 and <
	maps.Copy(press.dies[0], cutDies(fonts[0]))
	for _, f := range fonts[2:] {
		press.faces = append(press.faces, sized(f, 24), sized(f, 33))
	}
	return press, nil
}

func sized(f *opentype.Font, pixels float64) font.Face {
	face, _ := opentype.NewFace(f, &opentype.FaceOptions{Size: pixels, DPI: 72}) // never fails
	return face
}

func cutDies(ocrb *opentype.Font) map[rune]*image.Gray {
	advance, _ := sized(ocrb, 100).GlyphAdvance('0')
	face := sized(ocrb, 100*diePitch*64/float64(advance))
	dies := map[rune]*image.Gray{}
	for _, char := range glyph.Alphabet {
		if _, _, ok := face.GlyphBounds(char); !ok {
			continue
		}
		die := blank(dieSide, dieSide, 0)
		write(die, face, (dieSide-diePitch)/2, (dieSide+diePitch)/2, 255, string(char))
		for i, v := range scan.Blur(die, dieBlur) {
			die.Pix[i] = scan.Byte(v)
		}
		dies[char] = die
	}
	return dies
}

// Between is a uniform random number.
func (p *Press) Between(low, high float64) float64 { return low + (high-low)*p.Float64() }

// Chance is true with the given probability.
func (p *Press) Chance(probability float64) bool { return p.Float64() < probability }

// Text is n characters drawn from those given.
func (p *Press) Text(from string, n int) string {
	choices, text := []rune(from), make([]rune, n)
	for i := range text {
		text[i] = choices[p.IntN(len(choices))]
	}
	return string(text)
}

// Type is how a printer sets OCR-B.
type Type struct {
	Cut    int     // 0 for round ends, 1 for square
	Size   float64 // 1 fills the pitch
	Weight float64 // 0.5 is the font's own; more is bolder
	Wobble float64 // how far shapes and positions stray, in cells
	Ink    uint8
}

// PlainType is the font as designed.
var PlainType = Type{Size: 1, Weight: 0.5, Ink: 16}

// RandomType covers the printers of many issuers.
func (p *Press) RandomType() Type {
	return Type{p.IntN(2), p.Between(0.86, 1.06), p.Between(0.33, 0.76), p.Between(0, 0.025), uint8(p.IntN(70))}
}

// Stamp prints a line of a zone whose first cell is centred on at.
func (p *Press) Stamp(page *image.Gray, t Type, at scan.Point, text string) []glyph.Pose {
	poses := make([]glyph.Pose, len(text))
	zoom := diePitch / (Pitch * t.Size)
	sharpness := float32(dieBlur * math.Sqrt(2*math.Pi) / zoom)
	for i, char := range text {
		centre := at + complex(float64(i*Pitch), 0)
		poses[i] = glyph.Pose{Centre: centre, Right: Pitch, Down: complex(0, Pitch*t.Size)}
		stray := func() scan.Point { return cmplx.Rect(p.Between(0, t.Wobble), p.Between(0, 2*math.Pi)) }
		die, shift, skew, bulge := p.dies[t.Cut][char], stray()*diePitch, 2*stray(), stray()*4/diePitch
		box := image.Rect(-Pitch/2-1, -Pitch*3/4, Pitch/2+2, Pitch*3/4).Add(image.Pt(int(real(centre)), int(imag(centre)))).Intersect(page.Rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				d := scan.Times(scan.Pixel(x, y)-centre, zoom)
				depth := scan.At(die, d+shift+skew*cmplx.Conj(d)+bulge*d*d+dieSide/2*(1+1i)) / 255
				if cover := (depth-float32(1-t.Weight))*sharpness + 0.5; cover > 0 && depth > 0.02 {
					tint(page, x, y, t.Ink, cover)
				}
			}
		}
	}
	return poses
}

// Prose prints meaningless words in an ordinary font along the given baseline.
func (p *Press) Prose(page *image.Gray, baseline int, ink uint8) {
	scripts := []string{"aabcdeeefghiiklmnnooprrssttuvwy", "aeinorstlmdgp", "ABCDEFGHIJKLMNOPRSTUVY", "0123456789-/.", "여권국적성명발급일기간만료체류"}
	face, text := p.IntN(len(p.faces)), ""
	if face >= 2 {
		scripts = scripts[:len(scripts)-1] // only the first font has Hangul
	}
	for range page.Rect.Dx() / 90 {
		text += p.Text(scripts[p.IntN(len(scripts))], 2+p.IntN(7)) + " "
	}
	write(page, p.faces[face], p.IntN(20), baseline, ink, text)
}

// Background lays a security print over a blank page: fine waves, or pale words.
func (p *Press) Background(page *image.Gray) {
	if p.Chance(0.3) {
		ink, leading := uint8(float64(page.Pix[0])*p.Between(0.6, 0.9)), 22+p.IntN(50)
		for baseline := p.IntN(leading); baseline < page.Rect.Dy(); baseline += leading {
			p.Prose(page, baseline, ink)
		}
		return
	}
	for range 1 + p.IntN(2) {
		spacing, height, length := p.Between(7, 40), p.Between(0, 30), p.Between(8, 60)
		slope, drift, depth, thickness := p.NormFloat64()*0.6, p.Between(0, 0.6), p.Between(0.05, 0.35), p.Between(1, 2.2)
		reach := math.Abs(slope)*float64(page.Rect.Dx()) + height
		for start := -reach; start < float64(page.Rect.Dy())+reach; start += spacing {
			for x := range page.Rect.Dx() {
				y := start + slope*float64(x)
				if y < -height || y > float64(page.Rect.Dy())+height {
					continue
				}
				y += height * math.Sin(float64(x)/length+drift*start/spacing)
				for row := max(int(y-thickness), 0); row < min(int(y+thickness+1), page.Rect.Dy()); row++ {
					tint(page, x, row, 0, float32(depth*min(max(thickness-math.Abs(float64(row)-y), 0), 1)))
				}
			}
		}
	}
}

// Blemish leaves a scratch, a pen stroke, a blot or a worn patch around at.
func (p *Press) Blemish(page *image.Gray, at scan.Point) {
	length, width := p.Between(10, 70), p.Between(0.7, 2.5)
	if p.Chance(0.5) {
		length, width = p.Between(4, 30), p.Between(4, 16)
	}
	turn, shade, opacity := cmplx.Rect(1, p.Between(0, math.Pi)), uint8(p.IntN(2)*200+p.IntN(56)), p.Between(0.5, 1.3)
	box := image.Rect(-70, -70, 70, 70).Add(image.Pt(int(real(at)), int(imag(at)))).Intersect(page.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			d := (scan.Pixel(x, y) - at) * turn
			if inside := 1 - real(d)*real(d)/(length*length) - imag(d)*imag(d)/(width*width); inside > 0 {
				tint(page, x, y, shade, float32(opacity*min(3*inside, 1)))
			}
		}
	}
}

// Paper is a blank page of a random shade.
func (p *Press) Paper(width, height int) *image.Gray {
	return blank(width, height, uint8(195+p.IntN(60)))
}

func blank(width, height int, shade uint8) *image.Gray {
	page := image.NewGray(image.Rect(0, 0, width, height))
	for i := range page.Pix {
		page.Pix[i] = shade
	}
	return page
}

func fill(page *image.Gray, box image.Rectangle, shade uint8) {
	draw.Draw(page, box, image.NewUniform(color.Gray{Y: shade}), image.Point{}, draw.Src)
}

func write(page *image.Gray, face font.Face, x, baseline int, ink uint8, text string) {
	(&font.Drawer{Dst: page, Src: image.NewUniform(color.Gray{Y: ink}), Face: face, Dot: fixed.P(x, baseline)}).DrawString(text)
}

func tint(page *image.Gray, x, y int, shade uint8, cover float32) {
	v := &page.Pix[y*page.Stride+x]
	*v = scan.Byte(float32(*v) + (float32(shade)-float32(*v))*min(cover, 1))
}
