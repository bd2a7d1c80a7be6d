// Command teddy generates the AVX2 kernels of simd.Teddy and simd.LaneMap.
package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const vector = 32

func main() {
	ConstraintExpr("!purego")
	teddy()
	translate()
	Generate()
}

func broadcast(value uint32) reg.VecVirtual {
	r, v := GP32(), YMM()
	MOVL(U32(value), r)
	VMOVD(r, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}
