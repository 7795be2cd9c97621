package worker_test

import (
	"slices"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/platform/db/dbtest"
)

func hrOfNewCompany() actor.Actor {
	return actor.Actor{Company: actor.CompanyID{UUID: db.NewID()}, Type: actor.User, ID: db.NewID(), Role: actor.HR}
}

func create(t testing.TB, s *worker.Service, by actor.Actor, values worker.Values) worker.Worker {
	t.Helper()
	w, err := s.Create(t.Context(), by, values)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func names(workers []worker.Worker) []string {
	var list []string
	for _, w := range workers {
		list = append(list, w.DisplayName)
	}
	return list
}

func TestLookup(t *testing.T) {
	s, hr := &worker.Service{DB: dbtest.Open(t)}, hrOfNewCompany()
	for _, name := range []string{
		"셍 소카", "SUTRISNO", "천웨이", "메가 푸트리", "응우옌 반 똔", "응우옌 티 란", "DELA PENA, RICO", "쩐티", "쩐티타오",
		"리나", "속 리나", "똠", "왕웨", "쿠마르", "김 알렉스", "김알렉스", "Lê Văn Hùng", "아크말 라히모프",
	} {
		create(t, s, hr, worker.Values{worker.DisplayName: name})
	}
	create(t, s, hrOfNewCompany(), worker.Values{worker.DisplayName: "비제이 구룽"})

	tests := []struct {
		target, instruction string
		outcome             worker.Outcome
		want                []string // the worker, or the first suggestions in any order
	}{
		{"셍 소카의", "셍 소카의 비자 연장", worker.Found, []string{"셍 소카"}},
		{"셍 소카 씨한테", "셍 소카 씨한테 여권 요청", worker.Found, []string{"셍 소카"}},
		{"셍 소카", "셍소카 뭐 좀 해줘", worker.Found, []string{"셍 소카"}},
		{"셍 소카 비자", "셍 소카 비자 연장", worker.Found, []string{"셍 소카"}},
		{"셍소카", "체류연장셍소카여권요청", worker.Found, []string{"셍 소카"}},
		{"SUTRISNO님이", "SUTRISNO님이 퇴사", worker.Found, []string{"SUTRISNO"}},
		{"천웨이", "천웨이 체류연장", worker.Found, []string{"천웨이"}},
		{"천웨", "천웨이 뭐 해야 돼", worker.Found, []string{"천웨이"}},
		{"메", "메가 푸트리 체류연장", worker.Found, []string{"메가 푸트리"}},
		{"응우옌반똔", "응우옌반똔 체류연장", worker.Found, []string{"응우옌 반 똔"}},
		{norm.NFD.String("응우옌 반 똔"), "", worker.Found, []string{"응우옌 반 똔"}},
		{"dela-pena rico", "dela-pena rico 재계약", worker.Found, []string{"DELA PENA, RICO"}},
		{"쩐티타오 근로계약 갱신해줘", "쩐티타오 근로계약 갱신해줘", worker.Found, []string{"쩐티타오"}},
		{"쩐티 근로계약 갱신해줘", "쩐티 근로계약 갱신해줘", worker.Found, []string{"쩐티"}},
		{"쩐티", "쩐티 타오 씨 연장", worker.Found, []string{"쩐티타오"}},
		{"리나", "내일 속 리나 님 연차", worker.Found, []string{"속 리나"}},

		{"응우옌", "응우옌 체류연장", worker.Ambiguous, []string{"응우옌 반 똔", "응우옌 티 란"}},
		{"응우옌 씨", "응우옌 씨 체류연장", worker.Ambiguous, []string{"응우옌 반 똔", "응우옌 티 란"}},
		{"김알렉스", "김알렉스 체류연장", worker.Ambiguous, []string{"김 알렉스", "김알렉스"}},

		{"아크말", "아크말 체류연장", worker.NotFound, []string{"아크말 라히모프"}},
		{"라히모프", "라히모프 체류연장", worker.NotFound, []string{"아크말 라히모프"}},
		{"아크말 라이모프", "", worker.NotFound, []string{"아크말 라히모프"}},
		{"응웬반똔", "응웬반똔 체류연장", worker.NotFound, []string{"응우옌 반 똔"}},
		{"NGUYEN VAN TON", "", worker.NotFound, []string{"응우옌 반 똔"}},
		{"Le Van Hung", "", worker.NotFound, []string{"Lê Văn Hùng"}},
		{"똠", "똠 체류연장", worker.NotFound, []string{"똠"}},
		{"쩐티흐엉", "쩐티흐엉 체류연장", worker.NotFound, []string{"쩐티"}},
		{"쿠마르", "쿠마르잔 체류연장", worker.NotFound, []string{"쿠마르"}},
		{"리나 와티", "리나 와티 체류연장", worker.NotFound, []string{"리나"}},
		{"리나", "황리나 체류연장", worker.NotFound, []string{"리나"}},
		{"왕웨이", "왕웨이 체류연장", worker.NotFound, []string{"왕웨"}},
		{"쿠마르 비자야", "쿠마르 비자야 체류연장", worker.NotFound, []string{"쿠마르"}},
		{"셍 소카와 천웨이", "셍 소카와 천웨이 체류연장", worker.NotFound, []string{"셍 소카", "천웨이"}},
		{"unknown", "체류연장 준비해줘 천웨이 씨", worker.NotFound, []string{"천웨이"}},
		{"비제이 구룽", "비제이 구룽 체류연장", worker.NotFound, nil},
	}
	for _, tt := range tests {
		match, err := worker.Lookup(t.Context(), s.DB, hr.Company, tt.target, tt.instruction)
		if err != nil {
			t.Fatal(err)
		}
		got := names(match.Near)
		if match.Outcome == worker.Found {
			got = []string{match.Worker.DisplayName}
		}
		first := slices.Sorted(slices.Values(got[:min(len(got), len(tt.want))]))
		if match.Outcome != tt.outcome || !slices.Equal(first, tt.want) || slices.Contains(got, "비제이 구룽") {
			t.Errorf("%q in %q: %s %q, want %s %q", tt.target, tt.instruction, match.Outcome, got, tt.outcome, tt.want)
		}
	}
}
