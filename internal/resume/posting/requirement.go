package posting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
	"github.com/munjigi/munjigi/internal/resume/terms"
)

// A section is a heading and the lines that follow it.
type section struct {
	topic   topic
	heading int // where the heading begins
	style   string
	// itemStyle is the style of its first item, and subStyle that of the
	// subheadings that divide it.
	itemStyle, subStyle string
	items               int
	// inline is set where the heading's own line holds a value.
	inline bool
}

// A reader walks the lines of a page and collects the requirements.
type reader struct {
	*page
	section    section
	line, next *line
	// columns holds the heading of each column while in a table that has them.
	columns []section
	found   []resume.Requirement
	// summary holds what a portal's summary box asks, for want of anything else.
	summary []resume.Requirement
	// isNCS is set if the page holds an NCS job description.
	isNCS bool
}

var (
	labelled  = korean.Re(`^(?:[\[【<(]([^\]】>)\n]{1,20})[\]】>)]\s*[:：]?|([^:：\n]{1,24}?)\**\s*[:：]|([가-힣 ]{2,12}?)(?:\s+[-–]\s|\s{2,}|\s*[▶▷→★☆◆■●>]+))\s*`)
	cellBreak = korean.Re(`()\s*[\t|│┃]\s*`)
	itemBreak = korean.Re(`()(?:<br ?/?>\s*[-•·ㆍ]?|\s[•●○▪◦ㆍ①-⑳]|;\s|\s[-·]\s|\s\d\)\s)`)
	listBreak = korean.Re(`(자|분|이상|경험|우대|필수|가능|소지|보유|무관|없음|능력|\))\s*(?:,|\s/)\s*`)
	// clauseBreak ends a clause that carries its own cue.
	clauseBreak = korean.Re(`((?:야 하|필요하|필수이|필수|우대하|무관하|무관이|가능하|있으|찾으|찾고 있으|없으|않으|되)(?:며|고|나|지만)),?\s+`)
	aside       = korean.Re(`\s*[(（]([^()（）]*)[)）]`)
	kindTag     = korean.Re(`^[\[(【]?(필수|우대)(?: ?사항)?[\])】]?$`)
	submission  = korean.Re(`(?:이력서|지원서|자기 ?소개서|서류).*(?:제출|작성|첨부|기재|접수)(?:$|[ )]|하[여세시십]|해|합|바)|문의|@|마감|합격.*취소|허위`)
)

func (p *page) requirements() []resume.Requirement {
	r := &reader{page: p, section: section{topic: intro}, found: []resume.Requirement{}, isNCS: attitudeLabel.In(p.text)}
	for i, l := range p.lines {
		r.line, r.next = l, p.lines[min(i+1, len(p.lines)-1)]
		if r.read(); r.section.topic == footer && len(r.found) > 0 {
			p.lines = p.lines[:i]
			break
		}
	}
	if !r.foundRequired() {
		r.found = append(r.summary, r.found...)
	}
	for i := range r.found {
		r.found[i].ID = fmt.Sprintf("req-%02d", i+1)
	}
	return r.found
}

func (r *reader) foundRequired() bool {
	return slices.ContainsFunc(r.found, func(q resume.Requirement) bool { return q.Kind == resume.RequirementKindRequired })
}

// mildWish heads what is required, unless something has been required already.
var mildWish = korean.Re(`^[^더]*(?:분|사람|동료)[^더]*좋겠`)

