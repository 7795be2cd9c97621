package web_test

import (
	"net"
	"testing"

	"github.com/munjigi/munjigi/internal/platform/db"
	"github.com/munjigi/munjigi/internal/web"
)

func TestADatabaseThatIsDownIsA503(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = conn.Close()
		}
	}()
	_, err = db.Open(t.Context(), "postgres://munjigi@"+listener.Addr().String()+"/munjigi?sslmode=disable", "")
	if status, refusal := web.Explain(err); status != 503 || refusal.Code != "SERVICE_TEMPORARILY_UNAVAILABLE" {
		t.Errorf("%v gives %d %s", err, status, refusal.Code)
	}
}
