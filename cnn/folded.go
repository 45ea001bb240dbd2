package cnn

import (
	"math"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/reqsift/reqsift/internal/simd"
)

// Folded is a Network prepared for inference. It is safe for concurrent use.
//
// With fixed weights, a token's products with all taps never change. They are
// computed when the token is first seen and kept as 16-bit integers, 768 bytes
// at the default sizes. What remains for a sentence is sums and maxima.
type Folded struct {
	net *Network
	// Below, each width has stride filters: the network's, then idle ones that
	// fill up the kernel's last pass.
	stride int

	// Products are counted in steps, a unit chosen for each filter, and lifted so that none is negative.
	taps   []float32 // dim x taps, in steps
	lifts  []float32 // for each tap; includes the half that rounds
	steps  []float32 // for each filter
	bias   []float32 // for each filter, in steps, less the lifts of its taps
	output []float32 // 2 x filters, for each step

	rows     []atomic.Pointer[uint64] // by tokenIndex: the start of the packed products, or nil
	rowWords int
}

// Fold returns the network as it is now; later training does not change the
// result. It does not read the word vectors, so it is quick.
func (n *Network) Fold() *Folded {
	stride := (n.Filters + simd.PackedFilters - 1) / simd.PackedFilters * simd.PackedFilters
	dim, columns, filters := n.Embedding.Dim, n.positions()*stride, len(n.Widths)*stride
	f := &Folded{
		net: n.Clone(), stride: stride,
		taps: make([]float32, dim*columns), lifts: make([]float32, columns),
		steps: make([]float32, filters), bias: make([]float32, filters), output: make([]float32, 2*filters),
		rows: make([]atomic.Pointer[uint64], n.tokenKinds()), rowWords: columns / simd.PackedLanes,
	}
	scaled, limit := make([]float32, len(f.taps)), n.inputLimit()
	position := 0
	for w, width := range n.Widths {
		for filter := range n.Filters {
			step, lift := f.foldFilter(scaled, limit, position, width, filter)
			from, to := w*n.Filters+filter, w*stride+filter
			f.steps[to] = float32(step)
			f.bias[to] = float32(float64(n.FilterBias[from])/step - lift)
			f.output[to] = float32(float64(n.Output[from]) * step)
			f.output[filters+to] = float32(float64(n.Output[n.PooledSize()+from]) * step)
		}
		position += width
	}
	transpose(f.taps, scaled, dim)
	return f
}

// tiny keeps the steps of all-zero weights from being zero.
const tiny = 1e-9

// inputLimit returns a bound on the magnitude of any element of any token's vector.
func (n *Network) inputLimit() float64 {
	shapes := shapeRow(1) * n.Embedding.Dim
	word := max(-math.MinInt8*float64(maxAbs(n.Embedding.Scales[Boundary+1:])), float64(maxAbs(n.Learned[:shapes])))
	return word + float64(maxAbs(n.Learned[shapes:])) + tiny
}

// foldFilter writes one filter's taps to scaled and sets their lifts. It picks
// the step so that no window can overflow, whatever its tokens, and returns it
// with the sum of the lifts.
func (f *Folded) foldFilter(scaled []float32, limit float64, position, width, filter int) (step, lift float64) {
	n, dim := f.net, f.net.Embedding.Dim
	tap := func(j int) []float32 { return n.Taps[((position+j)*n.Filters+filter)*dim:][:dim] }
	var bounds [maxWidth]float64 // on the magnitude of each tap's product
	total := tiny
	for j := range width {
		for _, v := range tap(j) {
			bounds[j] += math.Abs(float64(v))
		}
		bounds[j] *= limit
		total += bounds[j]
	}
	// Each tap spans twice its bound, and up to four more steps for rounding.
	step = 2 * total / float64(simd.PackedMax-4*width)
	for j := range width {
		column := (position+j)*f.stride + filter
		for i, v := range tap(j) {
			scaled[column*dim+i] = float32(float64(v) / step)
		}
		tapLift := math.Ceil(bounds[j] / step)
		f.lifts[column] = float32(tapLift + 0.5)
		lift += tapLift
	}
	return step, lift
}

