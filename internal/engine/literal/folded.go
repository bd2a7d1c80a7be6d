package literal

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// folded is a needle under simple case folding.
//
// A rune matches any member of its orbit and an invalid byte matches itself. At
// the two ends of a needle such bytes may match part of a valid rune of the
// text, so they are kept apart as head and tail. What lies between splits into
// runes in the text just as it does in the needle.
type folded struct {
	form       text.Form
	head, tail string
	runes      []rune // as foldedAt gives them
	maxLen     int

	// The literal's shape and mask in words, padded to accept anything.
	words []maskedWord
	// The letters whose mask lets through more than their orbit.
	loose []looseLetter
}

// looseLetter is a letter of two to four bytes and its spellings of that length.
type looseLetter struct {
	offset, size int
	keys         [4]uint32 // as letterKey gives them, repeated to fill the array
}

// letterKey packs the two to four bytes of one letter into a number.
func letterKey(letter []byte) uint32 {
	return uint32(stored[uint16](letter, 0)) | uint32(stored[uint16](letter, len(letter)-2))<<16
}

func hasCase(needle string) bool {
	return strings.ContainsFunc(needle, func(r rune) bool { return unicode.SimpleFold(r) != r })
}

// foldNeedle sets the shape, mask and folded of l.
func (l *literal) foldNeedle(needle string) {
	f := &folded{form: l.form}
	var core []byte
	f.head, core, f.tail = splitFragments(needle)
	f.maxLen = len(f.head) + len(f.tail)
	l.folded = f
	l.appendExact(f.head)
	for i := 0; i < len(core); {
		r, size := foldedAt(text.UTF8, core, i)
		l.appendFolded(r)
		i += size
	}
	l.appendExact(f.tail)

	for i := 0; i < len(l.shape.Value); i += 8 {
		f.words = append(f.words, l.wordAt(i))
	}
}

// splitFragments cuts off the bytes that could end a rune begun before the
// needle, and those that begin a rune which the needle does not finish.
func splitFragments(needle string) (head string, core []byte, tail string) {
	start, end := 0, len(needle)
	for start < min(end, utf8.UTFMax-1) && !utf8.RuneStart(needle[start]) {
		start++
	}
	for i := max(start, end-(utf8.UTFMax-1)); i < end; i++ {
		if !utf8.FullRuneInString(needle[i:]) {
			end = i
		}
	}
	return needle[:start], []byte(needle[start:end]), needle[end:]
}

func (l *literal) appendExact(s string) {
	l.shape.Value = append(l.shape.Value, s...)
	l.shape.Mask = append(l.shape.Mask, make([]byte, len(s))...)
}

// appendFolded adds r's shortest spellings to the shape, masking the bits in
// which they differ, and leaves longer ones to filterAnyLength.
func (l *literal) appendFolded(r rune) {
	f, offset := l.folded, len(l.shape.Value)
	all := spell(l.form, r)
	first := all.at(0)
	f.runes = append(f.runes, r)
	f.maxLen += all.longest
	l.appendExact(string(first))

	ordinary := make([][]byte, 0, len(all.size))
	for i := range all.count {
		spelling := all.at(i)
		if len(spelling) > len(first) {
			continue
		}
		ordinary = append(ordinary, spelling)
		for j, b := range spelling {
			l.shape.Value[offset+j] |= b
			l.shape.Mask[offset+j] |= b ^ first[j]
		}
	}
	accepted := 1
	for _, m := range l.shape.Mask[offset:] {
		accepted <<= bits.OnesCount8(m)
	}
	if accepted > len(ordinary) {
		letter := looseLetter{offset: offset, size: len(first)}
		for i := range letter.keys {
			letter.keys[i] = letterKey(ordinary[i%len(ordinary)])
		}
		f.loose = append(f.loose, letter)
	}
}

// spellings holds the encoded members of one orbit, a shortest first.
type spellings struct {
	bytes          [4][utf8.UTFMax]byte
	size           [4]int
	count, longest int
}

func (s *spellings) at(i int) []byte { return s.bytes[i][:s.size[i]] }

// spell encodes the orbit of r, which is as foldedAt gives it and so the least.
func spell(form text.Form, r rune) (s spellings) {
	if r < 0 {
		s.bytes[0][0], s.size[0], s.count, s.longest = byte(-r), 1, 1, 1
		return s
	}
	var orbit [len(s.size)]rune
	for i, member := range text.Orbit(orbit[:0], r) {
		s.size[i] = len(form.AppendRune(s.bytes[i][:0], member))
		s.count, s.longest = i+1, max(s.longest, s.size[i])
	}
	return s
}

// foldedAt is [text.Form.Decode] with each letter replaced by the least of its orbit.
func foldedAt(form text.Form, data []byte, i int) (r rune, size int) {
	r, size = rune(form.Unit(data[i:])), form.Size()
	if r >= utf8.RuneSelf && (form == text.UTF8 || utf16.IsSurrogate(r)) {
		r, size = form.Decode(data[i:])
	}
	return text.Fold(r), size
}

func hasAt(data []byte, pos int, s string) bool {
	return len(s) <= len(data)-pos && string(data[pos:pos+len(s)]) == s
}

// matchAt returns the end of the match, of any length, that starts at pos, or -1.
func (f *folded) matchAt(data []byte, pos int) int {
	if !hasAt(data, pos, f.head) {
		return -1
	}
	pos += len(f.head)
	for _, want := range f.runes {
		if pos == len(data) {
			return -1
		}
		r, size := foldedAt(f.form, data, pos)
		if r != want {
			return -1
		}
		pos += size
	}
	if !hasAt(data, pos, f.tail) {
		return -1
	}
	return pos + len(f.tail)
}

// foldedMismatch returns len(l.shape.Value) if text starts with a match of ordinary
// length. Otherwise it returns the offset of the first byte that the mask
// rejects or, if there is none, of the last byte, so that the result always
// tells how much was compared.
func (l *literal) foldedMismatch(data []byte) int {
	f, i := l.folded, 0
	for _, w := range f.words[:min(len(f.words), len(data)/8)] {
		if diff := (word(data, i) | w.mask) ^ w.shape; diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
		i += 8
	}
	for ; i < len(l.shape.Value); i++ {
		if data[i]|l.shape.Mask[i] != l.shape.Value[i] {
			return i
		}
	}
	for i := range f.loose {
		letter := &f.loose[i]
		key, keys := letterKey(data[letter.offset:][:letter.size]), &letter.keys
		if min(key^keys[0], key^keys[1], key^keys[2], key^keys[3]) != 0 {
			return len(l.shape.Value) - 1
		}
	}
	return len(l.shape.Value)
}
