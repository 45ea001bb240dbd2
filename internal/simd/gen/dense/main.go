// Command dense writes the kernels of the neural networks.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	dot()
	axpy()
	mul()
	gate()
	rescale()
	widen()
	prefetch()
	adam()
	tile("tileAVX2", 6, 2)
	tile("stripAVX2", 1, 8)
	pool()
	poolPacked()
	build.Generate()
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func base(name string) reg.Register {
	return build.Load(build.Param(name).Base(), build.GP64())
}

func length(name string) reg.Register {
	return build.Load(build.Param(name).Len(), build.GP64())
}

func integer(name string) reg.Register {
	return build.Load(build.Param(name), build.GP64())
}

// stride loads a count of elements of 1<<shift bytes as a count of bytes.
func stride(name string, shift uint8) reg.Register {
	r := integer(name)
	build.SHLQ(operand.U8(shift), r)
	return r
}

func broadcast(name string) reg.VecVirtual {
	y := build.YMM()
	build.VBROADCASTSS(build.Load(build.Param(name), build.XMM()), y)
	return y
}

func zeros(n int) []reg.VecVirtual {
	ys := make([]reg.VecVirtual, n)
	for i := range ys {
		ys[i] = build.YMM()
		build.VPXOR(ys[i], ys[i], ys[i])
	}
	return ys
}

// repeat emits a loop that counts count down to zero. The count must be positive.
func repeat(label string, count reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
}

func clone(r reg.Register) reg.Register {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}