func (r *reader) read() {
	l := r.line
	if words("chrome").In(r.folded(l.span)) && topicOf(r.at(l.span)) == "" {
		return
	}
	if cells := r.split(r.trim(l.span, "|│┃"), cellBreak); len(cells) > 1 || strings.HasPrefix(r.at(l.span), "|") {
		r.readRow(cells)
		return
	}
	r.columns = nil
	s := &r.section
	// A bullet like those of the items is an item, unless it reads as a bare label.
	amongItems := s.items > 0 && l.style == s.itemStyle && l.style != s.style && l.style != ""
	label, value, _ := strings.Cut(r.at(l.span), ":")
	hasValue := strings.ContainsFunc(value, korean.InWord) && topicOf(label) != "" && topicOf(value) == ""
	if t := cmp.Or(topicOf(r.at(l.span)), r.looseTopic()); t != "" && !hasValue && (!amongItems || t.listsRequirements() && korean.Len(korean.Compact(r.at(l.span))) < 7) &&
		(s.items > 0 || !s.topic.listsRequirements() || t.listsRequirements() || l.style == s.style || l.style == "" || l.afterBlank) {
		if t == preferred && mildWish.In(r.folded(l.span)) && !r.foundRequired() {
			t = required
		}
		r.section = section{topic: t, heading: l.start, style: l.style}
		return
	}
	if m := labelled.Find(r.at(l.span)); m != nil && len(m[0]) < l.end-l.start {
		label, value := m[1]+m[2]+m[3], span{l.start + len(m[0]), l.end}
		switch t := topicOf(label); {
		case t != "" && s.topic.listsRequirements() && l.style != s.style && l.style != "", kindTag.In(label) && s.topic.listsRequirements():
			if t == intro { // 기타: ...
				r.add(*s, value)
			} else {
				r.add(section{topic: t, heading: l.start}, value)
			}
			return
		case t != "":
			r.section = section{topic: t, heading: l.start, style: l.style, inline: true}
			r.add(r.section, value)
			return
		case s.inline && l.style == s.style && m[2] != "" && !words("wanted").In(r.folded(l.span)) && !words("field").In(korean.Compact(label)):
			r.section = section{topic: intro} // the next of a run of labelled lines
			r.add(r.section, l.span)
			return
		case !s.topic.listsRequirements() && r.addField(label, l.span):
			return
		}
	}
	switch {
	case !s.topic.listsRequirements():
		r.add(*s, l.span)
	case r.isUnknownHeading():
		if l.style != s.style && (s.items == 0 || l.style == s.subStyle) {
			s.subStyle = l.style
		} else {
			r.section = section{topic: intro, style: l.style}
		}
	case l.style == "" && (l.afterBlank && s.itemStyle != "" || s.inline && s.items == 0 && (l.afterBlank || strings.HasSuffix(r.at(l.span), "다."))): // prose after the list
		r.section = section{topic: intro}
		r.add(r.section, l.span)
	default:
		if s.items++; s.items == 1 {
			s.itemStyle = l.style
		}
		r.add(*s, l.span)
	}
}

// looseTopic classifies by one word a line that is decorated as a heading, or
// styled as the last one was.
func (r *reader) looseTopic() topic {
	l, s, text := r.line, r.section, r.folded(r.line.span)
	decorated := strings.ContainsAny(l.style, "#I[【<〈《「『") || strings.HasSuffix(text, "?") || l.afterBlank && l.style == s.style && l.style != s.itemStyle && l.style != ""
	// So is a line with a list under it, unless it is itself an item of one.
	headsList := r.next.style != "" && r.next.style != l.style && !r.next.afterBlank && !strings.HasSuffix(text, ".") &&
		(!s.topic.listsRequirements() || s.items > 0 && l.style != s.itemStyle)
	if !headsList && (!decorated || l == r.lines[0]) || korean.Len(text) > 25 || strings.Contains(text, ":") || notRequirements.In(text) {
		return ""
	}
	for _, t := range []topic{preferred, required, responsibility} {
		if words("loose." + string(t)).In(text) {
			return t
		}
	}
	return ""
}

var notRequirements = korean.Re(`서류|제출|환경|시간|방식|도구|기재|작성|검사|평가|증빙|제한|확인|항목|모집|채용|않`)

// isUnknownHeading recognises a heading by its form alone.
func (r *reader) isUnknownHeading() bool {
	l, s, text := r.line, r.section, r.folded(r.line.span)
	switch {
	case korean.Len(text) > 30:
		return false
	case strings.ContainsAny(l.style, "#[【<〈《「『"), strings.HasSuffix(text, ":"), l.style == "**" && strings.HasSuffix(text, "**"):
		return true
	case s.items == 0:
		return false
	case l.afterBlank && l.style != "" && l.style != s.itemStyle && l.style != s.style:
		return !words("wanted").In(text) || topicOf(strings.Fields(text)[0]) != ""
	case l.style == s.style && l.style != s.itemStyle:
		return l.style != "" || l.afterBlank || !words("wanted").In(text)
	}
	return l.style == s.style && l.afterBlank && !words("wanted").In(text) && korean.Len(text) < 16 && l.style == ""
}

