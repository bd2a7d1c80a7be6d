package simd

import "bytes"

// ValidUntil returns the length of the longest prefix of p that is valid UTF-8 and
// does not hold stop, an ASCII byte. It takes one pass where it has a kernel.
func ValidUntil(p []byte, stop byte) int {
	at := skipValidBlocks(p, stop)
	return at + validUntilPortable(p[at:], stop)
}

func validUntilPortable(p []byte, stop byte) int {
	n := ValidPrefix(p)
	if at := bytes.IndexByte(p[:n], stop); at >= 0 {
		return at
	}
	return n
}
