package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

// With this variable set, the test binary is the real command.
const asCommand = "MUNJIGI_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

// serveProcess starts `munjigi serve` and returns a client with the given login.
func serveProcess(t *testing.T, environ []string, token string) (*exec.Cmd, *hrapi.ClientWithResponses) {
	t.Helper()
	process := exec.CommandContext(t.Context(), os.Args[0], "serve")
	process.Env = append(environ, asCommand+"=1", "MUNJIGI_LISTEN=127.0.0.1:0")
	logs, err := process.StderrPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Wait() })
	var listening struct{ URL string }
	for lines := bufio.NewScanner(logs); listening.URL == ""; {
		if !lines.Scan() || json.Unmarshal(lines.Bytes(), &listening) != nil {
			t.Fatalf("the server did not start: %s", lines.Text())
		}
	}
	go func() { _, _ = io.Copy(io.Discard, logs) }()
	client, err := hrapi.NewClientWithResponses(listening.URL+"/api/v1", hrapi.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+token)
		return nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	return process, client
}

func TestRunsSurviveAKill(t *testing.T) {
	t.Parallel()
	const slots, runs = 8, 40
	ctx, setUp, runtime := t.Context(), apptest.Start(t), gatetest.New(t)
	hr := setUp.Company().HR
	apptest.OK(hr.CreateWorkerWithResponse(ctx, hrapi.WorkerCreateRequest{DisplayName: "응웬반안"}))(t)
	setUp.Stop()
	environ := append(runtime.Environ(), "MUNJIGI_DATA_DIR="+setUp.Settings.DataDir,
		"MUNJIGI_DATABASE_URL="+setUp.Settings.DatabaseURL, "MUNJIGI_SECRET_KEY="+setUp.Settings.SecretKey)

	inFlight := make(chan struct{})
	runtime.Otherwise(gatetest.Conversation("WF-STY-001", "응웬반안", gatetest.Hold(inFlight, nil, nil)))
	first, client := serveProcess(t, environ, hr.Token)
	var ids []uuid.UUID
	for i := range runs {
		ids = append(ids, apptest.OK(client.CreateAIRunWithResponse(ctx,
			&hrapi.CreateAIRunParams{IdempotencyKey: strconv.Itoa(i)}, hrapi.CreateAIRunRequest{Instruction: "응웬반안 체류연장"}))(t).JSON202.AiRunID)
	}
	for range slots {
		<-inFlight
	}
	if err := first.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = first.Wait()

	runtime.Otherwise(gatetest.Conversation("WF-STY-001", "응웬반안", gatetest.Analyze()))
	_, client = serveProcess(t, environ, hr.Token)
	interrupted := 0
	for _, id := range ids {
		apptest.OK(client.StreamAIRunEventsWithResponse(ctx, id, &hrapi.StreamAIRunEventsParams{}))(t)
		run := apptest.OK(client.GetAIRunWithResponse(ctx, id))(t).JSON200
		calls := 0
		for _, request := range runtime.Requests() {
			calls += bytes.Count(request.Body, []byte(run.RequestID.String()))
		}
		if len(run.Questions) == 0 || calls != run.AttemptCount {
			t.Errorf("%d calls for %+v", calls, run)
		}
		if run.Attempts[1].State == hrapi.RuntimeAttemptStateINTERRUPTED {
			interrupted++
		}
	}
	if interrupted != slots {
		t.Errorf("%d runs were interrupted, want the %d in flight", interrupted, slots)
	}
}
