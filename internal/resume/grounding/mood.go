package grounding

import (
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/terms"
)

// A mood says whether a clause states a fact.
type mood int

const (
	factual   mood = iota
	purposive      // 줄이기 위해: the change is an aim, the rest is fact
	proposed       // 도입을 제안했다: the thing proposed did not happen
	planned
	denied
)

// willBe is a syllable that ends in the ㄹ of the future: 늘, 될, 오를.
const willBe = `[할될일릴출울들을칠줄늘를낼갈올날질킬설볼셀팔열]`

var moodMarks = []struct {
	mood mood
	mark korean.Pattern
}{
	{denied, korean.Re(`(?:지|진|지는|지도|지를) ?(?:않|못하|못)(?:았|였|했|음|함|습|다|기로|고 있|은 상태|한 상태|는다)|못 [가-힣]{1,3} ?봤|못 ?(?:했|하였|함|해 ?봤|받았|땄|갔|썼|냈)|(?:목표|기준|기대)\S* (?:\S+ ){0,2}못 미쳤|(?:^| )안 (?:봤|땄|했|됐|되었|함|해 ?봤|썼)|` +
		`없(?:다|었|음|습|고|으며|으나|지만|는데|어요)|아니(?:다|었|고|며|라|지만)|아닙|아님|(?:무산|취소|보류|중단|반려|기각|백지화|철회|연기|폐기)(?:되|됐|됨|됩|돼|$)|(?:보류|철회|포기|실패|탈락|낙방)(?:했|하였|함|$)|불합격|접었|엎어[졌져]|미[뤘뤄]|물 ?건너|불발|결렬|좌절[되됐]|유찰|그만[뒀두]|거절(?:당|[되됐])|퇴짜|뻔했|흐지부지|(?:시험|심사|면접|실기|전형|입찰)\S* 떨어|미달|` +
		`(?:^| )미(?:적용|도입|배포|취득|달성|완료|출시|반영|채택|시행|사용|보유|실시)(?:$|이|했| 상태)|(?:기|출시|배포|도입|적용|취득) 전(?:이다|입니다|이며|이고|임)`)},
	{planned, korean.Re(`예정(?:$|[이입임인])|계획(?:이다|이며|이고|입니다|임|이었|이에요| 중|하고 있)|것이라|` + willBe + ` (?:것(?:으로|이[다며고라]|입니)|거(?:라|다|예요)|전망|수도|(?:참|작정|생각|계획)[이입])|[할일릴출울들을칠될줄늘] (?:계획|생각|것|예정|방침|수 있을|거)|목표(?:로$|로 (?:하|했|삼|잡|세|설정|정)|는|가 |다$|이다|입니다|였|이며|이고)|` +
		`(?:예상|기대|전망|추정|추산|예측)(?:된|됩|되|됐|됨|한다|합니다|하고 있|이다|입니다)|(?:예상|기대|전망|추정|추산)(?:$|했|함|치|액| 효과| 절감)|(?:준비|공부|학습|검토|심사|협의|논의|추진|대기|협상|수강|이수) ?(?:중(?:$|이|입|임)|하고 있)|` +
		`기로 (?:했|하였|결정|함)|(?:고민|고려) ?(?:중|하고 있)|가능하다고|가능할|수 있다고|배우(?:고 있|는 중)|앞두고|기다리|고 싶|[하이리되]겠(?:다$|습|음|어)|[가-힣]까 (?:하|한|합|생각|고민|알아)|알아보(?:는|고 있)|수도 있|(?:꿈|바람|소망|포부|과제)(?:이다|입니다|이에요)|관심(?:만|이|은) (?:있|많)|[할일릴] (?:참|작정|요량|셈|듯|전망)|것 같|듯하|노[리린립]|(?:숙제|과제|목적|바람)(?:였|이었|다$)|(?:계산|이론|계획|예산)상|대로라면|(?:구상|생각|계획|논의|상상)만 [하해했]|(?:^| )(?:목표|예상|계획) \S+[은는] |(?:논의|검토|제안|계획|구상|시도|기획|아이디어|단계)\S* (?:그[쳤치친침]|머물|끝났|멈췄)|(?:대기|보류|계류) 상태|(?:다음 ?(?:달|주|학기|분기|해)|내년|내달|향후|앞으로|조만간).*(?:[된한는간]다|[됩합]니다)$|꿈꾸|지망|내정|려 한|려고 [한합했]|고자 [한합]|희망(?:한|합|함)|시뮬레이션(?:상|에서)|(?:도입|적용|시행|완료|성사)(?:되면|하면|된다면| 시 )`)},
	{proposed, korean.Re(`(?:제안|건의|검토|신청|시도|구상|논의|협의|추진|도전|응시|투고|출원|응모|출품)(?:만 하|만? ?(?:했|하였|함|합니다|드렸|해 ?(?:둔|뒀|두었|놓|봤|보았)|한 상태))|준비(?:했|하였)(?:지만|으나)|(?:제안서|기획안|계획서|기획서|개선안|계획)[을를]|(?:방안|대안|방법|아이디어)[을를] (?:보고|제시|냈|내놓|작성|구상|발표)`)},
	{purposive, korean.Re(`위해$|위한|도록$|려고$|고자$`)},
}

