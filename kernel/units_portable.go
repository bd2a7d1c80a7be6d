//go:build !(amd64 || arm64) || purego

package kernel

const unitsHaveVector = false

func unitsCount8(text []byte, unit uint16) int  { return countPortable(text, UTF8, unit) }
func unitsCount16(text []byte, unit uint16) int { return countPortable(text, UTF16LE, unit) }

func unitsIndex8(text []byte, unit uint16) int  { return unitsIndexPortable(text, UTF8, unit) }
func unitsIndex16(text []byte, unit uint16) int { return unitsIndexPortable(text, UTF16LE, unit) }

func unitsLastIndex8(text []byte, unit uint16) int { return unitsLastIndexPortable(text, UTF8, unit) }
func unitsLastIndex16(text []byte, unit uint16) int {
	return unitsLastIndexPortable(text, UTF16LE, unit)
}
