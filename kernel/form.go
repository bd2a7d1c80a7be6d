package kernel

// Form says how text is stored: the size of its code units and their byte order.
//
// A Finder takes text as bytes, at any address, and reports byte offsets. Units are
// counted from the slice's first byte, and an odd last byte of 16-bit text is ignored.
type Form uint8

// The forms that the kernels search in place.
const (
	UTF8 Form = iota // 8-bit units, which need not be valid UTF-8
	UTF16LE
	UTF16BE
)

// Size returns the number of bytes in one code unit.
func (f Form) Size() int {
	if f == UTF8 {
		return 1
	}
	return 2
}
