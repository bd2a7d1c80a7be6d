package kernel

// naive tries the needle at every position.
func (l *literal) naive(text []byte, from, until int) (start, end int) {
	switch {
	case l.folded != nil || len(l.shape) == 0:
		for pos := from; pos < until; pos += l.form.Size() {
			if end := l.matchAt(text, pos); end >= 0 {
				return pos, end
			}
		}
		return -1, -1
	case l.form == UTF8:
		return l.span(naiveUnits[byte](text, l.shape, from, until))
	}
	return l.span(naiveUnits[uint16](text, l.shape, from, until))
}

func naiveUnits[T unit](text, needle []byte, from, until int) int {
	first := stored[T](needle, 0)
	for pos := from; pos < until; pos += sizeOf[T]() {
		if stored[T](text, pos) == first && string(text[pos:pos+len(needle)]) == string(needle) {
			return pos
		}
	}
	return -1
}
