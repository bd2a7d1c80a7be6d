package kernel

func unitsAt(text []byte, i int, form Form) uint16 {
	switch form {
	case UTF8:
		return uint16(text[i])
	case UTF16LE:
		return uint16(text[i]) | uint16(text[i+1])<<8
	}
	return uint16(text[i+1]) | uint16(text[i])<<8
}

// IndexUnit returns the byte offset of the first code unit equal to unit, or -1.
func IndexUnit(text []byte, form Form, unit uint16) int {
	for i, size := 0, form.Size(); i+size <= len(text); i += size {
		if unitsAt(text, i, form) == unit {
			return i
		}
	}
	return -1
}

// LastIndexUnit returns the byte offset of the last code unit equal to unit, or -1.
func LastIndexUnit(text []byte, form Form, unit uint16) int {
	size := form.Size()
	for i := len(text)&-size - size; i >= 0; i -= size {
		if unitsAt(text, i, form) == unit {
			return i
		}
	}
	return -1
}
