package kernel

import (
	"slices"
	"unicode/utf8"
)

// In UTF-8 a few letters have a case variant of another length: U+017F for s,
// U+212A for k, U+1C80 for в. One of them in a match moves everything after it,
// which no filter with fixed distances can follow. They are very rare, so the
// filter ignores them, a second pass over the same bytes looks for them alone,
// and the automaton reads only the text around any that turn up.

// longLetterChunk is how far the first pass may run ahead of the second. It is
// half of a small L1 cache, so that the second pass reads nothing from further.
const longLetterChunk = 16 << 10

// watchFor adds a long spelling to those that nextLong finds. Most needles need
// one filter at most, as related letters share their first two bytes.
func (f *folded) watchFor(spelling []byte) {
	r, _ := utf8.DecodeRune(spelling)
	if slices.Contains(f.long, r) {
		return
	}
	f.long = append(f.long, r)

	lead := literal{shape: []byte{0}, mask: []byte{0}}
	for _, long := range f.long {
		b := string(long)[0]
		lead.shape[0] |= b
		lead.mask[0] |= b ^ spelling[0]
	}
	f.longLead = probes{}
	f.longLead.add(&lead, 0)

	var p probes
	prefix := literal{shape: spelling}
	p.add(&prefix, 0)
	p.add(&prefix, 1)
	if !slices.Contains(f.longProbes, p) {
		f.longProbes = append(f.longProbes, p)
	}
}

// nextLong returns the first position in [from, until) that holds a long
// spelling, or until, which must be less than len(text).
func (f *folded) nextLong(text []byte, from, until int) int {
	// One quick pass clears text in ASCII, Cyrillic and many other scripts.
	from, _ = f.longLead.next(text, from, until, 0)
	for i := 0; i < len(f.longProbes) && from < until; i++ {
		for pos := from; pos < until; pos++ {
			if pos, _ = f.longProbes[i].next(text, pos, until, 0); pos == until {
				break
			}
			if r, _ := utf8.DecodeRune(text[pos:]); slices.Contains(f.long, r) {
				until = pos
			}
		}
	}
	return until
}

// filterAnyLength is filter for a needle whose matches vary in length.
func (l *literal) filterAnyLength(st *State, text []byte, from, until int) (start, end int) {
	length := len(l.shape)
	for from < until {
		stop := from + min(max(longLetterChunk, length), until-from)
		if start, end = l.filter(st, text, from, stop); start >= 0 {
			stop = start
		}
		// Up to its first long letter a match is ordinary, so that letter
		// begins less than the ordinary length after the match does.
		horizon := min(stop+length, len(text)) - 1
		for from < min(stop, horizon) {
			long := l.folded.nextLong(text, from, horizon)
			if long == horizon {
				break
			}
			// Going a needle's length further pays for the overlap between runs.
			past := min(long+length, stop)
			if s, e := l.kmp(text, max(from, long-length+1), past); s >= 0 {
				return s, e
			}
			from = past
		}
		if start >= 0 {
			return start, end
		}
		from = stop
	}
	return -1, -1
}
