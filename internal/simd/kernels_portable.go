//go:build !(amd64 || arm64) || purego

package simd

const haveKernels = false

// Nothing calls these while haveKernels is false. They make no progress, or
// hand over to portable code, which the kernels' contracts allow.

func skipUnitsWithin(_ []byte, _ uint16) int              { return 0 }
func skipUnsuspected8([]byte) int                         { return 0 }
func skipPlainASCII([]byte) int                           { return 1 }
func skipPlainBytes([]byte) int                           { return 1 }
func listSuspects16([]uint16, []byte, bool) (n, read int) { return 0, 2 }
func measure([]byte) (n, units int)                       { return 0, 0 }
func transcode(_, _ []byte, _ bool) (read, written int)   { return 0, 0 }
func replace(dst, src []byte, old, with byte)             { replacePortable(dst, src, old, with) }
