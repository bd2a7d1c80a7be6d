package codepage

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text/window"
)

// Text is not proved to be UTF-8 where it is plain, as simd.PlainBytes defines that but for
// byte order marks: detection has seen as much already, and text in a page is hardly ever so.

// AllStored reports whether it is quick to tell that all the text is read as it is stored.
func (d *Detector) AllStored() bool {
	t := &d.text
	switch {
	case d.policy.None() || d.binary && d.policy.NoDetection:
		return true
	case !t.IsPlain() || !shortcut.On("plain-text"):
		return false
	case t.Plain.ASCII:
		return true
	case d.policy.Fallback != charset.Auto || d.evidence.sampled().votes > 0:
		return false
	case t.At >= t.Plain.Lo+History || d.evidence.followsPlain(t):
		return true // every line is amongPlain
	}
	// The lines that are not far enough into the plain text must be valid.
	start := t.Data[:d.framing.End(t.Data, min(t.Plain.Lo+History-t.At, len(t.Data)))]
	return d.evidence.isUTF8Before(t, 0) && simd.ValidPrefix(start) == len(start)
}

// followsPlain reports whether the History before t's plain stretch is plain too.
func (s *surroundings) followsPlain(t *window.Text) bool {
	lo, hi := t.Plain.Lo, t.Plain.Hi
	from := max(lo-History, 0)
	if s.plain.start <= from && from < s.plain.end {
		if s.plain.end > lo {
			return true
		}
		from = s.plain.end - 1
	} else {
		s.plain = interval{from, from}
	}
	if !isPlain(t.Origin.Window[from:min(lo+1, hi)]) {
		return false
	}
	s.plain.end = hi
	return true
}

// amongPlain reports whether a line and the History before it are plain, in an input that
// does not start in a page. It is then read as UTF-8.
func (d *Detector) amongPlain(line interval) bool {
	text := d.text.Before(line.end)
	start := len(text) - (line.end - line.start)
	return isPlain(text[start:]) && d.policy.Fallback == charset.Auto && d.evidence.sampled().votes <= 0 &&
		isPlain(text[max(start-History, 0):])
}

// isPlain reports whether text is plain. It may start inside a character.
func isPlain(text []byte) bool {
	for {
		for len(text) > 0 && !utf8.RuneStart(text[0]) {
			text = text[1:]
		}
		n, _ := simd.PlainBytes(text)
		if n == len(text) || n == 0 || text[n-1] != 0xBB || text[n] != 0xBF {
			return n == len(text)
		}
		text = text[n:]
	}
}
