//go:build !purego

package simd

//go:generate go -C ../dev/asmgen run . -out ../../simd/streams_amd64.s streams

// These use no vectors, only half the instructions that the compiler does.

//go:noescape
func walk8(states *[WalkUnits]uint16, text *[WalkUnits]byte, columns *[1 << 8]uint32, next []uint16, first, guess uint16)

//go:noescape
func walk16(states *[WalkUnits]uint16, text *[2 * WalkUnits]byte, columns *[1 << 16]uint32, next []uint16, first, guess uint16)
