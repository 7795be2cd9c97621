package backend

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/internal/llm"
)

// Stages names the prompts, and the schemas of their replies.
var Stages = []string{"analysis", "evidence-map", "plan", "draft", "judgement", "repair"}

// Settings say which models write and judge.
type Settings struct {
	LLM llm.Settings
	// Judges names further models at the same endpoint.
	Judges []string `env:"MUNJIGI_LLM_JUDGES"`
	// Prices holds, by model, the price of a million tokens as "input/output".
	Prices map[string]string `env:"MUNJIGI_LLM_PRICES" envKeyValSeparator:"="`
}

// Open returns the writer, then the judges. The writer is Offline unless a
// model is named for it. Open fails on a wrong setting, naming the variable.
func (s Settings) Open() ([]Backend, error) {
	for model := range s.Prices {
		if _, _, ok := s.price(model); !ok {
			return nil, errors.New("MUNJIGI_LLM_PRICES must look like model=2.5/10,other=0.1/0.4")
		}
	}
	backends, models := []Backend{Offline{}}, s.Judges
	if s.LLM.Model != "" || s.LLM.Configured() && len(models) == 0 {
		backends, models = nil, append([]string{s.LLM.Model}, models...)
	}
	for _, model := range models {
		s.LLM.Model = strings.TrimSpace(model)
		client, err := llm.New(s.LLM)
		if err != nil {
			return nil, err
		}
		backends = append(backends, &Model{Client: client})
	}
	return backends, nil
}

func (s Settings) price(model string) (input, output float64, ok bool) {
	_, err := fmt.Sscanf(s.Prices[model], "%g/%g", &input, &output)
	return input, output, err == nil && min(input, output) >= 0 && max(input, output) < 1e12
}

// Cost returns what the backends' calls have cost, or nil if a price is missing.
func (s Settings) Cost(backends []Backend) *float64 {
	cost := 0.0
	for _, b := range backends {
		input, output, priced := s.price(b.Name())
		usage := b.Usage()
		if !priced && usage.Requests > 0 {
			return nil
		}
		cost += (input*float64(usage.InputTokens) + output*float64(usage.OutputTokens)) / 1e6
	}
	return &cost
}

// Parameters returns what a call sets. Sampling is left to the endpoint.
func (s Settings) Parameters() map[string]string {
	return map[string]string{"response_format": "json_schema", "timeout": s.LLM.Timeout.String(), "max_retries": strconv.Itoa(s.LLM.MaxRetries)}
}
