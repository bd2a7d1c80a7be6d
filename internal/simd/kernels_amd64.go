//go:build !purego

package simd

import "golang.org/x/sys/cpu"

//go:generate go -C ../dev/asmgen run ./vector -out ../../simd/kernels_amd64.s
//go:generate go -C ../dev/asmgen run ./units -out ../../simd/units_amd64.s

var haveKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
