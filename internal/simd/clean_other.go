//go:build !amd64 || purego

package simd

// skipCleanBlocks leaves all to separate passes, which have kernels of their own.
func skipCleanBlocks([]byte) int { return 0 }
