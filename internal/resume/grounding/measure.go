package grounding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

// checkQuantities requires, for each quantity of the claim, one in the evidence
// that agrees with it in every respect.
func checkQuantities(claim, evidence *passage, report reporter) {
	if len(claim.quantities) == 0 {
		return
	}
	known := slices.Concat(evidence.quantities, evidence.derive())
	for _, q := range claim.quantities {
		var faults []Code
		for _, e := range known {
			if ok, rounded := q.states(e); ok {
				if faults = append(faults, disagreement(q, e, rounded, claim, evidence)); faults[len(faults)-1] == "" {
					break
				}
			}
		}
		switch {
		case len(faults) == 0:
			report(missing(q, known), q.text)
		case !slices.Contains(faults, ""):
			report(faults[0], q.text)
		}
	}
}

// missing names the fault of a quantity whose value the evidence lacks.
func missing(q *quantity, known []*quantity) Code {
	for _, e := range known {
		if pair := q.dimension + e.dimension; near(e.value, q.value) && (pair == "percentpoint" || pair == "pointpercent") {
			return PercentPoint
		}
	}
	if q.dimension == "month" || q.dimension == "tenure" || q.dimension == "second" && q.unit >= day {
		return UnsupportedDuration
	}
	return UnsupportedNumber
}

// disagreement compares two quantities of equal value; "" means that e supports q.
func disagreement(q, e *quantity, rounded bool, claim, evidence *passage) Code {
	switch {
	case metricMoved(q, e, claim, evidence), wholeForPart(q, e, claim, evidence):
		return MetricMoved
	case min(q.role, e.role) == origin && max(q.role, e.role) == target && (q.partner != nil || e.partner != nil),
		q.role == level && e.role == origin && e.partner != nil && !slices.ContainsFunc(claim.quantities, func(other *quantity) bool { return near(other.value, e.partner.value) }),
		opposed(q.trend, q.label, e.trend, e.label):
		return DirectionFlipped
	case changeForLevel(q, e) || changeForLevel(e, q), q.role == change && !e.derived && (e.standing || unchanged(e, evidence)),
		e.scale && !q.scale && !e.derived && !strings.Contains(claim.text, "만점"):
		return UnsupportedNumber
	case q.period != "" && e.period != "" && q.period != e.period,
		e.converted && q.period != e.period,
		q.period != "" && q.period != "누적" && e.period == "" && !e.derived && !recurs.In(evidence.text),
		e.topOfRange && !e.derived && !q.topOfRange && q.partner == nil && q.bound&(peak|atMost) == 0,
		!rounded && !e.derived && qualifierChanged(q, e, claim, evidence):
		return QualifierChanged
	case e.word.clause.mood.withholds(e) && !claim.hedges(q.word.clause, ""):
		return NotAFact
	case e.word.clause.shared && e.dimension != "month" && !claim.creditsGroup(evidence):
		return TeamResult
	}
	return ""
}

var (
	// recurs is any sign that the evidence counts per some period.
	recurs = korean.Re(`하루|매[일주월달년]|[일주월연]간|[일주월연] ?(?:평균|매출|최대|\d)|(?:^| )[일주월연] |한 (?:달|주|해)|일주일|1 ?(?:년|개월)|12개월|마다|당 |씩|분기|연봉|월급|작년|지난[해달]|올해|전년|\d{4}년|/`)
	// handles says that an amount was looked after or made, not changed.
	handles = korean.Re(`^(?:관리|담당|운영|집행|맡|처리|작성|검토|분석|규모|점검)`)
)

// unchanged reports whether e is only the size of something that was handled.
func unchanged(e *quantity, evidence *passage) bool {
	return e.role == level && e.trend == steady && slices.ContainsFunc(firstFew(content(e.word.after()), 2), func(w *word) bool { return handles.In(w.text) })
}

// wholeForPart finds the 23 of "23곳과 협상했고 그중 9곳에서 인하" with what only the 9 did.
func wholeForPart(q, e *quantity, claim, evidence *passage) bool {
	i := slices.Index(evidence.quantities, e) + 1
	if i == 0 || i == len(evidence.quantities) || len(claim.quantities) > 1 {
		return false
	}
	part := evidence.quantities[i]
	return part.dimension == e.dimension && part.value < e.value && amongThem.In(evidence.text[e.end:part.start]) &&
		slices.ContainsFunc(content(part.word.after()), func(w *word) bool {
			return w.spelledAmong(q.word.clause.words) && !w.among(evidence.words[:part.word.index])
		})
}

