package cnn

import (
	"errors"
	"fmt"

	"gorgonia.org/gorgonia"
)

// graph is a gorgonia graph from weights to the loss of each example in a
// batch, with its gradients, machine and solver.
type graph struct {
	expr    *gorgonia.ExprGraph
	machine gorgonia.VM
	solver  *solver
	weights gorgonia.Nodes
	err     error // the first from building

	// The caller fills targets and shares, each example's part in the batch's loss.
	targets, shares []float32
	// run fills scores and losses.
	scores, losses []float32
}

func newGraph(batch int, s *solver) *graph {
	return &graph{expr: gorgonia.NewGraph(), solver: s, targets: make([]float32, batch), shares: make([]float32, batch)}
}

// input adds a node that reads values in place.
func (g *graph) input(name string, values []float32) *gorgonia.Node {
	return gorgonia.NewVector(g.expr, gorgonia.Float32,
		gorgonia.WithName(name), gorgonia.WithShape(len(values)), gorgonia.WithValue(newVector(values)))
}

// weight adds an input that the solver updates in place.
func (g *graph) weight(name string, values []float32, d decay) *gorgonia.Node {
	node := g.input(name, values)
	g.weights = append(g.weights, node)
	g.solver.add(len(values), d)
	return node
}

func (g *graph) apply(o *op, inputs ...*gorgonia.Node) (node *gorgonia.Node) {
	if g.err == nil {
		node, g.err = o.apply(inputs...)
	}
	return node
}

// compile ends the graph with the loss of the scores that last computes from
// inputs. Unless it fails, the caller must close the machine.
func (g *graph) compile(l loss, last *op, inputs ...*gorgonia.Node) error {
	g.scores, g.losses = last.out.Float32s(), make([]float32, len(g.targets))
	losses := g.apply(l.op(g.losses), g.apply(last, inputs...), g.input("targets", g.targets))
	if g.err == nil {
		// Starting from the shares weights the loss. It also avoids gorgonia.Grad,
		// which puts one global node into every graph and so races.
		_, g.err = gorgonia.Backpropagate(gorgonia.Nodes{losses}, gorgonia.Nodes{g.input("shares", g.shares)}, g.weights)
	}
	if g.err != nil {
		return fmt.Errorf("building the training graph: %w", g.err)
	}
	g.machine = gorgonia.NewTapeMachine(g.expr)
	return nil
}

// run computes the gradients, and returns the batch's loss.
func (g *graph) run() (float64, error) {
	g.machine.Reset()
	if err := g.machine.RunAll(); err != nil {
		return 0, fmt.Errorf("running the training graph: %w", err)
	}
	total := 0.0
	for i, l := range g.losses {
		total += float64(l * g.shares[i])
	}
	if !finite(total) {
		return 0, errDiverged
	}
	return total, nil
}

var errDiverged = errors.New("training diverged: lower the learning rate")

// step runs the graph and updates the weights.
func (g *graph) step() (float64, error) {
	total, err := g.run()
	if err != nil {
		return 0, err
	}
	return total, g.solver.Step(gorgonia.NodesToValueGrads(g.weights))
}
