//go:build (amd64 || arm64) && !purego

package simd

// These kernels take whole units, of any length up to perCall.

//go:noescape
func unitsCount8(text []byte, unit uint16) int

//go:noescape
func unitsCount16(text []byte, unit uint16) int

//go:noescape
func unitsIndex8(text []byte, unit uint16) int

//go:noescape
func unitsIndex16(text []byte, unit uint16) int

//go:noescape
func unitsLastIndex8(text []byte, unit uint16) int

//go:noescape
func unitsLastIndex16(text []byte, unit uint16) int
