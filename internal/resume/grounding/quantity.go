package grounding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/terms"
)

// A quantity is an amount with all that the sentence says about it.
type quantity struct {
	amount
	start, end int
	text       string
	word       *word
	bound      bound
	// nearby holds the bounds that stand anywhere in the quantity's phrase.
	nearby bound
	period string // 일, 주, 월, 연 ...: what the amount is counted per
	role   role
	trend  trend
	// partner is the other end of "from A to B".
	partner *quantity
	// label holds the words that say what was measured, nearest first.
	label []*word
	// elliptic is set where the label is partly that of the quantity before: 220명 중 36명.
	elliptic bool
	// loose is set where a means, not a metric, stands before it: 정리로 90만 원.
	loose bool
	// scale is set for the 5 of 5점 만점 and of 4.7/5.
	scale bool
	// standing is set for a rate that was reached or kept, not gained: 12%를 기록.
	standing bool
	// topOfRange is set for the 15 of 10~15건.
	topOfRange bool
	// derived is set for a value that was computed from the evidence.
	derived bool
	// converted is set for a monthly amount that was made a yearly one.
	converted bool
}

// A bound is a set of qualifiers.
type bound int

const (
	about bound = 1 << iota
	atLeast
	atMost
	peak
	mean
)

// A role is the part that a quantity plays in a change.
type role int

const (
	level role = iota
	origin
	target
	change
)

var (
	// notAmounts look like numbers and are set phrases.
	notAmounts = korean.Re(`^(?:1 ?: ?1|1대 ?1|1인(?:당|\s|$)|24/7|[12]조(?:로|가|를|$| [^원\d규])|한 (?:번|곳|팀|사람|가지|명 한|건도|명도|차례도|분)|5s\b|[23]d\b|\d+[.)] [가-힣])`)
	// asPeriod follows 하루 or 한 달 where it means "per day" or "per month".
	asPeriod = korean.Re(`^(?:에|당| 평균| 최대| 기준|에 평균)? (?:약 )?(?:\d|(?:한|두|세|네|다섯|열) )|^(?:에|당| 평균| 최대) `)
)

// findQuantities reads the amounts outside dates and names.
func (p *passage) findQuantities(masked string) {
	previous, next, letters := rune(0), 0, 0
	for i, r := range masked {
		// A version may touch its name (java17); a name's own digits are no amount (s3).
		starts := korean.IsDigit(r) && !korean.IsDigit(previous) && (letters == 0 || letters > 2) || korean.IsHangul(r) && !korean.InWord(previous)
		currency := map[bool]string{previous == '$': "dollar", previous == '₩': "won"}[true]
		if previous, letters = r, letters+1; !korean.IsLatin(r) {
			letters = 0
		}
		if i < next || !starts {
			continue
		}
		a, size := readAmount(masked[i:])
		if size == 0 || slices.ContainsFunc(p.terms, func(m terms.Mention) bool { return m.Start <= i && i < m.End }) {
			continue
		}
		if phrase := notAmounts.Find(masked[i:]); phrase != nil && (i == 0 || !strings.ContainsAny(phrase[0], ".)")) {
			next = i + len(phrase[0])
			continue
		}
		next = i + size
		if a.value == a.unit && (a.dimension == "month" || a.dimension == "second" && a.unit > 3600) && asPeriod.In(masked[next:]) {
			p.periods = append(p.periods, a)
			continue
		}
		if currency != "" && a.dimension == "metre" { // $2m
			a.value *= 1e6
		}
		if currency != "" {
			a.dimension = currency
		}
		p.quantities = append(p.quantities, &quantity{amount: a, start: i, end: next, text: p.text[i:next]})
	}
}

