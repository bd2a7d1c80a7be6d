//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run ./marks -out ../../simd/marks_amd64.s

// These kernels fill marks, which is not empty, from 64 bytes of text for each word.

//go:noescape
func markUnits8(marks []uint64, text []byte, unit uint16)

//go:noescape
func markUnits16(marks []uint64, text []byte, unit uint16)
