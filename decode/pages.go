package decode

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text/window"
)

// appendEightBit appends 8-bit text or binary data, each line from its likeliest reading.
func appendEightBit(dst []byte, pages *codepage.Detector, t window.Text, e charset.Encoding) []byte {
	pages.Reset(t, e.Framing(), e == charset.Binary)
	for at := t.Lo; at < t.Hi; {
		run := pages.Run(at, t.Hi, true)
		page, text := run.Pages[0], t.Data[run.Lead:]
		from, to := at-run.Lead, min(run.End, t.Hi)-run.Lead
		if run.Cell {
			from, to = page.Floor(text, from), page.Floor(text, to)
		}
		switch {
		case page == charset.UTF8:
			dst = appendValid(dst, text[from:to])
		case page.Modal(): // it cannot be read without what comes before
			dst = append(dst, page.AppendUTF8(nil, text[:to])[len(page.AppendUTF8(nil, text[:from])):]...)
		default:
			dst = page.AppendUTF8(dst, text[from:to])
		}
		at = run.End
	}
	return dst
}

// appendValid appends text with U+FFFD for each byte that is not part of valid UTF-8.
func appendValid(dst, text []byte) []byte {
	for {
		n := simd.ValidPrefix(text)
		if dst = append(dst, text[:n]...); n == len(text) {
			return dst
		}
		dst, text = utf8.AppendRune(dst, utf8.RuneError), text[n+1:]
	}
}
