//go:build !(amd64 || arm64) || purego

package simd

// Nothing calls these while haveKernels is false.

func skipAtMost([]byte, uint64) int                   { return 0 }
func skipOutside([]byte, *[32]byte, uint64) int       { return 0 }
func skipOutsideSparse([]byte, *[16]byte, uint64) int { return 0 }
func maskMembers([]uint64, []byte, *[32]byte) int     { return 0 }
