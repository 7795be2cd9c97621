package grounding

import (
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

const (
	titles = `부?(?:팀장|파트장|그룹장|실장|본부장|센터장|부서장|지점장|점장|공장장|소장|조장|반장|회장|단장|편집장|위원장|원장|셀장|주방장)|수간호사|책임간호사|총주방장|cto|ceo|coo|cfo|임원|대표이사|부장|차장|과장|수석|매니저`
	others = titles + `|선배|선임|전임자|사수|상사|교수|멘토|리더|책임자|담당자|동료|팀원|대표|사장|대리|pm|pl|팀|본사|업체|외주사|컨설턴트|연구원|셰프|의사|강사|교사|디자이너|개발자|기획자|엔지니어|변호사|회계사|세무사|노무사|감독|작가|pd`
	groups = `팀|부서|본부|회사|조직|지점|매장|센터|공장|병동|연구실|사업부|파트|동아리|학회|tf|분임조|영업부|부문|법인|병원|기관|라인|팀원들?|구성원`
)

var (
	leads = korean.Re(`총괄|주도|리드(?:$|[하했해한함로를])|리딩|이끌|이끈|이끎|지휘|주관|통솔|관장(?:$|[하했해])|책임(?:자|지|졌|져|짐|을|$)|리더(?:$|[로를였이가의와])|앞장|진두|주재|^(?:pm|pl|lead|led|leader|오너|owner)(?:$|[가-힣])|^감독(?:$|[하했해])|^창업|^창립|^설립`)
	title = korean.Re(`(?:^|[가-힣])(?:` + titles + `)`)
	// anothers follows a title that someone else holds.
	anothers  = korean.Re(`^님|^(?:이|가|께서|의|에게|께|과|와|은|는|한테)$`)
	underWord = korean.Re(`^(?:지시|지도|지휘|주도|총괄|주관|아래|밑|산하|하에|보조|보좌|도와|돕|승인|보고|요청|대상|직속)`)
	otherActs = korean.Re(`(?:` + others + `)(?:님|들)?(?:이|가|께서|은|는|의)$`)
	otherNoun = korean.Re(`(?:` + titles + `|선배|사수|교수|본사)님?$`)
	myself    = korean.Re(`^(?:나는|저는|내가|제가|본인은|본인이|난|나도|저도|내|제|그중|개인적으로|개인)$`)

	assists  = korean.Re(`^(?:보조|보좌|참관|견학|어시스트|서포트|도왔|도와|돕|거들|참여|참가|지원[했하해함]|배웠|지켜|보[탰태]|배석|동석|동행)`)
	modest   = korean.Re(`보조|보좌|참관|견학|어시스트|서포트|도왔|도와|도움|돕|참여|참가|지원|기여|일원|팀원|협력|협업|함께|공동|실습|학습|일부|스태프|배석|동석|동행|서포터`)
	occasion = korean.Re(`프로젝트|과제|활동|교육|대회|사업|tf|스터디|봉사|행사|캠페인|과정|해커톤|공모전|세미나|회의|실습`)
	// originates is work that taking part is no evidence of.
	originates = korean.Re(`^(?:기획|설계|수립|개최|주최|전담|집도|연출|감리|도입|창설|신설|타결|집필)$`)
	takesOver  = korean.Re(`^(?:담당|수행|전담|완료|완수|진행|집도|및|업무)`)

	alone      = korean.Re(`단독|혼자|홀로|독자적|(?:^| )독자 ?(?:개발|기획|수행|구축|설계)|자력|독력|(?:^| |\()1인(?: |$|으로|\))|개인 ?(?:프로젝트|성과|실적|매출|수상|과제)|(?:나|저|본인)만|도움 없이|오롯이`)
	wholly     = korean.Re(`전담|스스로|직접|전 ?과정|처음부터 끝까지|도맡|전적으로|독립적으로`)
	groupActs  = korean.Re(`(?:` + groups + `|우리|저희)(?:은|는|이|가)(?: |$)|(?:우리|저희) ?(?:\S+ )?\S*(?:` + groups + `|조)(?:[은는이가의]|에서는?)? |(?:^| )(?:회사|팀|부서|본부)의? \S+[이가은는] |(?:` + groups + `) ?(?:전체|전원|차원|공동|단위|성과|실적|합산|모두)|(?:^| )(?:팀|부서|본부|전사)(?:의)? (?:매출|목표|연간|평균)|팀으로|(?:팀|조별) ?(?:프로젝트|과제)로|공동(?:으로| [개연수작저기진발집])|합작|다 같이|힘을 (?:합|모)`)
	together   = korean.Re(`(?:` + others + `|명|인|친구|동기|부서|[가-힣][사원자생])들?(?:이|과|와|이랑|랑|이서) (?:함께|같이|협업|협력|공동|나눠|나누어|분담)|(?:둘|셋|넷|명)이서|(?:개발자|엔지니어|디자이너|팀원|동료|조원|연구원|담당자) \S+ ?명이 |[부과실반조] (?:전체|전원|모두)[의가이]|(?:동료|팀원|조원|동기|선후배|선배|후배|친구|부원|멤버|사람|단원|회원|[팀조리]원)들?(?:과|와|이랑|랑) |한 (?:조|팀)[가이을를으]|모두(?:의|가) (?:노력|힘|합심)|합심|머리를 맞대|손발을 맞|분업`)
	namesGroup = korean.Re(`팀|함께|같이|공동|협업|협력|합동|분담|참여|참가|기여|일원|소속|동료|우리|저희|조원|선후배|동기|친구|전 직원|\d조|부서|본부|전사|tf|\d인|[명인](?:이|과|와|으로)`)
	groupNoun  = korean.Re(groups)
)

// leading returns the words by which the candidate, and nobody else, leads.
func (p *passage) leading() []*word {
	return where(p.words, func(w *word) bool {
		held := title.Find(w.text)
		if held == nil && !leads.In(w.text) || w.clause.mood >= planned {
			return false
		}
		ending, next := w.text[len(w.stem):], firstFew(w.after(), 1)
		if held != nil || otherActs.In(w.text) || otherActs.In(w.stem+"이") {
			becomes := len(next) > 0 && strings.ContainsRune("되됐된돼", korean.First(next[0].text))
			if anothers.In(ending) && !becomes || len(next) > 0 && underWord.In(next[0].text) {
				return false
			}
		}
		for i, earlier := range w.before() {
			if myself.In(earlier.text) {
				break
			}
			if held == nil && (otherActs.In(earlier.text) && !strings.HasSuffix(earlier.text, "팀의") || i == 0 && otherNoun.In(earlier.text)) {
				return false
			}
		}
		// 총괄은 팀장이 했다
		return held != nil || len(next) == 0 || ending != "은" && ending != "는" || !slices.ContainsFunc(w.after(), func(o *word) bool { return otherActs.In(o.text) })
	})
}

func titleOf(w *word) string {
	if m := exactTitle.Find(w.text); m != nil {
		return m[0]
	}
	return ""
}

var exactTitle = korean.Re(titles)

// checkRole finds taking part that the claim tells as leading or as doing.
func checkRole(claim, evidence *passage, report reporter) {
	led := evidence.leading()
	helped := where(evidence.words, func(w *word) bool { return assists.In(w.text) })
	for _, w := range claim.leading() {
		object := firstFew(content(w.before()), 3)
		names := func(verbs []*word) bool {
			return slices.ContainsFunc(verbs, func(verb *word) bool {
				return slices.ContainsFunc(object, func(o *word) bool { return !occasion.In(o.stem) && o.spelledAmong(verb.clause.words) })
			})
		}
		otherTitle := titleOf(w) != "" && !slices.ContainsFunc(led, func(e *word) bool {
			return titleOf(e) == titleOf(w) || strings.Contains(e.text, "리더") && strings.Contains("팀장 조장 파트장", titleOf(w))
		})
		if len(led) == 0 || otherTitle || titleOf(w) == "" && names(helped) && !names(led) {
			report(RoleInflated, w.stem)
		}
	}
	for _, w := range claim.words {
		if len(helped) > 0 && len(led) == 0 && originates.In(w.stem) && w.acts() && w.isNew(evidence) && !modest.In(w.clause.text) {
			report(RoleInflated, w.stem)
		}
	}
	if !modest.In(claim.text) {
		checkHelp(claim, evidence, helped, report)
	}
}

var doneBy = korean.Re(`^[가-힣]{2,}(?:한|하신|했고|하였고|했으며|했다)$|^만든$`)

// checkOthersDeeds finds the claim to what somebody else did: 선배가 설계한 실험.
func checkOthersDeeds(claim, evidence *passage, report reporter) {
	for _, deed := range evidence.words {
		actor := slices.IndexFunc(firstFew(deed.before(), 3), func(w *word) bool {
			return otherActs.In(w.text) && !groupActs.In(w.text) && !strings.HasSuffix(w.text, "의")
		})
		if actor < 0 || !doneBy.In(deed.text) || deed.clause.shared || len(where(evidence.words, deed.like)) > 1 || deed.before()[actor].spelledAmong(claim.words) {
			continue
		}
		if slices.ContainsFunc(deed.before()[:actor], func(w *word) bool { return doneBy.In(w.text) }) {
			continue // the actor is that of the earlier deed: 선임이 설계한 회로를 납땜했다
		}
		for _, w := range where(claim.words, deed.spelledLike) {
			if w.acts() && !strings.Contains(w.text, "된") {
				report(RoleInflated, w.stem)
			}
		}
	}
}

// checkHelp finds a task that the candidate only helped with, told as their own.
func checkHelp(claim, evidence *passage, helped []*word, report reporter) {
	for _, verb := range helped {
		if role := firstFew(verb.after(), 1); verb.text == "보조" && len(role) > 0 && otherActs.In(role[0].stem+"이") && role[0].spelledAmong(claim.words) {
			report(RoleInflated, role[0].stem) // 보조 강사
		}
		task := firstFew(where(content(verb.before()), func(w *word) bool { return w.stem != "업무" && w.stem != "작업" }), 1)
		if len(task) == 0 || occasion.In(task[0].stem) || task[0].spelledAmong(content(evidence.words[verb.index+1:])) {
			continue
		}
		for _, w := range where(claim.words, task[0].spelledLike) {
			if next := w.after(); len(next) == 0 && w.clause == claim.clauses[len(claim.clauses)-1] || len(next) == 0 && w.stem != w.text || strings.HasSuffix(w.text, "로") ||
				slices.ContainsFunc(firstFew(next, 2), func(n *word) bool {
					return takesOver.In(n.text) && !slices.ContainsFunc(next, evidence.ownsAfter(verb))
				}) {
				report(RoleInflated, w.stem)
			}
		}
	}
}

// ownsAfter returns a test for the words of what the candidate did next.
func (p *passage) ownsAfter(verb *word) func(*word) bool {
	return func(w *word) bool {
		return w.isContent() && !takesOver.In(w.text) && w.spelledAmong(p.words[verb.index+1:])
	}
}

// markShared marks the clauses in which a group acts. That lasts to the end of
// the sentence, or until the candidate speaks of their own part.
func (p *passage) markShared() {
	shared, sentence := false, 0
	for _, c := range p.clauses {
		if c.sentence != sentence {
			shared, sentence = shared && strings.HasPrefix(c.text, "그 결과"), c.sentence
		}
		if slices.ContainsFunc(c.words, func(w *word) bool { return myself.In(w.text) }) || alone.In(c.text) {
			shared = together.In(c.text)
		} else if groupActs.In(c.text) && !aboutGroup.In(c.text) || together.In(c.text) && !talksWith.In(c.text) {
			shared = true
		}
		c.shared = shared
	}
}

// aboutGroup is a group that uses the candidate's work, or that names its setting.
var aboutGroup = korean.Re(`(?:이|가) (?:\S+ ){0,2}(?:쓰는|쓸|쓰던|사용하|사용할|이용하|요청|있는|없는|겪|보는|볼)|도록$`)

// talksWith is dealing with colleagues, which is not sharing a result with them.
var talksWith = korean.Re(`[과와랑] (?:\S+ )?(?:소통|통화|상담|면담|공유|대화|친|갈등|교대|비교)`)

// creditsGroup reports whether the claim says that others had a part.
func (p *passage) creditsGroup(evidence *passage) bool {
	if alone.In(p.text) {
		return false
	}
	for _, c := range evidence.clauses {
		if m := groupNoun.Find(c.text); c.shared && m != nil && strings.Contains(p.text, m[0]) {
			return true
		}
	}
	return namesGroup.In(p.text)
}

// checkTeam finds shared work that the claim tells as the candidate's own.
func checkTeam(claim, evidence *passage, report reporter) {
	shared := evidence.wordsWhere(func(c *clause) bool { return c.shared })
	own := evidence.wordsWhere(func(c *clause) bool { return !c.shared && c.mood != denied })
	saidAlone := slices.ContainsFunc(evidence.clauses, func(c *clause) bool {
		return c.mood != denied && (alone.In(c.text) || wholly.In(c.text) && len(shared) == 0)
	})
	for _, c := range claim.clauses {
		words := content(c.words)
		theirs := where(words, func(w *word) bool { return w.among(shared) && !w.among(own) })
		mine := where(words, func(w *word) bool {
			return w.spelledAmong(own) && !w.spelledAmong(shared) && !alone.In(w.text) && w.sense.name != "맡음"
		})
		onlyTheirs := len(theirs) > 0 && len(mine) == 0
		switch solo := alone.Find(c.text); {
		case solo != nil && c.mood != denied && (!saidAlone || onlyTheirs):
			report(TeamResult, strings.Trim(solo[0], " ()"))
		case onlyTheirs && wholly.In(c.text) && !wholly.In(evidence.text):
			report(TeamResult, wholly.Find(c.text)[0])
		case len(theirs) > 1 && len(mine) == 0 && slices.Contains(theirs, words[len(words)-1]) && !claim.creditsGroup(evidence) && !isSetting(claim, c):
			report(TeamResult, words[len(words)-1].stem)
		}
	}
}

// isSetting reports whether c only names the project that a parenthesis
// narrows: 중고 거래 앱 개발(채팅 기능 담당).
func isSetting(claim *passage, c *clause) bool {
	rest := claim.text[c.words[len(c.words)-1].end:]
	return strings.HasPrefix(strings.TrimSpace(rest), "(") && strings.Contains(rest, "담당")
}
