package backend

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/llm"
	"github.com/munjigi/munjigi/internal/resume/intake"
	"github.com/munjigi/munjigi/internal/resume/posting"
	"github.com/munjigi/munjigi/jsonschema"
)

//go:embed prompts/*.txt
var prompts embed.FS

// Prompt returns the instructions for the stage whose reply has the named schema.
func Prompt(name string) string {
	system, _ := prompts.ReadFile("prompts/system.txt") // embedded
	task, _ := prompts.ReadFile("prompts/" + name + ".txt")
	return string(system) + "\n" + string(task)
}

// Model writes and judges through an OpenAI-compatible endpoint. Each method
// fails as llm.Client.Complete does, or on a reply that breaks its schema.
type Model struct {
	Client *llm.Client
	usage  llm.Usage
}

// Name implements Backend.
func (m *Model) Name() string { return m.Client.Model() }

// Usage implements Backend.
func (m *Model) Usage() resume.Usage {
	return resume.Usage{Requests: m.usage.Attempts, InputTokens: int(m.usage.InputTokens), OutputTokens: int(m.usage.OutputTokens)}
}

// Analyze shows the model the posting without its passages that address a model.
func (m *Model) Analyze(ctx context.Context, text string) (resume.Analysis, error) {
	stated, err := posting.Analyze(text)
	if err != nil {
		return stated, err
	}
	return ask[resume.Analysis](ctx, m, "analysis", struct {
		Posting string              `json:"posting"`
		Stated  []resume.Constraint `json:"stated_constraints"`
	}{posting.Redact(text), stated.Constraints})
}

// Map implements Backend.
func (m *Model) Map(ctx context.Context, brief Brief) (resume.EvidenceMap, error) {
	return ask[resume.EvidenceMap](ctx, m, "evidence-map", brief)
}

// Plan implements Backend.
func (m *Model) Plan(ctx context.Context, brief Brief) (resume.Plan, error) {
	return ask[resume.Plan](ctx, m, "plan", brief)
}

// Draft implements Backend.
func (m *Model) Draft(ctx context.Context, brief Brief) (resume.Draft, error) {
	return ask[resume.Draft](ctx, m, "draft", brief)
}

// Judge implements Backend. The judge does not see the writer's plan or map.
func (m *Model) Judge(ctx context.Context, brief Brief) (resume.Judgement, error) {
	brief.Plan, brief.EvidenceMap = resume.Plan{}, resume.EvidenceMap{}
	return ask[resume.Judgement](ctx, m, "judgement", brief)
}

// Repair implements Backend.
func (m *Model) Repair(ctx context.Context, brief Brief) (resume.Repair, error) {
	return ask[resume.Repair](ctx, m, "repair", brief)
}

func ask[T any](ctx context.Context, m *Model, name string, payload any) (reply T, err error) {
	user, err := json.Marshal(payload)
	if err != nil {
		return reply, err
	}
	strict, err := strictSchema(name+".json", "")
	if err != nil {
		return reply, err
	}
	shape, err := json.Marshal(strict, json.Deterministic(true))
	if err != nil {
		return reply, err
	}
	var raw jsontext.Value
	usage, err := m.Client.Complete(ctx, llm.Request{System: Prompt(name), User: string(user), SchemaName: name, Schema: shape}, &raw)
	m.usage.Add(usage)
	if err != nil {
		return reply, err
	}
	if reply, err = intake.Decode[T](name, raw); err != nil {
		return reply, fmt.Errorf("%w: %w", llm.ErrBadReply, err)
	}
	return reply, nil
}

// A shape is the part of JSON Schema that structured output accepts. Bounds are
// left out; they are enforced on the reply.
type shape struct {
	Ref         string            `json:"$ref,omitzero"`
	Defs        map[string]*shape `json:"$defs,omitzero"`
	Type        string            `json:"type,omitzero"`
	Description string            `json:"description,omitzero"`
	Enum        []string          `json:"enum,omitzero"`
	Items       *shape            `json:"items,omitzero"`
	Properties  map[string]*shape `json:"properties,omitzero"`
	Required    []string          `json:"required,omitzero"`
	Additional  *bool             `json:"additionalProperties,omitzero"`
}

// strictSchema returns a schema file, or one of its definitions, with its
// references written out and every property required.
func strictSchema(file, definition string) (*shape, error) {
	data, err := fs.ReadFile(jsonschema.FS, "resume/"+file)
	if err != nil {
		return nil, err
	}
	root := &shape{}
	if err := json.Unmarshal(data, root); err != nil {
		return nil, err
	}
	if definition != "" {
		root = root.Defs[definition]
	}
	root.Defs = nil
	return root, root.inline(file)
}

func (s *shape) inline(file string) error {
	if other, definition, refers := strings.Cut(s.Ref, "#/$defs/"); refers {
		target, err := strictSchema(cmp.Or(other, file), definition)
		if err == nil {
			*s = *target
		}
		return err
	}
	s.Required = slices.Sorted(maps.Keys(s.Properties))
	for _, child := range append(slices.Collect(maps.Values(s.Properties)), s.Items) {
		if child == nil {
			continue
		}
		if err := child.inline(file); err != nil {
			return err
		}
	}
	return nil
}
