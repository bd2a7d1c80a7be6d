//go:build (amd64 || arm64) && !purego

package simd

// Each skip kernel takes at least minKernel bytes, in whole units. It returns an
// offset before which nothing is unusual, and which lies either within a vector
// of something that is, or within minKernel bytes of the end.

// skipUnitsWithin stops at a unit that is zero or above ceiling, which limits each byte
// of a unit on its own, and has them in the order of the text.
//
//go:noescape
func skipUnitsWithin(p []byte, ceiling uint16) int

//go:noescape
func skipUnsuspected8(p []byte) int

// skipPlainASCII and skipPlainBytes serve PlainBytes. They check p[1:].
//
//go:noescape
func skipPlainASCII(p []byte) int

//go:noescape
func skipPlainBytes(p []byte) int

// listSuspects16 does Suspects16 for p[2:read], where p has at least minKernel
// bytes. It may stop anywhere.
//
//go:noescape
func listSuspects16(found []uint16, p []byte, bigEndian bool) (n, read int)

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
