package specimen

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/cmplx"
	"strings"

	"github.com/munjigi/munjigi/internal/agent/mrz"
	"github.com/munjigi/munjigi/internal/agent/scan"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// Holder is an invented person and their passport.
type Holder struct {
	Country, Surname, GivenNames, Number, Sex, Optional string
	Birth, Expiry                                       calendar.Date
}

// Zone is the holder's two lines.
func (h Holder) Zone() [2]string {
	pad := func(text string, width int) string {
		return (strings.ReplaceAll(text, " ", "<") + strings.Repeat("<", width))[:width]
	}
	checked := func(text string) string { return text + string(mrz.CheckDigit(text)) }
	short := func(day calendar.Date) string { return checked(strings.ReplaceAll(string(day[2:]), "-", "")) }
	number, birth, rest := checked(pad(h.Number, 9)), short(h.Birth), short(h.Expiry)+checked(pad(h.Optional, 14))
	return [2]string{
		pad("P<"+h.Country+h.Surname+"<<"+h.GivenNames, 44),
		number + h.Country + birth + h.Sex + rest + string(mrz.CheckDigit(number+birth+rest)),
	}
}

// RandomHolder has names of random letters, which no reader can guess.
func (p *Press) RandomHolder() Holder {
	const letters, digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	name := func(words int) string {
		var parts []string
		for range words {
			parts = append(parts, p.Text(letters+"AAEEIIOOUUNNHG", 2+p.IntN(6)))
		}
		return strings.Join(parts, " ")
	}
	countries := []string{"KOR", "PHL", "JPN", "CHN", "VNM"}
	return Holder{
		Country: countries[p.IntN(len(countries))], Surname: name(1 + p.IntN(4)/3), GivenNames: name(1 + p.IntN(3)),
		Number:   p.Text(letters, 1) + p.Text(letters+digits+digits, 1) + p.Text(digits, 6) + p.Text(letters+digits+digits, p.IntN(2)),
		Sex:      p.Text("MF", 1),
		Optional: []string{"", "", p.Text(digits, 12), p.Text(letters+digits, 14)}[p.IntN(4)],
		Birth:    calendar.Date("1960-01-01").AddDays(p.IntN(17000)), Expiry: calendar.Date("2026-01-01").AddDays(p.IntN(4000)),
	}
}

// Passport prints a data page of 125 by 88 mm, with the lines as its zone.
func (p *Press) Passport(h Holder, lines []string, t Type, patterned bool) *image.Gray {
	page := blank(1250, 880, 240)
	if patterned {
		p.Background(page)
	}
	small, large := sized(p.sans, 22), sized(p.sans, 34)
	write(page, sized(p.sans, 56), 70, 100, 20, "SPECIMEN")
	write(page, large, 420, 94, 20, "PASSPORT - NOT A TRAVEL DOCUMENT")
	portrait(page, image.Rect(70, 170, 350, 560))
	for i, row := range [][2]string{
		{"Surname", h.Surname}, {"Given names", h.GivenNames}, {"Passport no.", h.Number}, {"Nationality", h.Country},
		{"Date of birth", string(h.Birth)}, {"Sex", h.Sex}, {"Date of expiry", string(h.Expiry)},
	} {
		write(page, small, 420, 200+60*i, 80, row[0])
		write(page, large, 620, 200+60*i, 20, row[1])
	}
	spacing := Pitch * (2.5 - 20*t.Wobble)
	for i, line := range lines {
		p.Stamp(page, t, complex(87, 745+float64(i)*spacing), line)
	}
	return page
}

func portrait(page *image.Gray, box image.Rectangle) {
	fill(page, box, 205)
	unit, middle := box.Dx()/10, (box.Min.X+box.Max.X)/2
	fill(page, image.Rect(middle-2*unit, box.Min.Y+2*unit, middle+2*unit, box.Min.Y+7*unit), 130)
	fill(page, image.Rect(middle-4*unit, box.Min.Y+8*unit, middle+4*unit, box.Max.Y), 130)
}

// Conditions are the kinds of sheet that the reader is measured on.
var Conditions = []string{"scan", "photo", "small", "desk", "12mp", "harsh", "blemished", "wrong-digit", "no-zone"}

// Sheet is a JPEG file and the truth about it.
type Sheet struct {
	File   []byte
	Holder Holder
	Lines  []string // as printed; none for a page without a zone
}

// Sheet makes a random sheet under one of the Conditions.
func (p *Press) Sheet(condition string) Sheet {
	sheet := Sheet{Holder: p.RandomHolder()}
	zone := sheet.Holder.Zone()
	if condition == "wrong-digit" {
		line, at := []byte(zone[1]), []int{9, 19, 27, 43, 4}[p.IntN(5)]
		line[at] = '0' + (line[at]-'0'+1+byte(p.IntN(9)))%10
		zone[1], sheet.Holder.Number = string(line), strings.TrimRight(string(line[:9]), "<")
	}
	if condition != "no-zone" {
		sheet.Lines = zone[:]
	}
	page := p.Passport(sheet.Holder, sheet.Lines, p.RandomType(), p.Chance(0.6))
	if condition == "blemished" {
		for range 2 {
			p.Blemish(page, complex(p.Between(200, 700), p.Between(730, 820)))
		}
	}

	widths := map[string][2]float64{"small": {330, 560}, "desk": {500, 900}, "12mp": {1300, 2800}}
	width := cmp.Or(widths[condition], [2]float64{600, 1250})
	camera := Camera{Zoom: cmplx.Rect(p.Between(width[0], width[1])/1250, p.NormFloat64()*0.03+float64(p.IntN(4))*math.Pi/2)}
	if condition != "scan" {
		camera.Zoom *= p.Direction(1)
		camera.Tilt, camera.Skew, camera.Curl = p.Direction(p.Between(0, 0.0003)), p.Direction(p.Between(0, 0.1)), p.NormFloat64()*0.00003
	}
	camera.Frame(page)
	if size, ok := map[string]image.Point{"desk": {1600, 1200}, "12mp": {4000, 3000}}[condition]; ok {
		page = p.desk(page)
		camera.Size, camera.Aim = size, scan.Pixel(page.Rect.Dx()/2, page.Rect.Dy()/2+200)
	}
	p.Spoil(&camera, cmp.Or(map[string]float64{"scan": 0.4, "harsh": 1.15}[condition], 0.75))
	sheet.File = p.Shoot(page, camera)
	return sheet
}

// desk lays a page on the middle of a larger one that is full of text.
func (p *Press) desk(page *image.Gray) *image.Gray {
	under := p.Paper(2200, 1900)
	for baseline := 60; baseline < 1900; baseline += 40 + p.IntN(40) {
		p.Prose(under, baseline, uint8(p.IntN(90)))
	}
	p.Stamp(under, PlainType, 300+200i, fmt.Sprintf("%038d", p.Uint64()))
	draw.Draw(under, page.Rect.Add(under.Rect.Max.Sub(page.Rect.Max).Div(2)), page, image.Point{}, draw.Src)
	return under
}
