package literal

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// unit is the type of a code unit.
type unit interface{ byte | uint16 }

const (
	// glanceReach is how many bytes Index searches before it prepares the needle,
	// by when that adds little to the time already taken.
	glanceReach = 16 << 10
	// glanceMisses is how many false candidates make it prepare sooner.
	glanceMisses = 4
)

// Index returns the index of the first instance of needle in haystack, or -1.
//
// It starts with a filter that needs no preparing, and turns to the adaptive one
// only once the text has proved long or hard.
func Index[T unit](haystack, needle []T) int {
	if len(needle) == 0 {
		return 0
	}
	if len(needle) > len(haystack) {
		return -1
	}
	size := sizeOf[T]()
	limit := (len(haystack) - len(needle) + 1) * size
	pos, match := simd.Glance(bytesOf(haystack), min(limit, glanceReach), bytesOf(needle), size)
	switch {
	case match:
		return pos >> (size - 1)
	case pos == limit:
		return -1
	}
	return indexFrom(bytesOf(haystack), bytesOf(needle), size, pos) >> (size - 1)
}

// indexFrom goes on where the first glance stopped. It works in bytes.
func indexFrom(data, needle []byte, size, from int) int {
	limit := len(data) - len(needle) + size
	until := min(limit, glanceReach)
	for misses := 0; misses < glanceMisses && from < until; misses++ {
		from += size // past a false candidate
		pos, match := simd.Glance(data[from:], until-from, needle, size)
		from += pos
		if match {
			return from
		}
	}
	if from == limit {
		return -1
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
