package literal

import "github.com/u16find/u16find/internal/text"

// naive tries the needle at every position.
func (l *literal) naive(data []byte, from, until int) (start, end int) {
	switch {
	case l.folded != nil || len(l.shape.Value) == 0:
		for pos := from; pos < until; pos += l.form.Size() {
			if end := l.matchAt(data, pos); end >= 0 {
				return pos, end
			}
		}
		return -1, -1
	case l.form == text.UTF8:
		return l.span(naiveUnits[byte](data, l.shape.Value, from, until))
	}
	return l.span(naiveUnits[uint16](data, l.shape.Value, from, until))
}

func naiveUnits[T unit](data, needle []byte, from, until int) int {
	first := stored[T](needle, 0)
	for pos := from; pos < until; pos += sizeOf[T]() {
		if stored[T](data, pos) == first && string(data[pos:pos+len(needle)]) == string(needle) {
			return pos
		}
	}
	return -1
}
