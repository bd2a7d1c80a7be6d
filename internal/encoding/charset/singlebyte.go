package charset

import (
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// EBCDIC has two line endings. Converted files mostly hold LF, and z/OS writes NL.
const (
	ebcdicLF = 0x25
	ebcdicNL = 0x15
)

// repertoire returns the character of each byte in a single-byte code page.
func (c *codePage) repertoire() (chars [256]uint16) {
	b := 0
	for ; c.traits&ebcdic == 0 && b < utf8.RuneSelf; b++ {
		chars[b] = uint16(b)
	}
	for _, r := range c.chars {
		chars[b] = uint16(r)
		b++
	}
	for ; b < len(chars); b++ {
		chars[b] = uint16((*c.single).DecodeByte(byte(b)))
		if chars[b] == utf8.RuneError && b < 0xA0 { // WHATWG fills these gaps with the C1 controls
			chars[b] = uint16(b)
		}
	}
	if c.traits&ebcdic != 0 {
		chars[ebcdicNL] = '\n'
	}
	return chars
}

// DecodeByte returns the character for b alone in e, which must be a code page
// that is not MultiByte.
func (e Encoding) DecodeByte(b byte) rune { return rune(e.runeTable().chars[b]) }

// A byteTable decodes a single-byte code page. It is a stateless transform.Transformer.
type byteTable struct {
	transform.NopResetter
	chars        [256]packed
	extendsASCII bool
}

var byteTables [len(codePages)]atomic.Pointer[byteTable]

func (e Encoding) byteTable() *byteTable {
	return loadOrBuild(&byteTables[e-firstCodePage], func() *byteTable {
		t := &byteTable{extendsASCII: e.ExtendsASCII()}
		for b, r := range e.page().repertoire() {
			t.chars[b] = pack(rune(r))
		}
		return t
	})
}

// Transform converts as much of src as fits in dst.
func (t *byteTable) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	room, rest := t.convertWords(dst, src)
	for i, b := range rest {
		if !t.chars[b].put(room) {
			return len(dst) - len(room), len(src) - len(rest) + i, transform.ErrShortDst
		}
		room = room[t.chars[b].len():]
	}
	return len(dst) - len(room), len(src), nil
}

// convertWords converts all but the last few bytes that fit, and returns the rest
// of dst and of src.
func (t *byteTable) convertWords(dst, src []byte) (room, rest []byte) {
	for {
		if t.extendsASCII && startsWithASCII(src) {
			dst, src = copyASCII(dst, src)
		}
		for range blockLen / wordLen {
			if len(src) < wordLen || len(dst) < len(window{}) {
				return dst, src
			}
			w := (*window)(dst)
			end := w.put(0, t.chars[src[0]])
			end = w.put(end, t.chars[src[1]])
			end = w.put(end, t.chars[src[2]])
			end = w.put(end, t.chars[src[3]])
			end = w.put(end, t.chars[src[4]])
			end = w.put(end, t.chars[src[5]])
			end = w.put(end, t.chars[src[6]])
			end = w.put(end, t.chars[src[7]])
			dst, src = dst[end&windowMask:], src[wordLen:]
		}
	}
}
