//go:build integration

package reading

import (
	"flag"
	"fmt"
	"math/cmplx"
	"testing"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/agent/specimen"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

var (
	sheets = flag.Int("sheets", 2, "how many of each condition")
	seed   = flag.Uint64("seed", 5, "of the sheets; the net is trained on seed 1")
)

func newPress(t testing.TB) *specimen.Press {
	press, err := specimen.NewPress(*seed)
	if err != nil {
		t.Fatal(err)
	}
	return press
}

type tally struct{ sheets, fields, exact, succeeded, wrong int }

// add counts a reply. A misprinted sheet must not succeed however it is read.
func (c *tally) add(reply *api.OCRResponse, want api.OCRFields, misprinted bool) {
	exact := 0
	for key, value := range want {
		if reply.Fields[key] == value {
			exact++
		}
	}
	c.sheets, c.fields, c.exact = c.sheets+1, c.fields+len(want), c.exact+exact
	if reply.OCRStatus == api.OCRStatusSucceeded {
		c.succeeded++
		for key, value := range reply.Fields {
			misprinted = misprinted || want[key] != value
		}
		if misprinted {
			c.wrong++
		}
	}
}

func (c tally) String() string {
	return fmt.Sprintf("%d sheets, %d of %d fields exact, %d SUCCEEDED, %d of them wrong", c.sheets, c.exact, c.fields, c.succeeded, c.wrong)
}

func TestPassportAccuracy(t *testing.T) {
	press := newPress(t)
	var all tally
	for _, condition := range specimen.Conditions {
		count := *sheets
		if condition == "12mp" { // each takes seconds to make
			count /= 5
		}
		var one tally
		for range count {
			sheet := press.Sheet(condition)
			h := sheet.Holder
			want := api.OCRFields{
				"surname": h.Surname, "given_names": h.GivenNames, "passport_number": h.Number, "nationality": h.Country,
				"sex": h.Sex, "date_of_birth": string(h.Birth), "passport_expiry_date": string(h.Expiry),
			}
			if sheet.Lines == nil {
				want = nil
			}
			reply := judged(t, sheet.File, h.Country)
			one.add(reply, want, condition == "wrong-digit")
			all.add(reply, want, condition == "wrong-digit")
		}
		t.Logf("%-12s %v", condition, one)
	}
	if t.Logf("%-12s %v", "all", all); all.exact*100 < all.fields*95 || all.wrong > 0 {
		t.Error("want 95% of fields exact and no wrong success")
	}
}

func TestCardAccuracy(t *testing.T) {
	press := newPress(t)
	var all tally
	for i := range *sheets {
		granted := calendar.Date("2025-01-01").AddDays(press.IntN(700))
		expiry, status := granted.AddMonths(12+press.IntN(24)), [][2]string{{"비전문취업", "E-9"}, {"유학", "D-2"}, {"방문취업", "H-2"}}[press.IntN(3)]
		resident := specimen.Resident{
			Number: fmt.Sprintf("%02d%02d%02d-%d%06d", 70+press.IntN(30), 1+press.IntN(12), 1+press.IntN(28), 5+press.IntN(2), press.IntN(1e6)),
			Name:   "TRAN THI MAI", Country: "VIETNAM", Status: status[0] + "(" + status[1] + ")",
			Periods:   [][2]string{{string(granted.AddMonths(-12)), string(granted.AddDays(-1))}, {string(granted), string(expiry)}},
			Addresses: [][2]string{{string(granted), fmt.Sprintf("경기도 %s시 %s로 %d", press.Text("안산화성평택김포", 2), press.Text("중앙공단시민광장", 2), 1+press.IntN(300))}},
		}
		page, want := press.CardFront(resident), api.OCRFields{"alien_registration_number": resident.Number, "visa_type": status[1], "nationality": resident.Country}
		if i%2 == 1 {
			page, want = press.CardBack(resident), api.OCRFields{"stay_expiration_date": string(expiry), "residence_address_1": resident.Addresses[0][1]}
		}
		camera := specimen.Camera{Zoom: cmplx.Rect(press.Between(0.7, 1.2), press.Between(0, 6.28)), Tilt: press.Direction(0.00005)}
		camera.Frame(page)
		press.Spoil(&camera, 0.4)
		reply := judged(t, press.Shoot(page, camera), "")
		all.add(reply, want, false)
		t.Log(reply.Fields, reply.ReviewReasons)
	}
	if t.Log(all); all.exact*100 < all.fields*80 || all.wrong > 0 {
		t.Error("want 80% of fields exact and no wrong success")
	}
}
