package posting

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

var formatAliases = map[string]string{
	"markdown": "md", "마크다운": "md", "text/markdown": "md", "application/pdf": "pdf", "피디에프": "pdf", "text/html": "html", "htm": "html",
	"word": "docx", "워드": "docx", "한글": "hwp", "아래아한글": "hwp", "아래한글": "hwp", "한컴": "hwp", "텍스트": "txt", "text/plain": "txt", "파워포인트": "pptx", "엑셀": "xlsx",
}

// Format returns the extension that a format's name, extension or MIME type
// stands for.
func Format(name string) string {
	name = strings.TrimPrefix(strings.TrimSpace(korean.Fold(name)), ".")
	return cmp.Or(formatAliases[name], name)
}

var (
	formatName   = korean.Re(`(?:text|application)/[a-z]+|\b(?:pdf|docx?|hwpx?|md|markdown|html?|txt|rtf|odt|pptx?|xlsx?|word)\b|마크다운|피디에프|워드|아래아?한글|한컴|한글|텍스트`)
	formatJoiner = korean.Re(`^(?:[ ,./·()*]|또는|혹은|이나|나|및|와|과|or|and|ms|파일|문서|형식)*$`)
	isFile       = korean.Re(`^(?: ?(?:파일|문서|형식|\(\.?(?:hwp|txt))|[,/·]| 또는|이나| 혹은)`)
	listsFormat  = korean.Re(`(?:[.,/(]|또는|이나|or) ?$`)
	sendsFile    = korean.Re(`제출|첨부|접수|업로드|형식|포맷|확장자|파일|보내|송부|저장|변환|받습|받아|허용|submit|format|upload|send|accept`)
	refusesFile  = korean.Re(`^[^.(]*?(?:불가|않|안 ?[됩돼되받]|제외|금지|아닌|대신|말고|수 없|불인정|not |어렵)|^ ?(?:파일|문서)?(?:은|는|의 경우)? ?$|^\S* (?:작성|작업)(?:한| 후|하여|해)`)
	onlyThis     = korean.Re(`^[^.(]*?(?:만 |만$|이? ?외|아닌 (?:파일|형식|경우)|아니면|가능(?:하|,)|제출(?:하[고며되]|,))`)
	anyFormat    = korean.Re(`권장|선호|추천|가급적|되도록|가능하면|(?:형식|포맷|확장자)\S? ?(?:은 |: ?)?(?:무관|자유|제한 ?(?:은 |이 )?없|제한(?:하지|을 두지) 않|상관)|(?:어떤|어느|모든) (?:파일 )?형식|preferred|recommended`)
)

// fileFormats reads the formats in which the resume is accepted. Formats that
// are listed together share the verb that follows them.
func fileFormats(s statement) []resume.Constraint {
	var allowed []string
	for _, sentence := range s.sentences() {
		if anyFormat.In(sentence) || !sendsFile.In(sentence) && !words("document.ours").In(sentence) {
			continue
		}
		names := slices.DeleteFunc(formatName.All(sentence), func(m korean.Match) bool {
			before := sentence[:m.Start]
			inFileName := strings.HasSuffix(before, ".") && (korean.InWord(korean.Last(before[:len(before)-1])) || strings.Contains(before, "파일명"))
			plainWord := (m.Groups[0] == "한글" || m.Groups[0] == "텍스트") && !isFile.In(sentence[m.End:]) && !(listsFormat.In(before) && formatName.In(before))
			merchandiser := m.Groups[0] == "md" && !isFile.In(sentence[m.End:]) && !listsFormat.In(before)
			return inFileName || plainWord || merchandiser || korean.IsHangul(korean.Last(before)) && korean.IsHangul(korean.First(m.Groups[0]))
		})
		var group []string
		for i, m := range names {
			after := sentence[m.End:]
			if i+1 < len(names) {
				after = sentence[m.End:names[i+1].Start]
			}
			if spelledOut := i+1 < len(names) && strings.Contains(after, "(") && formatAliases[m.Groups[0]] != "" && formatJoiner.In(after); !spelledOut {
				group = append(group, Format(m.Groups[0]))
			}
			if i+1 < len(names) && formatJoiner.In(after) && !opensRefusal(sentence[m.End:]) {
				continue
			}
			refused := refusesFile.In(after) && !onlyThis.In(after) && (after != "" && strings.Trim(after, " 파일문서") != "")
			if !refused && !aboutOtherDocument(sentence[:m.Start]) {
				allowed = append(allowed, group...)
			}
			group = nil
		}
	}
	var formats []string
	for _, format := range allowed {
		if !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	}
	if formats == nil {
		return nil
	}
	return []resume.Constraint{{Kind: resume.ConstraintKindFILEFORMAT, Formats: formats}}
}

