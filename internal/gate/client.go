package gate

import (
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/filetype"
)

// Client calls a runtime through the embedded gate. Each call sends at most
// one HTTP request, and every error is a *Failure. A call that the settings
// leave off fails at once as RUNTIME_DISABLED. It is safe for concurrent use.
type Client struct {
	// Observe, if set before the first call, is told of each. The call goes out
	// under the context that it returns, and ends in done, with nil for success.
	Observe func(context.Context, Call) (_ context.Context, done func(*Failure))

	screen Screen
	lanes  map[Lane]*lane
}

// NewClient fails when Settings.Check does. The screen finds the settings'
// credentials, and the server's other secrets as given.
func NewClient(s Settings, secrets ...string) (*Client, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	runtime := func(endpoint, path string, timeout time.Duration, maxBytes int) *lane {
		return newLane(route{
			enabled: s.Enabled, url: s.resolve(endpoint, path), credential: s.Credential,
			connect: s.ConnectTimeout, timeout: timeout, maxBytes: maxBytes, slots: s.MaxCalls,
			threshold: s.BreakerThreshold, openFor: s.BreakerOpenFor,
		})
	}
	return &Client{
		screen: NewScreen(append([]string{s.Credential, s.OCRCredential}, secrets...)...),
		lanes: map[Lane]*lane{
			Analyses:   runtime(s.Endpoint, AnalysesPath, s.OverallTimeout, s.MaxResponseBytes),
			probes:     runtime("", ReadinessPath, min(s.OverallTimeout, 5*time.Second), s.MaxResponseBytes),
			Renewals:   runtime(s.RenewalEndpoint, RenewalPath, s.OverallTimeout, s.MaxResponseBytes),
			Generation: runtime(s.GenerationEndpoint, GeneratePath, s.OverallTimeout, s.MaxFileBytes),
			Conversion: runtime(s.ConversionEndpoint, ConvertPath, s.ConversionTimeout, s.MaxFileBytes),
			OCR: newLane(route{
				enabled: s.OCREnabled, url: s.resolve(s.OCREndpoint, OCRPath), credential: s.ocrCredential(),
				connect: s.OCRConnectTimeout, timeout: s.OCROverallTimeout, maxBytes: s.OCRMaxResponseBytes, slots: s.OCRMaxCalls,
				threshold: s.OCRBreakerThreshold, openFor: s.OCRBreakerOpenFor,
			}),
		},
	}, nil
}

// Screen is the secret screen, with our own credentials.
func (c *Client) Screen() Screen { return c.screen }

// Health is the state of one of Lanes.
func (c *Client) Health(lane Lane) Health { return c.lanes[lane].health() }

// Plan asks what an instruction means. The reply's catalog version is loaded,
// and is the one to give Analyze for the rest of the run.
func (c *Client) Plan(ctx context.Context, requestID, instruction string) (*api.AnalysisResponse, error) {
	request := api.AnalysisRequest{RequestID: requestID, Phase: api.PhasePlan, AnalysisInput: api.AnalysisInput{Instruction: instruction}}
	return replyOf[api.AnalysisResponse](c.send(ctx, dispatch{lane: Analyses, call: CallPlan, request: request, requestID: requestID}))
}

// Analyze sends one worker's values for the planned workflow. A candidate may
// leave out a value that was sent, but never changes one.
func (c *Client) Analyze(ctx context.Context, request api.AnalysisRequest, catalogVersion string) (*api.AnalysisResponse, error) {
	if _, loaded := catalog.Embedded().Version(catalogVersion); !loaded {
		return nil, &Failure{Code: KnowledgeVersionMismatch}
	}
	request.Phase = api.PhaseAnalyze
	return replyOf[api.AnalysisResponse](c.send(ctx, dispatch{lane: Analyses, call: CallAnalyze, request: request, requestID: request.RequestID, pinned: catalogVersion}))
}

// Readiness asks whether the runtime can serve; "not yet" is RUNTIME_UNAVAILABLE.
func (c *Client) Readiness(ctx context.Context) (*api.Readiness, error) {
	return replyOf[api.Readiness](c.send(ctx, dispatch{lane: probes, call: CallReadiness}))
}

// Renewal runs a renewal task. The reply keeps only the task type's own
// drafts, which were checked, and loses its echoes of personal data.
func (c *Client) Renewal(ctx context.Context, request api.RenewalRequest) (*api.RenewalResponse, error) {
	reply, err := replyOf[api.RenewalResponse](c.send(ctx, dispatch{lane: Renewals, call: CallRenewal, request: request, requestID: request.RequestID}))
	if err != nil {
		return nil, err
	}
	reply.Slots, reply.OCRResult = nil, nil
	reply.GeneratedDocuments = slices.DeleteFunc(reply.GeneratedDocuments, func(draft api.Draft) bool {
		template, _ := catalog.Latest().Template(draft.TemplateID)
		return template.TaskType != request.Task.TaskType
	})
	return reply, nil
}

// dispatch is one call to make.
type dispatch struct {
	lane      Lane
	call      Call
	request   any // what the gate judges; nil for readiness
	requestID string
	pinned    string
	// pack makes the parcel from the judged JSON; nil sends that JSON itself.
	pack func(judged []byte) parcel
}

func (c *Client) send(ctx context.Context, d dispatch) (*trial, error) {
	done := func(*Failure) {}
	if c.Observe != nil {
		ctx, done = c.Observe(ctx, d.call)
	}
	t, failure := c.exchange(ctx, d)
	if done(failure); failure != nil {
		return nil, failure
	}
	return t, nil
}

func (c *Client) exchange(ctx context.Context, d dispatch) (*trial, *Failure) {
	lane := c.lanes[d.lane]
	if !lane.enabled {
		return nil, &Failure{Code: RuntimeDisabled}
	}
	t := Embedded().newTrial(d.call, c.screen, d.pinned)
	var p parcel
	if d.request != nil {
		// What cannot be marshalled is cut short, and refused as malformed.
		judged, _ := json.Marshal(d.request, json.Deterministic(true))
		if failure := t.judgeRequest(judged); failure != nil {
			return nil, failure
		}
		if p = (parcel{contentType: "application/json", body: judged}); d.pack != nil {
			p = d.pack(judged)
		}
		p.requestID = d.requestID
	}
	return t, lane.guard(ctx, func() *Failure {
		a, failure := lane.remote.deliver(ctx, p)
		if failure != nil {
			return failure
		}
		if t.reply == nil {
			a.fileType = filetype.Of(a.body)
		}
		return t.judgeAnswer(a)
	})
}

func replyOf[Reply any](t *trial, err error) (*Reply, error) {
	if err != nil {
		return nil, err
	}
	return t.received.typed.(*Reply), nil
}
