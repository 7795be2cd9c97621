//go:build !amd64

package glyph

func tile(c, a, b []float32, k, n, rowStep, colStep int) {
	portableTile(c, a, b, k, n, rowStep, colStep)
}
