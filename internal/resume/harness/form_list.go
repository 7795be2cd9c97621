package harness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/render"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

// listKinds tells from a column's heading what the rows of its table are.
var listKinds = []struct {
	kind    resume.EvidenceKind
	heading korean.Pattern
}{
	{resume.EvidenceKindExperience, korean.Re(`^(?:근무처|회사|직장|근무기[관간]|재직기간|직위|직급)`)},
	{resume.EvidenceKindCertification, korean.Re(`^(?:자격증|자격명|자격종목|면허|취득[일년])`)},
	{resume.EvidenceKindEducation, korean.Re(`^(?:학교|전공|재학기간|학위)`)},
	{resume.EvidenceKindTraining, korean.Re(`^(?:교육(?:과정|기관|기간|명)|과정명|과목명)`)},
	{resume.EvidenceKindProject, korean.Re(`^(?:프로젝트명|과제명)`)},
	{resume.EvidenceKindActivity, korean.Re(`^활동(?:명|기[관간])`)},
	{resume.EvidenceKindAward, korean.Re(`^수상(?:명|일)`)},
}

var (
	periodColumn       = korean.Re(`기간|[일월]자?$`)
	workColumn         = korean.Re(`업무|내용|성과|직무$`)
	organizationColumn = korean.Re(`근무처|회사|직장|기관|학교|발[급행]처|소속|주최`)
	detailColumn       = korean.Re(`형태|학위|등급`)
	titleColumn        = korean.Re(`직[위급책]|전공|학과|자격증|면허|종목|과정|명$|역할`)
)

// An entry is a claim that stands for a record, and the claims under it.
type entry struct {
	resume.Claim
	record  *resume.Record
	bullets []resume.Claim
}

func (s *filling) entries(kind resume.EvidenceKind) (entries []entry) {
	for _, section := range s.draft.Sections {
		if section.Type == resume.SectionTypeSummary || section.Type == resume.SectionTypeSkills {
			continue
		}
		for _, claim := range section.Claims {
			if len(claim.EvidenceIDs) == 0 {
				continue
			}
			switch fact, last := s.Ledger.Fact(claim.EvidenceIDs[0]), len(entries)-1; {
			case fact == nil || fact.Kind != kind:
			case last >= 0 && cmp.Or(fact.Parent, fact.ID) == entries[last].record.ID:
				entries[last].bullets = append(entries[last].bullets, claim)
			case fact.Record != nil:
				entries = append(entries, entry{Claim: claim, record: fact.Record})
			}
		}
	}
	return entries
}

// fillLists gives each row of a table of jobs, degrees or certificates one
// entry of the draft, and returns the names of those tables' items.
func (s *filling) fillLists(items []render.Item) map[string]bool {
	lists, inList := map[int][]render.Item{}, map[string]bool{}
	for _, item := range items {
		lists[item.List] = append(lists[item.List], item)
	}
	for _, first := range items {
		list := lists[first.List]
		if first.List == 0 || first != list[0] || !slices.ContainsFunc(list, func(i render.Item) bool { return i.Label != first.Label }) {
			continue
		}
		for _, k := range listKinds {
			if !slices.ContainsFunc(list, func(i render.Item) bool { return k.heading.In(itemKey(i.Label)) }) {
				continue
			}
			entries := slices.DeleteFunc(s.entries(k.kind), func(e entry) bool { return s.placed[e.ID] })
			for _, item := range list {
				if inList[item.Name] = true; item.Row <= len(entries) {
					s.values[item.Name] = s.column(itemKey(item.Label), entries[item.Row-1])
				}
			}
			break
		}
	}
	return inList
}

// column returns the part of an entry that a column asks for. The record only
// says where to cut: a value that the approved claim lacks is left out.
func (s *filling) column(heading string, e entry) string {
	value := ""
	switch {
	case periodColumn.In(heading):
		if m := trailingPeriod.Find(e.Text); m != nil {
			value = strings.Trim(m[2], "()")
		}
	case workColumn.In(heading):
		var lines []string
		for _, bullet := range e.bullets {
			lines, s.placed[bullet.ID] = append(lines, bullet.Text), true
		}
		return strings.Join(lines, "\n")
	case organizationColumn.In(heading):
		value = e.record.Organization
	case detailColumn.In(heading):
		value = e.record.Detail
	case titleColumn.In(heading):
		value = e.record.Title
	}
	if value == "" || !strings.Contains(e.Text, value) {
		return ""
	}
	s.placed[e.ID] = true
	return value
}
