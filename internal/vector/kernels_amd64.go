//go:build !purego

package vector

import "golang.org/x/sys/cpu"

//go:generate go -C ../asmgen run ./vector -out ../vector/kernels_amd64.s

var haveKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// listSuspects16 writes the offsets of the suspects in p[2:read] to found. It
// stops within listStride+2 bytes of the end, or when found has no room for the
// units of another stride.
//
//go:noescape
func listSuspects16(found []int32, p []byte, bigEndian bool) (n, read int)
