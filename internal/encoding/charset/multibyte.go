package charset

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// A pairTable decodes an East Asian code page that has no modes. It remembers
// what the library's decoder makes of each code of one or two bytes, and leaves to
// that decoder whatever is rarer. It is a stateless transform.Transformer.
type pairTable struct {
	transform.NopResetter
	page    *codePage
	library transform.Transformer // stateless, and so shared
	singles [256]packed           // the bytes beyond ASCII that are characters alone

	// A row is built when its lead byte is first met, since all of them take longer
	// than a search of a small file. Readers see a set of rows that never changes.
	rows     atomic.Pointer[rows]
	building sync.Mutex
}

// rows holds the character of each code, by lead byte from 0x80 and trail byte.
type rows [0x80]*[256]packed

// unbuilt stands in for a row, so that the inner loop has only one thing to test.
var unbuilt [256]packed

var pairTables [len(codePages)]atomic.Pointer[pairTable]

func (e Encoding) pairTable() *pairTable {
	return loadOrBuild(&pairTables[e-firstCodePage], func() *pairTable {
		t := &pairTable{page: e.page(), library: (*e.page().multi).NewDecoder().Transformer}
		none, scratch := new(rows), new(probe)
		for i := range none {
			none[i] = &unbuilt
			t.singles[0x80+i], _ = scratch.decode(t.library, byte(0x80+i))
		}
		t.rows.Store(none)
		return t
	})
}

// A probe is the memory for asking a decoder about one code.
type probe struct {
	code [2]byte
	text [2 * utf8.UTFMax]byte
}

// decode returns the character for code, if it is exactly one, valid, and fits a packed.
func (p *probe) decode(decoder transform.Transformer, code ...byte) (packed, bool) {
	written, read, _ := decoder.Transform(p.text[:], p.code[:copy(p.code[:], code)], false)
	r, size := utf8.DecodeRune(p.text[:written])
	if read != len(code) || size != written || r == utf8.RuneError || size == utf8.UTFMax {
		return 0, false
	}
	return pack(r), true
}

// withRow returns the rows, with the one for lead among them.
func (t *pairTable) withRow(lead byte) *rows {
	t.building.Lock()
	defer t.building.Unlock()
	next := *t.rows.Load()
	if next[lead&0x7F] == &unbuilt {
		row, scratch := new([256]packed), new(probe)
		for trail := range row {
			char, ok := scratch.decode(t.library, lead, byte(trail))
			if !ok {
				if r, private := t.page.privateChar(lead, byte(trail)); private {
					char = pack(r)
				}
			}
			row[trail] = char
		}
		next[lead&0x7F] = row
		t.rows.Store(&next)
	}
	return &next
}

// Transform converts as much of src as fits in dst.
func (t *pairTable) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	room, rest, known := dst, src, t.rows.Load()
	for err == nil {
		if len(rest) >= lookahead {
			room, rest = known.convertBlocks(room, rest, &t.singles)
		}
		if len(rest) == 0 {
			break
		}
		lead := rest[0]
		char, size := t.singles[lead], 1
		switch {
		case lead < utf8.RuneSelf:
			char = 1<<24 | packed(lead)
		case char == 0 && len(rest) > 1:
			if known[lead&0x7F] == &unbuilt {
				known = t.withRow(lead)
			}
			char, size = known[lead&0x7F][rest[1]], 2
		}
		switch {
		case char == 0:
			// Four bytes hold any one code's text, and after that no U+FFFD for a private code.
			n, m, stop := t.library.Transform(room[:min(len(room), utf8.UTFMax)], rest, atEOF)
			if room, rest = room[n:], rest[m:]; m == 0 {
				err = stop
			}
		case char.put(room):
			room, rest = room[char.len():], rest[size:]
		default:
			err = transform.ErrShortDst
		}
	}
	return len(dst) - len(room), len(src) - len(rest), err
}

// lookahead is how much input convertBlocks needs: a block, and a word that starts in it.
const lookahead = blockLen + wordLen

// convertBlocks converts up to a code that the tables lack, or else all but the last
// few bytes that fit, and returns the rest of dst and of src.
func (r *rows) convertBlocks(dst, src []byte, singles *[256]packed) (room, rest []byte) {
	for len(src) >= lookahead && len(dst) >= len(window{}) {
		if startsWithASCII(src) {
			dst, src = copyASCII(dst, src)
			continue
		}
		in, w := (*[lookahead]byte)(src), (*window)(dst)
		at, end := uint(0), 0
		for at < blockLen {
			lead := in[at]
			if lead < utf8.RuneSelf {
				word := binary.LittleEndian.Uint64(in[at:])
				binary.LittleEndian.PutUint64(w[end&windowMask:], word)
				n := bits.TrailingZeros64(word&highBits) / 8
				at, end = at+uint(n), end+n
				continue
			}
			char := r[lead&0x7F][in[at+1]]
			if char == 0 {
				if char = singles[lead]; char == 0 {
					return dst[end:], src[at:]
				}
				at--
			}
			at, end = at+2, w.put(end, char)
		}
		dst, src = dst[end:], src[at:]
	}
	return dst, src
}
