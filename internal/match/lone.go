package match

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
)

// A loneGuard drops the matches in binary data that are one character, wide or in a code page,
// outside any string. Every program holds such a byte or two by chance.
type loneGuard struct {
	Matcher
	alphabet func() *alphabet
	data     []byte
}

// hasLoneNeedle reports whether a needle is one character beyond ASCII.
func (p *Pattern) hasLoneNeedle() bool {
	return slices.ContainsFunc(slices.Concat(p.List, p.Likely), func(needle string) bool {
		_, size := utf8.DecodeRuneInString(needle)
		return size > 1 && size == len(needle)
	})
}

func (g *loneGuard) Reset(t Text) {
	g.data = t.Data
	g.Matcher.Reset(t)
}

func (g *loneGuard) FindLine(from int) (int, error) {
	hit, err := g.Find(from)
	return hit.Start, err
}

func (g *loneGuard) Find(from int) (Hit, error) {
	for {
		hit, err := g.Matcher.Find(from)
		if hit.Start < 0 || err != nil || !g.isChance(hit) {
			return hit, err
		}
		from = hit.End
	}
}

func (g *loneGuard) isChance(hit Hit) bool {
	const reach = 32 // bytes, on either side
	e, stored := hit.Encoding, g.data[hit.Start:hit.End]
	if len(stored) > 2 || e.Verbatim() || e.UTF16Len(stored) != 1 {
		return false
	}
	lo := max(hit.Start-reach, 0)
	near, at := g.data[lo:min(hit.End+reach, len(g.data))], hit.Start-lo
	if e.IsCodePage() {
		return stored[0] >= utf8.RuneSelf && !inNarrowString(near, at, at+len(stored))
	}
	return !g.alphabet().InString(e.Form(), near, at)
}

// inNarrowString reports whether data[start:end] is in a line of text, or in a string that is
// more than a table of numbers or a row of padding.
func inNarrowString(data []byte, start, end int) bool {
	const shortest, repeats = 4, 3
	code := data[start:end]
	for start > 0 && !legible.IsControl(data[start-1]) && data[start-1] != '\n' {
		start--
	}
	for end < len(data) && !legible.IsControl(data[end]) && data[end] != '\n' {
		end++
	}
	if (start == 0 || data[start-1] == '\n') && (end == len(data) || data[end] == '\n') {
		return true
	}
	s := data[start:end]
	n := bytes.Count(s, code)
	return len(s) >= shortest && (n < repeats || 3*n*len(code) < len(s) && !bytes.Contains(s, bytes.Repeat(code, shortest)))
}
