package prefilter

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// LongLetters finds the letters that UTF-8 spells with more bytes than their
// folded form: U+017F for s, U+212A for k, U+1C80 for в.
//
// One of them in a match moves everything after it, which no filter with fixed
// distances can follow. They are very rare, so filters ignore them, a pass of its
// own looks ahead for them, and an exact engine reads the text around any that
// turn up. Goroutines may share a LongLetters, each with a [Lookahead].
type LongLetters struct {
	letters []rune
	reach   int
	lead    simd.Probes // passes the first byte of each
	pairs   simd.Teddy  // passes the first two bytes of each
}

// IsLong reports whether r is a long letter.
func IsLong(r rune) bool { return utf8.RuneLen(r) > utf8.RuneLen(text.Fold(r)) }

// NewLongLetters prepares to find the long cases of the given letters, for a
// filter whose anchors lie within reach bytes of a match's start. It returns nil
// if there are none.
func NewLongLetters(letters []rune, reach int) *LongLetters {
	var long []rune
	var orbit [4]rune
	for _, r := range letters {
		for _, member := range text.Orbit(orbit[:0], r) {
			if IsLong(member) && !slices.Contains(long, member) {
				long = append(long, member)
			}
		}
	}
	if long == nil {
		return nil
	}

	l := &LongLetters{letters: long, reach: reach}
	lead := simd.Shape{Size: 1, Value: []byte{0}, Mask: []byte{0}}
	for _, r := range long {
		spelling := string(r)
		lead.Value[0] |= spelling[0]
		lead.Mask[0] |= spelling[0] ^ string(long[0])[0]
		for i := range l.pairs.Probes {
			offset := i % 2
			l.pairs.Probes[i].Offset = int64(offset)
			l.pairs.Probes[i].Allow(int(spelling[0]%MaxRows), spelling[offset])
		}
	}
	l.lead.Reset(&lead)
	l.lead.Add(&lead, 0)
	return l
}

// The look-ahead starts short, so that a nearby match pays little for it, and
// doubles for as long as the text it covers stays in the first-level cache.
const minLookahead, maxLookahead = 256, 16 << 10

// A Lookahead is what a search knows about the long letters ahead of it in one
// text, through which it must move forwards. The zero value knows nothing.
type Lookahead struct {
	trusted int // a filter misses no match that starts before this
	doubted int // from trusted up to here, it may
	span    int
}

// Stretch returns the end of a stretch that starts at the offset at, which must
// lie in data, and whether a filter finds every match that starts there.
func (l *LongLetters) Stretch(ahead *Lookahead, data []byte, at int) (end int, trusted bool) {
	if at >= ahead.trusted && at >= ahead.doubted {
		l.look(ahead, data, at)
	}
	if at < ahead.trusted {
		return ahead.trusted, true
	}
	return ahead.doubted, false
}

func (l *LongLetters) look(ahead *Lookahead, data []byte, at int) {
	// A span is no shorter than the reach, which pays for reading that far beyond it.
	ahead.span = max(min(2*ahead.span, maxLookahead), minLookahead, l.reach)
	horizon := at + min(ahead.span+l.reach, len(data)-at)
	switch long := l.next(data, at, horizon); {
	case long < horizon:
		ahead.trusted, ahead.doubted = long-l.reach, long+1
	case horizon < len(data):
		ahead.trusted = horizon - l.reach
	default:
		ahead.trusted = len(data)
	}
}

// next returns the first offset in [at, until) that holds a long letter, or at least until.
func (l *LongLetters) next(data []byte, at, until int) int {
	// One quick pass clears text in ASCII, Cyrillic and many other scripts.
	for at = l.lead.Next(data, at, until); at < until; at++ {
		at = l.pairs.Next(data, at, until, false)
		if at >= until {
			break
		}
		r, _ := utf8.DecodeRune(data[at:])
		if slices.Contains(l.letters, r) {
			break
		}
	}
	return at
}
