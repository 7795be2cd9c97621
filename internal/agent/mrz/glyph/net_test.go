package glyph

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

func TestTilesMatchPlainArithmetic(t *testing.T) {
	const k, n = 37, 32
	random := rand.New(rand.NewPCG(1, 1))
	a, b := make([]float32, tileRows*k), make([]float32, k*n)
	for _, values := range [][]float32{a, b} {
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
	}
	for name, multiply := range map[string]func(c, a, b []float32, k, n, rowStep, colStep int){"native": tile, "portable": portableTile} {
		for _, steps := range [][2]int{{k, 1}, {1, tileRows}} {
			c := make([]float32, tileRows*n)
			multiply(c, a, b, k, n, steps[0], steps[1])
			for i, got := range c {
				var want float32
				for j := 0; j < k && i%n < tileCols; j++ {
					want += a[i/n*steps[0]+j*steps[1]] * b[j*n+i%n]
				}
				if math.Abs(float64(got-want)) > 1e-4 {
					t.Fatalf("%s with steps %v: element %d = %g, want %g", name, steps, i, got, want)
				}
			}
		}
	}
}

func TestWeightsFitTheNet(t *testing.T) {
	again := trained().Encode()
	if len(again) != len(weights) || !bytes.Equal(again[4:4+Widths[1]], weights[4:4+Widths[1]]) {
		t.Error("weights.bin was not written for a net of these widths")
	}
}
