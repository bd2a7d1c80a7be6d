//go:build !purego

package simd

import "golang.org/x/sys/cpu"

//go:generate go -C ../dev/asmgen run . -out ../../simd/kernels_amd64.s kernels
//go:generate go -C ../dev/asmgen run . -out ../../simd/units_amd64.s units

var haveKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
