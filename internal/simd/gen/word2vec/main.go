// Command word2vec writes the kernel behind Layers.Contrast.
package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat Targets, contrastBatch and scoreLimit of package simd.
const (
	targets    = 6
	batch      = 8
	scoreLimit = 12
)

// kernel holds the registers that both passes use.
type kernel struct {
	in, rowBytes reg.Register
	outs         [targets]reg.Register
	steps        operand.Mem // a register's worth for each input
}

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("contrastAVX2", attr.NOSPLIT,
		"func(in, out, mobility *float32, width int, inputs []int32, rows *[6]int32, labels, rates *[8]float32)")
	build.Pragma("noescape")
	k := kernel{in: pointer("in"), rowBytes: build.Load(build.Param("width"), build.GP64()), steps: build.AllocLocal(batch * 32)}
	build.SHLQ(operand.Imm(2), k.rowBytes)
	out, rows := pointer("out"), pointer("rows")
	for t := range k.outs {
		k.outs[t] = build.GP64()
		build.MOVLQSX(operand.Mem{Base: rows, Disp: 4 * t}, k.outs[t])
		build.IMULQ(k.rowBytes, k.outs[t])
		build.ADDQ(out, k.outs[t])
	}
	k.eachInput("score", k.score)
	k.eachInput("update", k.update)
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func pointer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// eachInput runs body with the number of each input's row, and its slot in steps.
func (k kernel) eachInput(name string, body func(row reg.Register, step operand.Mem)) {
	i, row, step := build.GP64(), build.GP64(), build.GP64()
	build.XORQ(i, i)
	build.LEAQ(k.steps, step)
	build.Label(name)
	build.Load(build.Param("inputs").Base(), row)
	build.MOVLQSX(operand.Mem{Base: row, Index: i, Scale: 4}, row)
	body(row, operand.Mem{Base: step})
	build.ADDQ(operand.Imm(32), step)
	build.INCQ(i)
	build.CMPQ(i, build.Load(build.Param("inputs").Len(), build.GP64()))
	build.JLT(operand.LabelRef(name))
}

// eachVector turns row into its address, and runs body along it two vectors at a time.
func (k kernel) eachVector(name string, row reg.Register, body func(half int, at func(reg.Register) operand.Mem)) {
	build.IMULQ(k.rowBytes, row)
	build.ADDQ(k.in, row)
	offset := build.GP64()
	build.XORQ(offset, offset)
	build.Label(name)
	for half := range 2 {
		body(half, func(base reg.Register) operand.Mem {
			return operand.Mem{Base: base, Index: offset, Scale: 1, Disp: 32 * half}
		})
	}
	build.ADDQ(operand.Imm(64), offset)
	build.CMPQ(offset, k.rowBytes)
	build.JLT(operand.LabelRef(name))
}

// score stores (label - sigmoid(input . target)) * rate for each target.
func (k kernel) score(row reg.Register, step operand.Mem) {
	var sums [2][targets]reg.VecVirtual
	for half := range sums {
		for t := range targets {
			s := build.YMM()
			build.VXORPS(s, s, s)
			sums[half][t] = s
		}
	}
	k.eachVector("dot", row, func(half int, at func(reg.Register) operand.Mem) {
		x := build.YMM()
		build.VMOVUPS(at(row), x)
		for t, out := range k.outs {
			build.VFMADD231PS(at(out), x, sums[half][t])
		}
	})
	s := sums[0]
	for t := range s {
		build.VADDPS(sums[1][t], s[t], s[t])
	}
	// Lane t of x becomes the total of s[t].
	x := build.YMM()
	build.VHADDPS(s[1], s[0], s[0])
	build.VHADDPS(s[3], s[2], s[2])
	build.VHADDPS(s[5], s[4], s[4])
	build.VHADDPS(s[2], s[0], s[0])
	build.VHADDPS(s[4], s[4], s[4])
	build.VPERM2F128(operand.Imm(0x21), s[4], s[0], x)
	build.VBLENDPS(operand.Imm(0xf0), s[4], s[0], s[0])
	build.VADDPS(s[0], x, x)

	one := constant("contrastOne", 1)
	build.VMAXPS(constant("contrastLow", -scoreLimit), x, x)
	build.VMINPS(constant("contrastHigh", scoreLimit), x, x)
	build.VFNMADD132PS(constant("contrastScale", 1.0/256), one, x)
	for range 8 {
		build.VMULPS(x, x, x)
	}
	build.VADDPS(one, x, x)
	build.VDIVPS(x, one, x)
	labels := build.YMM()
	build.VMOVUPS(operand.Mem{Base: pointer("labels")}, labels)
	build.VSUBPS(x, labels, x)
	build.VMULPS(operand.Mem{Base: pointer("rates")}, x, x)
	build.VMOVUPS(x, step)
}

// update moves the input and every target, each along the other.
func (k kernel) update(row reg.Register, step operand.Mem) {
	mobility := build.YMM()
	build.VBROADCASTSS(operand.Mem{Base: pointer("mobility"), Index: row, Scale: 4}, mobility)
	var g [targets]reg.VecVirtual
	for t := range g {
		g[t] = build.YMM()
		build.VBROADCASTSS(step.Offset(4*t), g[t])
	}
	k.eachVector("move", row, func(_ int, at func(reg.Register) operand.Mem) {
		x, sum := build.YMM(), build.YMM()
		build.VMOVUPS(at(row), x)
		build.VXORPS(sum, sum, sum)
		for t, out := range k.outs {
			o := build.YMM()
			build.VMOVUPS(at(out), o)
			build.VFMADD231PS(g[t], o, sum)
			build.VFMADD231PS(g[t], x, o)
			build.VMOVUPS(o, at(out))
		}
		build.VFMADD231PS(mobility, sum, x)
		build.VMOVUPS(x, at(row))
	})
}

// constant returns a register with value in every lane.
func constant(name string, value float32) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(build.ConstData(name, operand.F32(value)), v)
	return v
}
