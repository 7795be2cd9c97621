package agent_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/munjigi/munjigi/internal/llm"
)

// BenchmarkPlan is one PLAN through the whole handler, without a socket.
func BenchmarkPlan(b *testing.B) {
	const request = "응웬반안 체류연장 다음주 금요일까지 준비해줘. "
	server := newServer(b, llm.Settings{}, io.Discard)
	repeated := func(text string, characters int) string {
		return string([]rune(strings.Repeat(text, characters))[:characters])
	}
	for _, tt := range []struct{ name, instruction string }{
		{"sentence", request},
		{"1000 characters", repeated(request, 1000)},
		{"10000 characters", repeated(request, 10_000)},
		{"10000 unspaced", repeated("응웬반안여권사본요청", 10_000)},
		{"5000 sentences", repeated("가\\n", 15_000)},
	} {
		body := `{"requestId":"` + requestID + `","phase":"PLAN","analysisInput":{"instruction":"` + tt.instruction + `"}}`
		b.Run(tt.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				request, reply := httptest.NewRequest(http.MethodPost, "/internal/v1/analyses", strings.NewReader(body)), httptest.NewRecorder()
				request.Header.Set("Authorization", "Bearer "+credential)
				request.Header.Set("Content-Type", "application/json")
				if server.ServeHTTP(reply, request); reply.Code != http.StatusOK {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}
