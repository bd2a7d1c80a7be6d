//go:build !purego

package simd

import "golang.org/x/sys/cpu"

//go:generate go -C ../asmgen run ./vector -out ../simd/kernels_amd64.s
//go:generate go -C ../asmgen run ./units -out ../simd/units_amd64.s

var haveKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// listSuspects16 does Suspects16 for p[2:read], 64 units at a step. It stops
// before a step that has a zero unit or a byte order mark, would not fit in
// found, or would reach the last unit of p.
//
//go:noescape
func listSuspects16(found []int32, p []byte, bigEndian bool) (n, read int)
