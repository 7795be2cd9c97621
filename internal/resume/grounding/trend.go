package grounding

import (
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

// A trend is the direction of a change.
type trend int

const (
	steady trend = iota
	up
	down
	better
	worse
)

var trendWords = []struct {
	trend trend
	word  korean.Pattern
}{
	{up, korean.Re(`증가|증대|폭증|배증|증설|증산|확충|상승|확대|인상(?:$|[하했해되됐])|증액|증원|급증|상향|연장(?:$|[하했해되됐])|성장(?:$|[하했해시을])|신장(?:$|[하했해시])|^(?:늘[었어고려렸리린림며]|올[랐라렸려리린림]|끌어올|오[르른름]|높[였여이인임아]|커[졌져]|키[웠워]|많아|길어|뛰[었어]|치솟|불[었어렸려]|넓[혔혀]|increase)`)},
	{down, korean.Re(`감소|감축|폭락|급락|감원|감량|감산|절감|단축|하락|축소|인하|절약|저감|급감|경감|하향|삭감|감액|^(?:줄[었어고였여이인임며]|낮[췄춰추춘춤아]|내[렸려린림]|떨어|아[꼈껴]|짧아|적어[졌져]|앞당|빠[졌져]|덜[었어]|깎|꺾[였여]|작아|좁[혔혀]|decrease|reduce)`)},
	{better, korean.Re(`개선|향상|제고|호전|^(?:좋아|빨라|나아[졌져]|improve)`)},
	{worse, korean.Re(`악화|저하|^(?:나빠|느려)`)},
}

func trendOf(word string) trend {
	for _, t := range trendWords {
		if t.word.In(word) {
			return t.trend
		}
	}
	return steady
}

var moreOrLess = korean.Re(`^\S* (더|덜) (?:들|나[왔가갔]|걸|팔|썼|쓰|[왔오]|벌)`)

// trendAfter returns the direction that the sentence gives to q.
func (p *passage) trendAfter(q *quantity) trend {
	switch after, before := strings.TrimSpace(p.following(q)), p.text[:q.start]; {
	case strings.HasPrefix(after, "↑"), strings.HasSuffix(before, "+"), strings.HasSuffix(before, "▲"):
		return up
	case strings.HasPrefix(after, "↓"), strings.HasSuffix(before, " -"), strings.HasSuffix(before, "(-"), strings.HasSuffix(before, "▼"):
		return down
	}
	if m := moreOrLess.Find(p.following(q)); m != nil {
		return map[string]trend{"더": up, "덜": down}[m[1]]
	}
	for _, w := range p.words[q.word.index:] {
		// 시간을 40%, 비용을 15% 줄였다 has one verb for two clauses.
		if previous := p.words[max(w.index-1, q.word.index)]; w.clause != previous.clause && (!previous.numeric || w.clause.sentence != q.word.clause.sentence) {
			break
		}
		if w.trend != steady {
			return w.trend
		}
	}
	return steady
}

// resolve turns better and worse into up or down, where the metric says which.
func (t trend) resolve(label []*word) trend {
	i := slices.IndexFunc(label, func(w *word) bool { return w.sense.isMetric() })
	if t != better && t != worse || i < 0 {
		return t
	}
	lowerIsBetter := label[i].sense.kind == "less" || strings.Contains(label[i].stem, "시간")
	switch {
	case label[i].sense.kind == "metric" && !lowerIsBetter:
		return t
	case lowerIsBetter == (t == better):
		return down
	}
	return up
}

var speed = korean.Re(`속도|성능`)

// opposed reports whether two changes of one metric run against each other.
func opposed(a trend, aLabel []*word, b trend, bLabel []*word) bool {
	isSpeed := func(w *word) bool { return speed.In(w.stem) }
	if slices.ContainsFunc(aLabel, isSpeed) != slices.ContainsFunc(bLabel, isSpeed) {
		return false // less time is more speed
	}
	a, b = a.resolve(aLabel), b.resolve(bLabel)
	return min(a, b) == up && max(a, b) == down || min(a, b) == better && max(a, b) == worse
}

// subject returns the nouns whose change a trend word states.
func (w *word) subject() []*word {
	return nounsBefore(where(w.before(), func(other *word) bool { return !other.numeric }))
}

// checkTrends compares the changes that are stated in words.
func checkTrends(claim, evidence *passage, report reporter) {
	changes := where(evidence.words, func(w *word) bool { return w.trend != steady })
	subjects := map[*word][]*word{}
	for _, e := range changes {
		subjects[e] = e.subject()
	}
	for _, w := range where(claim.words, func(w *word) bool { return w.trend != steady }) {
		subject := w.subject()
		if len(subject) == 0 {
			continue
		}
		same := where(changes, func(e *word) bool { return subject[0].among(firstFew(subjects[e], 2)) })
		agrees := slices.ContainsFunc(same, func(e *word) bool { return !opposed(w.trend, subject, e.trend, subjects[e]) })
		measured := slices.ContainsFunc(claim.quantities, func(q *quantity) bool { return q.word.clause == w.clause })
		switch metric := subject[0]; {
		case len(same) > 0 && !agrees:
			report(DirectionFlipped, metric.stem+" "+w.stem)
		case !measured && metric.sense.isMetric() && metric.sense.name != "시간" && metric.sense.name != "생산" &&
			!slices.ContainsFunc(subject, func(s *word) bool { return s.sense.isMetric() && s.among(evidence.words) }):
			report(UnsupportedContent, metric.stem+" "+w.stem)
		}
	}
}

// opposites are pairs of outcomes, of which a claim may not pick the other.
var opposites = [][2]korean.Pattern{
	{korean.Re(`초과|상회|웃[돌도]|넘[겼어었게]|(?:보다|대비) (?:\S+ )?(?:높|많)`), korean.Re(`미달|하회|밑[돌도]|못 미|모자[라랐]|(?:보다|대비) (?:\S+ )?(?:낮|적[었은게])`)},
	{korean.Re(`조기|앞당|일찍|빨리|먼저`), korean.Re(`늦[게었어춰췄]|지연[되돼됐]|미[뤄뤘]`)},
	{korean.Re(`흑자(?:로| ?전환| 달성)`), korean.Re(`적자(?:로| ?전환|를 [냈기])`)},
	{korean.Re(`상위`), korean.Re(`하위`)},
	{korean.Re(`강화`), korean.Re(`완화|약화`)},
	{korean.Re(`수출`), korean.Re(`수입`)},
	{korean.Re(`내재화|직영|자체 (?:개발|생산)`), korean.Re(`외주(?:화|로)|위탁(?:으로|했)`)},
}

func checkOpposites(claim, evidence *passage, report reporter) {
	for _, pair := range opposites {
		for i, side := range pair {
			if m := side.Find(claim.text); m != nil && !side.In(evidence.text) && pair[1-i].In(evidence.text) && !pair[1-i].In(claim.text) {
				report(DirectionFlipped, m[0])
			}
		}
	}
}

var (
	movesFrom = korean.Re(`(?:에서|[을를])$`)
	movesTo   = korean.Re(`로$`)
	undergoes = korean.Re(`^(?:받[기은]|하기|한|마친|이수|완료)$`)
	isBefore  = korean.Re(`^(?:이?전|직전|앞서)(?:에|에는|부터|까지)?$`)
	isAfter   = korean.Re(`^(?:이?후|직후|뒤)(?:에|에는|부터)?$`)
)

// moves returns the pairs of "from A to B" that are said of things.
func (p *passage) moves() (pairs [][2]*word) {
	for _, from := range content(p.words) {
		for i, to := range firstFew(from.after(), 3) {
			arrow := i == 0 && strings.Contains(p.text[from.end:to.start], "→")
			if to.isContent() && (arrow || movesFrom.In(from.text) && movesTo.In(to.text)) {
				pairs = append(pairs, [2]*word{from, to})
			}
		}
	}
	return pairs
}

// events returns the words that a marker of time follows: 도입 in 도입 후.
func (p *passage) events(marker korean.Pattern) []*word {
	return where(content(p.words), func(w *word) bool {
		next := w.after()
		if len(next) > 1 && undergoes.In(next[0].text) {
			next = next[1:]
		}
		return len(next) > 0 && marker.In(next[0].text)
	})
}

// checkOrder finds a swapped source and destination, or before and after.
func checkOrder(claim, evidence *passage, report reporter) {
	stated := evidence.moves()
	has := func(from, to *word) bool {
		return slices.ContainsFunc(stated, func(m [2]*word) bool { return m[0].spelledLike(from) && m[1].spelledLike(to) })
	}
	for _, m := range claim.moves() {
		// Vue로 만든 화면을 React로, told as React 화면을 Vue로.
		retargeted := m[1].term != nil && slices.ContainsFunc(stated, func(e [2]*word) bool {
			return e[0].spelledLike(m[0]) && e[1].term != nil && e[1].spelledAmong(m[0].before()) && m[1].spelledAmong(evidence.words[:e[0].index])
		})
		if (retargeted || has(m[1], m[0])) && !has(m[0], m[1]) {
			report(DirectionFlipped, m[0].stem+" → "+m[1].stem)
		}
	}
	for _, markers := range [][2]korean.Pattern{{isBefore, isAfter}, {isAfter, isBefore}} {
		for _, event := range claim.events(markers[0]) {
			contrasts := event.spelledAmong(claim.events(markers[1])) || slices.ContainsFunc(evidence.quantities, func(q *quantity) bool { return q.partner != nil })
			if !contrasts && event.spelledAmong(evidence.events(markers[1])) && !event.spelledAmong(evidence.events(markers[0])) {
				report(DirectionFlipped, event.stem+" "+event.after()[0].text)
			}
		}
	}
}
