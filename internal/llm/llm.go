// Package llm makes structured calls to an OpenAI-compatible endpoint. Its
// errors never hold a prompt, a reply or a key.
package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"
)

// MaxReplyBytes caps an HTTP reply, after decompression.
const MaxReplyBytes = 2 << 20

// The failures of Complete, besides the caller's own cancellation.
var (
	ErrTimeout     = errors.New("the model did not answer in time")
	ErrUnavailable = errors.New("the model endpoint failed")
	ErrBadReply    = errors.New("the model's reply is unusable")
)

// Client calls one model. It is safe for concurrent use.
type Client struct {
	chat    openai.ChatCompletionService
	model   string
	timeout time.Duration
}

// New fails on incomplete or wrong settings, naming the variable.
func New(settings Settings) (*Client, error) {
	if err := settings.check(); err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if settings.Local() {
		transport.Proxy = nil // net/http would send LOCALHOST, in capitals, through HTTP_PROXY
	}
	options := []option.RequestOption{
		option.WithBaseURL(settings.BaseURL),
		option.WithMaxRetries(settings.MaxRetries),
		option.WithHTTPClient(&http.Client{
			Transport: transport,
			// A redirect would carry the prompt to a host that nobody chose.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}),
	}
	if settings.APIKey != "" {
		options = append(options, option.WithAPIKey(settings.APIKey))
	}
	// Unlike openai.NewClient, a bare service reads no OPENAI_* variable.
	return &Client{openai.NewChatCompletionService(options...), settings.Model, settings.Timeout}, nil
}

// Model is the model's name, as configured.
func (c *Client) Model() string { return c.model }

// Request is one prompt and the shape of its answer.
type Request struct {
	System, User string
	// SchemaName holds letters, digits, '_' and '-'.
	SchemaName string
	// Schema is a JSON Schema for strict structured output: every property is
	// required and additionalProperties is false.
	Schema []byte
}

// Usage is what calls have cost.
type Usage struct {
	Attempts                  int // HTTP requests, retries included
	InputTokens, OutputTokens int64
}

// Add counts another call in.
func (u *Usage) Add(other Usage) {
	u.Attempts += other.Attempts
	u.InputTokens += other.InputTokens
	u.OutputTokens += other.OutputTokens
}

// Complete parses the model's answer strictly into out: an unknown or repeated
// key, a code fence or a cut-off reply is ErrBadReply, and is never repaired.
// The values remain the model's word, for the caller to check. Connection
// failures, 408, 409, 429 and 5xx are retried within the one timeout; then the
// error is ErrUnavailable or ErrTimeout. Usage is valid on failure too.
func (c *Client) Complete(ctx context.Context, request Request, out any) (Usage, error) {
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()

	var usage Usage
	var status int // of the last attempt; 0 if it got no reply
	observe := func(r *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		usage.Attempts++
		status = 0
		response, err := next(r)
		if err == nil {
			status = response.StatusCode
			response.Body = http.MaxBytesReader(nil, response.Body, MaxReplyBytes)
		}
		return response, err
	}
	reply, err := c.chat.New(limited, openai.ChatCompletionNewParams{
		Model:    c.model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(request.System), openai.UserMessage(request.User)},
		ResponseFormat: openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONSchema: &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
				Name: request.SchemaName, Strict: openai.Bool(true), Schema: jsontext.Value(request.Schema),
			},
		}},
	}, option.WithMiddleware(observe))

	// The library's errors quote the reply, so none of them is passed on.
	var tooLarge *http.MaxBytesError
	switch {
	case err != nil && ctx.Err() != nil:
		return usage, ctx.Err()
	case err != nil && limited.Err() != nil:
		return usage, ErrTimeout
	case status == 0:
		return usage, fmt.Errorf("%w: no connection to MUNJIGI_LLM_BASE_URL", ErrUnavailable)
	case status != http.StatusOK:
		return usage, fmt.Errorf("%w: HTTP status %d", ErrUnavailable, status)
	case errors.As(err, &tooLarge):
		return usage, fmt.Errorf("%w: over %d bytes", ErrBadReply, MaxReplyBytes)
	case err != nil || reply == nil || len(reply.Choices) == 0:
		return usage, fmt.Errorf("%w: not a chat completion", ErrBadReply)
	}
	usage.InputTokens, usage.OutputTokens = reply.Usage.PromptTokens, reply.Usage.CompletionTokens
	return usage, parse(reply.Choices[0], out)
}

func parse(choice openai.ChatCompletionChoice, out any) error {
	content := jsontext.Value(choice.Message.Content)
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == "content_filter":
		return fmt.Errorf("%w: the model declined", ErrBadReply)
	case choice.FinishReason == "length":
		return fmt.Errorf("%w: cut off at the token limit", ErrBadReply)
	case content.Kind() != '{' || json.Unmarshal(content, out, json.RejectUnknownMembers(true)) != nil:
		return fmt.Errorf("%w: not JSON of the requested shape", ErrBadReply)
	}
	return nil
}