// Scorer runs a Folded network. It holds scratch space, so each goroutine needs its own.
// A word or shape that the network lacks counts as Unknown or as no shape.
type Scorer struct {
	folded            *Folded
	rows              [][]uint64 // of the present sentence, with its boundaries
	pooled            []float32  // in steps
	vectors, products []float32  // of a block of tokens
}

// NewScorer returns a Scorer that shares the products of f.
func (f *Folded) NewScorer() *Scorer {
	return &Scorer{
		folded: f, pooled: make([]float32, len(f.steps)),
		vectors: make([]float32, blockRows*f.net.Embedding.Dim), products: make([]float32, blockRows*len(f.lifts)),
	}
}

// Logits returns the two outputs before softmax. It allocates only for a token
// that no Scorer has seen, or for a longer sentence than any before.
func (s *Scorer) Logits(tokens []Token) (information, requirement float32) {
	s.pool(tokens)
	return logits(s.pooled, s.folded.output, s.folded.net.OutputBias)
}

// Pooled writes each filter's greatest activation to dst, which must have
// room for the network's PooledSize.
func (s *Scorer) Pooled(tokens []Token, dst []float32) {
	s.pool(tokens)
	f, filters := s.folded, s.folded.net.Filters
	for w := range f.net.Widths {
		simd.Mul(dst[w*filters:][:filters], s.pooled[w*f.stride:], f.steps[w*f.stride:])
	}
}

func (s *Scorer) pool(tokens []Token) {
	f, n := s.folded, s.folded.net
	boundary := s.row(Token{Word: Boundary})
	rows := s.rows[:0]
	rows = append(rows, boundary)
	for _, t := range tokens {
		row := s.row(n.clamp(t))
		simd.Prefetch(row)
		rows = append(rows, row)
	}
	for range n.trailing(len(tokens)) {
		rows = append(rows, boundary)
	}
	s.rows = rows
	first := 0
	for w, width := range n.Widths {
		simd.PoolPacked(s.pooled[w*f.stride:][:f.stride], rows, width, first)
		first += width * f.stride / simd.PackedLanes
	}
	simd.Axpy(s.pooled, f.bias, 1)
	simd.Gate(s.pooled, s.pooled)
}

// row returns the packed products of t. The table holds bare pointers, because
// one to a slice would add a cache miss for each token.
func (s *Scorer) row(t Token) []uint64 {
	f := s.folded
	entry := &f.rows[f.net.tokenIndex(t)]
	if entry.Load() == nil {
		s.multiply([]Token{t})
	}
	return unsafe.Slice(entry.Load(), f.rowWords)
}

// Prepare computes the products of those tokens that no Scorer has seen. Calling
// it for many sentences at once is faster than leaving it to Logits, and gives the
// same bits.
func (s *Scorer) Prepare(tokens []Token) {
	f, unseen := s.folded, make([]Token, 0, blockRows)
	for _, t := range tokens {
		if t = f.net.clamp(t); f.rows[f.net.tokenIndex(t)].Load() == nil && !slices.Contains(unseen, t) {
			if unseen = append(unseen, t); len(unseen) == blockRows {
				s.multiply(unseen)
				unseen = unseen[:0]
			}
		}
	}
	s.multiply(unseen)
}

func (s *Scorer) multiply(tokens []Token) {
	f, dim, columns := s.folded, s.folded.net.Embedding.Dim, len(s.folded.lifts)
	for i, t := range tokens {
		f.net.vector(s.vectors[i*dim:], t, nil)
	}
	simd.MatMul(s.products, s.vectors, f.taps, len(tokens), dim, columns)
	for i, t := range tokens {
		products, row := s.products[i*columns:][:columns], make([]uint64, f.rowWords)
		simd.Axpy(products, f.lifts, 1)
		for j := range row {
			p := (*[simd.PackedLanes]float32)(products[j*simd.PackedLanes:])
			row[j] = uint64(uint16(p[0])) | uint64(uint16(p[1]))<<16 | uint64(uint16(p[2]))<<32 | uint64(uint16(p[3]))<<48
		}
		f.rows[f.net.tokenIndex(t)].Store(&row[0]) // scorers that race here store equal rows
	}
}