var boundWords = []struct {
	bound                 bound
	before, after, nearby korean.Pattern
}{
	{about, korean.Re(`(?:^|[ (:])(?:약|대략|거의|근|대충|얼추|어림잡아|어림으로|줄잡아|대강|대략적으로|about|approx\.?) ?(?:[월연일주] )?[$₩]?$`),
		korean.Re(`^[이가을를에]? ?(?:가량|정도|쯤|내외|안팎|가까이|가까운|전후|육박|근접|언저리|선(?:$|[ 에으])|즈음)`), korean.Re(`(?:^| )(?:약|대략) `)},
	{atLeast, korean.Re(`(?:최소|최소한|적어도|최저|못해도|적게 잡아도|over) ?(?:[월연일주] |하루 )?$`), korean.Re(`^[이가을를도]? ?(?:이상|넘|초과(?:$|[^ ]| [^달])|웃도|웃돌|상회|\+(?:$|\D))`), korean.Re(`최소|최저`)},
	{atMost, korean.Re(`(?:under|채) $`), korean.Re(`^[이가을를도에]? ?(?:이하|이내|미만|안에|안쪽|안으로|내에|내로|내 |아래|밑|(?:조금 |채 |좀 )?(?:안 [되돼됐된]|못 [미되]))`), korean.Re(`상한|한도`)},
	{peak, korean.Re(`(?:최대|최고|최장|최다|많게는|길게는|많으면|많아야|길면|길어야|바쁠 때는?|많을 때는?|up to) ?(?:[약월연일주] |하루 )?$`), korean.Re(`^ ?\((?:최대|최고|피크)`), korean.Re(`최대|최고|최장|최다|피크|많게는|많으면|많을 때|많은 날|바쁠 때|바쁜 날`)},
	{mean, korean.Re(`평균(?:적으로)? ?(?:약 )?$`), korean.Re(`^ ?(?:\(평균|꼴)`), korean.Re(`평균`)},
}

var (
	roundedDown = korean.Re(`^[^ ]*[\d십백천만억]여|^[^ ]+(?: [가-힣]+)?(?:여| ?남짓)(?:$|[ 간의을를이였,)])`)
	passesMark  = korean.Re(`^[을를]? ?돌파`)
	periodWord  = korean.Re(`(?:^| |\()(?:(하루|매일|일일|일간|1일|일)|(매주|주간|일주일|한 주|주)|(매월|매달|월간|한 달|달마다|월)|(매년|연간|한 해|해마다|1년|연)|(분기)|(시간당)|(분당)|(초당)|(누적))(?:에|당|별|마다|평균|매출)?(?: |$)`)
	periodAfter = korean.Re(`^ ?/ ?(?:(일)|(주)|(월)|(년|연))`)
	periodNames = []string{"일", "주", "월", "연", "분기", "시간", "분", "초", "누적"}

	leadsToNext = korean.Re(`^ ?(?:가량|정도|수준|이상|이하|대|여)? ?(?:→|>|에서|부터|이?였?던|이었던|[이가]? ?(?:넘게 |넘 )?(?:걸리|소요되|들|하|넘|달하|나오|발생하)던|에 (?:달하|불과하|그치|머물)던)`)
	wasOnce     = korean.Re(`^(?:였|이었)(?:는데|으나|지만)`)
	stands      = korean.Re(`^(?:[을를로]? ?(?:유지|기록|달성)|였|이었|이다|입니다)`)
	endsChange  = korean.Re(`^ ?(?:가량|정도|수준|이상|이하|이내|미만|대|안|아래|내외)?(?:으?로|까지)`)
	earlier     = korean.Re(`(?:^| |\()(?:기존|종전|당초|원래|처음|이전|전|작년|전년|지난해|before)(?:에는|에|엔|의|에도|:)? `)
	later       = korean.Re(`(?:^| |\()(?:이후|후|뒤|현재|지금|올해|after)(?:에는|에|엔|는|은|:)? `)
	comparison  = korean.Re(`대비|보다|비해`)
	endsPhrase  = korean.Re(`(?:으로|[^경도선]로|에서|에서는)$`)
	degree      = korean.Set(`미만 초과 조금 못 미쳤다 남짓 가까이 안팎 내외`)
	joinsNouns  = korean.Re(`[와과]$`)
)