var (
	proposes = korean.Re(`^(?:제안|건의|시도|준비|추진)`)
	adopted  = korean.Re(`(?:채택|반영|승인|수용)(?:되[어었]|됐|돼)|받아들여[져졌]`)
	goalMet  = korean.Re(`달성(?:했|하였|해|함|$)|초과|넘겼|이뤘|이루었`)
	// hedge is any word by which a claim says that something is not, or not yet, so.
	hedge = korean.Re(`예정|계획|목표|예상|기대|전망|추정|추산|예측|준비|공부|학습|검토|제안|건의|신청|시도|구상|논의|협의|응시|투고|출원|응모|출품|희망|대기(?:$| 중)|관심|후보|의향|연기|불발|결렬|유찰|지망|내정|고려|추진|도전|가능|시뮬레이션|기획|위해|위한|도록|고자|려고|싶|` +
		`[가-힣]안(?:$|[을의]| [^시적도실반])| 중(?:$|[이입임 ])| 시(?:$| )| 전(?:$| )|않|못|없|아니|아님|무산|취소|보류|중단|반려|실패|탈락|불합격|포기|제외|방지|예방|차단|(?:^| )제로|` +
		`(?:^| )(?:미(?:적용|도입|배포|취득|달|완|출시|반영|채택|시행|사용|보유|실시|발생|경험|수행|참여|진행|체결|정)|무(?:사고|재해|결|장애|중단|지각|오류|하자)|0(?:건|회|명|%))`)
	// unfinished is work that is under way, and finished is the claim that it is not.
	unfinished = korean.Re(`(?:는|[가-힣]{2}) ?중(?:이[다며고에]|입니|임|$|\.)|(?:만들|짓|쓰|(?:개발|구축|제작|작성|집필|진행|이전|전환|도입|설치)하)고 있|아직|단계(?:다|이다|입니다)|초안|착수`)
	finished   = korean.Re(`완료|완성|완수|완공|준공|마무리|마침|탈고`)
	// halfway is a step that is easily passed off as the achievement.
	halfway = korean.Re(`필기|1차|수료|중퇴|휴학|재학|자퇴|출원|투고|후보|본선|결선|예선|시제품|시범|파일럿|프로토타입|우선 ?협상|과정을|강의를`)
)

func (p *passage) markMoods() {
	for _, c := range p.clauses {
		for _, m := range moodMarks {
			if m.mark.In(c.text) {
				c.mood = m.mood
				break
			}
		}
	}
	for i, c := range p.clauses { // 목표는 20%였고 이를 달성했다
		if rest := p.clauses[min(i+1, len(p.clauses)-1)]; c.mood == planned && rest != c && rest.mood == factual && goalMet.In(rest.text) &&
			!slices.ContainsFunc(rest.words, func(w *word) bool { return w.numeric }) {
			c.mood = factual
		}
	}
}

// withholds reports whether a clause of this mood keeps q from being a fact.
func (m mood) withholds(q *quantity) bool {
	switch m {
	case planned:
		return true
	case denied:
		return q.dimension != "month" && q.dimension != "second"
	}
	return m != factual && q.trend != steady && (q.role == change || q.role == target)
}

