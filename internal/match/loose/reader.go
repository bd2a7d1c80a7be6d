package loose

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

const (
	esc = 0x1B
	// longestCode is in units. It has room for two colours of 24 bits and some attributes.
	longestCode = 64
)

// A reader reads stored text as keys.
type reader struct {
	*table
	form text.Form
	data []byte
}

// char returns the character at an offset before the end, with its entry and the offset after it.
func (r *reader) char(at int) (c rune, e entry, next int) {
	c, next = rune(r.form.Unit(r.data[at:])), at+r.form.Size()
	if c >= utf8.RuneSelf && (r.form == text.UTF8 || c&0xF800 == 0xD800) {
		var size int
		c, size = r.form.Decode(r.data[at:])
		next = at + size
	}
	return c, r.entry(c), next
}

// startOf returns where the character starts that holds the unit at an offset.
func (r *reader) startOf(at int) int {
	if r.form == text.UTF8 {
		for start := at; start >= max(at-utf8.UTFMax+1, 0); start-- {
			if utf8.RuneStart(r.data[start]) {
				if _, size := utf8.DecodeRune(r.data[start:]); start+size > at {
					return start
				}
				break
			}
		}
	} else if r.form.Unit(r.data[at:])&0xFC00 == 0xDC00 && r.form.Inside(r.data, at) {
		return at - 2
	}
	return at
}

// before returns the character that ends at a positive offset, with its entry and its start.
func (r *reader) before(at int) (c rune, e entry, start int) {
	start = r.startOf(at - r.form.Size())
	c, e, _ = r.char(start)
	return c, e, start
}

// codeEnd returns the end of the colour code that starts with the escape at an offset, or
// that offset if there is none. Beside SGR, it knows the two sequences that programs send
// with one: to clear the rest of the line, and to select ASCII.
func (r *reader) codeEnd(start int) int {
	size := r.form.Size()
	code := r.data[start:min(start+longestCode*size, len(r.data))]
	if len(code) < 3*size {
		return start
	}
	switch second := r.form.Unit(code[size:]); {
	case second == '(' && r.form.Unit(code[2*size:]) == 'B':
		return start + 3*size
	case second != '[':
		return start
	}
	for at := 2 * size; at < len(code); at += size {
		switch unit := r.form.Unit(code[at:]); {
		case unit == 'm' || unit == 'K':
			return start + at + size
		case unit < '0' || unit > ';':
			return start
		}
	}
	return start
}

// codeStart returns the start of the colour code that ends at a positive offset, or that
// offset if there is none.
func (r *reader) codeStart(end int) int {
	size := r.form.Size()
	if last := r.form.Unit(r.data[end-size:]); last != 'm' && last != 'K' && last != 'B' {
		return end
	}
	for at := end - 2*size; at >= max(end-longestCode*size, 0); at -= size {
		switch unit := r.form.Unit(r.data[at:]); {
		case unit == esc && r.codeEnd(at) == end:
			return at
		case unit != '[' && unit != '(' && (unit < '0' || unit > ';'):
			return end
		}
	}
	return end
}

// skip returns the end of the one ignorable character or colour code at an offset before the
// end, or that offset if there is none.
func (r *reader) skip(at int) int {
	switch _, e, next := r.char(at); {
	case e&ignorable != 0:
		return next
	case e&escape != 0:
		return r.codeEnd(at)
	}
	return at
}

// letter appends the keys of the character at an offset, which is not to be skipped, as they
// are after whatever composes with it. It returns the end of those, and the start of the next
// letter or the end of the data.
func (r *reader) letter(dst []rune, at int) (keys []rune, end, next int) {
	c, e, end := r.char(at)
	keys = r.appendKeys(dst, c, e)
	for next = end; next < len(r.data); {
		c, e, after := r.char(next)
		if e&(composer|ignorable|escape) == 0 {
			break
		}
		if last := &keys[len(keys)-1]; e&composer != 0 {
			if key, ok := r.compose(*last, e.key(c)); ok {
				*last, end, next = key, after, after
				continue
			}
		}
		if after = r.skip(next); after == next {
			break
		}
		next = after
	}
	return keys, end, next
}

// afterMarks returns the end of the marks that start at an offset.
func (r *reader) afterMarks(at int) int {
	for at < len(r.data) {
		_, e, next := r.char(at)
		if e&mark == 0 {
			break
		}
		at = next
	}
	return at
}

// visibleEnd returns the end of the last letter before an offset, or 0.
func (r *reader) visibleEnd(at int) int {
	for at > 0 {
		_, e, start := r.before(at)
		if e&ignorable == 0 {
			if start = r.codeStart(at); start == at {
				break
			}
		}
		at = start
	}
	return at
}

// appendAll appends the keys of all the data.
func (r *reader) appendAll(keys []rune) []rune {
	for at := 0; at < len(r.data); {
		if next := r.skip(at); next > at {
			at = next
		} else {
			keys, _, at = r.letter(keys, at)
		}
	}
	return keys
}