// describeQuantities fills in what the words around each amount say about it.
func (p *passage) describeQuantities() {
	phrases := make([]string, len(p.quantities))
	for i, q := range p.quantities {
		q.word = p.wordAt(q.start)
		from := q.word.clause.words[0].start
		if i > 0 {
			from = max(from, p.quantities[i-1].end)
		}
		phrases[i] = p.text[min(from, q.start):q.start]
		q.readBounds(p.text[max(0, q.start-40):q.start], phrases[i], p.following(q))
		q.readRole(phrases[i], p.following(q))
		q.trend = p.trendAfter(q)
		q.scale = strings.HasPrefix(strings.TrimSpace(p.following(q)), "만점") || strings.HasSuffix(strings.TrimSpace(phrases[i]), "/")
		q.loose = slices.ContainsFunc(firstFew(content(q.word.before()), 1), func(w *word) bool { return endsPhrase.In(w.text) })
	}
	for i, q := range p.quantities {
		if i > 0 {
			p.pair(i, phrases[i])
		}
		q.label = p.labelOf(q)
		if i > 0 && q.partner == nil && len(nounsBefore(q.word.before())) == 0 && p.quantities[i-1].word.clause.sentence == q.word.clause.sentence && p.quantities[i-1].dimension == q.dimension {
			q.label, q.elliptic = append(q.label, p.quantities[i-1].label...), strings.Contains(phrases[i], "중 ") || len(q.label) > 0 && q.role == level
		}
	}
	p.labelRespectively()
}

// following returns the text just after q.
func (p *passage) following(q *quantity) string { return p.text[q.end:min(q.end+60, len(p.text))] }

func (q *quantity) readBounds(before, phrase, after string) {
	for _, b := range boundWords {
		if b.before.In(before) || b.after.In(after) {
			q.bound |= b.bound
		}
		if b.nearby.In(phrase) {
			q.nearby |= b.bound
		}
	}
	if roundedDown.In(q.text + strings.Replace(korean.LeadingHangul(strings.Replace(after, " 남짓", "남짓", 1)), "남짓", "여", 1)) {
		q.bound |= about
		q.nearby |= atLeast
	}
	if passesMark.In(after) {
		q.nearby |= atLeast
	}
	if strings.Contains(q.text, "+") {
		q.bound |= atLeast
	}
	q.nearby |= q.bound
	m := periodAfter.Find(after)
	if all := periodWord.All(phrase); m == nil && all != nil {
		m = all[len(all)-1].Groups
	}
	if m != nil {
		q.period = periodNames[slices.IndexFunc(m[1:], func(g string) bool { return g != "" })]
	}
}

func (q *quantity) readRole(phrase, after string) {
	next := firstFew(where(q.word.after(), func(w *word) bool { return w.numeric && w.start >= q.end || w.isContent() }), 1)
	q.standing = q.dimension == "percent" && stands.In(after) && !slices.ContainsFunc(firstFew(q.word.before(), 2), func(w *word) bool { return w.trend != steady })
	switch {
	case leadsToNext.In(after), wasOnce.In(after) && !strings.Contains(phrase, "목표"):
		q.role = origin
	case endsChange.In(after):
		q.role = target
	case len(next) > 0 && next[0].trend != steady:
		q.role = change
	case comparison.In(phrase):
	case later.In(phrase):
		q.role = target
	case earlier.In(phrase):
		q.role = origin
	}
}

