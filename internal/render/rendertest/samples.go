// Package rendertest holds sample documents and the other programs' views of
// a file, for tests.
package rendertest

import (
	"fmt"
	"strings"

	"github.com/munjigi/munjigi/internal/render"
)

// Awkward is text that a careless writer would lose, escape twice or take for markup.
const Awkward = `Nguyễn Thị Ánh Tuyết 한빛&테크 <b>"A"</b> &amp; 100%`

// Resume is a one-page resume of a synthetic applicant.
func Resume() render.Document {
	entry := func(name, period string) render.Paragraph {
		return render.Paragraph{Style: render.Subheading, Spans: []render.Span{{Text: name + "  "}, {Text: period, Muted: true, Size: 9.5}}}
	}
	skill := func(kind, list string) render.Paragraph {
		return render.Paragraph{Style: render.Bullet, Spans: []render.Span{{Text: kind, Bold: true}, {Text: ": " + list}}}
	}
	return render.Document{Title: "이력서", Blocks: []render.Block{
		render.P(render.Title, "김예시"),
		render.P(render.Subtitle, "백엔드 개발자 · sample@example.com · 010-0000-0000 · 서울"),
		render.P(render.Heading, "핵심 요약"),
		render.P(render.Body, "결제와 정산 시스템을 6년 동안 설계하고 운영했습니다. 장애의 원인을 끝까지 추적해 재발을 막는 일에 강하고, 측정한 수치를 근거로 개선의 우선순위를 정합니다."),
		render.P(render.Heading, "경력"),
		entry("예시페이 · 결제플랫폼팀", "2022.03 ~ 현재"),
		render.P(render.Bullet, "결제 승인 API의 조회 경로를 다시 설계해 p95 응답 시간을 420ms에서 180ms로 줄이고, 같은 서버로 처리하는 요청을 2배로 늘렸습니다."),
		render.P(render.Bullet, "멱등성 키와 아웃박스 패턴을 도입해 중복 결제를 월 12건에서 0건으로 줄였습니다."),
		render.P(render.Bullet, "신입 개발자 3명의 온보딩과 코드 리뷰를 맡았습니다."),
		entry("시험커머스 · R&D센터", "2020.01 ~ 2022.02"),
		render.P(render.Bullet, "야간 정산 배치를 병렬화해 처리 시간을 5시간에서 40분으로 단축했습니다."),
		render.P(render.Bullet, "베트남 법인의 Nguyễn Thị Ánh 팀장과 함께 다국어 주문 화면을 출시했습니다."),
		render.P(render.Heading, "기술"),
		skill("언어", "Go, Kotlin, SQL, C#"),
		skill("인프라", "PostgreSQL, Kafka, Kubernetes, Terraform"),
		render.P(render.Heading, "학력과 자격"),
		render.P(render.Bullet, "예시대학교 컴퓨터공학과 학사 (2020.02)"),
		render.P(render.Bullet, "정보처리기사 (2019.08)"),
	}}
}

// Cell is a cell of one paragraph.
func Cell(row, col int, text string) render.Cell {
	return render.Cell{Row: row, Col: col, Blocks: []render.Block{render.P(render.Compact, text)}}
}

// Tables has merged cells, a nested table, a gap, and a row that is taller
// than a page. Each of its numbered words occurs once.
func Tables() render.Document {
	var long strings.Builder
	for i := range 500 {
		fmt.Fprintf(&long, "긴문장%03d ", i)
	}
	across, down, nested := Cell(0, 0, "가로로 합친 칸"), Cell(1, 0, "세로로 합친 칸"), Cell(2, 1, "표 안의 표")
	across.ColSpan, across.Label, down.RowSpan, down.Label = 3, true, 3, true
	nested.Blocks = append(nested.Blocks, render.Table{Widths: []float64{1, 1}, Cells: []render.Cell{Cell(0, 0, "안쪽 하나"), Cell(0, 1, "안쪽 둘")}})
	return render.Document{Blocks: []render.Block{
		render.P(render.Heading, "표"),
		render.Table{Widths: []float64{1, 3, 2}, Cells: []render.Cell{
			across, down, Cell(1, 1, Awkward), Cell(1, 2, "첫 줄\n둘째 줄"), nested, Cell(3, 1, long.String()), Cell(3, 2, "긴 칸의 이웃"), Cell(4, 0, "마지막 줄"),
		}},
		render.P(render.Body, "표 뒤의 문단"),
	}}
}

// Report is the given number of pages, each with text and a table.
func Report(pages int) (doc render.Document) {
	for page := range pages {
		heading := render.P(render.Heading, fmt.Sprintf("제%d장 근로조건", page+1))
		heading.NewPage = true
		table := render.Table{Widths: []float64{1, 2, 2, 2}}
		for i := range 48 {
			table.Cells = append(table.Cells, Cell(i/4, i%4, fmt.Sprintf("항목 %d-%d", page, i)))
		}
		doc.Blocks = append(doc.Blocks, heading, render.P(render.Body, strings.Repeat("사용자는 근로자에게 임금과 근로시간, 휴일을 서면으로 알려야 합니다. ", 25)), table)
	}
	return doc
}
