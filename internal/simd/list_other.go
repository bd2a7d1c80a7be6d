//go:build !amd64 || purego

package simd

// listSuspects16 makes no progress, which leaves the work to Suspect16.
func listSuspects16([]int32, []byte, bool) (n, read int) { return 0, 2 }