// readRow reads a row of a table, whose headings stand above or beside the values.
func (r *reader) readRow(cells []span) {
	headings := make([]section, len(cells))
	labels, listing := 0, 0
	for i, cell := range cells {
		headings[i] = section{topic: topicOf(r.at(cell)), heading: cell.start, style: r.line.style}
		if headings[i].topic != "" || korean.Len(r.at(cell)) <= 4 {
			labels++
		}
		if headings[i].topic.listsRequirements() {
			listing++
		}
	}
	if s := r.section; labels == len(cells) && listing < 2 && s.topic.listsRequirements() && s.items == 0 && words("column.skipped").In(korean.Compact(r.folded(cells[0]))) {
		r.columns = slices.Repeat([]section{s}, len(cells)) // the table is the section's list
		for i, cell := range cells {
			if words("column.skipped").In(korean.Compact(r.folded(cell))) {
				r.columns[i].topic = other
			}
		}
		return
	}
	if listing == 2 && len(cells) == 2 && headings[0].topic == headings[1].topic { // one heading in two languages
		r.columns, r.section = nil, headings[0]
		return
	}
	if labels == len(cells) && listing > 0 && (len(cells) > 2 || listing == 2 || !headings[0].topic.listsRequirements()) {
		r.columns, r.section = headings, section{topic: intro}
		return
	}
	for i, cell := range cells {
		switch offset := len(r.columns) - len(cells); {
		case r.columns != nil && i == 0 && len(cells) > 1 && kindTag.In(r.at(cell)): // 필수 | ..., 우대 | ...
			r.add(headings[0], cells[1])
			return
		case r.columns != nil && offset >= 0 && (headings[0].topic == "" || offset == 0):
			r.add(r.columns[i+offset], cell)
		case headings[i].topic != "":
			r.section, r.columns = headings[i], nil
		case i+1 < len(cells) && words("field").In(korean.Compact(r.folded(cell))):
			if field := (span{cell.start, cells[i+1].end}); r.section.topic.listsRequirements() {
				r.add(r.section, field)
			} else {
				r.addField(r.at(cell), field)
			}
			cells[i+1].end = cells[i+1].start
		case i == 0 && len(cells) == 2 && korean.Len(r.at(cell)) <= 6 && r.line.style == "" && !words("wanted").In(r.folded(cells[1])):
			r.section = section{topic: other} // a row with a label of another kind
		default:
			r.add(r.section, cell)
		}
	}
}

// addField keeps "경력: 2년 이상" from outside any list of requirements.
func (r *reader) addField(label string, field span) bool {
	if !words("field").In(korean.Compact(korean.Fold(label))) {
		return false
	}
	if !words("waived").In(r.folded(field)) {
		r.summary = append(r.summary, r.requirement(required, field, field))
	}
	return true
}

// add takes the requirements from the text of one item.
func (r *reader) add(under section, item span) {
	if under.topic != intro && !under.topic.listsRequirements() {
		return
	}
	for _, piece := range r.split(item, itemBreak) {
		if element := r.ncsElement(under); element != "" {
			r.addElements(under, element, piece)
			continue
		}
		for _, sentence := range r.split(r.trim(piece, "-•·ㆍ*○"), sentenceEnd) {
			for _, clause := range r.split(sentence, clauseBreak) {
				for _, part := range r.splitList(under, clause) {
					r.addPart(under, part)
				}
			}
		}
	}
}

