// Command dense writes the float32 kernels.
package main

import (
	"github.com/mmcloughlin/avo/build"
)

func main() {
	build.ConstraintExpr("!purego")
	build.Generate()
}
