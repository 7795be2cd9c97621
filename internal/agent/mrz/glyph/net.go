package glyph

import (
	"encoding/binary"
	"math"
)

// Widths are the sizes of the net's input, hidden layers and output. None is
// a power of two, whose rows would compete for the same cache lines.
var Widths = [...]int{patchSide * patchSide, 272, 144, 48}

// Net is a perceptron with rectified hidden layers. Each layer is a matrix
// with a row for each input and a last row of biases.
type Net [len(Widths) - 1][]float32

// Batch holds the values of every layer, a row for each patch.
type Batch [len(Widths)][]float32

// NewNet is a net of zeros.
func NewNet() *Net {
	var net Net
	for i := range net {
		net[i] = make([]float32, (Widths[i]+1)*Widths[i+1])
	}
	return &net
}

// Resize makes room for at least the given number of patches.
func (b *Batch) Resize(patches int) {
	rows := (patches + tileRows - 1) / tileRows * tileRows
	for i, width := range Widths {
		if cap(b[i]) < rows*width {
			b[i] = make([]float32, rows*width)
		}
		b[i] = b[i][:rows*width]
	}
}

// Input is where a patch goes.
func (b *Batch) Input(row int) []float32 { return b[0][row*Widths[0]:][:Widths[0]] }

// Output is the net's answer to a patch.
func (b *Batch) Output(row int) []float32 {
	const last = len(Widths) - 1
	return b[last][row*Widths[last]:][:Widths[last]]
}

// Forward fills the batch's layers from its input.
func (n *Net) Forward(b *Batch) {
	rows := len(b[0]) / Widths[0]
	for i, weights := range n {
		in, out := Widths[i], Widths[i+1]
		Multiply(b[i+1], b[i], weights, rows, in, out, in, 1)
		for row := range rows {
			values := b[i+1][row*out:][:out]
			for j, bias := range weights[in*out:] {
				values[j] += bias
				if i < len(n)-1 {
					values[j] = max(values[j], 0)
				}
			}
		}
	}
}

// Encode stores each row of weights as a float32 scale and a byte a weight.
func (n *Net) Encode() []byte {
	var data []byte
	n.eachRow(func(row []float32) {
		scale := float32(1e-9)
		for _, w := range row {
			scale = max(scale, w/127, -w/127)
		}
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(scale))
		for _, w := range row {
			data = append(data, byte(int8(math.Round(float64(w/scale)))))
		}
	})
	return data
}

func decodeNet(data []byte) *Net {
	net := NewNet()
	net.eachRow(func(row []float32) {
		scale := math.Float32frombits(binary.LittleEndian.Uint32(data))
		for i := range row {
			row[i] = scale * float32(int8(data[4+i]))
		}
		data = data[4+len(row):]
	})
	return net
}

func (n *Net) eachRow(visit func(row []float32)) {
	for i, weights := range n {
		for ; len(weights) > 0; weights = weights[Widths[i+1]:] {
			visit(weights[:Widths[i+1]])
		}
	}
}
