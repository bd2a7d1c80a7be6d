//go:build !(amd64 || arm64) || purego

package simd

const cleanLevels = 0

// Nothing calls these while haveKernels is false.

func skipCleanAt(int, []byte) int              { return 0 }
func weigh(p []byte, _ *[16]byte) (n, sum int) { return len(p), weighPortable(p) }
