package literal

import (
	"encoding/binary"
	"math/bits"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// literal is one needle, prepared for one form and one algorithm.
//
// Its searches take a text of whole units and find the first match that starts
// in [from, until). Offsets are in bytes, from is on a unit boundary, and until
// is at most limit(data). They return -1, -1 if there is none.
type literal struct {
	form      text.Form
	algorithm Algorithm
	oneLength bool // no long letter can lengthen a match, so filter alone finds every match

	// The shape is that of a match with no long letter. Without folding it is the
	// encoded needle, and folded is nil.
	shape       simd.Shape
	folded      *folded
	longLetters *prefilter.LongLetters // mostly nil

	probes simd.Probes // where the filter starts
	border []int       // Knuth-Morris-Pratt's table
	shift  *[256]uint8 // Horspool's table
}

func newLiteral(needle string, opts Options) *literal {
	l := &literal{form: opts.Form, algorithm: opts.Algorithm, shape: simd.Shape{Size: opts.Form.Size()}}
	switch {
	case needle == "":
		l.algorithm = Naive
	case opts.Fold && hasCase(needle):
		l.foldNeedle(needle)
	case l.form == text.UTF8:
		l.shape.Value = []byte(needle)
	default:
		l.shape.Value = make([]byte, 0, 2*len(needle))
		for _, r := range needle {
			l.shape.Value = l.form.AppendRune(l.shape.Value, r)
		}
	}

	switch l.algorithm {
	case Auto, SIMD:
		l.chooseProbes()
		l.border = l.borders()
		if l.folded != nil && l.form == text.UTF8 {
			l.longLetters = prefilter.NewLongLetters(l.folded.runes, len(l.shape.Value))
		}
		l.oneLength = l.longLetters == nil
	case KMP:
		l.border = l.borders()
	case BMH:
		l.shift = l.shifts()
	}
	return l
}

// maxLen returns the most bytes that a match spans. The least is the shape's length.
func (l *literal) maxLen() int {
	if l.folded != nil {
		return l.folded.maxLen
	}
	return len(l.shape.Value)
}

// limit returns the first position in text that leaves no room for a match.
func (l *literal) limit(data []byte) int {
	return len(data) - len(l.shape.Value) + l.shape.Size
}

// search runs the algorithm that the needle was prepared for.
func (l *literal) search(st *State, data []byte, from, until int) (start, end int) {
	switch {
	case l.algorithm == Naive:
		return l.naive(data, from, until)
	case l.algorithm == KMP:
		return l.kmp(data, from, until)
	case l.algorithm == BMH:
		return l.horspool(data, from, until)
	case l.oneLength:
		return l.filter(st, data, from, until)
	}
	return l.filterAnyLength(st, data, from, until)
}

// matchAt returns the end of the match that starts at pos, or -1.
func (l *literal) matchAt(data []byte, pos int) int {
	if l.folded != nil {
		return l.folded.matchAt(data, pos)
	}
	if end := pos + len(l.shape.Value); end <= len(data) && string(data[pos:end]) == string(l.shape.Value) {
		return end
	}
	return -1
}

// span returns the match at start of an exact needle, passing -1 through.
func (l *literal) span(start int) (int, int) {
	if start < 0 {
		return -1, -1
	}
	return start, start + len(l.shape.Value)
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
func storedIn(form text.Form, b []byte, i int) uint16 {
	if form == text.UTF8 {
		return uint16(b[i])
	}
	return stored[uint16](b, i)
}

// A maskedWord is eight bytes of a shape.
type maskedWord struct{ shape, mask uint64 }

// wordAt returns the shape from the given offset on, padded to accept anything.
func (l *literal) wordAt(offset int) maskedWord {
	var value, mask [8]byte
	n := copy(value[:], l.shape.Value[offset:])
	if l.shape.Mask != nil {
		copy(mask[:], l.shape.Mask[offset:])
	}
	padding := ^uint64(0) << (8 * n)
	return maskedWord{word(value[:], 0) | padding, word(mask[:], 0) | padding}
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