var refusalInBrackets = korean.Re(`^[^(,]{0,6}\([^)]*(?:불가|않|제외|금지)`)

// opensRefusal recognises the bracket of "PDF (HWP 불가)".
func opensRefusal(after string) bool { return refusalInBrackets.In(after) }

const count = `(\d[\d,]*천?|[일이삼사오]?천|[이삼사오육칠팔]백)`

var (
	characterCount = korean.Re(`(최소|최대|적어도|at least|up to|max\.?)? ?(?:` + count + ` ?(?:자|글자)? ?(?:~|-|에서|부터) ?(?:최대 )?)?` + count + ` ?(자|글자|characters|chars|바이트|bytes?)(?:[을를은는]? ?(이상|넘게|미만|이내|이하|내외|까지)|[^가-힣]|$|[로을를이가은는입까에씩])`)
	spaceRule      = korean.Re(`(?:공백|띄어쓰기|빈칸)[을를은는도]? ?(?:문자 )?(포함하지|미포함|불포함|제외|빼|뺀|없이|포함)|(excluding|without|including) spaces`)
	syllableSize   = korean.Re(`한글[^,\d]{0,6}(?:1 ?(?:글?자|음절))?[^,\d]{0,6}([23]) ?(?:바이트|byte)|(utf-?8)|euc-?kr`)
	withoutSpaces  = korean.Re(`(?:공백|띄어쓰기|빈칸)[을를은는]? ?(?:문자 )?(?:포함하지|미포함|불포함|제외|빼|뺀|없이|세지 않)|(?:excluding|without) spaces`)
	topicPhrase    = korean.Re(`^[\s,/·)]*(?:[^:]*: )??([^:(|]{2,}?)(?: ?(?:항목|문항|란|부분|분량|글자 ?수))?(?:[은는](?: |$)|\s*[:(|]|의 경우| (?:최소|최대|공백|각)|\s*$)`)
	notASection    = korean.Re(`파일명|파일 이름|제목|비밀번호|아이디|문자 메시지`)
	eachOf         = korean.Re(`각각|각 |모두|씩`)
	genericTopic   = korean.Re(`^(?:각|모든|전체|총)?(?: ?(?:분량|글자 ?수|항목|문항|답변|제한|작성|내용|기준|최소|최대)[별당]?)*$|[을를]$|공백|이내|이상|이하|하[고며되]|포함|제외`)
)

func countOf(text string) int {
	digits, scale := text, 1
	for suffix, size := range map[string]int{"천": 1000, "백": 100} {
		if cut, ok := strings.CutSuffix(text, suffix); ok {
			digits, scale = cut, size
		}
	}
	n, err := strconv.Atoi(strings.ReplaceAll(digits, ",", ""))
	if err != nil && text != "" {
		n = max(1, strings.Index("영일이삼사오육칠팔", digits)/len("일"))
	}
	return min(n, 1_000_000/scale) * scale
}

