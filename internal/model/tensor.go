package model

import (
	"unsafe"

	"github.com/nlpodyssey/safetensors"
)

// A tensor is one of a model's slices, as safetensors sees it.
type tensor interface {
	safetensors.View
	fill(data []byte)
}

type number interface {
	byte | int8 | int32 | uint32 | float32
}

type slice[T number] struct{ values *[]T }

func of[T number](values *[]T) tensor { return slice[T]{values} }

func (s slice[T]) DType() safetensors.DType {
	switch any(T(0)).(type) {
	case byte:
		return safetensors.U8
	case int8:
		return safetensors.I8
	case int32:
		return safetensors.I32
	case uint32:
		return safetensors.U32
	}
	return safetensors.F32
}

func (s slice[T]) Shape() []uint64 { return []uint64{uint64(len(*s.values))} }

func (s slice[T]) DataLen() uint64 { return uint64(len(*s.values)) * s.DType().Size() }

// Data is the slice's own memory: the format is little-endian, and so is every
// processor that reqsift is built for.
func (s slice[T]) Data() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*s.values))), s.DataLen())
}

func (s slice[T]) fill(data []byte) {
	*s.values = make([]T, uint64(len(data))/s.DType().Size())
	copy(s.Data(), data)
}
