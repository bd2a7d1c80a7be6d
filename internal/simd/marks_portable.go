//go:build !(amd64 || arm64) || purego

package simd

func markUnits8(marks []uint64, text []byte, unit uint16) {
	markPortable(marks, text[:64*len(marks)], 1, unit)
}

func markUnits16(marks []uint64, text []byte, unit uint16) {
	markPortable(marks, text[:64*len(marks)], 2, unit)
}
