package main

import (
	"os"
	"testing"
)

func TestPageIsCurrent(t *testing.T) {
	written, err := os.ReadFile("../../../docs/rules.md")
	if err != nil || string(written) != page() {
		t.Errorf(`docs/rules.md is stale: run "make generate" (%v)`, err)
	}
}
