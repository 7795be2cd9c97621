package grounding

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/terms"
)

//go:embed loanwords.txt
var loanwordData string

// loanwords blanks out the common ones, longest first.
var loanwords = sync.OnceValue(func() *strings.Replacer {
	words := strings.Fields(strings.Join(korean.Lines(loanwordData), " "))
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, w := range words {
		pairs = append(pairs, w, " ")
	}
	return strings.NewReplacer(pairs...)
})

var (
	// foreignSound holds syllables that Sino-Korean lacks and native nouns seldom have.
	foreignSound = korean.Re(`[스트크프브즈츠드뜨카커코쿠키캐케컨컴컬켈켓캔캠캡콜콘쿨퀵큐클킨킹터티테텍텔텐템톡튜틱틴팅페퍼펜펫플픽핀핑레렉렌렛러런럭럼럽롬룸릭링디딩더덱델버베벤벨뷰블빔빅메멜맵젠젯젤셀센셜션샵숍쉐웍웨윈엑엔엘엠앤넷닉헬허젝폼폰랩랙롤롯맥빌슈썸얀옵욜잭챗칩캘컵콤킷탭툴팜팩펄펌핏]`)
	// inflected ends a native verb or adverb, which may hold such a syllable too.
	inflected = korean.Re(`(?:[는던고며서게다음며도록려워여해아어진된한할든운른린낸난은을]|[리키내치이하되]기|[림킴듦]|러|더|부터)$|시[키켜킨]|만[드들]|스[럽러]|드[리려렸]`)
	// activity ends as English -ing, -tion, -ment, -ship and -ity do.
	activity = korean.Re(`..(?:[닝칭링팅딩싱킹핑밍빙징잉션십]|먼트|[리열니비]티)$`)
	site     = korean.Re(`^(?:공장|매장|본사|지점|대리점|물류센터|연구소|호텔|병원|학원)에서$`)
	usesIt   = korean.Re(`^(?:활용|이용|사용|기반|도입|연동|근무|재직|입사|인턴|본사|매장|지점)`)
)

// isNew reports whether the evidence has neither w nor a word like it.
func (w *word) isNew(evidence *passage) bool {
	return w.isContent() && !w.among(evidence.words) && !strings.Contains(evidence.compact, w.stem) &&
		(w.term == nil || !terms.Shows(evidence.terms, w.term.Name))
}

// soundsLikeName reports whether w is a foreign-sounding noun that is no common word.
func (w *word) soundsLikeName() bool {
	if !foreignSound.In(w.stem) || inflected.In(w.stem) || activity.In(w.stem) || w.trend != steady {
		return false
	}
	rest := loanwords().Replace(w.text)
	return foreignSound.In(strings.TrimSuffix(rest, "부터")) && korean.Len(w.stem) > 1
}

// extends reports whether w only ends in a technology of the evidence: 아키캐드 for 캐드.
func (w *word) extends(evidence *passage) bool {
	return !strings.Contains(evidence.compact, w.stem) && slices.ContainsFunc(evidence.terms, func(m terms.Mention) bool {
		return m.Value.Kind == terms.Technology && strings.HasSuffix(w.stem, evidence.text[m.Start:m.End])
	})
}

// isMeans reports whether w stands where a tool or a workplace does.
func (w *word) isMeans() bool {
	return endsPhrase.In(w.text) || len(w.after()) > 0 && usesIt.In(w.after()[0].text)
}

// namesSite reports whether w is put before a workplace of the evidence as its name.
func (w *word) namesSite(evidence *passage) bool {
	next := w.after()
	return w.index == 0 && w.text == w.stem && len(next) > 0 && site.In(next[0].text) && next[0].spelledAmong(evidence.words) && !commonPrefix.In(w.stem)
}

// renames reports whether w ends as one of places does: 태성기공 for 대성기공.
func (w *word) renames(places []*word) bool {
	cut := len(w.stem) - len("기공")
	return korean.Len(w.stem) > 3 && !workplace.In(w.stem) && !occasion.In(w.stem) && !commonPrefix.In(w.stem[:cut]) &&
		slices.ContainsFunc(places, func(e *word) bool { return korean.Len(e.stem) > 3 && strings.HasSuffix(e.stem, w.stem[cut:]) })
}

