package mock

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/munjigi/munjigi/internal/gate"
)

// Faults is each fault's name and what it does; the fixtures come last.
func (m *Mock) Faults() [][2]string {
	faults := [][2]string{
		{"401, 429, 500, 503", "That status; any from 300 to 599 will do."},
		{"stall", "No reply, until the caller gives up."},
		{"hangup", "The connection closes with no reply."},
		{"oversize", "200, with a body of 32 MiB."},
		{"malformed", "200, with JSON that is cut off."},
	}
	for _, name := range slices.Sorted(maps.Keys(m.fixtures)) {
		faults = append(faults, [2]string{name, m.fixtures[name].Expect + ": " + m.fixtures[name].Note})
	}
	return faults
}

// faultHandler is nil for an unknown name.
func (m *Mock) faultHandler(name string, request gate.Exchange) http.HandlerFunc {
	if status, err := strconv.Atoi(name); err == nil && status >= 300 && status <= 599 {
		return func(w http.ResponseWriter, _ *http.Request) { refuse(w, status, "the mock was told to fail") }
	}
	if f, ok := m.fixtures[name]; ok {
		return func(w http.ResponseWriter, _ *http.Request) { serveFixture(w, f, request) }
	}
	switch name {
	case "stall":
		return func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	case "hangup":
		return func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	case "oversize":
		return func(w http.ResponseWriter, _ *http.Request) { serveOversize(w) }
	case "malformed":
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"requestId":"`)
		}
	}
	return nil
}

// serveOversize declares no length, so that the caller must count.
func serveOversize(w http.ResponseWriter) {
	blanks := bytes.Repeat([]byte{' '}, 1<<20)
	for range 32 {
		if _, err := w.Write(blanks); err != nil {
			return
		}
	}
}
