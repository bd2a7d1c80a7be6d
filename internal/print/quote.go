package print

import (
	"encoding/base64"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/simd"
)

// appendData appends ripgrep's JSON object for text that may not be UTF-8.
func appendData(b, text []byte) []byte {
	if simd.ValidPrefix(text) < len(text) {
		return append(base64.StdEncoding.AppendEncode(append(b, `{"bytes":"`...), text), `"}`...)
	}
	return append(appendEscaped(append(b, `{"text":"`...), text), `"}`...)
}

// appendLongData is appendData for text that should not be held twice.
func (f *formatter) appendLongData(text []byte) error {
	if len(text) <= output.BufferSize || simd.ValidPrefix(text) < len(text) {
		f.buffer = appendData(f.buffer, text)
		return nil
	}
	f.buffer = append(f.buffer, `{"text":"`...)
	for part := range slices.Chunk(text, output.BufferSize/2) {
		if err := f.send(); err != nil {
			return err
		}
		f.buffer = appendEscaped(f.buffer, part)
	}
	f.buffer = append(f.buffer, `"}`...)
	return nil
}

func appendEscaped(b, text []byte) []byte {
	for {
		n := unescaped(text)
		b = append(b, text[:n]...)
		if n == len(text) {
			return b
		}
		switch c := text[n]; c {
		case '"', '\\':
			b = append(b, '\\', c)
		case '\n':
			b = append(b, `\n`...)
		case '\r':
			b = append(b, `\r`...)
		case '\t':
			b = append(b, `\t`...)
		default:
			const hex = "0123456789abcdef"
			b = append(b, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
		text = text[n+1:]
	}
}

// unescaped returns how much of the start of text needs no escape.
func unescaped(text []byte) (n int) {
	const ones, tops = 0x0101_0101_0101_0101, 0x8080_8080_8080_8080
	for ; n+8 <= len(text); n += 8 {
		// A subtraction borrows from the top bit of the first byte that is too small.
		word := binary.LittleEndian.Uint64(text[n:])
		special := (word - ' '*ones) | (word ^ '"'*ones - ones) | (word ^ '\\'*ones - ones) | (word ^ 0x7F*ones - ones)
		special &= tops &^ word
		if special != 0 {
			return n + bits.TrailingZeros64(special)/8
		}
	}
	for n < len(text) && text[n] >= ' ' && text[n] != '"' && text[n] != '\\' && text[n] != 0x7F {
		n++
	}
	return n
}
