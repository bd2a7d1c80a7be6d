//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run . -out ../../simd/byteset_amd64.s byteset

// These kernels read the whole blocks of MaskBytes in p, and return the offset of
// the first one that stops them, or the length of them all.

// skipAtMost stops at a byte that exceeds its counterpart in the repeated ceilings.
//
//go:noescape
func skipAtMost(p []byte, ceilings uint64) int

// skipOutside stops at a member of the set, in the bytes where the repeated lanes are
// all ones.
//
//go:noescape
func skipOutside(p []byte, set *[32]byte, lanes uint64) int

// skipOutsideSparse is skipOutside for the bytes that equal the entry for their low nibble.
//
//go:noescape
func skipOutsideSparse(p []byte, byNibble *[16]byte, lanes uint64) int

// maskMembers writes a word to dst for each block, and stops at nothing.
//
//go:noescape
func maskMembers(dst []uint64, p []byte, set *[32]byte) int
