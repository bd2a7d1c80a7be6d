//go:build !amd64 || purego

package simd

// skipValidBlocks leaves all to two passes, which have kernels of their own.
func skipValidBlocks([]byte, byte) int { return 0 }
