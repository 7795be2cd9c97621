package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/munjigi/munjigi/internal/hr/worker"
)

// WorkerID is the column by which an exported row, or HR, says which worker a row is.
const WorkerID worker.Field = "worker_id"

// WorkerIDHeader is that column's header.
const WorkerIDHeader = "근로자 ID"

const (
	rowsSearched = 40 // for the header, not counting empty ones
	nameScore    = 3  // any other known header scores 1
)

type vocabulary struct {
	fields                                  map[worker.Field]*regexp.Regexp
	sensitive, aside, foreignName, contract *regexp.Regexp
}

// headers match a header's NameKey, so spacing, case and punctuation do not matter.
var headers = sync.OnceValue(func() vocabulary {
	const (
		day   = `(?:일|일자|날짜|년월일|date)?`
		start = `(?:시작|개시|start|from)` + day
		end   = `(?:만료|종료|만기|end|expiry|expiration|expire|to)(?:예정)?` + day
		term  = `(?:기간|period)?`
	)
	v := vocabulary{
		fields: map[worker.Field]*regexp.Regexp{},
		sensitive: regexp.MustCompile(`여권|등록번호|등록증|주민|외국인번호|전화|휴대|핸드폰|폰번호|연락처|계좌|은행|통장|메일|주소|거주지|생년월일|생일|출생|` +
			`급여|월급|임금|시급|연봉|기본급|종교|건강|질병|병력|장애|비밀번호|passport|registration|resident|phone|mobile|contact|account|bank|mail|` +
			`address|birth|salary|wage|religion|health|password|^(?:arc|rrn|tel|hp|dob)(?:no|number|번호)?$`),
		aside:       regexp.MustCompile(`\(.*?\)|\[.*?\]|^\d+\.`),
		foreignName: regexp.MustCompile(`영문|영어|여권|english`),
		contract:    regexp.MustCompile(`^(?:근로|고용)?계약기간$`),
	}
	for field, pattern := range map[worker.Field]string{
		WorkerID: `근로자id|workerid`,
		worker.DisplayName: `(?:외국인|근로자|직원|사원|한글|국문|영문|여권상?)*(?:성명|이름|성함)(?:한글|국문|영문)?(?:name)?|` +
			`(?:외국인)?(?:근로자|직원|사원|한글|영문)명|(?:외국인)?근로자|(?:worker|employee|full|display|english)?name`,
		worker.Nationality:   `(?:국적|국가|(?:출신|송출)국가?|나라)(?:명|코드)?(?:nationality)?|(?:nationality|country|citizenship)(?:code)?`,
		worker.Language:      `(?:안내|사용|선호)?언어|모국어|(?:preferred)?language`,
		worker.VisaType:      `(?:체류자격|비자|사증)(?:종류|유형|구분|타입|코드)?|visa(?:type|status)?`,
		worker.StayExpiry:    `(?:체류(?:허가|자격)?|비자|(?:외국인)?등록증|stay|visa)` + term + end + `|체류기한`,
		worker.ContractStart: `(?:근로|고용)?(?:계약|contract)` + term + start + `|근로` + start,
		worker.ContractEnd:   `(?:근로|고용)?(?:계약|contract)` + term + end + `|근로` + end,
		worker.PermitEnd:     `(?:고용허가서?|(?:employment|work)?permit)` + term + end,
		worker.ActivityEnd:   `(?:취업(?:활동)?|(?:employment)?activity)` + term + end,
		worker.WorkStatus:    `(?:근무|재직)상태|재직(?:여부|구분)|workstatus`,
	} {
		v.fields[field] = regexp.MustCompile(`^(?:` + pattern + `)$`)
	}
	return v
})

// fieldOf returns what a header names, with or without its remarks in brackets.
func fieldOf(header string) worker.Field {
	if header == "" || len(header) > 200 {
		return ""
	}
	for _, key := range slices.Compact([]string{worker.NameKey(header), worker.NameKey(headers().aside.ReplaceAllString(header, ""))}) {
		for field, pattern := range headers().fields {
			if pattern.MatchString(key) {
				return field
			}
		}
	}
	return ""
}

func isSensitive(header string) bool {
	return fieldOf(header) == "" && headers().sensitive.MatchString(worker.NameKey(header))
}

// heading is the row, or pair of rows, that names a grid's columns.
type heading struct {
	lastRow      int
	labels       []string
	score, width int
	hasRows      bool
}

func headingOf(lastRow int, labels []string) heading {
	h, seen := heading{lastRow: lastRow, labels: labels}, map[worker.Field]bool{"": true}
	for _, label := range labels {
		if label != "" {
			h.width++
		}
		switch field := fieldOf(label); {
		case seen[field]:
		case field == worker.DisplayName:
			h.score, seen[field] = h.score+nameScore, true
		default:
			h.score, seen[field] = h.score+1, true
		}
	}
	return h
}

// findHeading returns the top row with the most known headers or, where none is
// known, with the most cells.
func findHeading(g grid) (best heading, err error) {
	var above Row
	searched, lastRow := 0, 0
	err = g.scan(func(number int, cells []string) bool {
		if cells = tidyRow(cells); len(cells) == 0 {
			return true
		}
		cells = cells[:min(len(cells), maxColumns)]
		h := headingOf(number, cells)
		if above.Number == number-1 && !slices.ContainsFunc(cells, isValue) {
			if both := headingOf(number, stack(above.Cells, cells)); both.score > h.score {
				h = both
			}
		}
		if h.score > best.score || best.score == 0 && h.width > best.width {
			best = h
		}
		above, lastRow, searched = Row{number, cells}, number, searched+1
		return searched < rowsSearched
	})
	best.hasRows = lastRow > best.lastRow
	return best, err
}

// isValue reports whether a cell is what no header is: a date or a long number.
func isValue(cell string) bool { return looksLikeDate(cell) || holdsPersonalNumber(cell) }

// stack joins a row of groups, such as 근로계약, to the row of their parts, such
// as 시작일 and 종료일. A merged group's name stands only over its first part.
func stack(upper, lower []string) []string {
	labels, group := make([]string, max(len(upper), len(lower))), ""
	for i := range labels {
		over, part := cellAt(upper, i), cellAt(lower, i)
		switch group = cmp.Or(over, group); {
		case part == "":
			labels[i], group = over, ""
		case fieldOf(part) != "" && fieldOf(group+part) == "":
			labels[i] = part
		default:
			labels[i] = strings.TrimSpace(group + " " + part)
		}
	}
	return labels
}

func cellAt(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

// tidyRow returns a clean copy of cells, without the empty ones at its end.
func tidyRow(cells []string) []string {
	for len(cells) > 0 && worker.Tidy(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	tidy := make([]string, len(cells))
	for i, cell := range cells {
		// Two ways to keep a spreadsheet from reading text as something else.
		if cell = worker.Tidy(cell); len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
			cell = cell[2 : len(cell)-1]
		} else if rest, quoted := strings.CutPrefix(cell, "'"); quoted && (StartsFormula(rest) || looksLikeDate(rest)) {
			cell = rest
		}
		tidy[i] = strings.Clone(cell) // so as not to hold on to the rest of the line
	}
	return tidy
}

// StartsFormula reports whether a spreadsheet would run text that it finds in a CSV file.
func StartsFormula(text string) bool { return strings.IndexAny(text, "=+-@＝＋－＠") == 0 }
