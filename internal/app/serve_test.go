package app_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/munjigi/munjigi/internal/app/apptest"
)

func TestShutdownEndsStreamsAndFinishesRequests(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	body := fmt.Sprintf(`{"email":%q,"password":%q}`, a.Company().HR.Email, apptest.Password)
	conn, err := net.Dial("tcp", a.Settings.Listen)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	replies := bufio.NewReader(conn)
	send := func(text string, want int) {
		t.Helper()
		fmt.Fprint(conn, text)
		reply, err := http.ReadResponse(replies, nil)
		if err != nil || reply.StatusCode != want {
			t.Fatalf("reply = %v, %v; want %d", reply, err, want)
		}
		_ = reply.Body.Close()
	}

	// The server asks for the body only once the handler is reading it.
	send(fmt.Sprintf("POST /api/v1/auth/login HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n", len(body)), http.StatusContinue)
	stream, cancel := a.UntilClosing(t.Context())
	defer cancel()
	go a.Stop()
	<-stream.Done()
	send(body, http.StatusOK)
}
