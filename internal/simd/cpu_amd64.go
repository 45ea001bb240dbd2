//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// useAVX2 reports whether this processor can run the assembly kernels.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA
