package charset

import (
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// A pairTable converts an East Asian code page that has no modes. It remembers
// what the library's decoder makes of each code of two bytes, a lead byte at a
// time, and leaves to that decoder whatever is rarer.
type pairTable struct {
	decoder transform.Transformer // stateless, and so shared
	rows    [0x80]atomic.Pointer[[256]packed]
}

var pairTables [len(codePages)]atomic.Pointer[pairTable]

func (e Encoding) pairTable() *pairTable {
	slot := &pairTables[e-firstCodePage]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, &pairTable{decoder: e.NewDecoder()})
	}
	return slot.Load()
}

func (t *pairTable) buildRow(lead byte) *[256]packed {
	row := new([256]packed)
	code, char := []byte{lead, 0}, make([]byte, 2*utf8.UTFMax)
	for trail := range row {
		code[1] = byte(trail)
		written, read, _ := t.decoder.Transform(char, code, false)
		if _, size := utf8.DecodeRune(char[:written]); read == 2 && size == written && size <= 3 {
			row[trail] = pack(char[:size])
		}
	}
	t.rows[lead&0x7F].Store(row)
	return row
}

func (t *pairTable) appendUTF8(dst, text []byte) []byte {
	for at := 0; at < len(text); {
		stop := min(at+convertStep, len(text))
		room, end := makeRoom(dst, stop-at+utf8.UTFMax), len(dst)
		for at < stop {
			b := text[at]
			if b < utf8.RuneSelf {
				room[end] = b
				end, at = end+1, at+1
				continue
			}
			row := t.rows[b&0x7F].Load()
			if row == nil {
				row = t.buildRow(b)
			}
			if at+1 < len(text) && row[text[at+1]] != 0 {
				end, at = row[text[at+1]].put(room, end), at+2
				continue
			}
			// Room for four bytes holds any one code's text, and so ends the detour soon.
			written, read, _ := t.decoder.Transform(room[end:end+utf8.UTFMax], text[at:], true)
			end, at = end+written, at+read
		}
		dst = room[:end]
	}
	return dst
}
