package cnn

import (
	"hash"
	"hash/fnv"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// op is a gorgonia operation over flat float32 vectors. It writes into a
// buffer of its own, so a training step allocates next to nothing.
type op struct {
	name    string // unique in its graph
	arity   int
	out     *tensor.Dense
	forward func(out []float32, in [][]float32)
	// backward, given the gradient of out, fills grads with those of the first
	// differentiable inputs. They are zero when it is called.
	backward       func(grads [][]float32, grad []float32, in [][]float32)
	differentiable int
}

var _ gorgonia.SDOp = (*op)(nil)

func newVector(values []float32) *tensor.Dense {
	return tensor.New(tensor.WithShape(len(values)), tensor.WithBacking(values))
}

func floats(v gorgonia.Value) []float32 { return v.(*tensor.Dense).Float32s() }

func (o *op) apply(inputs ...*gorgonia.Node) (*gorgonia.Node, error) {
	o.arity = len(inputs)
	return gorgonia.ApplyOp(o, inputs...)
}

func (o *op) Arity() int            { return o.arity }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }
func (o *op) WriteHash(h hash.Hash) { h.Write([]byte(o.name)) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Type() hm.Type {
	types := make([]hm.Type, o.arity+1)
	for i := range types {
		types[i] = gorgonia.TensorType{Dims: 1, Of: tensor.Float32}
	}
	return hm.NewFnType(types...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return o.out.Shape().Clone(), nil
}

func (o *op) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	in := make([][]float32, len(values))
	for i, v := range values {
		in[i] = floats(v)
	}
	o.forward(o.out.Float32s(), in)
	return o.out, nil
}

func (o *op) DiffWRT(inputs int) []bool {
	wrt := make([]bool, inputs)
	for i := range o.differentiable {
		wrt[i] = true
	}
	return wrt
}

// SymDiff returns a node for each gradient. The first runs backward, which
// fills them all; the others wait for it and hand on their buffer.
func (o *op) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	nodes := make(gorgonia.Nodes, len(inputs))
	grads := make([][]float32, o.differentiable)
	for i := range grads {
		grads[i] = make([]float32, inputs[i].Shape().TotalSize())
		part := &op{name: "∂" + o.name + "/∂" + inputs[i].Name(), out: newVector(grads[i])}
		part.forward = func([]float32, [][]float32) {}
		children := nodes[:1]
		if i == 0 {
			part.forward = func(_ []float32, in [][]float32) {
				for _, g := range grads {
					clear(g)
				}
				o.backward(grads, in[0], in[2:])
			}
			children = append(gorgonia.Nodes{grad, output}, inputs...)
		}
		var err error
		if nodes[i], err = part.apply(slices.Clone(children)...); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}
