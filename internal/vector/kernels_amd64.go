//go:build !purego

package vector

import "golang.org/x/sys/cpu"

//go:generate go -C ../asmgen run ./vector -out ../vector/kernels_amd64.s

var haveKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT
