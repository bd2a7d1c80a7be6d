package needleset

import (
	"encoding/binary"
	"unicode/utf8"
)

// In UTF-8 a few letters are longer than their folded form: U+212A takes three
// bytes and K one. They move all that follows, so the filters, which look at
// fixed offsets, cannot allow for them without letting much else through. They
// are rare, so a filter of their own looks ahead for them, and every place just
// before one is a candidate.

// The look-ahead starts short, so that a nearby match pays little for it, and
// doubles for as long as the text it covers stays in the first-level cache.
const minLookahead, maxLookahead = 256, 16 << 10

// A lookahead is what one search knows about the long letters ahead of it.
type lookahead struct {
	trusted int // the filters miss no match that starts before this
	doubted int // from trusted up to here, any place is a candidate
	span    int
}

// newLongLetters returns a filter for the first two bytes of the long letters in
// orbits, or nil if there are none.
func newLongLetters(orbits [][]rune) *teddy {
	var p *planner
	for _, orbit := range orbits {
		for _, member := range orbit[1:] {
			if utf8.RuneLen(member) == utf8.RuneLen(orbit[0]) {
				continue
			}
			if p == nil {
				p = &planner{buckets: make([]shape, bucketCount)}
			}
			units := p.opts.appendUnits(nil, member)
			p.add(&p.buckets[units[0]%bucketCount], 0, units)
		}
	}
	if p == nil {
		return nil
	}
	return p.teddy([]int{0, 1})
}

// filterFolded is filter for a set that has long letters.
func (s *Set) filterFolded(st *State, lanes *chunk, ahead *lookahead, text []byte, at, stop int) int {
	for at < stop {
		switch {
		case at < ahead.trusted:
			trusted := min(ahead.trusted, stop)
			if at = s.filter(st, lanes, text, at, trusted); at < trusted {
				return at
			}
			at = trusted
		case at < ahead.doubted:
			return at
		default:
			ahead.span = min(max(2*ahead.span, minLookahead), maxLookahead)
			horizon := at + min(ahead.span, len(text)-at)
			before := min(reach, s.maxLen)
			switch long := s.nextLongLetter(text, at, horizon); {
			case long < horizon:
				ahead.trusted, ahead.doubted = long-before, long+1
			case horizon < len(text):
				ahead.trusted = horizon - before
			default:
				ahead.trusted = stop
			}
		}
	}
	return at
}

// nextLongLetter returns the first offset from at on that may hold a long letter,
// or at least stop.
func (s *Set) nextLongLetter(text []byte, at, stop int) int {
	if !haveVector {
		for stop-at >= 8 && binary.LittleEndian.Uint64(text[at:])&0x8080_8080_8080_8080 == 0 {
			at += 8
		}
	}
	return s.longLetters.next(minProbes, text, at, stop)
}