// characterLimits reads each limit with the section named nearest before it.
func characterLimits(s statement) []resume.Constraint {
	var found []resume.Constraint
	counts := characterCount.All(s.text)
	rules := spaceRule.All(s.text)
	previousEnd, open := 0, 0 // found[open:] are the limits of the last section named
	for i, m := range counts {
		g, before := m.Groups, s.text[previousEnd:m.Start]
		previousEnd = m.End
		if notASection.In(before) || countOf(g[3]) < 20 {
			continue
		}
		sections := limitedSections(before)
		if sections == nil && len(found) == 0 {
			sections = []string{cmp.Or(lastSection(s.text[m.End:]), lastSection(before), lastSection(s.above), "이력서")}
		}
		if sections != nil {
			open = len(found)
		}
		// The rule for spaces is the one in the limit's own phrase, or the line's only one.
		spaces, end := s.spaces, len(s.text)
		if i+1 < len(counts) {
			end = m.End + strings.IndexAny(s.text[m.End:counts[i+1].Start]+",", ",/")
		}
		for _, rule := range rules {
			if len(rules) == 1 || rule.Start < end {
				spaces = !withoutSpaces.In(s.text[rule.Start:rule.End])
			}
		}
		for _, name := range sections {
			found = append(found, resume.Constraint{Kind: resume.ConstraintKindCHARACTERLIMIT, Section: name, IncludesSpaces: &spaces})
		}
		for j := open; j < len(found); j++ {
			if inBytes := strings.HasPrefix(g[4], "b") || g[4] == "바이트"; inBytes != (found[j].Unit == resume.ConstraintUnitBytes) {
				if sections == nil { // "2,000바이트(한글 1,000자)" says one limit twice
					continue
				}
				found[j].Unit, found[j].HangulBytes = resume.ConstraintUnitBytes, s.hangulBytes
			}
			setLimit(&found[j], g, s.text[m.End:])
		}
	}
	return found
}

var penalised = korean.Re(`^(?:이면|인 경우|일 경우| ?시|은|으로 작성 ?(?:시|하면))`)

func setLimit(c *resume.Constraint, g []string, after string) {
	switch n := countOf(g[3]); {
	case g[2] != "":
		c.MinCharacters, c.MaxCharacters = countOf(g[2]), n
	case g[5] == "미만" && penalised.In(after), g[5] == "이상", g[5] == "넘게", g[1] == "최소", g[1] == "적어도", g[1] == "at least":
		c.MinCharacters = n
	case g[5] == "미만":
		c.MaxCharacters = n - 1
	default:
		c.MaxCharacters = n
	}
}

func lastSection(text string) string {
	if all := words("section").All(text); all != nil {
		return all[len(all)-1].Groups[0]
	}
	return ""
}

// limitedSections returns the sections that the words before a limit name.
func limitedSections(before string) []string {
	before = strings.TrimLeft(closedRemark.Replace(notOfName.Replace(before, ""), ""), " ,/·)")
	known := words("section").All(before)
	if len(known) > 1 && eachOf.In(before) {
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
	notOfName      = korean.Re(`^(?:작성 ?)?(?:분량|글자 ?수) | \d ?부`)
	closedRemark   = korean.Re(`^[^,(]*(?:하고|하며|하되|이며|[,)/])`)
	documentPrefix = korean.Re(`^.*(?:이력서|지원서)(?:의|에서|에는?| 내| 중| 상단의?| 첫머리의?) |^(?:문항|질문|q) ?\d[.:)]? `)

	pageCount   = korean.Re(`(최대|max\.?|maximum(?: of)?|up to|no more than|within)? ?(?:\d+ ?[~-] ?)?(\d+|한|두|세|네|다섯|one|two|three) ?(?:쪽|페이지|장|매|면|pages?|p\b)(?: ?분량)?(?:\([^)]*\))?[을를이가]? ?(이내|이하|내외|내로|안으로|안에|까지|넘|초과|으?로 (?:제한|작성|정리|맞|요약)|미만|or less|max)?`)
	smallCounts = map[string]int{"한": 1, "두": 2, "세": 3, "네": 4, "다섯": 5, "one": 1, "two": 2, "three": 3}
)

func pageLimits(s statement) []resume.Constraint {
	for _, m := range pageCount.All(s.text) {
		g := m.Groups
		pages := cmp.Or(smallCounts[g[2]], countOf(g[2]))
		if g[3] == "미만" {
			pages--
		}
		if g[1]+g[3] != "" && pages > 0 && pages <= 1000 && !aboutOtherDocument(s.text[:m.Start]) && !strings.Contains(s.text[m.End:], "권장") {
			return []resume.Constraint{{Kind: resume.ConstraintKindMAXPAGES, MaxPages: pages}}
		}
	}
	return nil
}
