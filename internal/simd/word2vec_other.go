//go:build !amd64 || purego

package simd

func contrast(l *Layers, inputs []int32, t *Target) { contrastGo(l, inputs, t) }
