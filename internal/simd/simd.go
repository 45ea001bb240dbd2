// Package simd holds the few loops in which training and inference spend their time.
//
// Each kernel has an AVX2 and FMA form and a plain Go form, chosen at run time.
// The build tag purego forces plain Go. The two forms round differently, so
// results repeat on one machine but not between them.
//
// A family of kernels has NAME.go with the checks and the plain
// forms, NAME_amd64.go and NAME_other.go with the choice, and NAME_amd64.s
// and NAME_stubs_amd64.go, which go generate writes from gen/NAME.
package simd

//go:generate go run -C gen ./dense -out ../dense_amd64.s -stubs ../dense_stubs_amd64.go -pkg simd
