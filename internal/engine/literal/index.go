package literal

import (
	"bytes"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// unit is the type of a code unit.
type unit interface{ byte | uint16 }

const (
	// Below fewPositions a one-shot search has no vector to fill, and the standard library,
	// which could not take long over so few, is the faster for bytes.
	fewPositions = 32
	// Index prepares the needle after oneShotMisses false candidates, and one more for each
	// missGap bytes, or needle length if that is more. Fewer cost less than preparing does.
	oneShotMisses, missGap = 4, 2 << 10
)

// Index returns the index of the first instance of needle in haystack, or -1.
//
// It starts with a search that needs no preparing, and turns to the adaptive filter
// only once the text has proved long or hard.
func Index[T unit](haystack, needle []T) int {
	if len(needle) == 0 {
		return 0
	}
	if len(needle) > len(haystack) {
		return -1
	}
	size := sizeOf[T]()
	if size == 1 && len(haystack)-len(needle) < fewPositions {
		return bytes.Index(bytesOf(haystack), bytesOf(needle))
	}
	pos, match := simd.OneShot(bytesOf(haystack), bytesOf(needle), size)
	switch {
	case match:
		return pos >> (size - 1)
	case pos > (len(haystack)-len(needle))*size:
		return -1
	}
	return indexFrom(bytesOf(haystack), bytesOf(needle), size, pos) >> (size - 1)
}

// indexFrom goes on where the first one-shot search stopped. It works in bytes.
func indexFrom(data, needle []byte, size, from int) int {
	// Index does not ask, since generic code is compiled where shortcut.On cannot be inlined.
	for misses := 0; shortcut.On("one-shot") && misses < oneShotMisses+from/max(missGap, len(needle)) && from < simd.OneShotReach; misses++ {
		from += size // past a false candidate
		if from+len(needle) > len(data) {
			return -1
		}
		pos, match := simd.OneShot(data[from:], needle, size)
		from += pos
		if match {
			return from
		}
		if from+len(needle) > len(data) {
			return -1
		}
	}
	return indexPrepared(data, needle, size, from)
}

func indexPrepared(data, needle []byte, size, from int) int {
	l := literal{form: nativeForm(size), shape: simd.Shape{Size: size, Value: needle}}
	l.chooseProbes()
	st := State{probes: l.probes}
	start, _ := l.filter(&st, data, from, l.limit(data))
	return start
}

// nativeForm returns the form that units of the given size have in this machine's memory.
func nativeForm(size int) text.Form {
	switch {
	case size == 1:
		return text.UTF8
	case cpu.IsBigEndian:
		return text.UTF16BE
	}
	return text.UTF16LE
}

// sizeOf is a constant in each instantiation, so branches on it cost nothing.
func sizeOf[T unit]() int { return int(unsafe.Sizeof(T(0))) }

// bytesOf views units as bytes. That is sound because the view covers exactly
// the same memory, which holds no pointers, and bytes need no alignment.
func bytesOf[T unit](units []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), len(units)*sizeOf[T]())
}
