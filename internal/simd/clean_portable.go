//go:build !(amd64 || arm64) || purego

package simd

// Nothing calls these while haveKernels is false.

func skipCleanASCII([]byte) int                { return 0 }
func skipCleanAny([]byte) int                  { return 0 }
func weigh(p []byte, _ *[16]byte) (n, sum int) { return len(p), weighPortable(p) }
