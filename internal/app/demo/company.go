package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"strings"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/hr/auth"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/web/api"
)

const companyName = "한빛정밀"

// sampleWorker has its dates as days from today, so the sample never ages.
type sampleWorker struct {
	Name         string `json:"name"`
	Nationality  string `json:"nationality"`
	Language     string `json:"language"`
	StayDays     *int   `json:"stay_days"`
	ContractDays *int   `json:"contract_days"`
}

// openCompany makes the sample company and logs its HR person in.
func openCompany(ctx context.Context, server *app.App, out io.Writer) (*person, error) {
	hr := &person{
		out: out, today: calendar.Of(server.DB.Now()),
		email: "hr@example.com", password: "demo-1" + strings.ToLower(rand.Text()[:8]),
	}
	_, _, err := server.Auth.CreateCompany(ctx, companyName, auth.NewMember{Email: hr.email, DisplayName: "인사 담당자", Password: hr.password})
	if err != nil {
		return nil, err
	}
	if err := hr.logIn(ctx, server.PublicURL+api.Base); err != nil {
		return nil, err
	}

	text, err := fixtures.FS.ReadFile("demo/workers.json")
	if err != nil {
		return nil, err
	}
	var workers []sampleWorker
	if err := json.Unmarshal(text, &workers); err != nil {
		return nil, err
	}
	var names []string
	for _, w := range workers {
		_, err := hr.api.CreateWorkerWithResponse(ctx, hrapi.WorkerCreateRequest{
			DisplayName: w.Name, NationalityCode: &w.Nationality, PreferredLanguage: &w.Language, VisaType: new("E-9"),
			StayExpiryDate: hr.day(w.StayDays), ContractEndDate: hr.day(w.ContractDays), EmploymentPermitEndDate: hr.day(w.ContractDays),
		})
		if err != nil {
			return nil, err
		}
		names = append(names, w.Name)
	}
	hr.heading("Sample company %s, with synthetic workers", companyName)
	hr.say("workers", "%s", strings.Join(names, ", "))
	return hr, nil
}

func (p *person) day(fromToday *int) *string {
	if fromToday == nil {
		return nil
	}
	return new(string(p.today.AddDays(*fromToday)))
}