// splitList cuts "A 소지자, B 경험자 우대" where its parts differ in kind, or
// where one line holds a whole section.
func (r *reader) splitList(under section, s span) []span {
	parts := r.split(s, listBreak)
	balanced := !slices.ContainsFunc(parts, func(p span) bool { return strings.Count(r.at(p), "(") != strings.Count(r.at(p), ")") })
	differs := slices.ContainsFunc(parts[:len(parts)-1], func(p span) bool {
		text := r.folded(p)
		return words("waived").In(text) || words("cue.preferred").In(text) || words("cue.required").In(text)
	})
	last := r.folded(parts[len(parts)-1])
	if under.topic == intro && !words("cue.preferred").In(last) && !words("cue.required").In(last) && words("cue.required").In(r.folded(parts[0])) {
		differs = false // 지원 자격은 A, B입니다
	}
	if balanced && (differs || words("waived").In(last) || under.topic.listsRequirements() && (under.heading >= r.line.start && !words("cue.preferred").In(last) || strings.HasSuffix(r.folded(parts[0]), "이상") && words("cue.preferred").In(last))) {
		return parts
	}
	return []span{s}
}

func (r *reader) addPart(under section, part span) {
	kind, quote := under.topic, span{under.heading, part.end}
	whole := part
	// A closing remark may classify the item, or be an item of another kind.
	if all := aside.All(r.at(part)); all != nil && all[len(all)-1].End == part.end-part.start && all[len(all)-1].Start > 0 {
		m := all[len(all)-1]
		note, inner := korean.Fold(m.Groups[1]), r.trim(span{part.start + m.Start, part.end}, "()（）")
		switch {
		case kindTag.In(note):
			r.keep(map[bool]topic{true: required, false: preferred}[strings.Contains(note, "필수")], span{part.start, part.start + m.Start}, whole)
			return
		case words("waived").In(note):
			part.end = part.start + m.Start
		case kind != preferred && words("cue.preferred").In(note):
			part.end = part.start + m.Start
			defer r.keep(preferred, inner, inner)
		}
	}
	text := r.folded(part)
	isNote := strings.ContainsAny(r.line.style, "※") || kind == intro
	switch wanted := words("wanted").In(text) || kind == intro && namesSkill(text); {
	case words("waived").In(strings.TrimSpace(remark.Replace(text, ""))), submission.In(text) && (isNote || kind != responsibility && !wanted):
		return
	case kind != preferred && words("cue.preferred").In(text) && !aboutPerks.In(text) && (kind == required || wanted):
		kind, quote = preferred, whole
	case kind == preferred && strings.HasSuffix(text, "필수"), kind == intro && wanted && words("cue.required").In(text) && !isTitle(part.start == r.lines[0].start, text):
		kind, quote = required, whole
	case kind == intro && words("cue.responsibility").In(text):
		kind, quote = responsibility, whole
	case isNote && (kind == intro || !namesPerson.In(text)), introducesList.In(text):
		return
	}
	r.keep(kind, part, quote)
}

var (
	namesPerson    = korean.Re(`(?:자|분|사람|이상|가능|필수|필요|경험)\W*$`)
	aboutPerks     = korean.Re(`우대 ?(?:금리|고객|할인|상품|혜택|쿠폰|제도|정책)`)
	introducesList = korean.Re(`^(?:다음|아래)[^:]*(?:갖춘|충족|해당|같습|같음|수행|담당)[^:]{0,12}$|(?:마감|공고|접수)일.{0,4} 기준$`)
)

func namesSkill(text string) bool {
	return terms.Certificates(text) != nil || slices.ContainsFunc(terms.Find(text), func(m terms.Mention) bool {
		return m.Value.Kind == terms.Technology || m.Value.Kind == terms.Certificate
	})
}

// isTitle tells "경력 개발자를 찾습니다" at the top of a posting from a requirement.
func isTitle(atTop bool, text string) bool {
	return atTop && !strings.ContainsAny(text, "0123456789")
}

func (r *reader) keep(kind topic, text, quote span) {
	if text = r.trim(text, "*,"); !strings.ContainsFunc(r.at(text), korean.InWord) {
		return
	}
	found := r.requirement(kind, text, quote)
	r.line.asksOfCandidate = true
	if !slices.ContainsFunc(r.found, func(q resume.Requirement) bool { return q.Kind == found.Kind && q.Text == found.Text }) && len(r.found) <= MaxRequirements {
		r.found = append(r.found, found)
	}
}

func (r *reader) requirement(kind topic, text, quote span) resume.Requirement {
	return resume.Requirement{Kind: resume.RequirementKind(kind), Text: korean.Squeeze(r.at(text)), ClassificationQuote: r.original[quote.start:quote.end]}
}