var amongThem = korean.Re(`(?:중|가운데)(?:에서)? $`)

// changeForLevel tells "30% 감소" from "30%로 감소". For a multiple, and for a
// half, the two say the same.
func changeForLevel(a, b *quantity) bool {
	ends := b.role == target && b.trend != steady || b.role == origin && b.partner != nil
	return a.role == change && ends && a.dimension != "times" && a.dimension != "point" && (a.dimension != "percent" || a.value != 50)
}

func qualifierChanged(q, e *quantity, claim, evidence *passage) bool {
	dropped, added := e.bound&^q.nearby, q.bound&^e.nearby
	if q.nearby&peak != 0 && e.nearby&(mean|peak) == mean || q.nearby&(mean|peak) == mean && e.nearby&(mean|peak) == peak {
		return true
	}
	if q.bound&atLeast != 0 && added == 0 { // 800여 명 is both about and over 800
		dropped &^= about
	}
	if e.bound&atLeast != 0 && dropped == 0 {
		added &^= about
	}
	// "하루 80건" says "하루 평균 80건".
	if q.period != "" || strings.Contains(claim.text, "평균") {
		dropped &^= mean
	}
	if e.period != "" || strings.Contains(evidence.text, "평균") {
		added &^= mean
	}
	return dropped|added != 0
}

var (
	// vagueNoun says how a thing is measured, not which thing.
	vagueNoun = korean.Set(`건수 비율 비중 횟수 인원 금액 수치 수량 실적 업무 작업 발생 처리 만점 점수 달성 기록 확보 담당 수행 관리 운영 진행`)
	rateNoun  = korean.Re(`..[율률]$`)
)

// metricMoved reports whether the claim attaches e's value to something else.
func metricMoved(q, e *quantity, claim, evidence *passage) bool {
	if len(q.label) == 0 || len(e.label) == 0 {
		return false
	}
	// The nearest word that tells two quantities of the evidence apart decides.
	for _, rival := range evidence.quantities {
		if _, comparable := rival.in(e.amount); !comparable || rival.word == e.word || rival.partner != nil && rival.partner.word == e.word || near(rival.value, e.value) {
			continue
		}
		if prefersRival(q.label, e.label, rival) {
			return true
		}
	}
	specific := func(w *word) bool { return !vagueNoun[w.stem] }
	claimed, measured := where(q.label, specific), where(e.label, specific)
	if len(claimed) == 0 || len(measured) == 0 || q.loose || e.loose {
		return false
	}
	if substituted(claimed, measured, claim, evidence) {
		return true
	}
	saidHere, saidThere := slices.Concat(q.word.clause.words, q.label), slices.Concat(e.word.clause.words, e.label)
	isMetric := func(w *word) bool { return w.sense.isMetric() || rateNoun.In(w.stem) }
	if i, j := slices.IndexFunc(claimed, isMetric), slices.IndexFunc(measured, isMetric); i >= 0 && j >= 0 &&
		!claimed[i].among(e.label) && !measured[j].among(q.label) && (i+j == 0 || !claimed[i].among(saidThere) && !measured[j].among(saidHere)) {
		return true
	}
	// The claim names a thing from another clause, and leaves out the one measured.
	for i, w := range firstFew(claimed, 2) {
		if i < len(measured) && !w.spelledAmong(saidThere) && !measured[i].spelledAmong(saidHere) && (q.role == change || isMetric(w)) &&
			slices.ContainsFunc(evidence.words, func(other *word) bool { return other.spelledLike(w) && isMeasured(other) }) {
			return true
		}
		if !w.like(measured[min(i, len(measured)-1)]) {
			break
		}
	}
	return false
}

// isMeasured reports whether a change is stated of w.
func isMeasured(w *word) bool {
	return slices.ContainsFunc(w.after(), func(next *word) bool { return next.trend != steady && next.trend != better }) || w.sense.isMetric()
}

