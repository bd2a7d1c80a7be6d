package kernel

import (
	"math/bits"
	"slices"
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
	form       Form
	head, tail string
	runes      []rune // as foldedAt gives them
	maxLen     int

	// The literal's shape and mask in words, padded to accept anything.
	words []maskedWord
	// The letters whose mask lets through more than their orbit.
	loose []looseLetter
	// The members of orbits that UTF-8 spells with more bytes than the shape has
	// room for, such as U+212A for k, and the filters that notice them.
	long       []rune
	longLead   probes   // passes the first byte of any
	longProbes []probes // each passes the first two bytes of some
}

type maskedWord struct{ shape, mask uint64 }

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
		r, size := foldedAt(UTF8, core, i)
		l.appendFolded(r)
		i += size
	}
	l.appendExact(f.tail)

	padding := slices.Repeat([]byte{0xFF}, 7)
	shape, mask := slices.Concat(l.shape, padding), slices.Concat(l.mask, padding)
	for i := 0; i < len(l.shape); i += 8 {
		f.words = append(f.words, maskedWord{word(shape, i), word(mask, i)})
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
	l.shape = append(l.shape, s...)
	l.mask = append(l.mask, make([]byte, len(s))...)
}

// appendFolded adds r's shortest spellings to the shape, masking the bits in
// which they differ, and leaves longer ones to filterAnyLength.
func (l *literal) appendFolded(r rune) {
	f, offset := l.folded, len(l.shape)
	all := spell(l.form, r)
	first := all.at(0)
	f.runes = append(f.runes, r)
	f.maxLen += all.longest
	l.appendExact(string(first))

	ordinary := make([][]byte, 0, len(all.size))
	for i := range all.count {
		spelling := all.at(i)
		if len(spelling) > len(first) {
			f.watchFor(spelling)
			continue
		}
		ordinary = append(ordinary, spelling)
		for j, b := range spelling {
			l.shape[offset+j] |= b
			l.mask[offset+j] |= b ^ first[j]
		}
	}
	accepted := 1
	for _, m := range l.mask[offset:] {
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
func spell(form Form, r rune) (s spellings) {
	if r < 0 {
		s.bytes[0][0], s.size[0], s.count, s.longest = byte(-r), 1, 1, 1
		return s
	}
	var orbit [len(s.size)]rune
	for i, member := range text.Orbit(orbit[:0], r) {
		s.size[i] = len(appendEncoded(s.bytes[i][:0], form, member))
		s.count, s.longest = i+1, max(s.longest, s.size[i])
	}
	return s
}

// runeAt decodes the rune at text[i:]. A lone surrogate stands for itself, and
// an invalid byte for its negation.
func runeAt(form Form, text []byte, i int) (r rune, size int) {
	if form == UTF8 {
		if r, size = utf8.DecodeRune(text[i:]); r == utf8.RuneError && size == 1 {
			return -rune(text[i]), 1
		}
		return r, size
	}
	r = rune(valueIn(form, text, i))
	if utf16.IsSurrogate(r) && i+4 <= len(text) {
		if pair := utf16.DecodeRune(r, rune(valueIn(form, text, i+2))); pair != utf8.RuneError {
			return pair, 4
		}
	}
	return r, 2
}

// foldedAt is runeAt with each letter replaced by the least of its orbit.
func foldedAt(form Form, data []byte, i int) (r rune, size int) {
	r, size = rune(valueIn(form, data, i)), form.Size()
	if r >= utf8.RuneSelf && (form == UTF8 || utf16.IsSurrogate(r)) {
		r, size = runeAt(form, data, i)
	}
	return text.Fold(r), size
}

func hasAt(text []byte, pos int, s string) bool {
	return len(s) <= len(text)-pos && string(text[pos:pos+len(s)]) == s
}

// matchAt returns the end of the match, of any length, that starts at pos, or -1.
func (f *folded) matchAt(text []byte, pos int) int {
	if !hasAt(text, pos, f.head) {
		return -1
	}
	pos += len(f.head)
	for _, want := range f.runes {
		if pos == len(text) {
			return -1
		}
		r, size := foldedAt(f.form, text, pos)
		if r != want {
			return -1
		}
		pos += size
	}
	if !hasAt(text, pos, f.tail) {
		return -1
	}
	return pos + len(f.tail)
}

// foldedMismatch returns len(l.shape) if text starts with a match of ordinary
// length. Otherwise it returns the offset of the first byte that the mask
// rejects or, if there is none, of the last byte, so that the result always
// tells how much was compared.
func (l *literal) foldedMismatch(text []byte) int {
	f, i := l.folded, 0
	for _, w := range f.words[:min(len(f.words), len(text)/8)] {
		if diff := (word(text, i) | w.mask) ^ w.shape; diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
		i += 8
	}
	for ; i < len(l.shape); i++ {
		if text[i]|l.mask[i] != l.shape[i] {
			return i
		}
	}
	for i := range f.loose {
		letter := &f.loose[i]
		key, keys := letterKey(text[letter.offset:][:letter.size]), &letter.keys
		if min(key^keys[0], key^keys[1], key^keys[2], key^keys[3]) != 0 {
			return len(l.shape) - 1
		}
	}
	return len(l.shape)
}