// pair links quantity i to the one from which it changed, or with which it
// forms a range.
func (p *passage) pair(i int, phrase string) {
	q, previous := p.quantities[i], p.quantities[i-1]
	between := strings.TrimSpace(p.text[previous.end:q.start])
	if previous.dimension == "" && (previous.role == origin && len(between) < 10 || between == "~") { // 3.8에서 4.4점
		previous.dimension, previous.unit, previous.value = q.dimension, q.unit, previous.value*q.unit
	}
	if (between == "을" || between == "를") && q.role == target && previous.dimension == q.dimension { // 12대를 8대로
		previous.role = origin
	}
	if between == "~" || between == "-" {
		previous.role, q.period, q.topOfRange = q.role, previous.period, true
		q.nearby |= peak
		return
	}
	for _, first := range slices.Backward(p.quantities[max(0, i-3):i]) {
		near := q.word.clause.sentence-first.word.clause.sentence <= 1
		arrives := q.role == target || q.role != origin && (first == previous && strings.ContainsAny(between, "→>") || q.role == level && !comparison.In(phrase))
		if _, comparable := q.in(first.amount); near && arrives && comparable && first.role == origin && first.partner == nil {
			q.role, q.partner, first.partner = target, first, q
			q.period = cmp.Or(q.period, first.period)
			q.nearby |= first.nearby & (mean | peak)
			if value, _ := q.in(first.amount); value != first.value && q.dimension != "rank" && q.dimension != "grade" {
				q.trend = map[bool]trend{true: up, false: down}[value > first.value]
			}
			first.trend = q.trend
			return
		}
	}
}

// labelOf collects the nouns before a quantity (응답 시간을 40%) and after it
// (220명이 참석).
func (p *passage) labelOf(q *quantity) []*word {
	head := nounsBefore(q.word.before())
	var tail []*word
	for _, w := range p.wordAt(q.end - 1).after() {
		if w.numeric && len(head) > 0 && !strings.HasSuffix(q.word.text, "의") {
			tail = nil // those nouns belong to the next quantity
		}
		if w.numeric || len(tail) == 2 || w.trend != steady {
			break
		}
		if w.isContent() && !degree[w.text] {
			tail = append(tail, w)
		}
	}
	switch {
	case q.role == target && q.partner != nil:
		return append(head, q.partner.label...)
	case len(head) > 0 && (endsPhrase.In(head[0].text) || strings.HasSuffix(head[0].text, "에")), strings.HasSuffix(q.word.text, "의"):
		return append(tail, head...)
	case len(head)+len(tail) > 0:
		return append(head, tail...)
	}
	// 응답 시간 단축(820ms → 310ms)
	earlier := where(p.words[:q.word.index], func(w *word) bool { return w.clause.sentence == q.word.clause.sentence && !w.numeric })
	slices.Reverse(earlier)
	return nounsBefore(earlier)
}

func nounsBefore(nearestFirst []*word) []*word {
	var nouns []*word
	for _, w := range nearestFirst {
		if w.numeric || len(nouns) == 3 || len(nouns) > 0 && (w.trend != steady || w.text == "및" || endsPhrase.In(w.text)) {
			break
		}
		if w.isContent() && w.trend == steady && w.stem != "목표" || w.text == "기존" && len(nouns) > 0 {
			nouns = append(nouns, w)
		}
	}
	return nouns
}

// labelRespectively deals out the nouns of "A와 B를 각각 40%, 15%".
func (p *passage) labelRespectively() {
	for _, each := range where(p.words, func(w *word) bool { return w.text == "각각" }) {
		listed := where(p.quantities, func(q *quantity) bool { return q.word.clause == each.clause && q.start > each.start })
		nouns := each.before()
		for _, q := range slices.Backward(listed) {
			if len(listed) < 2 || len(nouns) == 0 {
				break
			}
			cut := 1 + slices.IndexFunc(nouns[1:], func(w *word) bool { return joinsNouns.In(w.text) || w.text == "및" })
			if cut == 0 {
				cut = len(nouns)
			}
			q.label, nouns = nounsBefore(nouns[:cut]), nouns[cut:]
		}
	}
}
