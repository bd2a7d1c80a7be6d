package legible

import "unicode/utf8"

// ByteCost returns the cost of one byte of 8-bit text. A byte above ASCII is taken to
// be a letter of some code page.
func ByteCost(b byte) Cost {
	if b >= utf8.RuneSelf {
		return 19
	}
	return ClassifyUnit(uint16(b)).Cost
}

// IsPrintable reports whether b is printable ASCII, a tab or part of a line ending.
func IsPrintable(b byte) bool {
	return b >= ' ' && b < 0x7F || b == '\n' || b == '\r' || b == '\t'
}

// IsControl reports whether b is a control byte that even terminal output hardly holds.
func IsControl(b byte) bool {
	const used = 1<<'\b' | 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r' | 1<<0x1B
	return ^uint32(used)>>b&1 != 0
}

// HoldsControl reports whether data has such a byte, or a CR with more than an LF after it.
func HoldsControl(data []byte) bool {
	for i, b := range data {
		if b < ' ' && (IsControl(b) || b == '\r' && i+1 < len(data) && data[i+1] != '\n') {
			return true
		}
	}
	return false
}
