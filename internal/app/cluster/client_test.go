//go:build integration && linux

package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/web/api"
)

const (
	email      = "hr@example.com"
	workerName = "응웬반안"
	workflow   = "WF-DOC-001" // nothing but the accept's own guard keeps it from a second case
	passport   = "M90817263"
	phone      = "01055512345"

	instruction = workerName + " 여권 " + passport + " 사본 받아줘"
)

// client is the HR API as one member calls it.
type client struct {
	*hrapi.ClientWithResponses
	token string
}

func newClient(t testing.TB, address, token string, through hrapi.HttpRequestDoer) *client {
	c := &client{token: token}
	var err error
	c.ClientWithResponses, err = hrapi.NewClientWithResponses("http://"+address+api.Base, hrapi.WithHTTPClient(through),
		hrapi.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
			r.Header.Set("Authorization", "Bearer "+c.token)
			return nil
		}))
	must(t, err)
	return c
}

// openOffice makes a company with one worker, and returns its member's token.
func openOffice(t testing.TB, on instance) string {
	c, agreed := newClient(t, on.address(), "", http.DefaultClient), hrapi.Consent{Agreed: true, Version: "1.0"}
	apptest.OK(c.SignupWithResponse(t.Context(), hrapi.SignupRequest{
		CompanyName: "한빛정밀", DisplayName: "인사 담당자", Email: email, Password: apptest.Password,
		Agreements: hrapi.Consents{ServiceTerms: agreed, PrivacyPolicy: agreed, Marketing: agreed},
	}))(t)
	c.logIn(t)
	apptest.OK(c.CreateWorkerWithResponse(t.Context(), hrapi.WorkerCreateRequest{DisplayName: workerName}))(t)
	return c.token
}

func (c *client) logIn(t testing.TB) {
	c.token = apptest.OK(c.LoginWithResponse(t.Context(), hrapi.LoginRequest{Email: email, Password: apptest.Password}))(t).JSON200.AccessToken
}

func (c *client) instruct(t testing.TB, key, text string) uuid.UUID {
	t.Helper()
	return apptest.OK(c.CreateAIRunWithResponse(t.Context(),
		&hrapi.CreateAIRunParams{IdempotencyKey: key}, hrapi.CreateAIRunRequest{Instruction: text}))(t).JSON202.AiRunID
}

// await follows a run's stream, again if need be, until the run is at rest.
func (c *client) await(t testing.TB, id uuid.UUID) *hrapi.AIRun {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for {
		apptest.OK(c.StreamAIRunEventsWithResponse(ctx, id, &hrapi.StreamAIRunEventsParams{}))(t)
		if run := apptest.OK(c.GetAIRunWithResponse(ctx, id))(t).JSON200; run.Status == "SUCCEEDED" || run.Status == "FAILED" {
			return run
		}
	}
}

// upload stores a scan that no other upload equals.
func (c *client) upload(t testing.TB, size int) (id uuid.UUID, content []byte) {
	t.Helper()
	content = append([]byte("%PDF-1.4 "+passport+uuid.NewString()), make([]byte, size)...)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", passport+".pdf")
	must(t, err)
	_, err = part.Write(content)
	must(t, errors.Join(err, form.WriteField("purpose", "여권"), form.Close()))
	return apptest.OK(c.UploadFileWithBodyWithResponse(t.Context(), form.FormDataContentType(), &body))(t).JSON201.FileID, content
}

func (c *client) holds(ctx context.Context, id uuid.UUID, content []byte) bool {
	file, err := c.DownloadFileWithResponse(ctx, id)
	return err == nil && bytes.Equal(file.Body, content)
}

// balancer sends each request to any instance, and to another whenever it gets
// no whole answer, a 429 or a 5xx. So a request may be delivered several times.
type balancer []instance

func (b balancer) Do(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(request.Context(), patience)
	defer cancel()
	for timeout := time.Second; ; timeout = min(timeout+timeout/8, 4*time.Second) {
		response, err := b.try(ctx, request, timeout)
		if err == nil {
			return response, nil
		}
		if !pause(ctx, 100*time.Millisecond) {
			return nil, err
		}
	}
}

func (b balancer) try(ctx context.Context, request *http.Request, timeout time.Duration) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request = request.Clone(ctx)
	if request.URL.Host = b[rand.N(len(b))].address(); request.URL.Host == "" {
		return nil, errors.New("the instance is down")
	}
	if request.GetBody != nil {
		request.Body, _ = request.GetBody()
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	if response.StatusCode >= http.StatusInternalServerError || response.StatusCode == http.StatusTooManyRequests {
		err = errors.New(request.URL.Path + ": " + response.Status)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, err
}
