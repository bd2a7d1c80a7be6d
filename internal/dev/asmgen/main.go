// Command asmgen generates one file of package simd's AVX2 kernels. Their contracts
// are stated beside their declarations there.
//
//	go run . -out FILE GROUP
package main

import (
	"flag"

	"github.com/mmcloughlin/avo/build"
)

var groups = map[string][]func(){
	"byteset": {skipAtMost, skipOutside, skipOutsideSparse, maskMembers},
	"classes": {classKernels},
	"crc64":   {foldCRC64},
	"kernels": {skipUnitsWithin, skipUnsuspected8, skipPlainASCII, skipPlainBytes, listSuspects16, measure, transcode, replace},
	"lines":   {copyLines},
	"oneshot": {oneShot},
	"probes":  {collect},
	"streams": {walkKernels, markAbove},
	"teddy":   {teddy, translate},
	"units":   {unitKernels},
}

func main() {
	flag.Parse()
	build.ConstraintExpr("!purego")
	for _, emit := range groups[flag.Arg(0)] {
		emit()
	}
	build.Generate()
}
