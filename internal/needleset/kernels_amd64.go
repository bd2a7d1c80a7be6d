//go:build !purego

package needleset

import "golang.org/x/sys/cpu"

//go:generate go -C ../asmgen run ./needleset -out ../needleset/kernels_amd64.s

const vectorName = "AVX2"

var haveVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1
