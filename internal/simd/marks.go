package simd

// MarkUnits makes marks a bitmap of text, with a bit for each byte: it is set
// where a code unit starts that equals unit. Size and unit are as for CountUnit,
// and marks must have a word for every 64 bytes or part of them.
func MarkUnits(marks []uint64, text []byte, size int, unit uint16) {
	for haveKernels && len(text) >= 64 {
		words := min(len(text), perCall) / 64
		if size == 1 {
			markUnits8(marks[:words], text, unit)
		} else {
			markUnits16(marks[:words], text, unit)
		}
		marks, text = marks[words:], text[64*words:]
	}
	markPortable(marks, text, size, unit)
}

func markPortable(marks []uint64, text []byte, size int, unit uint16) {
	clear(marks[:(len(text)+63)/64])
	for at := 0; ; at += size {
		i := unitsIndexPortable(text[at:], size, unit)
		if i < 0 {
			return
		}
		at += i
		marks[at/64] |= 1 << (at % 64)
	}
}
