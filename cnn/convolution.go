package cnn

import (
	"slices"

	"github.com/reqsift/reqsift/internal/simd"
)

// convolution fuses word look-up, convolution, ReLU and 1-max pooling.
//
// Gorgonia's shapes are static, so the batch, whose sentences differ in
// length, is held here and not in a node. Forward multiplies only its distinct
// tokens by the taps. Backward visits only the window that won each filter.
type convolution struct {
	net   *Network
	tuned []float32 // the embedding, if it is being trained

	distinct []Token
	slotOf   []int32 // by tokenIndex: 1 + the place in distinct, or 0
	slots    []int32 // the sentences with their boundaries, as places in distinct
	starts   []int   // of each sentence in slots, and the end of the last

	vectors    []float32 // distinct x dim
	transposed []float32 // dim x taps
	products   []float32 // distinct x taps
	rows       [][]float32
	winners    []int32   // sentences x filters: where the best window starts
	pooled     []float32 // sentences x filters
	live       []int32   // the filters of one width that get a gradient
	reach      []float32 // learned rows x taps: the gradient of their products
}

func newConvolution(n *Network, batch int, tuned []float32) *convolution {
	return &convolution{
		net: n, tuned: tuned, slotOf: make([]int32, n.tokenKinds()), starts: []int{0},
		transposed: make([]float32, len(n.Taps)),
		winners:    make([]int32, batch*n.PooledSize()),
		pooled:     make([]float32, batch*n.PooledSize()),
		live:       make([]int32, n.Filters),
		reach:      make([]float32, n.learnedRows()*n.positions()*n.Filters),
	}
}

// op takes the nodes of the network's Taps, FilterBias and Learned, and of tuned if set.
func (c *convolution) op() *op {
	o := &op{name: "convolution", out: newVector(c.pooled), forward: c.forward, backward: c.backward, differentiable: 3}
	if c.tuned != nil {
		o.differentiable++
	}
	return o
}

// reset empties the batch.
func (c *convolution) reset() {
	for _, t := range c.distinct {
		c.slotOf[c.net.tokenIndex(t)] = 0
	}
	c.distinct, c.slots, c.starts = c.distinct[:0], c.slots[:0], c.starts[:1]
}

// add appends a sentence to the batch.
func (c *convolution) add(tokens []Token) {
	c.push(Token{Word: Boundary})
	for _, t := range tokens {
		c.push(t)
	}
	for range c.net.trailing(len(tokens)) {
		c.push(Token{Word: Boundary})
	}
	c.starts = append(c.starts, len(c.slots))
}

func (c *convolution) push(t Token) {
	slot := &c.slotOf[c.net.tokenIndex(t)]
	if *slot == 0 {
		c.distinct = append(c.distinct, t)
		*slot = int32(len(c.distinct))
	}
	c.slots = append(c.slots, *slot-1)
}

func (c *convolution) forward(pooled []float32, in [][]float32) {
	n, taps, bias := c.net, in[0], in[1]
	dim, count := n.Embedding.Dim, len(c.distinct)
	columns := len(taps) / dim
	c.vectors = slices.Grow(c.vectors[:0], count*dim)[:count*dim]
	c.products = slices.Grow(c.products[:0], count*columns)[:count*columns]
	for i, t := range c.distinct {
		n.vector(c.vectors[i*dim:], t, c.tuned)
	}
	transpose(c.transposed, taps, dim)
	simd.MatMul(c.products, c.vectors, c.transposed, count, dim, columns)

	for s := range len(c.starts) - 1 {
		c.rows = c.rows[:0]
		for _, slot := range c.slots[c.starts[s]:c.starts[s+1]] {
			c.rows = append(c.rows, c.products[int(slot)*columns:][:columns])
		}
		at, first := s*len(bias), 0
		for _, width := range n.Widths {
			simd.Pool(pooled[at:][:n.Filters], c.winners[at:], c.rows, width, first)
			at, first = at+n.Filters, first+width*n.Filters
		}
		simd.Axpy(pooled[s*len(bias):at], bias, 1)
	}
	simd.Gate(pooled, pooled)
}

func (c *convolution) backward(grads [][]float32, grad []float32, in [][]float32) {
	n, taps := c.net, in[0]
	dim, filters := n.Embedding.Dim, n.Filters
	clear(c.reach)
	first := 0
	for w, width := range n.Widths {
		for s := range len(c.starts) - 1 {
			at := s*n.PooledSize() + w*filters
			for _, f := range c.liveFilters(grad[at:][:filters], c.pooled[at:]) {
				g := grad[at+int(f)]
				grads[1][w*filters+int(f)] += g
				window := c.slots[c.starts[s]+int(c.winners[at+int(f)]):][:width]
				c.backwardWindow(grads, taps, window, first+int(f), g)
			}
		}
		first += width * filters
	}
	simd.MatMul(grads[2], c.reach, taps, n.learnedRows(), len(taps)/dim, dim)
}

// liveFilters lists the filters that neither dropout nor ReLU has silenced.
// It does so without branches, which would be mispredicted half the time.
func (c *convolution) liveFilters(grad, pooled []float32) []int32 {
	count := 0
	for f, g := range grad {
		c.live[count] = int32(f)
		if g*pooled[f] != 0 {
			count++
		}
	}
	return c.live[:count]
}

// backwardWindow passes g to the tokens of a window and to one filter's taps, of which tap is the first.
func (c *convolution) backwardWindow(grads [][]float32, taps []float32, window []int32, tap int, g float32) {
	dim := c.net.Embedding.Dim
	columns := len(taps) / dim
	for _, slot := range window {
		simd.Axpy(grads[0][tap*dim:][:dim], c.vectors[int(slot)*dim:], g)
		t := c.distinct[slot]
		if t.Shape > 0 {
			c.reach[shapeRow(t.Shape)*columns+tap] += g
		}
		if t.Word <= Boundary {
			c.reach[int(t.Word)*columns+tap] += g
		} else if c.tuned != nil {
			simd.Axpy(grads[3][int(t.Word)*dim:][:dim], taps[tap*dim:], g)
		}
		tap += c.net.Filters
	}
}
