package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// unit is the type of a code unit.
type unit interface{ byte | uint16 }

// Index returns the index of the first instance of needle in haystack, or -1.
// Units are compared as numbers, and the empty needle is found at 0.
//
// It takes time linear in the lengths of both. It prepares the needle on every
// call, and allocates only when the haystack defeats the filter. To search for
// one needle many times, use [Compile].
func Index[T byte | uint16](haystack, needle []T) int {
	if len(needle) == 0 {
		return 0
	}
	if len(needle) > len(haystack) {
		return -1
	}
	text := bytesOf(haystack)
	l := literal{form: nativeForm[T](), shape: bytesOf(needle)}
	var st State
	l.chooseProbes(&st.probes)
	start, _ := l.filter(&st, text, 0, l.limit(text))
	if start < 0 {
		return -1
	}
	return start / sizeOf[T]()
}

// nativeForm returns the form that a []T has in this machine's memory.
func nativeForm[T unit]() Form {
	switch {
	case sizeOf[T]() == 1:
		return UTF8
	case cpu.IsBigEndian:
		return UTF16BE
	}
	return UTF16LE
}

// sizeOf is a constant in each instantiation, so branches on it cost nothing.
func sizeOf[T unit]() int { return int(unsafe.Sizeof(T(0))) }

// bytesOf views units as bytes. That is sound because the view covers exactly
// the same memory, which holds no pointers, and bytes need no alignment.
func bytesOf[T unit](units []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), len(units)*sizeOf[T]())
}
