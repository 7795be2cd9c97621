package gate

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/catalog"
	"github.com/munjigi/munjigi/internal/platform/filetype"
	"github.com/munjigi/munjigi/internal/platform/schema"
)

const (
	maxViolations        = 50
	maxViolationsPerRule = 20
	maxRequestBytes      = 4 << 20
	// A body at every limit of the contract fits these, and each value
	// beyond them would cost the validator an error.
	maxItems         = 250
	maxValues        = 1500
	maxRenewalValues = 5000
	// Normalizing text costs some 25 times as much as parsing it.
	maxNormalizedBytes = 128 << 10
)

// trial is the judgement of one exchange: all that rules may look at, and
// what they have found.
type trial struct {
	*Gate
	shapes
	screen Screen
	pinned string // the catalog version of the run's PLAN, if any

	sent, received message
	answer         answer

	rule       *Rule // the one being applied
	violations []Violation
}

// answer is what came back, from the network or from a recording.
type answer struct {
	status   int
	header   http.Header
	body     []byte
	tooLarge bool
	fileType filetype.Type // by its bytes, for a call that is answered with a file
}

func (a answer) succeeded() bool { return a.status >= 200 && a.status < 300 }

// message is a JSON body, as far as it could be read.
type message struct {
	schema    *schema.Schema
	malformed []schema.Problem // if any, nothing else is set
	value     any
	problems  []schema.Problem
	// typed points to the generated type. It is set despite problems wherever
	// the body fits that type, so that all violations are found at once.
	typed any
}

func (s *shape) read(body []byte, maxBytes int) message {
	m := message{schema: s.schema}
	if m.value, m.malformed = s.schema.Parse(body, schema.Limits{Bytes: maxBytes, Items: maxItems, Values: s.maxValues}); m.malformed != nil {
		return m
	}
	m.problems = s.validator(len(body)).Validate(m.value)
	typed := s.newTyped()
	if unfit := s.schema.Bind(body, m.value, typed); unfit == nil {
		m.typed = typed
	} else if m.problems == nil {
		m.problems = unfit
	}
	return m
}

func (s *shape) validator(bodyBytes int) *schema.Schema {
	if bodyBytes > maxNormalizedBytes {
		if plain, err := s.plain(); err == nil {
			return plain
		}
	}
	return s.schema
}

// lacks reports whether the schema found no usable value at pointer, so that
// a rule looking there sees only Go's zero value.
func (m *message) lacks(pointer string) bool {
	return slices.ContainsFunc(m.problems, func(p schema.Problem) bool {
		return (p.Keyword == "required" || p.Keyword == "type") && strings.HasPrefix(pointer+"/", p.Pointer+"/")
	})
}

func (g *Gate) newTrial(call Call, screen Screen, pinned string) *trial {
	return &trial{Gate: g, shapes: g.calls[call], screen: screen, pinned: pinned}
}

// judgeRequest returns nil when the body may be sent.
func (t *trial) judgeRequest(body []byte) *Failure {
	if t.request == nil {
		return nil
	}
	t.sent = t.request.read(body, maxRequestBytes)
	return t.apply(InRequest)
}

// judgeAnswer returns nil when the answer may be used.
func (t *trial) judgeAnswer(a answer) *Failure {
	t.answer = a
	part := InStatus
	if a.succeeded() {
		part = InResponse
		if t.reply != nil && !a.tooLarge {
			t.received = t.reply.read(a.body, len(a.body))
		}
	}
	failure := t.apply(part)
	if failure != nil {
		failure.Sent, failure.Status = true, a.status
	}
	return failure
}

func (t *trial) apply(part Part) *Failure {
	for i := range t.rules {
		if t.rule = &t.rules[i]; t.rule.In != part {
			continue
		}
		before := len(t.violations)
		t.rule.check(t)
		found := t.violations[before:]
		slices.SortStableFunc(found, func(a, b Violation) int { return strings.Compare(a.Pointer, b.Pointer) })
		t.violations = t.violations[:before+min(len(slices.Compact(found)), maxViolationsPerRule)]
	}
	if len(t.violations) == 0 {
		return nil
	}
	slices.SortStableFunc(t.violations, func(a, b Violation) int {
		return slices.Index(precedence, a.Code) - slices.Index(precedence, b.Code)
	})
	return &Failure{Code: t.violations[0].Code, Violations: slices.Clone(t.violations[:min(len(t.violations), maxViolations)])}
}

func (t *trial) report(pointer, detail string) {
	t.violations = append(t.violations, Violation{Rule: t.rule.ID, Code: t.rule.Code, In: t.rule.In, Pointer: pointer, Detail: detail})
}

func (t *trial) reportProblem(p schema.Problem) {
	t.report(p.Pointer, strings.TrimSpace(p.Keyword+" "+p.Bound))
}

// require reports the current rule at a pointer unless it holds. The pointer's
// arguments are indexes and catalog names, never text from the exchange.
func (t *trial) require(holds bool, pointer string, args ...any) {
	if holds {
		return
	}
	if pointer = fmt.Sprintf(pointer, args...); !t.judged().lacks(pointer) {
		t.report(pointer, "")
	}
}

// judged is the message that the current rule is about.
func (t *trial) judged() *message {
	if t.rule.In == InRequest {
		return &t.sent
	}
	return &t.received
}

// catalog is the version that the run is on: the pinned one, else the one
// named, else the latest.
func (t *trial) catalog(named string) *catalog.Catalog {
	for _, version := range []string{t.pinned, named} {
		if c, ok := t.catalogs.Version(version); ok {
			return c
		}
	}
	return t.catalogs.Latest()
}
