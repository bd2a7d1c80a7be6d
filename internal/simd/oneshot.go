package simd

import "github.com/u16find/u16find/internal/shortcut"

const (
	// OneShotReach is the most positions, in bytes, that [OneShot] tests. On prose, a search
	// that first picks rare anchors takes about this far to catch up.
	OneShotReach = perCall
	// oneShotWindow is the fewest that a kernel needs.
	oneShotWindow = 32
)

// OneShot is a search that needs no preparing, for a needle that is not empty and
// no longer than text. Both are in units of the given size.
//
// It returns the first position at which text has four of the needle's units: the
// first, the last and two between. Failing that, it returns the first position
// that it has not tested. It also reports whether the whole needle is there. With its
// shortcut off it tests none.
func OneShot(text, needle []byte, size int) (pos int, match bool) {
	if !shortcut.On("one-shot") {
		return 0, false
	}
	until := min(len(text)-len(needle)+size, OneShotReach)
	if until < oneShotWindow || !haveKernels {
		pos = oneShotPortable(text, until, needle, size)
		return pos, pos < until && string(text[pos:pos+len(needle)]) == string(needle)
	}
	return oneShot(&text[0], until, &needle[0], len(needle)-size, size)
}

func oneShotPortable(text []byte, until int, needle []byte, size int) int {
	if size == 1 {
		return oneShotByWords[byte](text, until, needle)
	}
	return oneShotByWords[uint16](text, until, needle)
}

func oneShotByWords[T codeUnit](text []byte, until int, needle []byte) int {
	size := sizeOf[T]()
	last := len(needle) - size
	middle := (last / 2) &^ (size - 1)
	later := ((middle + last) / 2) &^ (size - 1)
	ones := ^uint64(0) / uint64(^T(0))
	first, final := ones*uint64(storedAt[T](needle, 0)), ones*uint64(storedAt[T](needle, last))
	for pos := 0; pos < until; pos += size {
		for pos+8 < until && zeroLanes[T]((wordAt(text, pos)^first)|(wordAt(text, pos+last)^final)) == 0 {
			pos += 8
		}
		if storedAt[T](text, pos) == T(first) && storedAt[T](text, pos+last) == T(final) &&
			storedAt[T](text, pos+middle) == storedAt[T](needle, middle) &&
			storedAt[T](text, pos+later) == storedAt[T](needle, later) {
			return pos
		}
	}
	return until
}
