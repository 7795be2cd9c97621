package airun_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/hrapi"
	"github.com/munjigi/munjigi/internal/app/apptest"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
)

// BenchmarkRun has client, server and runtime in one process, for profiling.
// `make bench` measures the real binary.
func BenchmarkRun(b *testing.B) {
	runtime := gatetest.New(b)
	runtime.Otherwise(gatetest.Conversation(stay, name, gatetest.Analyze()))
	server := apptest.Start(b, append(runtime.Environ(), "AI_RUNTIME_MAX_CONCURRENT_CALLS=64")...)
	ctx, hr := b.Context(), server.Company().HR
	apptest.OK(hr.CreateWorkerWithResponse(ctx, hrapi.WorkerCreateRequest{DisplayName: name}))(b)
	// Not apptest's client, which would spend the time on checking replies.
	client, err := hrapi.NewClientWithResponses(server.URL+"/api/v1",
		hrapi.WithHTTPClient(&http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}),
		hrapi.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
			r.Header.Set("Authorization", "Bearer "+hr.Token)
			return nil
		}))
	if err != nil {
		b.Fatal(err)
	}
	b.SetParallelism(16)
	b.ResetTimer()
	b.RunParallel(func(more *testing.PB) {
		for more.Next() {
			run := apptest.OK(client.CreateAIRunWithResponse(ctx,
				&hrapi.CreateAIRunParams{IdempotencyKey: uuid.NewString()}, hrapi.CreateAIRunRequest{Instruction: instruction}))(b).JSON202
			apptest.OK(client.StreamAIRunEventsWithResponse(ctx, run.AiRunID, &hrapi.StreamAIRunEventsParams{}))(b)
		}
	})
}
