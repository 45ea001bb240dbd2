package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cursor reads and writes the current eight elements of a slice or, in the
// tail, the current one with zeros in the other lanes.
type cursor struct {
	index reg.Register
	tail  bool
}

func (c cursor) load(slice reg.Register) reg.VecVirtual {
	y, at := build.YMM(), operand.Mem{Base: slice, Index: c.index, Scale: 4}
	if c.tail {
		// The first instruction tells avo's allocator that the whole register is written.
		build.VPXOR(y, y, y)
		build.VMOVSS(at, y.AsX())
	} else {
		build.VMOVUPS(at, y)
	}
	return y
}

func (c cursor) store(y reg.VecVirtual, slice reg.Register) {
	at := operand.Mem{Base: slice, Index: c.index, Scale: 4}
	if c.tail {
		build.VMOVSS(y.AsX(), at)
	} else {
		build.VMOVUPS(y, at)
	}
}

// each emits body over all elements of the named slice.
func each(slice string, body func(cursor)) {
	n, i := length(slice), build.GP64()
	whole := clone(n)
	build.ANDQ(operand.I8(-8), whole)
	build.XORQ(i, i)
	loop := func(label string, end reg.Register, step uint8) {
		build.CMPQ(i, end)
		build.JGE(operand.LabelRef(label + "Done"))
		build.Label(label)
		body(cursor{index: i, tail: step == 1})
		build.ADDQ(operand.U8(step), i)
		build.CMPQ(i, end)
		build.JL(operand.LabelRef(label))
		build.Label(label + "Done")
	}
	loop("vectors", whole, 8)
	loop("tail", n, 1)
}

func dot() {
	function("dotAVX2", "func(x, y []float32) float32")
	x, y, sum := base("x"), base("y"), zeros(1)[0]
	each("x", func(c cursor) {
		v := c.load(x)
		build.VMULPS(c.load(y), v, v)
		build.VADDPS(v, sum, sum)
	})
	total := build.XMM()
	build.VEXTRACTF128(operand.U8(1), sum, total)
	build.VADDPS(sum.AsX(), total, total)
	build.VHADDPS(total, total, total)
	build.VHADDPS(total, total, total)
	build.VZEROUPPER()
	build.Store(total, build.ReturnIndex(0))
	build.RET()
}

func axpy() {
	function("axpyAVX2", "func(dst, x []float32, a float32)")
	dst, x, a := base("dst"), base("x"), broadcast("a")
	each("dst", func(c cursor) {
		v := c.load(dst)
		build.VFMADD231PS(c.load(x), a, v)
		c.store(v, dst)
	})
	finish()
}

func mul() {
	function("mulAVX2", "func(dst, x, y []float32)")
	dst, x, y := base("dst"), base("x"), base("y")
	each("dst", func(c cursor) {
		v := c.load(x)
		build.VMULPS(c.load(y), v, v)
		c.store(v, dst)
	})
	finish()
}

func gate() {
	const lessThan = 0x11
	function("gateAVX2", "func(dst, by []float32)")
	dst, by, zero := base("dst"), base("by"), zeros(1)[0]
	each("dst", func(c cursor) {
		v := c.load(by)
		build.VCMPPS(operand.U8(lessThan), v, zero, v)
		build.VANDPS(c.load(dst), v, v)
		c.store(v, dst)
	})
	finish()
}

func rescale() {
	function("rescaleAVX2", "func(dst, x, origin, scale []float32)")
	dst, x, origin, scale := base("dst"), base("x"), base("origin"), base("scale")
	each("dst", func(c cursor) {
		v := c.load(x)
		build.VSUBPS(c.load(origin), v, v)
		build.VMULPS(c.load(scale), v, v)
		c.store(v, dst)
	})
	finish()
}

func widen() {
	function("widenAVX2", "func(dst []float32, x []int8, scale float32)")
	dst, x, scale := base("dst"), base("x"), broadcast("scale")
	each("dst", func(c cursor) {
		v, at := build.YMM(), operand.Mem{Base: x, Index: c.index, Scale: 1}
		if c.tail {
			build.VPBROADCASTB(at, v)
			build.VPSRAD(operand.U8(24), v, v)
		} else {
			build.VPMOVSXBD(at, v)
		}
		build.VCVTDQ2PS(v, v)
		build.VMULPS(scale, v, v)
		c.store(v, dst)
	})
	finish()
}

func prefetch() {
	const cacheLine = 64
	function("prefetchLines", "func(start *byte, size int)")
	at, end := integer("start"), integer("size")
	build.ADDQ(at, end)
	build.ANDQ(operand.I8(-cacheLine), at)
	build.Label("line")
	build.PREFETCHT0(operand.Mem{Base: at})
	build.ADDQ(operand.U8(cacheLine), at)
	build.CMPQ(at, end)
	build.JCS(operand.LabelRef("line"))
	build.RET()
}

func adam() {
	function("adamAVX2", "func(weights, grads, means, squares []float32, rate, epsilon, gain1, gain2, floor float32)")
	weights, grads, means, squares := base("weights"), base("grads"), base("means"), base("squares")
	// Scalars are loaded with legacy SSE, which is slow once a ymm register is in use.
	var scalars []reg.Register
	for _, name := range []string{"rate", "epsilon", "gain1", "gain2", "floor"} {
		scalars = append(scalars, build.Load(build.Param(name), build.XMM()))
	}
	ys := zeros(len(scalars))
	for i, x := range scalars {
		build.VBROADCASTSS(x, ys[i])
	}
	rate, epsilon, gain1, gain2, floor := ys[0], ys[1], ys[2], ys[3], ys[4]
	each("weights", func(c cursor) {
		g, m, v, w, d := c.load(grads), c.load(means), c.load(squares), c.load(weights), build.YMM()
		build.VADDPS(floor, g, g)
		build.VSUBPS(m, g, d)
		build.VFMADD231PS(d, gain1, m)
		build.VFMSUB213PS(v, g, g)
		build.VFMADD231PS(g, gain2, v)
		c.store(m, means)
		c.store(v, squares)
		build.VSQRTPS(v, v)
		build.VADDPS(epsilon, v, v)
		build.VDIVPS(v, m, m)
		build.VFNMADD231PS(m, rate, w)
		c.store(w, weights)
	})
	finish()
}
