package agent

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/agent/understand"
	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/llm"
)

//go:embed prompt.txt
var planPrompt string

func (s *Server) promptVersion() string {
	if s.model == nil {
		return "none"
	}
	return "plan-1"
}

var errUngrounded = errors.New("the model gave a workflow outside the catalog, or a name that is not in the instruction")

// consultModel replaces the workflow and name of the offline reading with the
// language model's, and reports whether it did. The model sees the instruction
// and nothing else. If it fails, the offline reading stands, and the reply's
// versions say so.
func (s *Server) consultModel(ctx context.Context, instruction string, reading *understand.Reading, reply *runtimeapi.AnalysisResponse) bool {
	var answer struct {
		Workflow string `json:"workflow"`
		Name     string `json:"name"`
	}
	usage, err := s.model.Complete(ctx, llm.Request{System: planPrompt, User: instruction, SchemaName: "plan", Schema: planSchema()}, &answer)
	reply.ProviderAttemptCount = max(usage.Attempts, 1)
	name := strings.TrimSpace(answer.Name)
	_, known := catalog.Latest().Workflow(answer.Workflow)
	if err == nil && (!known && answer.Workflow != catalog.OutOfScope || !strings.Contains(instruction, name) || utf8.RuneCountInString(name) > 120) {
		err = errUngrounded
	}
	if ctx.Err() != nil {
		return false // the caller has gone, which says nothing about the model
	}
	s.modelFailing.Store(err != nil)
	if err != nil {
		s.log.Warn("answering offline", "reason", err, "attempts", usage.Attempts)
		return false
	}
	s.log.Info("model answered", "attempts", usage.Attempts, "input_tokens", usage.InputTokens, "output_tokens", usage.OutputTokens)
	reading.Workflow, reading.Name = answer.Workflow, name
	reply.Versions.ModelProvider, reply.Versions.ModelName, reply.Versions.ModelVersion = "openai-compatible", s.model.Model(), "unreported"
	return true
}

func planSchema() []byte {
	choices := strconv.Quote(catalog.OutOfScope)
	for _, workflow := range catalog.Latest().Workflows {
		choices += "," + strconv.Quote(workflow.ID)
	}
	return fmt.Appendf(nil, `{"type":"object","additionalProperties":false,"required":["workflow","name"],`+
		`"properties":{"workflow":{"type":"string","enum":[%s]},"name":{"type":"string"}}}`, choices)
}
