package match

import (
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
)

// A validRange is a stretch of an input, by its offsets, that is known to be
// clean UTF-8, as simd.CleanUTF8 defines it.
type validRange struct{ from, to int64 }

// Surveys reports whether Survey can do anything.
func (p *Pattern) Surveys() bool { return p.pages.needed() }

// Survey checks the 8-bit text of o between two input offsets, if p's matches
// depend on its being UTF-8, and returns how much of it is clean, which it notes in o.
// That affects only speed: the matchers, the net and the printing then have less to do.
// The check is the slowest pass over such text, so it should be the one that fetches
// it from memory.
func (p *Pattern) Survey(o *Origin, from, to int64) int {
	if !p.pages.needed() {
		return 0
	}
	// Only the lines that hold ASCII needles need a check. That of all is cheaper just
	// where the text is ASCII too.
	if rest := o.Window[from-o.Base:]; p.asciiNeedles() && !simd.MostlyASCII(rest) {
		return 0
	}
	if from < o.valid.from || from > o.valid.to {
		o.valid = validRange{from, from}
	}
	end := min(to-o.Base, int64(len(o.Window)))
	if start := o.valid.to - o.Base; start < end {
		o.valid.to += int64(simd.CleanUTF8(o.Window[start:end]))
	}
	return int(min(o.valid.to, to) - from)
}

// knownValid reports whether a survey has passed Window[lo:hi].
func (o *Origin) knownValid(lo, hi int) bool {
	return o.valid.from <= o.Base+int64(lo) && o.Base+int64(hi) <= o.valid.to
}

// surveyed reports whether all of t's data is known to be plain UTF-8.
func (t Text) surveyed() bool {
	if t.Origin == nil || len(t.Data) == 0 || !utf8.RuneStart(t.Data[0]) {
		return false
	}
	start := len(t.Before(0))
	return t.Origin.knownValid(start, start+len(t.Data))
}

// fitsUTF8 reports whether some clean UTF-8 holds the bytes of s.
func fitsUTF8(s string) bool {
	if strings.ContainsFunc(s, func(r rune) bool { return r < '\t' }) {
		return false
	}
	for range utf8.UTFMax - 1 {
		if s != "" && !utf8.RuneStart(s[0]) {
			s = s[1:]
		}
	}
	for utf8.FullRuneInString(s) {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			return false
		}
		s = s[size:]
	}
	return true
}
