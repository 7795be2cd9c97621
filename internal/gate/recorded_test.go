//go:build shared

package gate_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/munjigi/munjigi/internal/gate"
)

func TestRecordedExchanges(t *testing.T) {
	names, _ := filepath.Glob("../../../shared/data/recorded/*.json")
	if len(names) == 0 {
		t.Fatal("no recorded exchanges in ../shared")
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		exchange, err := gate.ParseExchange(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if failure, err := gate.Embedded().Judge(exchange); err != nil || gate.Verdict(failure) != exchange.Expect {
			t.Errorf("%s: %v, %v; want %s", filepath.Base(name), failure, err, exchange.Expect)
		}
	}
}
