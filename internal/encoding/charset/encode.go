package charset

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// Encode returns the UTF-8 string s as the encoding stores it, with no BOM. It
// reports false if the encoding cannot express s. Decoding gives back Normalize(s).
func (e Encoding) Encode(s string) ([]byte, bool) {
	switch {
	case !e.IsCodePage() && e.UnitSize() == 1:
		return []byte(s), true
	case e.IsCodePage() && !e.MultiByte(): // which has no byte for U+FFFD
		return e.encodeSingleByte(e.Normalize(s))
	case !utf8.ValidString(s):
		return nil, false
	case e.isBig5():
		return e.encodeBig5(s)
	case e.MultiByte():
		return e.encodeMultiByte(e.Normalize(s))
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if e.BigEndian() {
		order = binary.BigEndian
	}
	stored := make([]byte, 0, len(s)*e.UnitSize())
	for _, r := range s {
		if e.UnitSize() == 4 {
			stored = order.AppendUint32(stored, uint32(r))
			continue
		}
		var pair [2]uint16
		for _, unit := range utf16.AppendRune(pair[:0], r) {
			stored = order.AppendUint16(stored, unit)
		}
	}
	return stored, true
}

// A runeTable is a hash table from the characters of a single-byte page to their bytes.
type runeTable struct {
	chars [256]uint16
	slots [512]byte // zero where empty: byte 0 is U+0000 in every page
	ascii rune      // characters below this are their own bytes, and have no slot
}

var runeTables [len(codePages)]atomic.Pointer[runeTable]

func (e Encoding) runeTable() *runeTable {
	return loadOrBuild(&runeTables[e-firstCodePage], func() *runeTable {
		t := &runeTable{chars: e.page().repertoire(), ascii: 1}
		if e.ExtendsASCII() {
			t.ascii = utf8.RuneSelf
		}
		for b := int(t.ascii); b < len(t.chars); b++ {
			if r := rune(t.chars[b]); r != utf8.RuneError && (e.ExtendsASCII() || b != ebcdicNL) {
				t.slots[t.slot(r)] = byte(b)
			}
		}
		return t
	})
}

// slot returns the place of r, or the empty one where it belongs.
func (t *runeTable) slot(r rune) uint32 {
	const goldenRatio = 0x9E3779B1 // spreads a page's runs of neighbours evenly
	i := uint32(r) * goldenRatio >> 23
	for t.slots[i] != 0 && rune(t.chars[t.slots[i]]) != r {
		i = (i + 1) % uint32(len(t.slots))
	}
	return i
}

func (t *runeTable) find(r rune) (byte, bool) {
	if uint32(r) < uint32(t.ascii) {
		return byte(r), true
	}
	b := t.slots[t.slot(r)]
	return b, b != 0
}

func (e Encoding) encodeSingleByte(s string) ([]byte, bool) {
	var buffer [128]byte // so that a needle which the page lacks allocates nothing
	t, stored := e.runeTable(), buffer[:0]
	for _, r := range s {
		b, ok := t.find(r)
		if !ok {
			vowel, mark, toned := splitTone(r)
			if !toned || e != windows1258 {
				return nil, false
			}
			b, _ = t.find(vowel)
			stored, b = append(stored, b), mark
		}
		stored = append(stored, b)
	}
	return bytes.Clone(stored), true
}

// An encoder holds the library's encoders and the buffers that they work in, for reuse.
type encoder struct {
	pages        [len(codePages)]transform.Transformer
	text, stored []byte
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (e Encoding) encodeMultiByte(s string) ([]byte, bool) {
	c, _ := encoders.Get().(*encoder)
	defer encoders.Put(c)
	c.stored = c.stored[:0]
	for {
		before, lead, trail, after, found := e.cutPrivate(s)
		if !c.add(e, before) {
			return nil, false
		}
		if !found {
			return append([]byte{}, c.stored...), true
		}
		if _, taken := new(probe).decode(e.pairTable().library, lead, trail); taken {
			return nil, false // as the A3A0 of GB18030 is, by a space
		}
		c.stored, s = append(c.stored, lead, trail), after
	}
}

// add appends the library's encoding of s to c.stored, and reports whether there is one.
func (c *encoder) add(e Encoding, s string) bool {
	page := &c.pages[e-firstCodePage]
	if *page == nil {
		*page = (*e.page().multi).NewEncoder().Transformer
	}
	(*page).Reset()
	// At worst, each byte follows an escape sequence.
	c.text, c.stored = append(c.text[:0], s...), slices.Grow(c.stored, (1+escapeLen)*len(s)+escapeLen)
	written, _, err := (*page).Transform(c.stored[len(c.stored):cap(c.stored)], c.text, true)
	c.stored = c.stored[:len(c.stored)+written]
	return err == nil
}

// cutPrivate cuts s around its first character that has a code in one of e's zones.
func (e Encoding) cutPrivate(s string) (before string, lead, trail byte, after string, found bool) {
	for at := 0; ; {
		skipped := strings.IndexByte(s[at:], privateLead)
		if skipped < 0 {
			return s, 0, 0, "", false
		}
		at += skipped
		r, size := utf8.DecodeRuneInString(s[at:])
		if lead, trail, found = e.page().privateCode(r); found {
			return s[:at], lead, trail, s[at+size:], true
		}
		at += size
	}
}
