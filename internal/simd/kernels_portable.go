//go:build !(amd64 || arm64) || purego

package simd

const haveKernels = false

// Nothing calls these while haveKernels is false. They make no progress, or
// hand over to portable code, which the kernels' contracts allow.

func skipPlain8([]byte) int                             { return 0 }
func skipPlain16([]byte, bool) int                      { return 2 }
func skipLatin1([]byte, bool) int                       { return 0 }
func measure([]byte) (n, units int)                     { return 0, 0 }
func transcode(_, _ []byte, _ bool) (read, written int) { return 0, 0 }
func replace(dst, src []byte, old, with byte)           { replacePortable(dst, src, old, with) }
