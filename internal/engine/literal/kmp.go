package literal

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// borders returns Knuth-Morris-Pratt's table: for each prefix of the needle, the
// length of the longest shorter prefix that is also its suffix and is worth
// trying after a mismatch. Lengths count units, or runes under folding.
func (l *literal) borders() []int {
	if l.folded != nil {
		runes := l.folded.runes
		return borderTable(len(runes), func(i int) rune { return runes[i] })
	}
	form, shape := l.form, l.shape.Value
	return borderTable(len(shape)/form.Size(), func(i int) rune {
		return rune(storedIn(form, shape, i*form.Size()))
	})
}

func borderTable(length int, symbol func(i int) rune) []int {
	border := make([]int, length+1)
	for i, k := 1, 0; i < length; i++ {
		next := symbol(i)
		for k > 0 && symbol(k) != next {
			k = border[k]
		}
		if symbol(k) == next {
			k++
		}
		border[i+1] = k
	}
	// Knuth's refinement: pass over a border that expects the very symbol that
	// has just failed. A run of one letter then unwinds in a single step.
	for i := 1; i < length; i++ {
		if k := border[i]; symbol(k) == symbol(i) {
			border[i] = border[k]
		}
	}
	return border
}

// kmp searches in time linear in until-from and the needle's length.
func (l *literal) kmp(data []byte, from, until int) (start, end int) {
	if f := l.folded; f != nil {
		from += len(f.head)
		return f.kmp(data, l.border, from, from, 0, until)
	}
	return l.kmpExact(data, from, 0, until)
}

// overlapping returns the first match that starts inside the match
// data[start:end]. It resumes the automaton in the state that this match left.
func (l *literal) overlapping(data []byte, start, end int) (int, int) {
	whole := len(l.border) - 1
	if f := l.folded; f != nil {
		return f.kmp(data, l.border, start+len(f.head), end-len(f.tail), whole, end)
	}
	return l.kmpExact(data, end, l.border[whole], min(end, l.limit(data)))
}

// kmpExact reads on from pos, before which k units of the needle have matched.
func (l *literal) kmpExact(data []byte, pos, k, until int) (start, end int) {
	if l.form == text.UTF8 {
		return l.span(kmpUnits[byte](data, l.shape.Value, l.border, pos, k, until))
	}
	return l.span(kmpUnits[uint16](data, l.shape.Value, l.border, pos, k, until))
}

func kmpUnits[T unit](data, needle []byte, border []int, pos, k, until int) int {
	size := sizeOf[T]()
	first := stored[T](needle, 0)
	for pos-k*size < until {
		switch u := stored[T](data, pos); {
		case u == stored[T](needle, k*size):
			pos += size
			k++
			if k*size == len(needle) {
				return pos - len(needle)
			}
		case k > 0:
			k = border[k]
		default:
			pos += size
			for pos < until && stored[T](data, pos) != first {
				pos += size
			}
		}
	}
	return -1
}

// kmp reads on from pos, given that data[start:pos] matches the first k runes.
// It moves start along with k, because the runes' lengths in the text vary.
func (f *folded) kmp(data []byte, border []int, start, pos, k, until int) (int, int) {
	for start-len(f.head) < until && pos < len(data) {
		r, size := foldedAt(f.form, data, pos)
		for k > 0 && (k == len(f.runes) || f.runes[k] != r) {
			start, k = f.dropRunes(data, start, pos, k, border[k]), border[k]
		}
		pos += size
		if f.runes[k] != r {
			start = pos
			continue
		}
		k++
		if s := start - len(f.head); k == len(f.runes) && s < until &&
			hasAt(data, s, f.head) && hasAt(data, pos, f.tail) {
			return s, pos + len(f.tail)
		}
	}
	return -1, -1
}

// dropRunes returns where the last keep of the have runes in data[start:end] begin.
func (f *folded) dropRunes(data []byte, start, end, have, keep int) int {
	if keep == 0 {
		return end
	}
	for range have - keep {
		size := f.form.Size()
		if f.form.Unit(data[start:]) >= utf8.RuneSelf {
			_, size = f.form.Decode(data[start:])
		}
		start += size
	}
	return start
}
