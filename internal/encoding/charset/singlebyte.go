package charset

import (
	"encoding/binary"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// EBCDIC has two line endings. Converted files mostly hold LF, and z/OS writes NL.
const (
	ebcdicLF = 0x25
	ebcdicNL = 0x15
)

// A packed is a character of up to three bytes of UTF-8, the first in the low
// bits, with its length in the top byte. Zero stands for no such character.
type packed uint32

func pack(encoded []byte) packed {
	var word [4]byte
	word[3] = byte(copy(word[:3], encoded))
	return packed(binary.LittleEndian.Uint32(word[:]))
}

func (p packed) len() int { return int(p >> 24) }

// put writes p at dst[at:], where four bytes must be free, and returns its end.
func (p packed) put(dst []byte, at int) int {
	binary.LittleEndian.PutUint32(dst[at:at+4], uint32(p))
	return at + p.len()
}

// decodeByte returns the character for b in a single-byte code page.
func (c *codePage) decodeByte(b byte) rune {
	r := (*c.single).DecodeByte(b)
	switch {
	case c.traits&ebcdic != 0 && b == ebcdicNL:
		return '\n'
	case r == utf8.RuneError && b < 0xA0: // WHATWG fills these gaps with the C1 controls
		return rune(b)
	}
	return r
}

// DecodeByte returns the character for b in e, which must be a single-byte code page.
func (e Encoding) DecodeByte(b byte) rune { return e.page().decodeByte(b) }

func (c *codePage) encodeRune(r rune) (byte, bool) {
	b, ok := (*c.single).EncodeRune(r)
	if !ok {
		b = byte(r)
	}
	return b, r != utf8.RuneError && c.decodeByte(b) == r
}

func (e Encoding) encodeBytes(s string) ([]byte, bool) {
	page, stored := e.page(), make([]byte, 0, len(s))
	for _, r := range s {
		b, ok := page.encodeRune(r)
		if !ok {
			return nil, false
		}
		stored = append(stored, b)
	}
	return stored, true
}

// A byteTable converts a single-byte code page. It is a stateless transform.Transformer.
type byteTable [256]packed

// byteTables are built on first use. Goroutines that race build equal ones.
var byteTables [len(codePages)]atomic.Pointer[byteTable]

func (e Encoding) byteTable() *byteTable {
	slot := &byteTables[e-firstCodePage]
	if t := slot.Load(); t != nil {
		return t
	}
	t := new(byteTable)
	for b := range t {
		t[b] = pack([]byte(string(e.page().decodeByte(byte(b)))))
	}
	slot.Store(t)
	return t
}

// convertStep is how many bytes are converted at a time. It bounds the room that
// is set aside for the worst case and then not needed.
const convertStep = 4 << 10

// makeRoom returns dst at its full capacity, with room for n converted bytes.
func makeRoom(dst []byte, n int) []byte {
	dst = slices.Grow(dst, 3*n+utf8.UTFMax)
	return dst[:cap(dst)]
}

func (t *byteTable) appendUTF8(dst, text []byte) []byte {
	for piece := range slices.Chunk(text, convertStep) {
		room, end := makeRoom(dst, len(piece)), len(dst)
		for _, b := range piece {
			end = t[b].put(room, end)
		}
		dst = room[:end]
	}
	return dst
}

// Transform converts as much of src as fits in dst.
func (t *byteTable) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for i, b := range src {
		char := t[b]
		if written+char.len() > len(dst) {
			return written, i, transform.ErrShortDst
		}
		for range t[b].len() {
			dst[written] = byte(char)
			written, char = written+1, char>>8
		}
	}
	return written, len(src), nil
}

// Reset does nothing.
func (*byteTable) Reset() {}
