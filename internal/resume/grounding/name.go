package grounding

import (
	"slices"
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/terms"
)

var (
	latinName = korean.Re(`[a-z][a-z0-9]*(?:\+\+|#)?`)
	// firm is a word that ends like the name of an organisation.
	firm = korean.Re(`^(.{2,}?)(전자|전기|물산|상사|건설|은행|증권|보험|생명|화재|카드|캐피탈|병원|의료원|의원|공사|공단|재단|제약|바이오|화학|중공업|공업|산업|정밀|기계|철강|제철|테크|텍|소프트|정공|산전|실업|시스템즈|솔루션즈|네트웍스|랩스?|물류|로지스|로지스틱스|택배|식품|푸드|유통|커머스|마트|백화점|호텔|리조트|항공|해운|통신|에너지|모터스|자동차|엔지니어링|컨설팅|미디어|게임즈|스튜디오|그룹|홀딩스|코리아|법인|연구원|연구소|대학교|시청|구청|군청|도청|복지관|어린이집|유치원|학원|페이|뱅크|무역|기획|디자인|케어|제과|제강|섬유|금속|화장품|여행사|투어|출판사|일보|방송|약국|치과|한의원|요양원|금고|신협|협회|상회|운수|교통|토건|이엔지|오토|메디칼)$`)
	// commonPrefix makes such a word a kind of place, not a name: 종합병원.
	commonPrefix = korean.Re(`^(?:종합|대학|요양|상급종합|대형|중소|중견|시중|저축|지방|국내|해외|국제|글로벌|온라인|모바일|사내|신용|법인|체크|전기|설비|토목|건축|보수|배관|신축|철거|소방|통신|인테리어|제조|생산|냉동|냉장|가공|신선|건강|회계|세무|법무|노무|현지|선임|책임|수석|부설|기업|국책|민간|공공|정보|데이터|소셜|라이브|간편|신재생|재생|입시|보습|영어|수학|국공립|사회|노인|장애인|서비스|상품|사업|경영|전략|행사|콘텐츠|마케팅|광고|제품|화면|편집|그래픽|시각|패키지|공작|자동화|특급|고용|산재|손해|자동차|연구|협력|핀|에듀|헬스|스킨|홈|동네|대중|문전|지역|전문|기초|노인전문)$`)
	incorporated = korean.Re(`(?:\(주\)|주식회사) ?([가-힣]{2,})|([가-힣]{2,}) ?(?:\(주\)|주식회사)`)
	workedAt     = korean.Re(`^(?:근무|재직|입사|인턴)`)
	workplace    = korean.Re(`(?:팀|부|과|실|부서|센터|회사|기업|업체|사|점|매장|현장|공장|라인|병동|기관|창고|스타트업|직|간|교대|야간|원|소|국|업|관)$`)
	grandPrize   = korean.Re(`대상을? ?(?:수상|받)|(?:대회|공모전|해커톤|어워드|콘테스트)(?:에서)? 대상(?:$|,| ?\()`)
	// atOneRemove follows the name of a firm for which the candidate did not work.
	atOneRemove = korean.Re(`([가-힣a-z]{2,}?)의? (협력 ?(?:사|업체)|파트너사|하청|도급|자회사|계열사|대리점|납품 ?업체)(?:에서|인 | 소속| 직원)`)
)

var codeOfKind = map[terms.Kind]Code{
	terms.Technology: UnsupportedTechnology, terms.Certificate: UnsupportedCredential,
	terms.Standing: UnsupportedCredential, terms.Employer: UnsupportedEmployer,
}

// checkTerms requires each technology, certificate and award to be in the
// evidence, under any of its names.
func checkTerms(claim, evidence *passage, report reporter) {
	unlisted := []byte(claim.text)
	for _, m := range claim.terms {
		text := claim.text[m.Start:m.End]
		copy(unlisted[m.Start:m.End], strings.Repeat(" ", len(text)))
		if code := codeOfKind[m.Value.Kind]; code != "" && !terms.Shows(evidence.terms, m.Value.Name) && !evidence.spellsOut(text) {
			report(code, m.Value.Name)
		}
	}
	for _, q := range claim.quantities {
		copy(unlisted[q.start:q.end], strings.Repeat(" ", len(q.text)))
	}
	for _, d := range claim.dates {
		copy(unlisted[d.Start:d.End], strings.Repeat(" ", d.End-d.Start))
	}
	written, unknown := latinName.All(evidence.text), 0
	for _, m := range latinName.All(string(unlisted)) {
		if name := m.Groups[0]; unknown < maxFaults && !korean.IsFiller(name) && !evidence.hasLatin(name, written) {
			report(UnsupportedTechnology, name)
			unknown++
		}
	}
	for _, name := range terms.Certificates(claim.text) {
		listed := terms.Find(name)
		if !strings.Contains(evidence.compact, name) && (len(listed) == 0 || !terms.Shows(evidence.terms, listed[0].Value.Name)) && !endsLikeHeld(name, claim, evidence.compact) {
			report(UnsupportedCredential, name)
		}
	}
	if grandPrize.In(claim.text) && !strings.Contains(evidence.text, " 대상") && !strings.HasPrefix(evidence.text, "대상") {
		report(UnsupportedCredential, "대상")
	}
}

