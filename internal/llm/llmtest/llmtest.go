// Package llmtest is an OpenAI-compatible endpoint on loopback, for tests.
package llmtest

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/munjigi/munjigi/internal/llm"
)

// Serve returns settings for a model whose every reply is what answer makes of
// the request. Each reply counts 11 input and 7 output tokens.
func Serve(t testing.TB, answer func(llm.Request) string) llm.Settings {
	return ServeHTTP(t, func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			Messages []struct {
				Content string `json:"content"`
			} `json:"messages"`
			Format struct {
				Schema struct {
					Name string `json:"name"`
				} `json:"json_schema"`
			} `json:"response_format"`
		}
		if err := json.UnmarshalRead(r.Body, &body); err != nil || len(body.Messages) != 2 {
			t.Errorf("not a structured chat request: %v", err)
			return
		}
		Reply(w, answer(llm.Request{System: body.Messages[0].Content, User: body.Messages[1].Content, SchemaName: body.Format.Schema.Name}))
	})
}

// ServeHTTP returns settings for an endpoint that is the given handler.
func ServeHTTP(t testing.TB, handler http.HandlerFunc) llm.Settings {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return llm.Settings{BaseURL: server.URL + "/v1", Model: "test-model", Timeout: time.Minute, MaxRetries: 2}
}

// Reply writes a chat completion whose message is content.
func Reply(w http.ResponseWriter, content string) {
	quoted, _ := json.Marshal(content)
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write([]byte(`{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":` + string(quoted) +
		`}}],"usage":{"prompt_tokens":11,"completion_tokens":7}}`))
}
