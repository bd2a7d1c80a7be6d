package kernel

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// literal is one needle, prepared for one form and one algorithm.
//
// Its searches take a text of whole units and find the first match that starts
// in [from, until). Offsets are in bytes, from is on a unit boundary, and until
// is at most limit(text). They return -1, -1 if there is none.
type literal struct {
	form      Form
	algorithm Algorithm
	plain     bool // filter alone finds every match

	// A match of ordinary length has text[i]|mask[i] == shape[i] at every byte.
	// Without folding, mask and folded are nil and shape is the encoded needle.
	shape  []byte
	mask   []byte
	folded *folded

	probes probes      // where the filter starts
	border []int       // Knuth-Morris-Pratt's table
	shift  *[256]uint8 // Horspool's table
}

func newLiteral(needle string, opts Options) *literal {
	l := &literal{form: opts.Form, algorithm: opts.Algorithm}
	switch {
	case needle == "":
		l.algorithm = Naive
	case opts.Fold && hasCase(needle):
		l.foldNeedle(needle)
	case l.form == UTF8:
		l.shape = []byte(needle)
	default:
		l.shape = make([]byte, 0, 2*len(needle))
		for _, r := range needle {
			l.shape = appendEncoded(l.shape, l.form, r)
		}
	}

	switch l.algorithm {
	case Auto, SIMD:
		l.chooseProbes(&l.probes)
		l.border = l.borders()
		l.plain = l.folded == nil || len(l.folded.long) == 0
	case KMP:
		l.border = l.borders()
	case BMH:
		l.shift = l.shifts()
	}
	return l
}

// maxLen returns the most bytes that a match spans. The least is len(l.shape).
func (l *literal) maxLen() int {
	if l.folded != nil {
		return l.folded.maxLen
	}
	return len(l.shape)
}

// limit returns the first position in text that leaves no room for a match.
func (l *literal) limit(text []byte) int {
	return len(text) - len(l.shape) + l.form.Size()
}

// search runs the algorithm that the needle was prepared for.
func (l *literal) search(st *State, text []byte, from, until int) (start, end int) {
	switch {
	case l.algorithm == Naive:
		return l.naive(text, from, until)
	case l.algorithm == KMP:
		return l.kmp(text, from, until)
	case l.algorithm == BMH:
		return l.horspool(text, from, until)
	case l.plain:
		return l.filter(st, text, from, until)
	}
	return l.filterAnyLength(st, text, from, until)
}

// matchAt returns the end of the match that starts at pos, or -1.
func (l *literal) matchAt(text []byte, pos int) int {
	if l.folded != nil {
		return l.folded.matchAt(text, pos)
	}
	if end := pos + len(l.shape); end <= len(text) && string(text[pos:end]) == string(l.shape) {
		return end
	}
	return -1
}

// span returns the match at start of an exact needle, passing -1 through.
func (l *literal) span(start int) (int, int) {
	if start < 0 {
		return -1, -1
	}
	return start, start + len(l.shape)
}

// stored returns the unit at b[i:] as a little-endian load sees it, whatever the
// form: needle and text are swapped alike, so comparing them needs no more.
func stored[T unit](b []byte, i int) T {
	if sizeOf[T]() == 1 {
		return T(b[i])
	}
	return T(binary.LittleEndian.Uint16(b[i : i+2]))
}

// storedIn is [stored] for a unit size that is known only at run time.
func storedIn(form Form, b []byte, i int) uint16 {
	if form == UTF8 {
		return uint16(b[i])
	}
	return stored[uint16](b, i)
}

// valueIn returns the number that the unit at b[i:] stands for.
func valueIn(form Form, b []byte, i int) uint16 {
	u := storedIn(form, b, i)
	if form == UTF16BE {
		return bits.ReverseBytes16(u)
	}
	return u
}

// appendEncoded appends r, which must be a valid rune, in the given form.
func appendEncoded(dst []byte, form Form, r rune) []byte {
	if form == UTF8 {
		return utf8.AppendRune(dst, r)
	}
	var pair [2]uint16
	for _, u := range utf16.AppendRune(pair[:0], r) {
		if form == UTF16BE {
			u = bits.ReverseBytes16(u)
		}
		dst = binary.LittleEndian.AppendUint16(dst, u)
	}
	return dst
}

// commonPrefix returns how many bytes at the start of a, the longer, equal b's.
func commonPrefix(a, b []byte) int {
	i := 0
	for ; i+8 <= len(b); i += 8 {
		if diff := word(a, i) ^ word(b, i); diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
	}
	for i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

// word returns the eight bytes at b[i:], with the first in the lowest bits.
func word(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8]) }
