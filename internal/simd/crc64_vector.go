//go:build (amd64 || arm64) && !purego

package simd

import "golang.org/x/sys/cpu"

//go:generate go -C ../dev/asmgen run . -out ../../simd/crc64_amd64.s crc64

var haveCarrylessMultiply = haveKernels && (cpu.X86.HasPCLMULQDQ || cpu.ARM64.HasPMULL)

// foldCRC64 folds p, which is one whole block or more, into the block before it.
//
//go:noescape
func foldCRC64(sum *[64]byte, factors *[2]uint64, p []byte)
