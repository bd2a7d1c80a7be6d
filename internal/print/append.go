package print

// short is how many bytes appendPart moves at once: most of a line, a name or a match.
const short = 64

// appendPart appends src[start:end] to dst. Where both have room it moves a
// fixed number of bytes, which costs less than deciding how many to move.
func appendPart(dst, src []byte, start, end int) []byte {
	at := len(dst)
	if end-start > short || start+short > len(src) || at+short > cap(dst) {
		return append(dst, src[start:end]...)
	}
	to, from := (*[short]byte)(dst[at:at+short]), (*[short]byte)(src[start:])
	*(*[16]byte)(to[0:]) = *(*[16]byte)(from[0:])
	*(*[16]byte)(to[16:]) = *(*[16]byte)(from[16:])
	*(*[16]byte)(to[32:]) = *(*[16]byte)(from[32:])
	*(*[16]byte)(to[48:]) = *(*[16]byte)(from[48:])
	return dst[:at+end-start]
}

// A snippet is text that is appended again and again, padded for appendPart.
type snippet struct {
	padded []byte
	n      int
}

// set makes the snippet hold the given parts.
func (s *snippet) set(parts ...string) {
	s.padded = s.padded[:0]
	for _, part := range parts {
		s.padded = append(s.padded, part...)
	}
	s.n = len(s.padded)
	s.padded = append(s.padded, make([]byte, short)...)
}

func (s *snippet) appendTo(dst []byte) []byte {
	if s.n == 0 {
		return dst
	}
	return appendPart(dst, s.padded, 0, s.n)
}
