package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"strings"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/hr/actor"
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
	Story        string `json:"story"` // a key of stories
}

// openCompany makes the sample company and logs its HR person in.
func openCompany(ctx context.Context, server *app.App, out io.Writer) (*person, error) {
	hr := &person{
		out: out, today: calendar.Of(server.DB.Now()),
		email: "hr@example.com", password: "demo-1" + strings.ToLower(rand.Text()[:8]),
	}
	_, member, err := server.Auth.CreateCompany(ctx, companyName, auth.NewMember{Email: hr.email, DisplayName: "인사 담당자", Password: hr.password})
	if err != nil {
		return nil, err
	}
	hr.actor = member.Actor(actor.Actor{RequestID: "demo"})
	if err := hr.logIn(ctx, server.PublicURL+api.Base); err != nil {
		return nil, err
	}

	workers, err := readWorkers("demo/workers.json")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, w := range workers {
		if _, err := hr.hire(ctx, w); err != nil {
			return nil, err
		}
		names = append(names, w.Name)
	}
	hr.heading("Sample company %s, with synthetic workers", companyName)
	hr.say("workers", "%s", strings.Join(names, ", "))
	return hr, nil
}

func readWorkers(file string) (workers []sampleWorker, err error) {
	text, err := fixtures.FS.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &workers)
	}
	return workers, err
}

func (p *person) hire(ctx context.Context, w sampleWorker) (uuid.UUID, error) {
	var activityEnd *string
	if w.ContractDays != nil {
		activityEnd = p.day(new(*w.ContractDays + 2*365))
	}
	hired, err := p.api.CreateWorkerWithResponse(ctx, hrapi.WorkerCreateRequest{
		DisplayName: w.Name, NationalityCode: &w.Nationality, PreferredLanguage: &w.Language, VisaType: new("E-9"),
		StayExpiryDate: p.day(w.StayDays), ContractEndDate: p.day(w.ContractDays), EmploymentPermitEndDate: p.day(w.ContractDays),
		EmploymentActivityEndDate: activityEnd,
	})
	if err != nil {
		return uuid.Nil, err
	}
	return hired.JSON201.WorkerID, nil
}

func (p *person) day(fromToday *int) *string {
	if fromToday == nil {
		return nil
	}
	return new(string(p.today.AddDays(*fromToday)))
}
