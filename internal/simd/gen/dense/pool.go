package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	poolVectors = 4  // registers of filters pooled in one pass
	sliceHeader = 24 // bytes
)

// windows emits a loop over the windows of rows. It sums each window's taps
// with add and hands the sums to keep. An element has 1<<shift bytes.
func windows(shift uint8, add func(...operand.Op), keep func(sums []reg.VecVirtual)) {
	rows, width := base("rows"), integer("width")
	first, tapStep := stride("first", shift), stride("tapStep", shift)
	count := length("rows")
	build.SUBQ(width, count)
	build.INCQ(count)
	repeat("window", count, func() {
		sums, row, offset := zeros(poolVectors), clone(rows), clone(first)
		repeat("tap", clone(width), func() {
			values := build.GP64()
			build.MOVQ(operand.Mem{Base: row}, values)
			for v, sum := range sums {
				add(operand.Mem{Base: values, Index: offset, Scale: 1, Disp: 32 * v}, sum, sum)
			}
			build.ADDQ(operand.U8(sliceHeader), row)
			build.ADDQ(tapStep, offset)
		})
		keep(sums)
		build.ADDQ(operand.U8(sliceHeader), rows)
	})
}

func pool() {
	const greaterThan = 0x1e
	function("poolAVX2", "func(best *float32, winners *int32, rows [][]float32, width, first, tapStep int)")
	best, winners := zeros(poolVectors), zeros(poolVectors)
	position, minusOne := zeros(1)[0], zeros(1)[0]
	build.VPCMPEQD(minusOne, minusOne, minusOne)
	for _, y := range best {
		build.VPSLLD(operand.U8(23), minusOne, y) // minus infinity
	}
	windows(2, build.VADDPS, func(sums []reg.VecVirtual) {
		for v, sum := range sums {
			better := build.YMM()
			build.VCMPPS(operand.U8(greaterThan), best[v], sum, better)
			build.VMAXPS(best[v], sum, best[v])
			build.VBLENDVPS(better, position, winners[v], winners[v])
		}
		build.VPSUBD(minusOne, position, position)
	})
	bestOut, winnersOut := integer("best"), integer("winners")
	for v := range best {
		build.VMOVUPS(best[v], operand.Mem{Base: bestOut, Disp: 32 * v})
		build.VMOVDQU(winners[v], operand.Mem{Base: winnersOut, Disp: 32 * v})
	}
	finish()
}

func poolPacked() {
	function("poolPackedAVX2", "func(best *float32, rows [][]uint64, width, first, tapStep int)")
	best := zeros(poolVectors)
	windows(3, build.VPADDW, func(sums []reg.VecVirtual) {
		for v, sum := range sums {
			build.VPMAXSW(sum, best[v], best[v])
		}
	})
	out := integer("best")
	for v, lanes := range best {
		for half := range 2 {
			x, y := build.XMM(), build.YMM()
			build.VEXTRACTI128(operand.U8(half), lanes, x)
			build.VPMOVZXWD(x, y)
			build.VCVTDQ2PS(y, y)
			build.VMOVUPS(y, operand.Mem{Base: out, Disp: 64*v + 32*half})
		}
	}
	finish()
}
