package posting

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

const count = `((?:\d[\d,]*|[일이삼사오]?천|[이삼사오육칠팔]백)(?:[천백]| ?[\d이삼사오육칠팔]백)*)`

var (
	characterCount = korean.Re(`(?:` + count + ` ?(?:자|글자)? ?(?:~|-|에서|부터|to) ?(?:최대 )?)?` + count + ` ?(자|글자|characters|chars|바이트|bytes?)(?:[^가-힣]|$|[로을를이가은는입까에씩보내미초안정])`)
	spaceRule      = korean.Re(`(?:공백|띄어쓰기|빈 ?칸|스페이스)[을를은는도]? ?(?:문자 |글자 ?수에서? |[,·] ?줄 ?바꿈[을은]? )?(?:포함(?:하지|되지| 안| x)|미포함|불포함|[불미]산입|제외|빼|뺀|없이|세지 않|포함|산입)|(?:excluding|without|(?:not )?(?:including|counting)|with) spaces|spaces (?:are )?(?:not |ex|in)\w+`)
	syllableSize   = korean.Re(`한글[^,\d]{0,6}(?:1 ?(?:글?자|음절))?[^,\d]{0,6}([23]) ?(?:바이트|byte)|(utf-?8)|euc-?kr`)
	topicPhrase    = korean.Re(`^[\s,/·)]*(?:[^:]*: )??([^:(|]{2,}?)(?:의? ?(?:항목|문항|란|부분|분량|글자 ?수))?(?:[은는](?: |$)|\s*[:(|]|의 경우| (?:최소|최대|공백|각)|\s*$)`)
	notASection    = korean.Re(`파일명|파일 이름|제목|비밀번호|아이디|문자 메시지`)
	eachOf         = korean.Re(`각각|각 |모두|씩`)
	genericTopic   = korean.Re(`^(?:각|모든|전체|총)?(?: ?(?:분량|글자 ?수|항목|문항|답변|제한|작성|내용|기준|최소|최대|상한|하한)[별당]?)*$|[을를]$|공백|이내|이상|이하|하[고며되]|이며|보다|포함|제외|^(?:no|up|at) `)
	limitOf        = korean.Re(`^ ?(?:이내|이하|내외|이상|분량)?(?:\([^)]*\))?(?:의|로 쓴|로 작성한) `)
)

var (
	numeral       = korean.Re(`(\d+|[일이삼사오육칠팔])?([천백])|\d+`)
	excludesSpace = korean.Re(`하지|되지| 안| x|[미불]|제외|빼|뺀|없이|않|exclud|without|not `)
)

// countOf reads 1,500, 1천5백 and 오백 alike.
func countOf(text string) (n int) {
	for _, m := range numeral.All(strings.ReplaceAll(text, ",", "")) {
		digits := strings.TrimRight(m.Groups[0], "천백")
		value, err := strconv.Atoi(digits)
		if err != nil {
			value = max(1, strings.Index("영일이삼사오육칠팔", digits)/len("일"))
		}
		n += min(value, maxCount) * map[string]int{"": 1, "백": 100, "천": 1000}[m.Groups[2]]
	}
	return min(n, maxCount)
}

const maxCount = 1_000_000

// boundOf reads the words around the number n as a least or a greatest value.
// What is refused bounds the other way: "3쪽 이상이면 탈락" allows 2.
func boundOf(n int, before, after string) (least, greatest int) {
	if end := words("clause.end").All(after); end != nil {
		after = after[:end[0].End]
	}
	after = spaceRule.Replace(after, "")
	refused := words("bound.condition").In(after) && words("refuses").In(remark.Replace(after, ""))
	switch around := tail(before) + "#" + after; {
	case words("bound.over").In(around) && words("refuses").In(around), words("bound.excess").In(around):
		return 0, n
	case words("bound.from").In(around) && refused:
		return 0, n - 1
	case words("bound.from").In(around), words("bound.over").In(around), words("bound.under").In(around) && refused:
		return n, 0
	case words("bound.under").In(around):
		return 0, n - 1
	case refused && strings.HasPrefix(strings.TrimSpace(after), "이하"):
		return n + 1, 0
	}
	return 0, n
}

// characterLimits reads each limit with the section named nearest before it.
func characterLimits(s statement) []resume.Constraint {
	var found []resume.Constraint
	counts := characterCount.All(s.text)
	rules := spaceRule.All(s.text)
	previousEnd, open := 0, 0 // found[open:] are the limits of the last section named
	for i, m := range counts {
		g, end := m.Groups, len(s.text)
		m.End = m.Start + strings.LastIndex(g[0], g[3]) + len(g[3])
		if i+1 < len(counts) {
			end = counts[i+1].Start
		}
		before, after := s.text[previousEnd:m.Start], s.text[m.End:end]
		previousEnd = m.End
		if notASection.In(before) || countOf(g[2]) < 20 {
			continue
		}
		sections := limitedSections(before)
		if limitOf.In(after) && lastSection(after) != "" { // 500자 이내의 지원동기
			sections = words("section").Find(after)[:1]
		}
		if sections == nil && len(found) == 0 {
			sections = s.impliedSections(before, after)
		}
		if sections != nil {
			open = len(found)
		}
		// The rule for spaces is the one in the limit's own phrase, or the line's only one.
		spaces := s.spaces
		if i+1 < len(counts) {
			end = m.End + strings.IndexAny(after+",", ",/")
		}
		for _, rule := range rules {
			if len(rules) == 1 || rule.Start < end {
				spaces = !excludesSpace.In(rule.Groups[0])
			}
		}
		for _, name := range sections {
			found = append(found, resume.Constraint{Kind: resume.ConstraintKindCHARACTERLIMIT, Section: name, IncludesSpaces: &spaces})
		}
		for j := open; j < len(found); j++ {
			if inBytes := strings.HasPrefix(g[3], "b") || g[3] == "바이트"; inBytes != (found[j].Unit == resume.ConstraintUnitBytes) {
				if sections == nil { // "2,000바이트(한글 1,000자)" says one limit twice
					continue
				}
				found[j].Unit, found[j].HangulBytes = resume.ConstraintUnitBytes, s.hangulBytes
			}
			least, greatest := boundOf(countOf(g[2]), before, after)
			if g[1] != "" {
				least, greatest = countOf(g[1]), countOf(g[2])
			}
			found[j].MinCharacters, found[j].MaxCharacters = cmp.Or(least, found[j].MinCharacters), cmp.Or(greatest, found[j].MaxCharacters)
		}
	}
	return found
}

