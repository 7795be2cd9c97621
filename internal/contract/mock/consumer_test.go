package mock_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/munjigi/munjigi/internal/contract"
	"github.com/munjigi/munjigi/internal/contract/mock"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/platform/seal"
)

var update = flag.Bool("update", false, "rewrite the consumer fixtures")

const consumerFolder = "../../../fixtures/" + contract.FixtureFolder + "/consumer"

var (
	captureTime = time.Date(2027, 4, 1, 0, 0, 0, 0, time.UTC)
	clockTimes  = regexp.MustCompile(`2027-04-01T00:[0-9:.]+Z`)
	fileSizes   = regexp.MustCompile(`"size": \d+`)
)

// capture names the requests that reach a mock, and writes them as fixtures.
type capture struct {
	t     *testing.T
	files map[string]string

	mu      sync.Mutex
	pending []gate.Exchange
}

func (c *capture) observe(request gate.Exchange, _ string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending = append(c.pending, request)
}

// keep gives a name to each request since it was last called. They are in the
// order of their calls, and then of their text, since some are sent side by side.
func (c *capture) keep(names ...string) {
	c.t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.pending) != len(names) {
		c.t.Fatalf("the server made %d calls, want %q", len(c.pending), names)
	}
	key := func(e gate.Exchange) string {
		return fmt.Sprint(slices.Index(contract.Calls(), e.Call), string(e.Request))
	}
	slices.SortFunc(c.pending, func(a, b gate.Exchange) int { return strings.Compare(key(a), key(b)) })
	for i, exchange := range c.pending {
		exchange.Note, exchange.Expect = "Captured from the running server by make fixtures.", gate.Verdict(nil)
		text, err := json.Marshal(exchange, jsontext.WithIndent("  "))
		must(c.t, err)
		c.files[string(exchange.Call)+"-"+names[i]+".json"] = normalised(string(text)) + "\n"
	}
	c.pending = nil
}

// normalised numbers the ids as they appear, stops the clock, and gives every
// file one size.
func normalised(text string) string {
	var ids []string
	text = contract.UUIDs.ReplaceAllStringFunc(text, func(id string) string {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		return fmt.Sprintf("00000000-0000-4000-8000-%012d", slices.Index(ids, id)+1)
	})
	text = fileSizes.ReplaceAllString(text, `"size": 10000`)
	return clockTimes.ReplaceAllString(text, captureTime.Format(time.RFC3339))
}

func captureAnalyses(c *capture, o *office) {
	run := o.ask("쩐티마이 체류연장 준비해줘")
	c.keep("stay", "stay")
	o.answer(run, map[string]string{"due_at": "2027-05-14T18:00"})
	c.keep("stay-answered")
	o.ask("쩐티마이 재계약 준비해줘")
	c.keep("contract", "contract")
	o.ask("오늘 점심 메뉴 추천해줘")
	c.keep("out-of-scope")
}

func TestConsumerFixtures(t *testing.T) {
	t.Parallel()
	c := &capture{t: t, files: map[string]string{}}
	_, url := serve(t, func(m *mock.Mock) { m.Observe = c.observe })
	o := openOffice(t, url, "AI_OCR_ENABLED=true", "DOCUMENT_OCR_ENABLED=true", "OCR_RESULT_ENCRYPTION_KEY_BASE64="+seal.NewSecret())
	captureAnalyses(c, o)
	captureRenewal(c, o)

	if *update {
		must(t, os.RemoveAll(consumerFolder))
		must(t, os.MkdirAll(consumerFolder, 0o755))
		for name, text := range c.files {
			must(t, os.WriteFile(filepath.Join(consumerFolder, name), []byte(text), 0o644))
		}
	}
	committed := map[string]string{}
	entries, _ := os.ReadDir(consumerFolder)
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(consumerFolder, entry.Name()))
		must(t, err)
		committed[entry.Name()] = string(text)
	}
	if drift := cmp.Diff(committed, c.files); drift != "" {
		t.Errorf("The server no longer sends the consumer fixtures. If that is meant, run make fixtures.\n(-committed +sent)\n%s", drift)
	}
}
