//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run ./clean -out ../../simd/clean_amd64.s

// skipCleanASCII checks whole blocks from p[cleanBehind:] on, and returns the length of
// those that are clean ASCII.
//
//go:noescape
func skipCleanASCII(p []byte) int

// skipCleanAny is slower, and passes all that is clean. The last sequence may be incomplete.
//
//go:noescape
func skipCleanAny(p []byte) int

// weigh returns the length of the whole blocks of p, and the sum of the weights of
// their bytes' high nibbles. No weight is above 2.
//
//go:noescape
func weigh(p []byte, weights *[16]byte) (n, sum int)
