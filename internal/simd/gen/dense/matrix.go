package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile emits the product for rows x (8*vectors) values of c, held in registers.
// Strides count elements, and depth must be positive.
func tile(name string, rows, vectors int) {
	function(name, "func(c, a, b *float32, cRow, aRow, aStep, bRow, depth int)")
	c, a, b := integer("c"), integer("a"), integer("b")
	cRow, aRow, aStep, bRow := stride("cRow", 2), stride("aRow", 2), stride("aStep", 2), stride("bRow", 2)
	offsets := []reg.Register{build.GP64()}
	build.XORQ(offsets[0], offsets[0])
	for r := 1; r < rows; r++ {
		offsets = append(offsets, clone(offsets[r-1]))
		build.ADDQ(aRow, offsets[r])
	}
	sums := zeros(rows * vectors)
	repeat("step", integer("depth"), func() {
		bs := make([]operand.Op, vectors)
		for v := range bs {
			bs[v] = operand.Mem{Base: b, Disp: 32 * v}
			if rows > 1 {
				y := build.YMM()
				build.VMOVUPS(bs[v], y)
				bs[v] = y
			}
		}
		for r, offset := range offsets {
			y := build.YMM()
			build.VBROADCASTSS(operand.Mem{Base: a, Index: offset, Scale: 1}, y)
			for v := range bs {
				build.VFMADD231PS(bs[v], y, sums[r*vectors+v])
			}
		}
		build.ADDQ(aStep, a)
		build.ADDQ(bRow, b)
	})
	for r := range rows {
		for v := range vectors {
			build.VMOVUPS(sums[r*vectors+v], operand.Mem{Base: c, Disp: 32 * v})
		}
		build.ADDQ(cRow, c)
	}
	finish()
}
