package posting

import (
	"reflect"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

// A statement is a line that may state constraints, in folded form.
type statement struct {
	text string
	// above is the line before, which may name what the statement is about.
	above string
	// spaces is the posting's general rule for counting characters.
	spaces bool
	// hangulBytes is the size that the posting gives a syllable, or 0.
	hangulBytes int
}

var extractors = []func(statement) []resume.Constraint{fileFormats, requiredSections, characterLimits, pageLimits, employerTemplate, blindRule}

// leadsIn is a line whose values are in the list below it.
var leadsIn = korean.Re(`(?:다음|아래|하기)[의 ]|:$|(?:금지|불가|필수|포함)(?: ?(?:기재|작성|포함))? ?(?:사항|항목|정보|내용)\W*$`)

var emphasis = korean.Re("\\*\\*|__|`")

func (p *page) constraints() []resume.Constraint {
	found := []resume.Constraint{}
	s := statement{spaces: true}
	for _, l := range p.lines {
		text := p.folded(l.span)
		if withoutSpaces.In(text) && !characterCount.In(text) {
			s.spaces = false
		}
		if m := syllableSize.Find(text); m != nil {
			if s.hangulBytes = 2; m[1] == "3" || m[2] != "" {
				s.hangulBytes = 3
			}
		}
	}
	for i, l := range p.lines {
		s.text, s.above = emphasis.Replace(p.folded(l.span), ""), s.text
		if l.asksOfCandidate && !words("document.ours").In(s.text) && !words("section").In(s.text) {
			continue
		}
		for _, extract := range extractors {
			quote, stated := l.span, extract(s)
			if stated == nil && leadsIn.In(s.text) {
				quote, stated = p.withList(i, s, extract)
			}
			for _, c := range stated {
				c.SourceQuote = p.original[quote.start:quote.end]
				if !slices.ContainsFunc(found, func(other resume.Constraint) bool { return sameValues(c, other) }) && len(found) <= MaxConstraints {
					found = append(found, c)
				}
			}
		}
	}
	return found
}

// withList reads line i together with the short items listed under it.
func (p *page) withList(i int, s statement, extract func(statement) []resume.Constraint) (span, []resume.Constraint) {
	quote, items := p.lines[i].span, []string{}
	for _, next := range p.lines[i+1 : min(i+15, len(p.lines))] {
		item := p.folded(next.span)
		if next.style != p.lines[i+1].style || next.style == p.lines[i].style && next.indent <= p.lines[i].indent && len(items) > 0 || extract(statement{text: item}) != nil {
			break
		}
		quote.end, items = next.end, append(items, item)
	}
	s.text = strings.TrimRight(s.text, ".: ") + ": " + strings.Join(items, ", ")
	return quote, extract(s)
}

// sameValues reports whether two constraints ask the same, whatever they quote.
func sameValues(a, b resume.Constraint) bool {
	values := func(c resume.Constraint) resume.Constraint {
		plain := resume.Constraint{Kind: c.Kind, Section: korean.Compact(korean.Fold(c.Section)), MaxCharacters: c.MaxCharacters,
			MinCharacters: c.MinCharacters, MaxPages: c.MaxPages, HidesName: c.HidesName, Fields: slices.Sorted(slices.Values(c.Fields))}
		for _, format := range c.Formats {
			plain.Formats = append(plain.Formats, Format(format))
		}
		slices.Sort(plain.Formats)
		if c.Kind == resume.ConstraintKindCHARACTERLIMIT {
			plain.IncludesSpaces = new(c.IncludesSpaces == nil || *c.IncludesSpaces)
		}
		if c.Unit == resume.ConstraintUnitBytes {
			plain.Unit, plain.HangulBytes = c.Unit, c.HangulBytes
		}
		return plain
	}
	return reflect.DeepEqual(values(a), values(b))
}

// sentences cuts the statement at its full stops.
func (s statement) sentences() []string {
	return strings.Split(sentenceEnd.Replace(s.text, "${1}\n"), "\n")
}

var joinsDocuments = korean.Re(`^\S{0,2} ?(?:[,·/+]|및|와|과|and)? ?$`)

// aboutOtherDocument reports whether the document last named in text is one
// that the harness does not write, such as a portfolio.
func aboutOtherDocument(text string) bool {
	theirs, ours := words("document.other").All(text), words("document.ours").All(text)
	if theirs == nil || ours == nil {
		return theirs != nil
	}
	end := ours[len(ours)-1].End
	for _, m := range theirs {
		if m.Start >= end && !joinsDocuments.In(text[end:m.Start]) {
			return true
		}
		end = max(end, m.End)
	}
	return false
}

var (
	formName  = korean.Re(`(?:당사|자사|본사|회사|본원|본교|공단|공사|기관|재단|병원|센터|지정|소정|첨부|붙임|별지|별첨|제공|정해진|규정)\S{0,3} ?(?:\S{1,8} ){0,3}?\S{0,5}(?:양식|서식|템플릿)|(?:양식|서식)\S? ?(?:\(?(?:붙임|별지|첨부)|다운로드|내려 ?받)|(?:company|our|attached|provided) (?:application )?(?:form|template)`)
	formFree  = korean.Re(`자유 ?(?:양식|형식|서식|롭게)|(?:양식|서식|형식)\S? ?(?:은 |는 |: ?)?(?:따로 |별도로 )?(?:자유|무관|없|제한 ?(?:은 )?없)|않아도|않으셔도|아니어도|(?:사용|이용)(?:해도|하셔도| ?가능)|선택|권장|참고용`)
	formOnly  = korean.Re(`(?:자유|개인|임의|타사?|다른|자체) ?(?:양식|형식|서식)[^.]{0,16}(?:불가|않|불인정|제외|불합격|금지|탈락|무효|수 없)`)
	formAside = korean.Re(`(?:경력 ?기술서|포트폴리오|자기 ?소개서)[은는]? ?\(?자유 ?(?:양식|형식)`)
)

func employerTemplate(s statement) []resume.Constraint {
	text := formAside.Replace(s.text, "")
	named := slices.ContainsFunc(formName.All(text), func(m korean.Match) bool { return !aboutOtherDocument(text[:m.End]) })
	if named && (!formFree.In(text) || formOnly.In(text)) && !attachmentList.In(text) {
		return []resume.Constraint{{Kind: resume.ConstraintKindEMPLOYERTEMPLATE}}
	}
	return nil
}

var (
	attachmentList = korean.Re(`^첨부 ?파일 ?:`)
	forbids        = korean.Re(`(?:기재|작성|기입|표기|언급|노출|입력|포함|부착|첨부|명시|사용|표현|기술)\S{0,3} ?(?:을 |를 |이 |은 |는 |절대 |일체 )?(?:금지|금합|금함|불가|하지 ?(?:마|말|않)|되지 않|할 수 없|하실 수 없|해서는|하면 안|안 ?됩|삼가)|(?:적지|쓰지|넣지|붙이지|밝히지|드러내지|드러나지|담지) ?(?:마|말|않)|` +
		`(?:드러|노출|유추|암시|기재|언급|포함|알 수 있|식별|적으|쓰).*(?:불합격|불이익|감점|탈락|제외|부적격|무효|블라인드 처리|금지)|미기재|(?:쓸|적을|넣을|밝힐) 수 없|블라인드 ?(?:항목|대상|요소|처리|기준)|(?:빼|삭제해|제외해|가려|지워) ?(?:주|야)|(?:삭제|제외|마스킹)(?:하고|한 후| 후)|(?:수집|요구)하지 않|받지 않|(?:기재|입력)란[이은]? 없|금지 ?(?:사항|항목|정보)|do not (?:include|mention|state)|must not`)
	disclaims = korean.Re(`차별|제한 ?(?:이 |은 )?없|무관|관계없이|상관없이|불문`)
	needNot   = korean.Re(`않(?:아도|으셔도) (?:됩|돼|되|괜찮|무방)`)
	ownName   = korean.Re(`성명|(?:^|[,·(:] ?|본인 |본인의 |지원자 |지원자의 |에 |에는 )이름`)
)

var blindAttributes = []resume.Attribute{
	resume.AttributeSchool, resume.AttributeHometown, resume.AttributeFamily, resume.AttributeAge,
	resume.AttributeGender, resume.AttributeAppearance, resume.AttributeReligion, resume.AttributeRrn,
}

func blindRule(s statement) []resume.Constraint {
	rule := resume.Constraint{Kind: resume.ConstraintKindBLINDRULE}
	for _, sentence := range s.sentences() {
		if !forbids.In(sentence) || disclaims.In(sentence) && !strings.Contains(sentence, "기재") || certificateNote.In(sentence) || needNot.In(sentence) {
			continue
		}
		for _, a := range blindAttributes {
			if words("attribute."+string(a)).In(sentence) && !slices.Contains(rule.Fields, a) {
				rule.Fields = append(rule.Fields, a)
			}
		}
		rule.HidesName = rule.HidesName || ownName.In(sentence)
	}
	if rule.Fields == nil {
		return nil
	}
	return []resume.Constraint{rule}
}

// certificateNote is about proofs and false statements, not about the resume's words.
var certificateNote = korean.Re(`허위|사실과 다|다르면|위조|증명서.*(?:제출|발급)|사진.*(?:파일|jpg|png)`)

var (
	mustInclude = korean.Re(`(?:반드시|꼭|필수로|필수적으로|필히|빠짐없이|모두) (?:\S+ ){0,8}?(?:포함|기재|작성|넣|적어|기술|기입|들어|있어야|담|갖추)|(?:포함|기재|작성|기술|기입)(?:하여야|해야|되어야|돼야|하셔야|할 것|해 ?주셔야)|(?:들어가|들어 있어|넣어|적어)야|(?:항목|섹션)[이가은는]? 있어야|필수 ?(?:기재|작성|포함|입력|항목|섹션)|` +
		`(?:기재|작성|포함|입력|항목|섹션)[은는이]? ?필수|(?:포함|넣어)(?:해|하여)? ?(?:주세요|주십시오|주시기)|(?:누락|빠지|빠진|없으면|없는).*(?:불합격|제외|탈락|않습니다|불가)|(?:빠뜨리|빼먹|빼|생략하)[으시]*면 안|(?:빠뜨리|생략하|누락하)지 (?:마|말)|생략 ?(?:불가|할 수 없)|must (?:include|contain|have)|required sections?`)
	demands     = korean.Re(`포함|필수|넣|들어|빠뜨|생략`)
	quotedName  = korean.Re(`['"“「『<\[]([^'"”」』>\]]{2,20})['"”」』>\]]`)
	itemsBefore = korean.Re(`^(?:.*(?:에는?|[은는:]| 내|반드시|꼭) )?([^:.]{2,80}?) ?(?:[두세네\d] ?(?:개|가지)? )?(?:항목|섹션|란)[을를은는이가도 ]`)
	itemsAfter  = korean.Re(`(?:항목|섹션|sections?)[^:]{0,30}: ?([^:.]+)`)
	itemJoiner  = korean.Re(` ?[,·/] ?(?:그리고 )?| 및 |[와과] | and `)
	clauseEnd   = korean.Re(`([고며되]), `)
	container   = korean.Re(`^(?:에|의|내| 내| 안| 작성 시)`)
	notAName    = korean.Re(`^(?:다음|아래|모든|각|해당|필수|위|이|전|기재|입력)(?:$|의| )|이력서|지원서|서류|연락처|이메일|성명|연봉|[을를] `)
)

func requiredSections(s statement) []resume.Constraint {
	var found []resume.Constraint
	if blindRule(s) != nil { // 경력은 꼭 적고, 나이는 적지 마세요
		s.text = clauseEnd.Replace(s.text, "${1}\n")
	}
	for _, sentence := range s.sentences() {
		// "경험사항은 500자 이내로 작성해야" sets a length and demands nothing.
		limits := (characterCount.In(sentence) || pageCount.In(sentence) || formatName.In(sentence) || formName.In(sentence)) && !demands.In(spaceRule.Replace(sentence, ""))
		if !mustInclude.In(spaceRule.Replace(sentence, "")) || limits || blindRule(statement{text: sentence}) != nil {
			continue
		}
		for _, name := range sectionNames(sentence) {
			found = append(found, resume.Constraint{Kind: resume.ConstraintKindREQUIREDSECTION, Section: name})
		}
	}
	return found
}

// sectionNames returns the sections that a sentence lists: those in quotes,
// those before 항목, or else those that have a usual name.
func sectionNames(sentence string) []string {
	var names []string
	for _, m := range quotedName.All(sentence) {
		names = append(names, m.Groups[1])
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return notAName.In(name) || topicOf(name) == other && !words("section").In(name)
	})
	for _, list := range []korean.Pattern{itemsAfter, itemsBefore} {
		if m := list.Find(remark.Replace(sentence, "")); m != nil && len(names) == 0 {
			names = strings.Split(itemJoiner.Replace(strings.TrimSpace(m[1]), "\n"), "\n")
		}
		names = slices.DeleteFunc(names, func(name string) bool { return notAName.In(name) || korean.Len(name) > 16 || korean.Len(name) < 2 })
	}
	if len(names) > 0 {
		return names
	}
	for _, m := range words("section").All(sentence) {
		if rest := sentence[m.End:]; !container.In(rest) && !optional.In(rest) {
			names = append(names, m.Groups[0])
		}
	}
	if len(names) == 0 && words("document.ours").In(sentence) {
		for _, m := range words("section.short").All(sentence) {
			if listed.In(sentence[m.End:]) && !korean.InWord(korean.Last(sentence[:m.Start])) {
				names = append(names, m.Groups[0])
			}
		}
	}
	return names
}

var (
	optional = korean.Re(`^[은는]? ?\(?선택`)
	listed   = korean.Re(`^(?:[,·]|[와과을를은는] |$| 및| ?항목| ?섹션| section| and)`)
)
