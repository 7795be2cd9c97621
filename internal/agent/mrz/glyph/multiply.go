package glyph

// A product is computed in tiles of this many rows and columns.
const (
	tileRows = 4
	tileCols = 16
)

// Multiply sets c (m×n) to a (m×k) times b (k×n). Element (i, j) of a is
// a[i*rowStep+j*colStep], so a may be read transposed. m is a multiple of 4
// and n of 16.
func Multiply(c, a, b []float32, m, k, n, rowStep, colStep int) {
	_, _, _ = c[m*n-1], a[(m-1)*rowStep+(k-1)*colStep], b[k*n-1] // the assembly checks no bounds
	for col := 0; col < n; col += tileCols {
		for row := 0; row < m; row += tileRows {
			tile(c[row*n+col:], a[row*rowStep:], b[col:], k, n, rowStep, colStep)
		}
	}
}

func portableTile(c, a, b []float32, k, n, rowStep, colStep int) {
	for row := range tileRows {
		var sums [tileCols]float32
		for i := range k {
			if factor := a[row*rowStep+i*colStep]; factor != 0 {
				for col, v := range (*[tileCols]float32)(b[i*n:]) {
					sums[col] += factor * v
				}
			}
		}
		copy(c[row*n:], sums[:])
	}
}
