//go:build !(amd64 || arm64) || purego

package simd

func unitsCount8(text []byte, unit uint16) int  { return countPortable(text, 1, unit) }
func unitsCount16(text []byte, unit uint16) int { return countPortable(text, 2, unit) }

func unitsIndex8(text []byte, unit uint16) int  { return unitsIndexPortable(text, 1, unit) }
func unitsIndex16(text []byte, unit uint16) int { return unitsIndexPortable(text, 2, unit) }

func unitsLastIndex8(text []byte, unit uint16) int { return unitsLastIndexPortable(text, 1, unit) }
func unitsLastIndex16(text []byte, unit uint16) int {
	return unitsLastIndexPortable(text, 2, unit)
}
