package decode

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/simd"
)

// evidenceSpan is how much 8-bit text is weighed at a time for its code page.
const evidenceSpan = 32 << 10

// isUTF8 reports whether 8-bit text is valid UTF-8, but for a character that its end may cut.
func isUTF8(text []byte) bool {
	rest := text[simd.ValidPrefix(text):]
	return len(rest) == 0 || !utf8.FullRune(rest) && codepage.ASCIIPrefix(text) < len(text)-len(rest)
}

// pageOf returns the code page that some lines of 8-bit text are in, or UTF8.
func pageOf(text []byte) charset.Encoding {
	if isUTF8(text) {
		return cmp.Or(shiftedPage(text), charset.UTF8)
	}
	return cmp.Or(codepage.NewContext(nil).Declared(text).After(text).Best(), charset.UTF8)
}

// shiftedPage returns ISO-2022-JP if text is in it, and else Auto.
func shiftedPage(text []byte) charset.Encoding {
	if !bytes.Contains(text, []byte(codepage.Shift)) {
		return charset.Auto
	}
	return codepage.NewContext(nil).Shifted(text)
}

// A pageConverter turns the 8-bit text of one input into UTF-8, each line from the
// code page that suits it and the input. The zero value is ready.
type pageConverter struct {
	context  *codepage.Context
	readings []charset.Encoding

	// A long line in a code page comes in pieces, which may cut a character.
	decoder transform.Transformer // nil between lines
	cut     []byte
}

// convert appends text, which is whole lines or a piece of one, to dst.
func (c *pageConverter) convert(dst, text []byte, unfinished bool) []byte {
	if c.context == nil {
		c.context = codepage.NewContext(nil).Declared(text)
	}
	valid := simd.ValidPrefix(text)
	if c.decoder == nil && valid == len(text) && !bytes.Contains(text, []byte(codepage.Shift)) {
		return append(dst, text...)
	}
	if valid < len(text) && !c.context.Decisive() {
		from := bytes.LastIndexByte(text[:valid], '\n') + 1
		c.context = c.context.After(text[from:min(from+evidenceSpan, len(text))])
	}
	for line := range bytes.Lines(text) {
		if c.decoder == nil {
			page := c.pageOfLine(line)
			switch {
			case page == charset.UTF8:
				dst = appendValid(dst, line)
				continue
			case !unfinished:
				dst = page.AppendUTF8(dst, line)
				continue
			}
			c.decoder = page.NewDecoder()
		}
		dst = c.appendPiece(dst, line, unfinished)
	}
	return dst
}

func (c *pageConverter) pageOfLine(line []byte) charset.Encoding {
	if utf8.Valid(line) {
		c.readings = c.context.Disguised(c.readings[:0], line)
		if len(c.readings) == 0 {
			return cmp.Or(shiftedPage(line), charset.UTF8)
		}
		return c.readings[0]
	}
	readings, ok := c.context.Expected(c.readings[:0], line)
	if !ok || codepage.HoldsUTF8(line) {
		readings = c.context.Readings(readings[:0], line)
	}
	c.readings = readings
	if len(readings) == 0 {
		return charset.UTF8
	}
	return readings[0]
}

// appendPiece converts the next piece of a long line.
func (c *pageConverter) appendPiece(dst, piece []byte, unfinished bool) []byte {
	c.cut = append(c.cut, piece...)
	for rest := c.cut; ; {
		dst = slices.Grow(dst, 2*len(rest)+utf8.UTFMax)
		written, read, err := c.decoder.Transform(dst[len(dst):cap(dst)], rest, !unfinished)
		dst, rest = dst[:len(dst)+written], rest[read:]
		if !errors.Is(err, transform.ErrShortDst) {
			c.cut = append(c.cut[:0], rest...)
			break
		}
	}
	if !unfinished {
		c.decoder = nil
	}
	return dst
}

// finish ends a long line early, where the input turns binary.
func (c *pageConverter) finish(dst []byte) []byte {
	if c.decoder == nil {
		return dst
	}
	return c.appendPiece(dst, nil, false)
}

// appendValid appends text with U+FFFD for each byte that is not part of valid UTF-8.
func appendValid(dst, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		dst, text = utf8.AppendRune(dst, r), text[size:]
	}
	return dst
}
