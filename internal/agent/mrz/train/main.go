// Train fits the zone reader's net to synthetic photographs and writes its
// weights. A seed gives the same weights on any x86-64 processor with AVX2.
//
//	go run ./internal/agent/mrz/train
package main

import (
	"flag"
	"log"
	"math"
	"os"
	"slices"

	"github.com/munjigi/munjigi/internal/agent/mrz/glyph"
	"github.com/munjigi/munjigi/internal/agent/specimen"
)

const (
	batchSize     = 256
	poolSize      = 600 // photos that patches are drawn from
	stepsPerPhoto = 3   // the oldest gives way to a new one this often
	peakRate      = 0.002
	weightDecay   = 0.03
)

func main() {
	seed := flag.Uint64("seed", 1, "of the pages, the cameras and the first weights")
	steps := flag.Int("steps", 33000, "batches to learn from")
	out := flag.String("out", "internal/agent/mrz/glyph/weights.bin", "file to write")
	flag.Parse()
	net, err := train(*seed, *steps)
	if err == nil {
		err = os.WriteFile(*out, net.Encode(), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func train(seed uint64, steps int) (*glyph.Net, error) {
	press, err := specimen.NewPress(seed)
	if err != nil {
		return nil, err
	}
	learner := newLearner(press)
	var pool []photo
	var loss float64
	for step := range steps {
		for fresh := step%stepsPerPhoto == 0; fresh || len(pool) < poolSize/4; fresh = false {
			shot, err := newPhoto(press)
			if err != nil {
				return nil, err
			}
			pool = append(pool[max(len(pool)+1-poolSize, 0):], shot)
		}
		var examples [batchSize]example
		for i := range examples {
			examples[i] = pool[press.IntN(len(pool))].draw(press, learner.values.Input(i))
		}
		learner.net.Forward(&learner.values)
		for i, e := range examples {
			loss += e.judge(learner.values.Output(i), learner.errors.Output(i))
		}
		learner.learn(peakRate * min(float64(step+1)/300, 1-float64(step)/float64(steps)))
		if (step+1)%1000 == 0 {
			log.Printf("step %d: loss on characters %.4f", step+1, loss/1000/batchSize)
			loss = 0
		}
	}
	return learner.net, nil
}

// judge writes the loss's gradient for each output, and returns the part of
// the loss that is about naming the character.
func (e example) judge(out, gradient []float32) (loss float64) {
	clear(gradient)
	sight := glyph.Interpret(glyph.Pose{}, out)
	if e.char < 0 {
		gradient[glyph.OutPresent] = float32(sight.Present)
		if e.char == paper { // where there is nothing, no character is likelier than another
			for i, p := range sight.Odds {
				gradient[i] = float32(0.3 * (p - 1/float64(len(sight.Odds))))
			}
		}
		return 0
	}
	gradient[glyph.OutPresent] = float32(sight.Present - 1)
	for i, want := range e.offsets {
		gradient[glyph.OutOffsets+i] = 0.5 * min(max(out[glyph.OutOffsets+i]-float32(want), -1), 1)
	}
	if e.turned {
		gradient[glyph.OutUpright] = float32(0.3 * sight.Upright)
		return 0
	}
	gradient[glyph.OutUpright] = float32(0.3 * (sight.Upright - 1))
	for i, p := range sight.Odds {
		if p > 1e-12 { // smaller ones become denormal numbers, which are slow
			gradient[i] = float32(p)
		}
	}
	gradient[e.char]--
	return -math.Log(sight.Odds[e.char])
}

// learner is backpropagation with the AdamW optimiser.
type learner struct {
	net, gradient, momentum, variance, transposed *glyph.Net
	values, errors                                glyph.Batch
}

func newLearner(press *specimen.Press) *learner {
	l := &learner{net: glyph.NewNet(), gradient: glyph.NewNet(), momentum: glyph.NewNet(), variance: glyph.NewNet(), transposed: glyph.NewNet()}
	l.values.Resize(batchSize)
	l.errors.Resize(batchSize)
	for layer, weights := range l.net {
		for i := range weights {
			weights[i] = float32(press.NormFloat64() / math.Sqrt(2*float64(glyph.Widths[layer])))
		}
	}
	return l
}

func (l *learner) learn(rate float64) {
	for layer, weights := range slices.Backward(l.net[:]) {
		in, out := glyph.Widths[layer], glyph.Widths[layer+1]
		gradient, errors := l.gradient[layer], l.errors[layer+1]
		glyph.Multiply(gradient, l.values[layer], errors, in, batchSize, out, 1, in)
		biases := gradient[in*out:]
		clear(biases)
		for row := range slices.Chunk(errors, out) {
			for i, e := range row {
				biases[i] += e
			}
		}
		if layer > 0 {
			l.passBack(layer)
		}
		momentum, variance := l.momentum[layer], l.variance[layer]
		for i, g := range gradient {
			g += 1e-12 // keeps the moments of an idle weight from becoming denormal
			momentum[i] += 0.1 * (g - momentum[i])
			variance[i] += 0.01 * (g*g - variance[i])
			weights[i] -= float32(rate) * (momentum[i]/(float32(math.Sqrt(float64(variance[i])))+1e-4) + weightDecay*weights[i])
		}
	}
}

// passBack finds the errors of a layer's inputs from those of its outputs.
func (l *learner) passBack(layer int) {
	in, out := glyph.Widths[layer], glyph.Widths[layer+1]
	for i := range in {
		for j, w := range l.net[layer][i*out:][:out] {
			l.transposed[layer][j*in+i] = w
		}
	}
	glyph.Multiply(l.errors[layer], l.errors[layer+1], l.transposed[layer], batchSize, out, in, out, 1)
	for i, v := range l.values[layer] {
		if v == 0 {
			l.errors[layer][i] = 0
		}
	}
}
