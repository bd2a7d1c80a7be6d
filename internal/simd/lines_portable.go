//go:build !(amd64 || arm64) || purego

package simd

// copyLines is not called while haveKernels is false.
func copyLines(_, _ *byte, _ int, _ []byte, _, _ int, _ byte) (read, written, lines int) {
	return 0, 0, 0
}
