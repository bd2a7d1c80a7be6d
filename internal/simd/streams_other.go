//go:build !amd64 || purego

package simd

func walk8(states *[WalkUnits]uint16, text *[WalkUnits]byte, columns *[1 << 8]uint32, next []uint16, first, guess uint16) {
	walk8Portable(states, text, columns, next, first, guess)
}

func walk16(states *[WalkUnits]uint16, text *[2 * WalkUnits]byte, columns *[1 << 16]uint32, next []uint16, first, guess uint16) {
	walk16Portable(states, text, columns, next, first, guess)
}