// checkUnlisted finds a product or a firm in Hangul that no list holds: a word
// that sounds like a name, or that takes the place of the evidence's tool.
func checkUnlisted(claim, evidence *passage, report reporter) {
	dropped := where(evidence.words, func(e *word) bool {
		return e.isMeans() && (e.term != nil && e.term.Kind == terms.Technology || e.soundsLikeName()) && e.isNew(claim)
	})
	places := where(evidence.words, func(e *word) bool { return strings.HasSuffix(e.text, "에서") && e.isNew(claim) })
	english := latinName.All(evidence.text)
	for _, w := range claim.words {
		if w.term != nil || w.sense.name != "" && !foreignSound.In(loanwords().Replace(w.stem)) || !korean.IsHangul(korean.First(w.stem)) {
			continue
		}
		listed := joinsNouns.In(w.text) || strings.HasSuffix(w.text, "에") || slices.ContainsFunc(firstFew(w.before(), 1), func(o *word) bool { return o.term != nil && o.term.Kind == terms.Technology })
		named := w.soundsLikeName() && (w.isMeans() || listed || w == w.clause.words[0])
		replaces := len(dropped) > 0 && w.index == 0 && w.isMeans() && len(claim.terms) == 0 && !strings.HasSuffix(w.stem, "화") && loanwords().Replace(w.stem) == w.stem
		suspect := named || replaces || w.namesSite(evidence) || w.renames(places)
		unknown := suspect && w.isNew(evidence) || named && w.extends(evidence)
		if !unknown || slices.ContainsFunc(english, func(m korean.Match) bool { return terms.SoundAlike(m.Groups[0], w.stem) }) {
			continue
		}
		if strings.HasSuffix(w.text, "에서") || w.renames(places) || len(w.after()) > 0 && (workedAt.In(w.after()[0].text) || site.In(w.after()[0].text)) {
			report(UnsupportedEmployer, w.stem)
		} else {
			report(UnsupportedTechnology, w.stem)
		}
	}
}

// substituted reports whether the claim measures a thing that the evidence never
// names, in the place of one that the claim leaves out: 진료 시간 for 대기 시간.
// Where senses.txt does not know both, a shared syllable marks a synonym.
func substituted(claimed, measured []*word, claim, evidence *passage) bool {
	for i, w := range firstFew(claimed, min(3, len(measured))) {
		e := measured[i]
		if w.like(e) {
			// 인건비 is a cost, but not the one of 가스 요금.
			if kind := firstFew(measured[i+1:], 1); e.sense != w.sense && e.sense.covers(w.sense) && len(kind) > 0 && kind[0].sense.kind == "thing" {
				return kind[0].isNew(claim) && !strings.ContainsAny(w.stem, kind[0].stem)
			}
			continue
		}
		plain := func(w *word) bool {
			return (w.sense.name != "" && w.sense.kind != "act" || !inflected.In(w.stem)) && !endsPhrase.In(w.text) && !joinsNouns.In(w.text) && korean.IsHangul(korean.First(w.stem)) && korean.Len(w.stem) > 1 && !anyThing[w.stem]
		}
		if !plain(w) || !plain(e) || w.sense.kind == "act" || w.sense.kind == "done" || e.sense.kind == "done" || !w.isNew(evidence) || !e.isNew(claim) {
			return false
		}
		if w.sense.name != "" && (e.sense.name != "" || i == 0 && !strings.ContainsAny(w.stem, e.stem)) {
			return true
		}
		if i == 0 && (e.sense.kind == "thing" || e.sense.isMetric()) && !slices.ContainsFunc(claimed, func(o *word) bool { return !o.isNew(evidence) || strings.ContainsAny(o.stem, e.clause.text) }) {
			return true
		}
		modifiers := w.index < claimed[0].index && e.index < measured[0].index && e.text == e.stem
		return modifiers && !strings.ContainsAny(w.stem, e.stem) && !slices.ContainsFunc(firstFew(claim.words, 40), func(o *word) bool { return o != w && o.trend == steady && o.isNew(evidence) })
	}
	return false
}

// anyThing holds nouns so general that they may stand for any other.
var anyThing = korean.Set(`신규 기존 전체 고객 제품 상품 물품 물건 품목 사람 인력 직원 자료 문서 서비스 시스템 공정 현장 내부 사내 총 관련 주요 소요`)
