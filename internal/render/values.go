package render

import (
	"bytes"
	"encoding/binary"
	"slices"
	"time"

	"github.com/u16find/u16find/internal/simd"
)

// Flatten replaces each control character in text[from:] by a space, and a CRLF by one, so
// that a value stays one field of one line.
func Flatten(text []byte, from int) []byte {
	value := text[from:]
	i := indexControl(value)
	if i < 0 {
		return text
	}
	kept := value[:i]
	for ; i < len(value); i++ {
		if value[i] != '\r' || !bytes.HasPrefix(value[i+1:], []byte{'\n'}) {
			kept = append(kept, max(value[i], ' '))
		}
	}
	return text[:from+len(kept)]
}

func indexControl(text []byte) int {
	const each = 0x0101_0101_0101_0101
	at := 0
	for ; at+8 <= len(text); at += 8 {
		if word := binary.LittleEndian.Uint64(text[at:]); (word-' '*each)&^word&(0x80*each) != 0 {
			break
		}
	}
	for ; at < len(text); at++ {
		if text[at] < ' ' {
			return at
		}
	}
	return -1
}

// AppendWide appends a value that is stored as UTF-16LE, flattened and without the NULs at its end.
func AppendWide(text, stored []byte) []byte {
	n := len(stored) &^ 1
	for n > 0 && stored[n-2]|stored[n-1] == 0 {
		n -= 2
	}
	return Flatten(simd.AppendUTF8(text, stored[:n], false), len(text))
}

// AppendHex appends data as pairs of hexadecimal digits, in capitals as Windows does.
func AppendHex(text, data []byte) []byte {
	const digits = "0123456789ABCDEF"
	text = slices.Grow(text, 2*len(data))
	for _, b := range data {
		text = append(text, digits[b>>4], digits[b&15])
	}
	return text
}

// AppendFileTime appends a FILETIME in ISO 8601, always with the seven decimals that it has.
func AppendFileTime(text []byte, ticks uint64) []byte {
	const perSecond, secondsTo1970 = 10_000_000, 11_644_473_600
	t := time.Unix(int64(ticks/perSecond)-secondsTo1970, 0).UTC()
	text = t.AppendFormat(text, time.RFC3339)
	text = append(text[:len(text)-1], ".0000000Z"...)
	for at, rest := len(text)-2, ticks%perSecond; rest > 0; at, rest = at-1, rest/10 {
		text[at] = '0' + byte(rest%10)
	}
	return text
}
