//go:build shared

package reading

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
)

func TestSharedPassports(t *testing.T) {
	const dir = "../../../../shared/data/passports/"
	var sheets []struct {
		File        string   `json:"file"`
		Surname     string   `json:"surname"`
		GivenNames  string   `json:"given_names"`
		Number      string   `json:"passport_number"`
		Issuer      string   `json:"issuing_state"`
		Nationality string   `json:"nationality"`
		Birth       string   `json:"birth_date"`
		Sex         string   `json:"sex"`
		Expiry      string   `json:"expiry_date"`
		Failing     []string `json:"failing_checks"`
	}
	if err := json.Unmarshal(load(t, dir+"expected.json"), &sheets); err != nil {
		t.Fatal(err)
	}
	for _, s := range sheets {
		reply := judged(t, load(t, dir+s.File), s.Issuer)
		want := api.OCRFields{
			"surname": s.Surname, "given_names": s.GivenNames, "passport_number": s.Number, "nationality": s.Nationality,
			"sex": s.Sex, "date_of_birth": s.Birth, "passport_expiry_date": s.Expiry,
		}
		unflagged := func(check string) bool { return !slices.Contains(reply.ReviewReasons, "check_digit_failed:"+check) }
		if !maps.Equal(reply.Fields, want) || (reply.OCRStatus == api.OCRStatusSucceeded) != (len(s.Failing) == 0) || slices.ContainsFunc(s.Failing, unflagged) {
			t.Errorf("%s: %+v", s.File, reply)
		}
	}
}
