package simd

// glanceWindow is the fewest positions, in bytes, that a kernel needs.
const glanceWindow = 32

// Glance is a filter that needs no preparing. It returns the first position
// before until at which text has four of needle's units, or until, and whether the
// whole needle is there. The four are the first, the last and two between.
//
// Units have the given size. A whole needle must fit at the position before until,
// which must be small enough for one call of assembly: some tens of kilobytes.
func Glance(text []byte, until int, needle []byte, size int) (pos int, match bool) {
	switch {
	case until < glanceWindow || !haveKernels:
		pos = glancePortable(text, until, needle, size)
	case size == 1:
		pos = glance8(&text[0], until, &needle[0], len(needle)-1)
	default:
		pos = glance16(&text[0], until, &needle[0], len(needle)-2)
	}
	return pos, pos < until && string(text[pos:pos+len(needle)]) == string(needle)
}

func glancePortable(text []byte, until int, needle []byte, size int) int {
	if size == 1 {
		return glanceByWords[byte](text, until, needle)
	}
	return glanceByWords[uint16](text, until, needle)
}

func glanceByWords[T codeUnit](text []byte, until int, needle []byte) int {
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
