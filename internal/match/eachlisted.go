package match

import (
	"cmp"
	"iter"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/text"
)

// eachListed finds the matches of each needle of a long list in disguise, which
// has too many to search for one by one. It is for one goroutine.
type eachListed struct {
	engines map[*Pattern]*regex.Matcher
	ends    map[int]int // of each needle's latest match
	match   []byte
	loose   looseNeedles
}

// each visits every place where a match starts, and asks which needles start its text.
func (l *eachListed) each(ms *Matchers, t Text, e charset.Encoding, found func(needle int, hit Hit) bool) (failure error) {
	if l.ends == nil {
		l.engines, l.ends = map[*Pattern]*regex.Matcher{}, map[int]int{}
	}
	clear(l.ends)
	p := ms.pattern.forEncoding(e)
	if l.engines[p] == nil {
		l.engines[p] = p.parsed.NewMatcher(text.UTF8, !p.hasCR)
	}
	it := ms.pattern.Iterate(ms.For(e), t, e)
	it.overlap = true
	for hit, err := it.Next(); hit.Start >= 0; hit, err = it.Next() {
		failure = cmp.Or(failure, err)
		l.match = hit.Encoding.AppendUTF8(l.match[:0], t.Data[hit.Start:hit.End])
		for pattern, length := range l.prefixes(p) {
			needle, own := p.spec.source(pattern).Needle, hit
			if hit.Start < l.ends[needle] {
				continue
			}
			if stored, ok := hit.Encoding.Encode(string(l.match[:length])); ok && length < len(l.match) {
				own.End = min(hit.Start+len(stored), hit.End)
			}
			if l.ends[needle] = own.End; !found(needle, own) {
				return failure
			}
		}
	}
	return failure
}

// prefixes yields the patterns that start the text of the latest match, with their lengths.
func (l *eachListed) prefixes(p *Pattern) iter.Seq2[int, int] {
	return func(yield func(pattern, length int) bool) {
		if p.loose != nil {
			for _, m := range l.loose.starting(p, l.match) {
				if !yield(m.Needle, m.End) {
					return
				}
			}
		}
		l.engines[p].Prefixes(l.match)(yield)
	}
}