// impliedSections returns what a limit is about when no name leads up to it.
func (s statement) impliedSections(before, after string) []string {
	name := cmp.Or(lastSection(after), lastSection(before))
	if name == "" && !words("document.ours").In(before) {
		if name = cmp.Or(lastSection(s.above), lastSection(s.heading)); before == "(" && !characterCount.In(s.above) && lastSection(s.above) == "" {
			name = cmp.Or(strings.TrimRight(s.above, ".? "), name) // a question, with its limit below
		}
	}
	return []string{cmp.Or(name, "이력서")}
}

func lastSection(text string) string {
	if all := words("section").All(text); all != nil {
		return all[len(all)-1].Groups[0]
	}
	return ""
}

// limitedSections returns the sections that the words before a limit name.
func limitedSections(before string) []string {
	if before = notOfName.Replace(before, ""); lastSection(strings.Join(closedRemark.Find(before), "")) == "" {
		before = closedRemark.Replace(before, "")
	}
	before = strings.TrimLeft(before, " ,/·)")
	if eachOf.In(before) { // else 지원동기와 포부 is one question
		before = strings.Replace(before, "와 ", ", ", 1)
	}
	known := words("section").All(before)
	if len(known) > 1 && (eachOf.In(before) || joinsDocuments.In(before[known[0].End:known[1].Start])) {
		var names []string
		for _, m := range known {
			if !container.In(before[m.End:]) && !strings.HasPrefix(before[m.End:], ":") {
				names = append(names, m.Groups[0])
			}
		}
		return names
	}
	if m := quotedName.Find(before); m != nil && len(known) < 2 {
		return m[1:]
	}
	name := lastSection(before)
	if m := topicPhrase.Find(documentPrefix.Replace(before, "")); m != nil && len(known) < 2 {
		phrase := strings.Trim(m[1], ` '"“”[]<>「」.`)
		if !genericTopic.In(phrase) && (name == "" || strings.Contains(phrase, name) && korean.Len(phrase) <= 16 && !strings.HasPrefix(phrase, "각 ") && !strings.Contains(phrase[strings.Index(phrase, name):], name+" 각")) {
			name = phrase
		}
	}
	if name == "" {
		return nil
	}
	return []string{name}
}

var (
	// notOfName is a row's label, or a number of copies.
	notOfName      = korean.Re(`^(?:작성 ?)?(?:분량|글자 ?수) | \d ?부|^ ?(?:이내|이하|이상|내외|까지)\S*`)
	closedRemark   = korean.Re(`^[^,(]*(?:하고|하며|하되|이며|[,)/])`)
	documentPrefix = korean.Re(`^.*(?:이력서|지원서)(?:의|에서|에는?| 내| 중| 상단의?| 첫머리의?) |^(?:문항|질문|q) ?\d[.:)]? `)

	pageCount   = korean.Re(`(?:\d+ ?[~-] ?)?(\d+|한|두|세|네|다섯|one|single|two|three)[ -]?(?:쪽|페이지|장|매|면|pages?|p\b)(?:[^가-힣]|$|[을를이가은으로까에입만내안미초분])|(?:페이지|쪽) ?수[^\d]{0,8}(\d+)`)
	pageUnit    = korean.Re(`^.*(?:쪽|페이지|장|매|면|pages?|p\b)`)
	smallCounts = map[string]int{"한": 1, "두": 2, "세": 3, "네": 4, "다섯": 5, "one": 1, "single": 1, "two": 2, "three": 3}
)

func pageLimits(s statement) []resume.Constraint {
	for _, c := range s.clauses() {
		if words("recommends").In(c.text) {
			continue
		}
		for _, m := range pageCount.All(c.text) {
			number := m.Groups[1] + m.Groups[2]
			if m.Groups[1] != "" {
				m.End = m.Start + len(pageUnit.Find(m.Groups[0])[0])
			}
			before, after := c.around(m)
			_, pages := boundOf(cmp.Or(smallCounts[number], countOf(number)), before, after)
			if pages > 0 && pages <= 1000 && (m.Groups[2] != "" || words("bound.pages").In(before+"#"+after)) && !korean.IsHangul(korean.Last(strings.TrimSuffix(before, "최대"))) && c.isOurs(m) {
				return []resume.Constraint{{Kind: resume.ConstraintKindMAXPAGES, MaxPages: pages}}
			}
		}
	}
	return nil
}
