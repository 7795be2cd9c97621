package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/calendar"
	"github.com/munjigi/munjigi/internal/web/console/consoletest"
)

const statusOK = http.StatusOK

// desk is a company on a running server, with its HR member logged in.
type desk struct {
	*apptest.App
	t       testing.TB
	company *apptest.Company
	hr      *consoletest.Session
}

func newDesk(t testing.TB, settings ...string) *desk {
	a := apptest.Start(t, settings...)
	d := &desk{App: a, t: t, company: a.Company()}
	d.hr = d.as(d.company.HR)
	return d
}

func newDeskWithAI(t testing.TB, script ...gatetest.Step) *desk {
	return newDesk(t, gatetest.New(t, script...).Environ()...)
}

func (d *desk) as(u *apptest.User) *consoletest.Session {
	d.t.Helper()
	return consoletest.LogIn(d.t, d.URL, u.Email, apptest.Password)
}

func (d *desk) inDays(n int) string { return string(calendar.Of(d.Now()).AddDays(n)) }

// hire adds a worker whose stay ends in so many days, and returns their page.
func (d *desk) hire(name string, stayDays int) string {
	d.t.Helper()
	w, err := d.Workers.Create(d.t.Context(), d.company.HR.Actor, worker.Values{
		worker.DisplayName: name, worker.Nationality: "VN", worker.Language: "vi", worker.VisaType: "E-9", worker.StayExpiry: d.inDays(stayDays),
	})
	if err != nil {
		d.t.Fatal(err)
	}
	return "/workers/" + w.ID.String()
}

// settled is a run's page once its event stream has ended.
func (d *desk) settled(run consoletest.Page) consoletest.Page {
	d.t.Helper()
	d.hr.Get(run.Is(statusOK).Path + "/events?after=0").Is(statusOK)
	return d.hr.Get(run.Path)
}

func (d *desk) ask(instruction string) consoletest.Page {
	d.t.Helper()
	return d.settled(d.hr.Post("/runs", "instruction", instruction))
}

func (d *desk) upload(csv string) consoletest.Page {
	d.t.Helper()
	return d.hr.Upload("/imports", "file", "명부.csv", []byte(csv)).Is(statusOK)
}

func lastPart(path string) string { return path[strings.LastIndex(path, "/")+1:] }
