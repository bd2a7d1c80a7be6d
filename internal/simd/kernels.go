//go:build (amd64 || arm64) && !purego

package simd

// Each skip kernel takes at least minKernel bytes, in whole units. It returns an
// offset before which nothing is unusual, and which lies either within a vector
// of something that is, or within minKernel bytes of the end.

//go:noescape
func skipPlain8(p []byte) int

// skipPlain16 takes the first unit of p as context only.
//
//go:noescape
func skipPlain16(p []byte, bigEndian bool) int

//go:noescape
func skipLatin1(p []byte, bigEndian bool) int

// measure returns the length of a prefix of p that is valid UTF-8 but for its
// last character, which may be incomplete or a byte that leads nothing. units
// counts one for each byte that is no continuation, and two if it is 0xF0 or more.
//
//go:noescape
func measure(p []byte) (n, units int)

// transcode converts a prefix of src that holds no surrogate. dst needs capacity
// for three bytes a unit, and overrun more.
//
//go:noescape
func transcode(dst, src []byte, bigEndian bool) (read, written int)

// replace does all of Replace for at least minKernel bytes.
//
//go:noescape
func replace(dst, src []byte, old, with byte)
