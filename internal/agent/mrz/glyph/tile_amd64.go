package glyph

import "golang.org/x/sys/cpu"

func tile(c, a, b []float32, k, n, rowStep, colStep int) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		vectorTile(&c[0], &a[0], &b[0], k, 4*n, 4*rowStep, 4*colStep)
		return
	}
	portableTile(c, a, b, k, n, rowStep, colStep)
}

// vectorTile is portableTile with its steps in bytes.
//
//go:noescape
func vectorTile(c, a, b *float32, k, n, rowStep, colStep int)
