package loose

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// In UTF-16 a letter takes one unit whatever its accents, so its place in a match is known. A
// Teddy can then test the few places that tell the most, and the letters in the others may have
// any accents. That serves even Vietnamese, whose vowels have too many forms to be spelled out.

// isOneUnit reports whether a character is simply one key, and both take one unit of UTF-16.
func (t *table) isOneUnit(r rune) bool {
	e := t.entry(r)
	return e&contextual == 0 && isInPlane(r) && isInPlane(e.key(r))
}

// isInPlane leaves out what stands for invalid text, too.
func isInPlane(r rune) bool { return 0 <= r && r < utf8.RuneError }

// newClasses returns a filter for the starts of matches that passes little else of a sample of
// UTF-16, and a test for the irregular characters that those matches may hold. There must be a
// bucket for each needle. The filter is nil if a needle starts with a longer character.
func (f *Finder) newClasses(sample reader, frequent []rune) (teddy *simd.Teddy, covers func(rune) bool) {
	length := simd.TeddyReach / 2
	for _, n := range f.needles {
		length = min(length, len(n.keys))
		if i := slices.IndexFunc(n.keys, func(key rune) bool { return !isInPlane(key) }); i >= 0 {
			length = min(length, i)
		}
	}
	if length == 0 {
		return nil, nil
	}
	classes := map[rune][]rune{}
	probes := make([]simd.TeddyProbe, 2*length) // one for each byte
	for bucket, n := range f.needles {
		for place, key := range n.keys[:length] {
			if classes[key] == nil {
				classes[key] = f.class(key, frequent)
			}
			for _, r := range classes[key] {
				var room [4]byte
				for i, lane := range sample.form.AppendRune(room[:0], r)[:2] {
					probes[2*place+i].Offset = int64(2*place + i)
					probes[2*place+i].Allow(bucket, lane)
				}
			}
		}
	}
	sortByRarity(probes, sample.data)
	teddy = &simd.Teddy{Wide: true}
	var probed []rune
	for i := range teddy.Probes {
		teddy.Probes[i] = probes[min(i, len(probes)-1)]
		for _, n := range f.needles {
			probed = append(probed, n.keys[teddy.Probes[i].Offset/2])
		}
	}
	return teddy, func(r rune) bool {
		key := f.entry(r).key(r)
		return f.isOneUnit(r) && (!slices.Contains(probed, key) || slices.Contains(classes[key], r))
	}
}

// class returns the characters that a probe for a key is to pass: the regular ones, and the
// frequent. If those are many, the text will have yet others, so it passes all.
func (f *Finder) class(key rune, frequent []rune) []rune {
	const many = 6 // three letters in both cases
	var all, seen []rune
	for _, r := range f.relevant {
		if f.isOneUnit(r) && f.entry(r).key(r) == key {
			if all = append(all, r); slices.Contains(frequent, text.Fold(r)) {
				seen = append(seen, r)
			}
		}
	}
	if len(seen) >= many {
		seen = all
	}
	return text.Orbit(seen, key)
}

// sortByRarity puts those probes first that pass the least of a sample.
func sortByRarity(probes []simd.TeddyProbe, sample []byte) {
	var counts [2][256]int
	for at, lane := range sample {
		counts[at%2][lane]++
	}
	passes := make([]int, len(probes))
	for i := range probes {
		for lane, count := range &counts[i%2] {
			if probes[i].Low[lane&15]&probes[i].High[lane>>4] != 0 {
				passes[i] += count
			}
		}
	}
	slices.SortStableFunc(probes, func(a, b simd.TeddyProbe) int { return cmp.Compare(passes[a.Offset], passes[b.Offset]) })
}

// nextInClasses is nextRegular for a plan that has classes. The candidate is the longest needle
// that is there unit for unit, or is empty if that cannot be told so quickly.
func (s *Scanner) nextInClasses(from int) interval {
	for at := from; ; at, s.misses = at+2, s.misses+1 {
		if at = s.classes.Next(s.data, at, len(s.data), false); at >= len(s.data) {
			return none
		}
		longest := 0
		for _, n := range s.finder.needles {
			same := s.sameUnits(at, n.keys)
			if same == len(n.keys) {
				longest = max(longest, same)
			} else if !isInPlane(n.keys[same]) {
				return interval{at, at}
			}
		}
		if longest > 0 || s.misses >= s.patience {
			return interval{at, at + 2*longest}
		}
	}
}

// sameUnits returns how many units of UTF-16 from an offset on are simply the first of some keys.
func (r *reader) sameUnits(at int, keys []rune) int {
	units := r.data[at:]
	for i, key := range keys[:min(len(keys), len(units)/2)] {
		c := rune(r.form.Unit(units[2*i:]))
		if e := r.entry(c); e&contextual != 0 || e.key(c) != key {
			return i
		}
	}
	return min(len(keys), len(units)/2)
}