func prefersRival(label, own []*word, other *quantity) bool {
	rival := other.label
	// A quantity with no noun of its own shares those of its neighbour.
	if !other.elliptic && !slices.ContainsFunc(own, func(w *word) bool {
		return !vagueNoun[w.stem] && !w.spelledAmong(rival) && (w.sense.kind != "act" || !w.among(label))
	}) {
		return false
	}
	for _, w := range label {
		for _, among := range []func(*word, []*word) bool{(*word).spelledAmong, (*word).among} {
			if mine, theirs := among(w, own), among(w, rival); mine != theirs && !vagueNoun[w.stem] {
				return theirs
			}
		}
	}
	return false
}

var (
	stillGoing   = korean.Re(`(?:[~-]|부터) ?(?:현재|재직 ?중|진행 ?중|present)`)
	saysNotEnded = korean.Re(`현재|지금|중(?:$|[^가-힣]|이|입)|고 있|present|이후|이래`)
)

// checkDates requires each date of the claim to be in the evidence, with no
// more precision than it has there.
func checkDates(claim, evidence *passage, report reporter) {
	known := slices.Clone(evidence.dates)
	for _, d := range evidence.dates { // 2021년 3월부터 6개월간 has an end
		for _, q := range evidence.quantities {
			if q.dimension == "month" && d.Month > 0 && strings.HasPrefix(evidence.text[d.End:], "부터") && len(evidence.dates) == 1 {
				for _, end := range []int{d.Month - 2 + int(q.value), d.Month - 1 + int(q.value)} {
					known = append(known, korean.DateMention{Date: korean.Date{Year: d.Year + end/12, Month: end%12 + 1}})
				}
			}
		}
	}
	for _, d := range claim.dates {
		code := UnsupportedDate
		same := where(known, func(e korean.DateMention) bool {
			if e.Year == d.Year && (e.Month == 0 || e.Month == d.Month && e.Day == 0) {
				code = DatePrecision
			}
			return covers(d.Date, e.Date)
		})
		switch text := claim.text[d.Start:d.End]; {
		case len(same) == 0 && !slices.ContainsFunc(evidence.quantities, func(q *quantity) bool { return text == strconv.Itoa(int(q.value)) }):
			report(code, text)
		case len(same) == 1 && same[0].End > 0 && evidence.wordAt(same[0].Start).clause.mood >= planned && !claim.hedges(claim.wordAt(d.Start).clause, ""):
			report(NotAFact, text)
		case len(same) == 1 && same[0].End > 0 && len(claim.dates) <= len(claim.clauses) && dateMoved(claim.wordAt(d.Start).clause, same[0], evidence):
			report(UnsupportedDate, text)
		}
	}
	if m := stillGoing.Find(claim.text); m != nil && len(claim.dates) > 0 && !saysNotEnded.In(evidence.text) {
		report(UnsupportedDate, m[0])
	}
}

// dateMoved reports whether a clause names only what the evidence puts at another date.
func dateMoved(c *clause, date korean.DateMention, evidence *passage) bool {
	own := evidence.wordAt(date.Start).clause
	return slices.ContainsFunc(evidence.dates, func(other korean.DateMention) bool {
		rival := evidence.wordAt(other.Start).clause
		tells := func(a, b *clause) bool {
			return slices.ContainsFunc(content(c.words), func(w *word) bool { return w.among(a.words) && !w.among(b.words) })
		}
		return rival != own && tells(rival, own) && !tells(own, rival) && len(where(c.words, func(w *word) bool { return w.numeric })) == 1
	})
}

// monthsOf gives the first and last month of each named part of a year.
var monthsOf = map[string][2]int{
	"상반기": {1, 6}, "하반기": {7, 12}, "1분기": {1, 3}, "2분기": {4, 6}, "3분기": {7, 9}, "4분기": {10, 12},
	"1학기": {3, 6}, "2학기": {9, 12}, "봄": {3, 5}, "여름": {6, 8}, "가을": {9, 11}, "겨울": {12, 12}, "초": {1, 3}, "말": {10, 12},
}

// covers reports whether claimed says nothing about a date that known does not.
func covers(claimed, known korean.Date) bool {
	within, span := monthsOf[claimed.Part], monthsOf[known.Part]
	if known.Month > 0 {
		span = [2]int{known.Month, known.Month}
	}
	return (claimed.Year == 0 || claimed.Year == known.Year) &&
		(claimed.Month == 0 || claimed.Month == known.Month) && (claimed.Day == 0 || claimed.Day == known.Day) &&
		(claimed.Part == "" || within[0] <= span[0] && span[1] <= within[1])
}