// hedges reports whether c, or a short note beside it, says that it is not fact.
// A word of deeds is no hedge: 검토 is none where reviewing was the work.
func (p *passage) hedges(c *clause, deeds string) bool {
	isHedge := func(m korean.Match) bool {
		return len(m.Groups[0]) != len("검토") || !strings.Contains(deeds, m.Groups[0])
	}
	i := slices.Index(p.clauses, c)
	for _, other := range p.clauses[max(0, i-1):min(i+2, len(p.clauses))] {
		aside := other.words[0].start > 0 && p.text[other.words[0].start-1] == '(' && other.words[0].index > c.words[0].index
		if (other == c || aside || len(content(other.words)) == 1 || len(content(c.words)) == 0) && (other.mood >= planned || slices.ContainsFunc(hedge.All(other.text), isHedge)) {
			return true
		}
	}
	return false
}

// onlyHalfway reports whether the evidence has w only as a step towards it: 승진 후보.
func (p *passage) onlyHalfway(w *word) bool {
	return !slices.ContainsFunc(p.words, func(e *word) bool { return e.like(w) && (len(e.after()) == 0 || !halfway.In(e.after()[0].text)) })
}

// checkFacts finds a denial, a plan or a forecast that the claim states as done.
func checkFacts(claim, evidence *passage, report reporter) {
	facts := where(evidence.wordsWhere(func(c *clause) bool { return c.mood <= purposive }), func(w *word) bool {
		return len(w.after()) == 0 || !strings.HasPrefix(w.after()[0].text, "위") // 유치를 위한 is an aim
	})
	doubted := evidence.wordsWhere(func(c *clause) bool { return c.mood > purposive })
	// Of a goal with a figure, it is the figure that is not yet so.
	isUnreal := func(c *clause) bool {
		return c.mood == denied || c.mood == planned && !slices.ContainsFunc(evidence.quantities, func(q *quantity) bool { return q.word.clause == c && q.dimension != "month" })
	}
	unreal := evidence.wordsWhere(isUnreal)
	attempts := evidence.wordsWhere(func(c *clause) bool { return !isUnreal(c) })
	deeds := ""
	for _, w := range attempts {
		if w.clause.mood < planned && !w.spelledAmong(unreal) {
			deeds += w.stem + " "
		}
	}
	if m := finished.Find(claim.text); m != nil && unfinished.In(evidence.text) && !unfinished.In(claim.text) && !slices.ContainsFunc(evidence.words, func(w *word) bool { return w.sense.name == "완료" }) {
		report(NotAFact, m[0])
	}
	for _, c := range claim.clauses {
		if claim.hedges(c, deeds) {
			continue
		}
		words := content(c.words)
		// A bare "검토 중이다" doubts whatever came before it.
		doubtful := len(doubted) > 0 && len(doubted) <= 2 || slices.ContainsFunc(words, func(w *word) bool { return w.among(doubted) })
		onlyUnreal := where(words, func(w *word) bool { return w.among(unreal) && !w.among(attempts) })
		for _, w := range words {
			acts := w.acts()
			achieved := acts && w.sense.kind == "done" && (!w.among(facts) || evidence.onlyHalfway(w)) && (doubtful || halfway.In(evidence.text) && !halfway.In(c.text))
			unrealised := slices.Contains(onlyUnreal, w) && (acts || w.term != nil || terms.Certificates(w.stem) != nil || 2*len(onlyUnreal) > len(words))
			onlyProposed := acts && slices.ContainsFunc(doubted, func(e *word) bool { return e.spelledLike(w) && len(e.after()) > 0 && proposes.In(e.after()[0].text) }) && !w.among(facts) && !adopted.In(evidence.text)
			promised := acts && w.trend != steady && doubtful && !slices.ContainsFunc(facts, func(f *word) bool { return f.trend != steady })
			if unrealised || (achieved || promised || onlyProposed) && !claim.hedges(c, "") {
				report(NotAFact, w.stem)
				break
			}
		}
	}
}
