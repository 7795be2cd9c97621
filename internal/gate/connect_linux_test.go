package gate_test

import (
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/munjigi/munjigi/internal/gate"
)

// deafAddress listens on loopback with room for one connection, and accepts
// none. Linux completes the first handshake, and ignores those after it.
func deafAddress(t *testing.T) string {
	t.Helper()
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(socket) })
	if err := errors.Join(syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}), syscall.Listen(socket, 0)); err != nil {
		t.Fatal(err)
	}
	bound, err := syscall.Getsockname(socket)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("127.0.0.1:%d", bound.(*syscall.SockaddrInet4).Port)
}

func TestConnectTimeout(t *testing.T) {
	full := deafAddress(t)
	first, err := net.Dial("tcp", full)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	for stage, base := range map[string]string{"TCP": "http://" + full, "TLS": "https://" + deafAddress(t)} {
		settings := gate.DefaultSettings().At(base, "a-test-credential")
		settings.ConnectTimeout, settings.OverallTimeout = 30*time.Millisecond, 20*time.Second
		client, err := gate.NewClient(settings)
		if err != nil {
			t.Fatal(err)
		}
		// The overall timeout gives the same code, with no cause.
		if failure := failureOf(t, plan(t.Context(), client), gate.DeadlineExceeded); failure.Sent || failure.Cause == "" {
			t.Errorf("%s: %+v", stage, failure)
		}
	}
}
