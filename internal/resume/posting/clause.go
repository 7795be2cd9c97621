package posting

import (
	"strings"

	"github.com/munjigi/munjigi/internal/resume/korean"
)

// A statement is a line that may state constraints, in folded form.
type statement struct {
	text string
	// above is the line before, and heading the one that it stands under:
	// either may name what the statement is about.
	above, heading string
	// spaces is the posting's general rule for counting characters.
	spaces bool
	// hangulBytes is the size that the posting gives a syllable, or 0.
	hangulBytes int
}

// A clause is a part of a statement with a predicate of its own, so that what
// it refuses or only recommends holds for that part alone.
type clause struct {
	text string
	// before is what leads up to it, which may hold its subject.
	before string
}

const maxContext = 300 // bytes

func (s statement) clauses() []clause {
	var all []clause
	before := s.heading + " → "
	for text := range strings.SplitSeq(words("clause.end").Replace(nextLabel.Replace(sentenceEnd.Replace(s.text, "${1}\n"), "\n${1}"), "${0}\n"), "\n") {
		var remarks []clause
		for _, m := range remark.All(text) {
			if words("refuses").In(m.Groups[0]) || words("optional").In(m.Groups[0]) {
				remarks = append(remarks, clause{m.Groups[0], before + tail(text[:m.Start])})
			}
		}
		own := text
		for _, r := range remarks {
			// (선택) speaks of the words before it, not of itself.
			if korean.Len(r.text) > 5 {
				own = strings.Replace(own, r.text, " ", 1)
			}
		}
		all = append(append(all, clause{strings.TrimSpace(own), before}), remarks...)
		before = tail(before + text)
	}
	return all
}

func tail(s string) string { return s[max(0, len(s)-maxContext):] }

// around returns the words on either side of m.
func (c clause) around(m korean.Match) (before, after string) {
	return tail(c.text[:m.Start]), c.text[m.End:min(len(c.text), m.End+maxContext)]
}

// refuses reports whether text forbids or penalises anything but a length.
func refuses(text string) bool {
	return words("refuses").In(words("refuses.not").Replace(spaceRule.Replace(text, ""), ""))
}

// isOurs reports whether what stands at m in the clause is said of the resume.
func (c clause) isOurs(m korean.Match) bool {
	if after := modifies.Find(c.text[m.End:]); after != nil && (words("document.other").In(after[1]) || words("document.ours").In(after[1])) {
		return !aboutOtherDocument(after[1])
	}
	return !aboutOtherDocument(c.before + tail(c.text[:m.Start]))
}

var (
	nextLabel      = korean.Re(`(?:,| /) ([가-힣 ]{2,12}:)`)
	modifies       = korean.Re(`^ ?(?:파일|형식|이내|이하|분량| )*(?:의|로 된|인) (\S+)`)
	joinsDocuments = korean.Re(`^\S{0,2} ?(?:[,·/+]|및|와|과|and)? ?$`)
)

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
