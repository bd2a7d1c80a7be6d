//go:build !purego

package needleset

import "golang.org/x/sys/cpu"

//go:generate go -C ../asmgen run ./teddy -out ../needleset/teddy_amd64.s

const vectorName = "AVX2"

var haveVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func teddyVector(probes *[maxProbes]probe, count int, wide bool, text *byte, n int) int
