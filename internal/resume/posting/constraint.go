package posting

import (
	"reflect"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

var extractors = []func(statement) []resume.Constraint{fileFormats, requiredSections, characterLimits, pageLimits, employerTemplate, blindRule}

// leadsIn is a line whose values are in the list below it.
var leadsIn = korean.Re(`(?:다음|아래|하기)[의 ]|:$|(?:금지|불가|필수|포함)(?: ?(?:기재|작성|포함))? ?(?:사항|항목|정보|내용)\PL*$`)

var emphasis = korean.Re("\\*\\*|__|`")

func (p *page) constraints() []resume.Constraint {
	found := []resume.Constraint{}
	s := statement{spaces: true}
	for _, l := range p.lines {
		text := p.folded(l.span)
		if m := spaceRule.Find(text); m != nil && excludesSpace.In(m[0]) && !characterCount.In(text) {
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
		if s.heading = ""; l.under != nil {
			s.heading = p.folded(l.under.span)
		}
		if l.asksOfCandidate && !words("document.ours").In(s.text) && !words("section").In(s.text) {
			continue
		}
		for _, extract := range extractors {
			quote, stated := l.span, extract(s)
			if stated == nil && i+1 < len(p.lines) && (leadsIn.In(s.text) || p.lines[i+1].under == l || p.lines[i+1].indent > l.indent) {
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
		if next.asksOfCandidate || isSentence.In(item) && !leadsIn.In(s.text) || next.style != p.lines[i+1].style || next.style == p.lines[i].style && next.indent <= p.lines[i].indent && len(items) > 0 || extract(statement{text: item}) != nil {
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

func employerTemplate(s statement) []resume.Constraint {
	for _, c := range s.clauses() {
		own := slices.ContainsFunc(words("form.employers").All(c.text), func(m korean.Match) bool { return !aboutOtherDocument(c.before + tail(c.text[:m.End])) })
		free := words("form.free").In(c.text)
		if attachmentList.In(s.text) || words("optional").In(c.text) || words("form.none").In(c.text) {
			continue
		}
		if own && (!free || refuses(c.text)) || free && refuses(c.text) && !aboutOtherDocument(c.before+c.text) {
			return []resume.Constraint{{Kind: resume.ConstraintKindEMPLOYERTEMPLATE}}
		}
	}
	return nil
}

var (
	attachmentList = korean.Re(`^첨부 ?파일 ?:`)
	ownName        = korean.Re(`성명|(?:^|[,·(:] ?|본인 |본인의 |지원자 |지원자의 |에 |에는 )이름`)
	ofRelatives    = korean.Re(`(가족|부모님?|형제자매)의 ?(?:학력|나이|연령|종교)`)
	ownSubject     = korean.Re(`[은는을를] `)
)

var blindAttributes = []resume.Attribute{
	resume.AttributeSchool, resume.AttributeHometown, resume.AttributeFamily, resume.AttributeAge,
	resume.AttributeGender, resume.AttributeAppearance, resume.AttributeReligion, resume.AttributeRrn,
}

func attributesIn(text string) (named []resume.Attribute) {
	for _, a := range blindAttributes {
		if words("attribute." + string(a)).In(text) {
			named = append(named, a)
		}
	}
	return named
}

// forbidsWriting reports whether a clause says to leave something out.
func forbidsWriting(text string) bool {
	if words("optional").In(text) || words("omission").In(text) || words("blind.not").In(text) {
		return false
	}
	return words("removes").In(text) || words("writes").In(text) && refuses(text)
}

func blindRule(s statement) []resume.Constraint {
	named, hidesName, previous := "", false, ""
	for _, c := range s.clauses() {
		text := c.text
		if forbidsWriting(text) {
			if !ownSubject.In(text) && attributesIn(text) == nil && !words("demands").In(previous) {
				text = previous + " " + text // 나이는 보지 않으니 적지 마세요
			}
			named, hidesName = named+text+" ", hidesName || ownName.In(text)
		}
		previous = c.text
	}
	fields := attributesIn(ofRelatives.Replace(named, "${1}"))
	if fields == nil {
		return nil
	}
	return []resume.Constraint{{Kind: resume.ConstraintKindBLINDRULE, Fields: fields, HidesName: hidesName}}
}

var (
	includes    = korean.Re(`포함|필수|넣|들어|빠뜨|생략`)
	quotedName  = korean.Re(`['"“「『<\[]([^'"”」』>\]]{2,20})['"”」』>\]]`)
	itemsBefore = korean.Re(`^(?:.*(?:에는?|[은는:]| 내|반드시|꼭) )?([^:.]{2,80}?) ?(?:[두세네\d] ?(?:개|가지)? )?(?:항목|섹션|란)[을를은는이가도 ]`)
	itemsAfter  = korean.Re(`(?:항목|섹션|sections?)[^:]{0,30}: ?([^:.]+)`)
	itemJoiner  = korean.Re(`(?: ?항목| ?섹션)?(?: ?[,·/] ?(?:그리고 )?| 및 |[와과] | and )`)
	container   = korean.Re(`^(?:에|의|내| 내| 안| 작성 시)`)
	notAName    = korean.Re(`^(?:다음|아래|모든|각|해당|필수|위|이|전|기재|입력)(?:$|의| )|이력서|지원서|서류|연락처|이메일|성명|연봉|[을를] `)
)

func requiredSections(s statement) []resume.Constraint {
	var found []resume.Constraint
	for _, c := range s.clauses() {
		text := spaceRule.Replace(c.text, "")
		// "경험사항은 500자 이내로 작성해야" sets a length and demands nothing.
		limits := (characterCount.In(text) || pageCount.In(text) || formatName.In(text) || words("form.employers").In(text)) && !includes.In(text)
		demanded := words("demands").In(text) && !forbidsWriting(text) || words("omission").In(text) && words("refuses").In(text) && !words("optional").In(text)
		if !demanded || limits {
			continue
		}
		for _, name := range sectionNames(text, words("document.ours").In(c.before+text)) {
			found = append(found, resume.Constraint{Kind: resume.ConstraintKindREQUIREDSECTION, Section: name})
		}
	}
	return found
}

// sectionNames returns the sections that a sentence lists: those in quotes,
// those before 항목, or else those that have a usual name.
func sectionNames(sentence string, ofResume bool) []string {
	var names []string
	for _, m := range quotedName.All(sentence) {
		if m.Start > 0 || !labelled.In(sentence) || words("section").In(m.Groups[1]) { // not the line's label
			names = append(names, m.Groups[1])
		}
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
	usual := words("section").All(sentence)
	for _, m := range words("section.short").All(sentence) {
		overlaps := func(o korean.Match) bool { return o.Start < m.End && m.Start < o.End }
		if ofResume && listed.In(sentence[m.End:]) && !korean.InWord(korean.Last(sentence[:m.Start])) && !slices.ContainsFunc(usual, overlaps) {
			usual = append(usual, m)
		}
	}
	slices.SortFunc(usual, func(a, b korean.Match) int { return a.Start - b.Start })
	for _, m := range usual {
		if rest := sentence[m.End:]; !container.In(rest) && !optional.In(rest) {
			names = append(names, m.Groups[0])
		}
	}
	return names
}

var (
	optional = korean.Re(`^[은는]? ?\(?선택`)
	listed   = korean.Re(`^(?:[,·]|[와과을를은는이가] |$|\(| 순| 및| ?항목| ?섹션| section| and)`)
)
