//go:build (amd64 || arm64) && !purego

package simd

// skipCleanASCII is the first level of skipCleanAt, which passes only ASCII.
//
//go:noescape
func skipCleanASCII(p []byte) int

// skipCleanAny is the last, which passes all that is clean.
//
//go:noescape
func skipCleanAny(p []byte) int

// weigh returns the length of the whole blocks of p, and the sum of the weights of
// their bytes' high nibbles. No weight is above 2.
//
//go:noescape
func weigh(p []byte, weights *[16]byte) (n, sum int)
