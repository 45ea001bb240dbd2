// Package cnn holds the two learners of reqsift. Both take ids and numbers.
//
// A Network is a convolutional network over word vectors: filters of a few
// widths, ReLU, 1-max pooling and two outputs. It is trained as a gorgonia
// graph, and Fold turns it into tables for inference. A Hybrid adds a small
// network over features to the Network's margin, the requirement output minus
// the information output.
//
// The same data, seed and machine give the same weights at any thread count.
// Separate trainings may run at once.
package cnn

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/internal/simd"
)

// Words with a fixed meaning.
const (
	Unknown  = 0 // any word that the embedding lacks
	Boundary = 1 // put before and after the tokens by this package
)

// Token is one word of the input. Its vector is the word's plus a learned
// vector for its shape, such as its letter case. Shape 0 adds nothing.
type Token struct{ Word, Shape int32 }

// Network is the sizes and weights of a convolutional network. Matrices are row-major.
//
// To go on training with more words, give a Clone an Embedding that has the
// old rows followed by new ones.
type Network struct {
	Embedding Embedding
	Widths    []int
	Filters   int // of each width
	Shapes    int // the greatest Token.Shape

	Learned    []float32 // vectors for Unknown, Boundary and shapes 1 to Shapes
	Taps       []float32 // a vector for each width, position in the window and filter, nested in that order
	FilterBias []float32 // for each width and filter
	Output     []float32 // 2 x PooledSize: information, then requirement
	OutputBias []float32 // 2
}

// Streams of random numbers drawn from one seed.
const (
	streamWeights = iota
	streamTraining
	streamMembers // and those after it, one for each member of a Hybrid
)

// New returns an untrained network that shares embedding.
func New(embedding Embedding, cfg Config) (*Network, error) {
	if err := cmp.Or(embedding.Validate(), checkSizes(cfg.Widths, cfg.Filters, cfg.Shapes)); err != nil {
		return nil, err
	}
	n := &Network{Embedding: embedding, Widths: slices.Clone(cfg.Widths), Filters: cfg.Filters, Shapes: cfg.Shapes}
	random := rand.New(rand.NewPCG(cfg.Seed, streamWeights))
	for _, width := range n.Widths {
		fanIn := width * embedding.Dim
		n.Taps = append(n.Taps, initial(random, n.Filters*fanIn, fanIn)...)
	}
	n.Learned = make([]float32, n.learnedRows()*embedding.Dim)
	n.FilterBias = make([]float32, n.PooledSize())
	n.Output = initial(random, 2*n.PooledSize(), n.PooledSize())
	n.OutputBias = make([]float32, 2)
	return n, nil
}

// Clone returns a copy that shares only the embedding.
func (n *Network) Clone() *Network {
	c := *n
	c.Widths = slices.Clone(n.Widths)
	c.Learned, c.Taps, c.FilterBias = slices.Clone(n.Learned), slices.Clone(n.Taps), slices.Clone(n.FilterBias)
	c.Output, c.OutputBias = slices.Clone(n.Output), slices.Clone(n.OutputBias)
	return &c
}

// Validate checks that the sizes agree and that the weights are finite.
// Call it on a network read from a file before any other method.
func (n *Network) Validate() error {
	if err := cmp.Or(n.Embedding.Validate(), checkSizes(n.Widths, n.Filters, n.Shapes)); err != nil {
		return err
	}
	return checkArrays("network",
		array{"learned vectors", n.Learned, n.learnedRows() * n.Embedding.Dim},
		array{"taps", n.Taps, n.positions() * n.Filters * n.Embedding.Dim},
		array{"filter biases", n.FilterBias, n.PooledSize()},
		array{"output weights", n.Output, 2 * n.PooledSize()},
		array{"output biases", n.OutputBias, 2},
	)
}

// PooledSize returns the number of filters of all widths.
func (n *Network) PooledSize() int { return len(n.Widths) * n.Filters }

// positions returns the sum of the widths.
func (n *Network) positions() int {
	sum := 0
	for _, width := range n.Widths {
		sum += width
	}
	return sum
}

func (n *Network) learnedRows() int { return shapeRow(int32(n.Shapes)) + 1 }

// shapeRow returns the row of Learned for a shape above 0.
func shapeRow(shape int32) int { return Boundary + int(shape) }

// tokenKinds returns the number of distinct tokens.
func (n *Network) tokenKinds() int { return (n.Shapes + 1) * n.Embedding.Words() }

// tokenIndex numbers the distinct tokens from 0.
func (n *Network) tokenIndex(t Token) int { return int(t.Shape)*n.Embedding.Words() + int(t.Word) }

// clamp replaces a word or shape that the network lacks by Unknown or no shape.
func (n *Network) clamp(t Token) Token {
	if uint(t.Word) >= uint(len(n.Embedding.Scales)) {
		t.Word = Unknown
	}
	if uint(t.Shape) > uint(n.Shapes) {
		t.Shape = 0
	}
	return t
}

// vector writes the input vector of t. tuned, unless nil, stands in for the embedding.
func (n *Network) vector(dst []float32, t Token, tuned []float32) {
	dim := n.Embedding.Dim
	dst = dst[:dim]
	switch {
	case t.Word <= Boundary:
		copy(dst, n.Learned[int(t.Word)*dim:])
	case tuned != nil:
		copy(dst, tuned[int(t.Word)*dim:])
	default:
		n.Embedding.expand(dst, int(t.Word))
	}
	if t.Shape > 0 {
		simd.Axpy(dst, n.Learned[shapeRow(t.Shape)*dim:], 1)
	}
}

// trailing returns the number of boundaries that follow so many tokens: one,
// or as many as the widest filter needs. One boundary always precedes them.
func (n *Network) trailing(tokens int) int { return max(1, slices.Max(n.Widths)-1-tokens) }
