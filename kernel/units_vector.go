//go:build (amd64 || arm64) && !purego

package kernel

// These kernels take the results of unitsPrepare, of any length up to unitsPerCall.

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
