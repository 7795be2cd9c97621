// Write makes the committed specimens: the demo company's documents and the
// zone reader's test sheets. Run it from the project's root.
//
//	go run ./internal/agent/specimen/write
package main

import (
	"image"
	"log"
	"math/cmplx"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/internal/agent/specimen"
)

var (
	holder = specimen.Holder{
		Country: "VNM", Surname: "NGUYEN", GivenNames: "VAN AN", Number: "C0123456", Sex: "M", Birth: "1995-03-14", Expiry: "2035-08-20",
	}
	resident = specimen.Resident{
		Number: "950314-5000000", Name: "NGUYEN VAN AN", Country: "VIETNAM", Status: "비전문취업(E-9)",
		Periods:   [][2]string{{"2024.04.01", "2026.03.31"}, {"2026.04.01", "2027.03.31"}},
		Addresses: [][2]string{{"2024.04.08", "경기도 예시시 시험로 12"}},
	}
)

const sheetDir = "internal/agent/mrz/testdata/"

func main() {
	press, err := specimen.NewPress(2)
	if err != nil {
		log.Fatal(err)
	}
	zone, files := holder.Zone(), map[string][]byte{}
	for _, page := range []struct {
		name    string
		picture *image.Gray
	}{
		{"passport", press.Passport(holder, zone[:], specimen.PlainType, false)},
		{"arc-front", press.CardFront(resident)}, {"arc-back", press.CardBack(resident)},
	} {
		camera := specimen.Camera{Zoom: cmplx.Rect(0.8, -0.03), Tilt: 0.00003i, Blur: 0.5, Shadow: 0.15, Quality: 70}
		camera.Frame(page.picture)
		files["fixtures/demo/"+page.name+".jpg"] = press.Shoot(page.picture, camera)
	}
	printed := map[string][]string{}
	for _, condition := range []string{"scan", "photo", "small", "wrong-digit", "no-zone"} {
		sheet := press.Sheet(condition)
		files[sheetDir+condition+".jpg"], printed[condition+".jpg"] = sheet.File, sheet.Lines
	}
	if files[sheetDir+"printed.json"], err = json.Marshal(printed, jsontext.Multiline(true), json.Deterministic(true)); err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
