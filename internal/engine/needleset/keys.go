package needleset

import (
	"encoding/binary"
	"math"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// A key is a needle as the trie and the automaton hold it: in UTF-8 whatever the
// form of the text, and folded if case is ignored. Text is respelt the same way
// while it is compared, so wide sets need no copy of their needles.
//
// When 8-bit text is folded, each invalid byte is escaped as two, so that it
// cannot be taken for a part of some letter's folded spelling.
//
// A lane is what a filter sees of one code unit: its low byte.

const (
	escapeLead = 0xF8 // and 0xF9; neither is found in UTF-8
	noKey      = 0xFF // the spelling of a lone surrogate, which no wide key holds
)

// reach is how many lanes from the start of a match a filter may look at.
const reach = simd.TeddyReach / 2

func (o Options) wide() bool { return o.Form != text.UTF8 }

// laneOffset returns where in a code unit its low byte is.
func (o Options) laneOffset() int {
	if o.Form.BigEndian() {
		return 1
	}
	return 0
}

// verbatim reports whether keys and text are spelt alike.
func (o Options) verbatim() bool { return !o.wide() && !o.Fold }

func (o Options) escapes() bool { return !o.wide() && o.Fold }

// A spelling holds the key bytes of one character, the first in the low bits.
// Only the first can be zero.
type spelling uint32

func escape(b byte) spelling { return spelling(escapeLead|b>>6&1) | spelling(0x80|b&0x3F)<<8 }

func isEscape(lead byte) bool { return lead&^1 == escapeLead }

// spell returns the spelling of the character at data[at:], and its size there.
func (o Options) spell(data []byte, at int) (code spelling, size int) {
	if o.verbatim() {
		return spelling(data[at]), 1
	}
	r, size := o.Form.Decode(data[at:])
	switch {
	case r < 0:
		return escape(data[at]), size
	case utf16.IsSurrogate(r):
		return noKey, size
	}
	if o.Fold {
		r = text.Fold(r)
	}
	switch c := spelling(r); {
	case c < 0x80:
		return c, size
	case c < 0x800:
		return 0x80C0 | c>>6 | c&0x3F<<8, size
	case c < 0x10000:
		return 0x8080E0 | c>>12 | c>>6&0x3F<<8 | c&0x3F<<16, size
	default:
		return 0x808080F0 | c>>18 | c>>12&0x3F<<8 | c>>6&0x3F<<16 | c&0x3F<<24, size
	}
}

// appendUnits appends the code units of r in the form of the text.
func (o Options) appendUnits(dst []uint16, r rune) []uint16 {
	if o.wide() {
		return utf16.AppendRune(dst, r)
	}
	var encoded [utf8.UTFMax]byte
	for _, b := range utf8.AppendRune(encoded[:0], r) {
		dst = append(dst, uint16(b))
	}
	return dst
}

// cut appends the code units of the first character of key to dst. It returns
// that character, or -1 for a bare byte, and the rest of key.
func (o Options) cut(dst []uint16, key string) (units []uint16, r rune, rest string) {
	switch {
	case key[0] < utf8.RuneSelf:
		return append(dst, uint16(key[0])), rune(key[0]), key[1:]
	case o.escapes() && isEscape(key[0]) && len(key) > 1:
		return append(dst, uint16(key[0]&1<<6|key[1])), -1, key[2:]
	}
	r, size := utf8.DecodeRuneInString(key)
	if size == 1 {
		return append(dst, uint16(key[0])), -1, key[1:]
	}
	return o.appendUnits(dst, r), r, key[size:]
}

// lanes appends the lanes of key to dst until that holds n.
func (o Options) lanes(dst []byte, key string, n int) []byte {
	for key != "" && len(dst) < n {
		if key[0] < utf8.RuneSelf {
			dst, key = append(dst, key[0]), key[1:]
			continue
		}
		var buffer [utf8.UTFMax]uint16
		var units []uint16
		units, _, key = o.cut(buffer[:0], key)
		for _, u := range units {
			dst = append(dst, byte(u))
		}
	}
	return dst[:min(len(dst), n)]
}

// A vocabulary is what one pass over the needles finds.
type vocabulary struct {
	keys           []string
	letters        []rune // the folded form of each cased letter, if case is ignored
	minLen, maxLen int    // of a match, in bytes
	total          int    // bytes in keys

	// The most UTF-8 bytes that each folded character seen so far can match.
	asciiWidths [utf8.RuneSelf]uint8
	widths      map[rune]uint8
}

func gather(needles []string, opts Options) *vocabulary {
	v := &vocabulary{keys: make([]string, 0, len(needles)), minLen: math.MaxInt, widths: map[rune]uint8{}}
	var buffer []byte
	for _, key := range needles {
		if opts.wide() && !utf8.ValidString(key) {
			continue
		}
		least, most := len(key), len(key)
		if opts.Fold {
			buffer, least, most = v.fold(buffer[:0], key)
			if string(buffer) != key {
				key = string(buffer)
			}
		}
		if opts.wide() {
			least = 0
			for _, r := range key {
				least += 2 * utf16.RuneLen(r)
			}
			most = least
		}
		v.keys, v.total = append(v.keys, key), v.total+len(key)
		v.minLen, v.maxLen = min(v.minLen, least), max(v.maxLen, most)
	}
	return v
}

// fold appends the folded key of needle to dst, and returns the least and the
// most bytes that it can match in UTF-8. A folded letter is the smallest of its
// orbit, and so one of the shortest.
func (v *vocabulary) fold(dst []byte, needle string) (key []byte, least, most int) {
	for needle != "" {
		r, size := utf8.DecodeRuneInString(needle)
		if r == utf8.RuneError && size == 1 {
			dst = binary.LittleEndian.AppendUint16(dst, uint16(escape(needle[0])))
			least, most = least+1, most+1
		} else {
			r = text.Fold(r)
			dst = utf8.AppendRune(dst, r)
			least, most = least+utf8.RuneLen(r), most+int(v.width(r))
		}
		needle = needle[size:]
	}
	return dst, least, most
}

func (v *vocabulary) width(r rune) uint8 {
	if r < utf8.RuneSelf {
		if v.asciiWidths[r] == 0 {
			v.asciiWidths[r] = v.learn(r)
		}
		return v.asciiWidths[r]
	}
	width, ok := v.widths[r]
	if !ok {
		width = v.learn(r)
		v.widths[r] = width
	}
	return width
}

// learn records r if it has case, and returns the greatest UTF-8 length of its cases.
func (v *vocabulary) learn(r rune) uint8 {
	orbit := text.Orbit(make([]rune, 0, 4), r)
	if len(orbit) > 1 {
		v.letters = append(v.letters, r)
	}
	width := 0
	for _, member := range orbit {
		width = max(width, utf8.RuneLen(member))
	}
	return uint8(width)
}