// endsLikeHeld excuses the driver of 배송기사 and the article of 홍보기사.
func endsLikeHeld(name string, claim *passage, evidence string) bool {
	field, ok := strings.CutSuffix(name, "기사")
	return ok && strings.Contains(evidence, field) && !certified.In(claim.text) && !certified.In(evidence)
}

var certified = korean.Re(`자격|취득|보유|소지|합격|산업 ?기사|기능사`)

// spellsOut reports whether a Hangul name is in the text within a longer word
// that is not itself another listed name.
func (p *passage) spellsOut(name string) bool {
	if !korean.IsHangul(korean.First(name)) {
		return false
	}
	return slices.ContainsFunc(p.words, func(w *word) bool { return w.term == nil && strings.Contains(w.text, korean.Compact(name)) })
}

// hasLatin reports whether an unlisted English name is in the text, as it is,
// as initials or in Hangul. written holds the text's English words.
func (p *passage) hasLatin(name string, written []korean.Match) bool {
	base := func(s string) string {
		if letters := strings.TrimRight(s, "0123456789"); len(letters) > 2 {
			return strings.TrimSuffix(letters, "s")
		}
		return s
	}
	var initials, joined strings.Builder
	for _, m := range written {
		if base(m.Groups[0]) == base(name) {
			return true
		}
		initials.WriteByte(m.Groups[0][0])
		joined.WriteString(m.Groups[0])
	}
	if len(name) > 2 && strings.Contains(initials.String(), name) || len(name) > 4 && strings.Contains(joined.String(), name) {
		return true
	}
	return slices.ContainsFunc(p.words, func(w *word) bool {
		return terms.SoundAlike(name, w.stem) || terms.SoundAlike(name, w.text) || len(w.after()) > 0 && len(name) > 6 && terms.SoundAlike(name, w.text+w.after()[0].stem)
	})
}

// checkEmployers finds the name of an organisation that the evidence lacks.
func checkEmployers(claim, evidence *passage, report reporter) {
	for _, m := range incorporated.All(claim.text) {
		if name := korean.Stem(m.Groups[1] + m.Groups[2]); !strings.Contains(evidence.compact, name) {
			report(UnsupportedEmployer, name)
		}
	}
	for _, m := range atOneRemove.All(evidence.text) {
		named := terms.Find(m.Groups[1]) != nil || firm.In(m.Groups[1])
		if named && strings.Contains(claim.text, m.Groups[1]) && !strings.Contains(claim.text, m.Groups[2][:len("협력")]) {
			report(UnsupportedEmployer, m.Groups[1])
		}
	}
	places := where(evidence.words, func(w *word) bool { return strings.HasSuffix(w.text, "에서") && !w.numeric })
	absent := where(evidence.words, func(e *word) bool { return firm.In(e.stem) && !e.spelledAmong(claim.words) })
	firms := make([][]string, len(absent))
	for i, e := range absent {
		firms[i] = firm.Find(e.stem)
	}
	for _, w := range content(claim.words) {
		if w.term != nil || !korean.IsHangul(korean.First(w.stem)) || strings.Contains(evidence.compact, w.stem) {
			continue
		}
		employs := len(w.after()) > 0 && workedAt.In(w.after()[0].text)
		if m := firm.Find(w.stem); m != nil {
			renamed := slices.ContainsFunc(firms, func(other []string) bool { return (other[1] == m[1] || other[2] == m[2]) && !commonPrefix.In(other[1]) })
			placed := w.index == 0 || strings.HasSuffix(w.text, "에서") || employs
			if !commonPrefix.In(m[1]) && (renamed || placed && !strings.Contains(evidence.compact, m[1])) {
				report(UnsupportedEmployer, w.stem)
			}
			continue
		}
		// 가온누리에서 for 다온마루에서: one unknown name in the place of another.
		swapped := (strings.HasSuffix(w.text, "에서") || employs) && w.index == 0 && len(places) > 0 && places[0].index == 0 && !places[0].among(claim.words)
		if swapped && korean.Len(w.stem) > 2 && w.sense.name == "" && !workplace.In(w.stem) && !occasion.In(w.stem) {
			report(UnsupportedEmployer, w.stem)
		}
	}
}

// checkSubject finds a claim that is about something else than its evidence.
func checkSubject(claim, evidence *passage, report reporter) {
	words := content(claim.words)
	found := where(words, func(w *word) bool {
		return w.among(evidence.words) || w.term != nil && terms.Shows(evidence.terms, w.term.Name) ||
			len(w.stem) >= len("가나") && strings.Contains(evidence.compact, w.stem[:len("가나")])
	})
	if len(words) > 1 && 5*(len(found)+2*len(claim.quantities)) < len(words) {
		report(UnsupportedContent, korean.Squeeze(claim.text))
	}
}
