package grounding

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/terms"
)

// A passage is a parsed claim, or all the evidence that a claim cites.
type passage struct {
	text       string // folded
	compact    string // its letters and digits
	words      []*word
	clauses    []*clause
	quantities []*quantity
	periods    []amount // the 하루 of 하루에 80건
	dates      []korean.DateMention
	terms      []terms.Mention
}

// A clause is a stretch of a sentence with one predicate.
type clause struct {
	text     string
	sentence int
	words    []*word
	mood     mood
	// shared is set where a group, not the candidate, is the one who acts.
	shared bool
}

type word struct {
	start, end int
	text, stem string
	index      int // in passage.words
	clause     *clause
	sense      sense
	term       *terms.Term
	trend      trend
	// numeric is set for a word that holds a quantity or a date.
	numeric bool
	filler  bool
}

// A sense is a line of senses.txt.
type sense struct{ kind, name string }

func (s sense) isMetric() bool { return s.kind == "more" || s.kind == "less" || s.kind == "metric" }

// covers reports whether other is s, or a kind of it: 비용 covers 비용/인력.
func (s sense) covers(other sense) bool {
	kind, isKind := strings.CutPrefix(other.name, s.name)
	return s.name != "" && isKind && (kind == "" || kind[0] == '/')
}

//go:embed senses.txt
var senseData string

var senses = sync.OnceValue(func() *korean.Lexicon[sense] {
	var all korean.Lexicon[sense]
	for _, line := range korean.Lines(senseData) {
		fields := strings.Fields(line)
		for _, spelling := range fields[2:] {
			all.Add(spelling, sense{kind: fields[0], name: fields[1]})
		}
	}
	return &all
})

func (w *word) isContent() bool { return !w.numeric && !w.filler }

// spelledLike reports whether two words are one name or share a stem.
func (w *word) spelledLike(other *word) bool {
	return w.term != nil && w.term == other.term || korean.Akin(w.stem, other.stem)
}

// like reports whether a paraphrase may put one word for the other.
func (w *word) like(other *word) bool {
	return w.spelledLike(other) || w.sense.covers(other.sense) || other.sense.covers(w.sense) || w.trend != steady && w.trend == other.trend
}

func (w *word) among(words []*word) bool { return slices.ContainsFunc(words, w.like) }

func (w *word) spelledAmong(words []*word) bool { return slices.ContainsFunc(words, w.spelledLike) }

func where[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func content(words []*word) []*word { return where(words, (*word).isContent) }

// Numbers and dates are overwritten with this letter before the text is cut
// into words, so that their dots and commas end nothing.
const numberMask = 'N'

func parse(text string) *passage {
	p := &passage{text: strings.ReplaceAll(korean.Fold(text), "\t", " ")}
	p.text = spaceRun.Replace(p.text, " ")
	p.compact = korean.Compact(p.text)
	p.terms = terms.Find(p.text)
	p.dates = korean.FindDates(p.text)
	masked := []byte(p.text)
	mask := func(start, end int) {
		for i := start; i < end; i++ {
			masked[i] = numberMask
		}
	}
	for _, d := range p.dates {
		mask(d.Start, d.End)
	}
	p.findQuantities(string(masked))
	for _, q := range p.quantities {
		mask(q.start, q.end)
	}
	p.split(string(masked))
	p.describeQuantities()
	p.markMoods()
	p.markShared()
	return p
}

var (
	spaceRun   = korean.Re(`  +`)
	connective = korean.Re(`(?:[하했였었았됐되이리추우들치키렸췄맡받않없있냈웠꿨갔왔]고|며|지만|으나|는데|면서|..해|하여|[해어아여워춰려꿔]서|되어|..돼|시켜|니다|[했였었았됐렸췄냈웠]다|목표로|[하되이추리지]도록|려고|고자)$` +
		`|^(?:만들어|열어|줄여|줄고|늘고|늘려|높여|낮춰|올려|바꿔|세워|맡아|받아|통해|위해|도와|고쳐|모아|이끌어|옮겨|뒤|후|결과)$`)
	auxiliary   = korean.Re(`^(?:있[다습으고는어었음]|싶|둔$|[뒀놨]다|놓[았은]|보[지진았]|본$|[봤왔줬][다습고으])`)
	speaker     = korean.Re(`^(?:[나저]는|[내제]가)$`)
	sentenceEnd = korean.Re(`\n|[.!?](?: |$)`)
)

// split cuts the masked text into words and clauses.
func (p *passage) split(masked string) {
	var current *clause
	sentence, clauseStart, previousEnd := 0, 0, 0
	for start := 0; start < len(masked); {
		skip := strings.IndexFunc(masked[start:], korean.InWord)
		if skip < 0 {
			break
		}
		start += skip
		end := len(masked) - len(strings.TrimLeftFunc(masked[start:], korean.InWord))
		w := &word{start: start, end: end, text: p.text[start:end], index: len(p.words), numeric: strings.ContainsRune(masked[start:end], numberMask)}
		w.stem, w.trend = korean.Stem(w.text), trendOf(w.text)
		w.filler = korean.IsFiller(w.text) || korean.IsFiller(w.stem)
		w.sense, _ = senses().Inside(w.stem)
		for _, m := range p.terms {
			if m.Start < end && start < m.End {
				w.term = m.Value
			}
		}
		if gap := masked[previousEnd:start]; current != nil {
			previous := p.words[w.index-1]
			inList := previous.numeric && w.numeric && !strings.Contains(gap, "(")
			if gap != " " && sentenceEnd.In(gap) {
				sentence, current = sentence+1, nil
			} else if strings.ContainsAny(gap, ",;()[]|") && !inList || connective.In(previous.text) && !auxiliary.In(w.text) || speaker.In(w.text) {
				current = nil
			}
		}
		if current == nil {
			current, clauseStart = &clause{sentence: sentence}, start
			p.clauses = append(p.clauses, current)
		}
		w.clause = current
		current.words, current.text = append(current.words, w), p.text[clauseStart:end]
		p.words = append(p.words, w)
		start, previousEnd = end, end
	}
}

// wordAt returns the word that holds, or else follows, a position in the text.
func (p *passage) wordAt(position int) *word {
	i, _ := slices.BinarySearchFunc(p.words, position, func(w *word, at int) int { return w.end - 1 - at })
	return p.words[min(i, len(p.words)-1)]
}

// before returns the words of w's clause that precede it, nearest first.
func (w *word) before() []*word {
	words := slices.Clone(w.clause.words[:w.index-w.clause.words[0].index])
	slices.Reverse(words)
	return words
}

// after returns the words of w's clause that follow it.
func (w *word) after() []*word { return w.clause.words[w.index-w.clause.words[0].index+1:] }

// acts reports whether w is a verb of its clause: it is inflected as one, or is
// the last word of a noun phrase, or 및 joins it to that.
func (w *word) acts() bool {
	return !slices.ContainsFunc(w.after(), (*word).isContent) || w.after()[0].text == "및" || strings.Contains(w.clause.text, w.text+"·") || !korean.IsFiller(w.text[len(w.stem):])
}

func firstFew[T any](all []T, n int) []T { return all[:min(n, len(all))] }

// wordsWhere returns the content words of the clauses that keep accepts.
func (p *passage) wordsWhere(keep func(*clause) bool) []*word {
	return where(p.words, func(w *word) bool { return w.isContent() && keep(w.clause) })
}
