package simd

//go:generate go run -C gen ./word2vec -out ../word2vec_amd64.s -stubs ../word2vec_stubs_amd64.go -pkg simd

const (
	// Targets is the number of output rows that Contrast updates in one pass:
	// a word and word2vec's usual five negatives.
	Targets = 6
	// RowAlign divides the width of every row given to Contrast.
	RowAlign = 16
	// contrastBatch is the most input rows scored before any of them is updated.
	contrastBatch = 8
	// scoreLimit keeps the sigmoid away from overflow and gradients from denormals.
	scoreLimit = 12
)

// A Target names output rows, the label (1 or 0) that each should get, and
// its learning rate. A rate of zero leaves a slot unused. Labels and Rates are
// padded to the width of a register.
type Target struct {
	Rows          [Targets]int32
	Labels, Rates [8]float32
}

// Layers are word2vec's two row-major matrices.
type Layers struct {
	In, Out []float32
	// Mobility scales the updates of each row of In: 0 holds it, 1 frees it.
	Mobility []float32
	// Width is the length of a row, a positive multiple of RowAlign.
	Width int
}

// Contrast takes a step of logistic regression for every pair of an input row
// and a target row, and moves both. Rows may repeat. It touches no other row,
// and panics if one is out of range.
func (l *Layers) Contrast(inputs []int32, t *Target) {
	if l.Width <= 0 || l.Width%RowAlign != 0 {
		panic("simd: row width is not a multiple of RowAlign")
	}
	for _, r := range t.Rows {
		_, _ = l.Out[int(r)*l.Width], l.Out[(int(r)+1)*l.Width-1]
	}
	for _, r := range inputs {
		_, _ = l.Mobility[r], l.In[(int(r)+1)*l.Width-1]
	}
	for len(inputs) > 0 {
		n := min(len(inputs), contrastBatch)
		contrast(l, inputs[:n], t)
		inputs = inputs[n:]
	}
}

func contrastGo(l *Layers, inputs []int32, t *Target) {
	w := l.Width
	row := func(m []float32, r int32) []float32 { return m[int(r)*w:][:w] }
	o0, o1, o2 := row(l.Out, t.Rows[0]), row(l.Out, t.Rows[1]), row(l.Out, t.Rows[2])
	o3, o4, o5 := row(l.Out, t.Rows[3]), row(l.Out, t.Rows[4]), row(l.Out, t.Rows[5])
	var steps [contrastBatch][Targets]float32
	for i, r := range inputs {
		var s0, s1, s2, s3, s4, s5 float32
		for d, x := range row(l.In, r) {
			s0 += x * o0[d]
			s1 += x * o1[d]
			s2 += x * o2[d]
			s3 += x * o3[d]
			s4 += x * o4[d]
			s5 += x * o5[d]
		}
		for k, s := range [Targets]float32{s0, s1, s2, s3, s4, s5} {
			steps[i][k] = (t.Labels[k] - roughSigmoid(s)) * t.Rates[k]
		}
	}
	for i, r := range inputs {
		g := &steps[i]
		g0, g1, g2, g3, g4, g5 := g[0], g[1], g[2], g[3], g[4], g[5]
		in, mobility := row(l.In, r), l.Mobility[r]
		for d, x := range in {
			sum := g0 * o0[d]
			o0[d] += g0 * x
			sum += g1 * o1[d]
			o1[d] += g1 * x
			sum += g2 * o2[d]
			o2[d] += g2 * x
			sum += g3 * o3[d]
			o3[d] += g3 * x
			sum += g4 * o4[d]
			o4[d] += g4 * x
			sum += g5 * o5[d]
			o5[d] += g5 * x
			in[d] = x + mobility*sum
		}
	}
}

// roughSigmoid is within 0.002 of the logistic function, as close as
// word2vec's table. It takes exp(-x) as (1 - x/256)^256.
func roughSigmoid(x float32) float32 {
	e := 1 - min(max(x, -scoreLimit), scoreLimit)/256
	for range 8 {
		e *= e
	}
	return 1 / (1 + e)
}
