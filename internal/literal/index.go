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
func Index[T unit](haystack, needle []T) int {
	return index(bytesOf(haystack), bytesOf(needle), sizeOf[T]()) >> (sizeOf[T]() - 1)
}

// index works in bytes. It starts with a filter that needs no preparing, and
// turns to the adaptive one only once the text has proved long or hard.
func index(data, needle []byte, size int) int {
	if len(needle) == 0 {
		return 0
	}
	limit, from := len(data)-len(needle)+size, 0
	until := min(limit, glanceReach)
	for misses := 0; misses < glanceMisses && from < until; misses++ {
		from += simd.Glance(data[from:], until-from, needle, size)
		if from == until {
			break
		}
		if string(data[from:][:len(needle)]) == string(needle) {
			return from
		}
		from += size
	}
	if from >= limit {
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
