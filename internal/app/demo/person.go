package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// person plays HR through the generated client, and says what happens.
type person struct {
	api                    *hrapi.ClientWithResponses
	out                    io.Writer
	actor                  actor.Actor // for what is set up through the services
	today                  calendar.Date
	email, password, token string
}

func (p *person) logIn(ctx context.Context, baseURL string) (err error) {
	if p.api, err = hrapi.NewClientWithResponses(baseURL, hrapi.WithHTTPClient(p)); err != nil {
		return err
	}
	login, err := p.api.LoginWithResponse(ctx, hrapi.LoginRequest{Email: p.email, Password: p.password})
	if err == nil {
		p.token = login.JSON200.AccessToken
	}
	return err
}

// refusal is an error body of the API.
type refusal struct{ body hrapi.Error }

func (r refusal) Error() string { return r.body.Code + ": " + r.body.Message }

// Do sends the login, and turns any reply that is not a success into a refusal.
func (p *person) Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil || response.StatusCode < http.StatusBadRequest {
		return response, err
	}
	defer func() { _ = response.Body.Close() }()
	var refused refusal
	if err := json.NewDecoder(response.Body).Decode(&refused.body); err != nil {
		return nil, fmt.Errorf("%s %s: %s", request.Method, request.URL.Path, response.Status)
	}
	return nil, refused
}

func (p *person) heading(format string, args ...any) {
	_, _ = fmt.Fprintf(p.out, "\n"+format+"\n", args...)
}

func (p *person) say(who, format string, args ...any) {
	_, _ = fmt.Fprintf(p.out, "  %-9s %s\n", who, fmt.Sprintf(format, args...))
}
