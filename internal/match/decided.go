package match

import (
	"cmp"
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
)

// A Failure is a place at which a matcher gave up.
type Failure struct {
	At  int
	Err error
}

// Decided returns the matches in t, for a pattern that reaches over many lines.
// Unless nothing is to follow t, more lines may change those that start at or
// after pending, and add others there. The failure is the first before pending.
// Unless captures is nil, the Capture of each match that has one is appended to it.
func (ms *Matchers) Decided(t Text, e charset.Encoding, follow detect.End, captures *[]Capture) (hits []Hit, pending int, failure *Failure) {
	last := follow == detect.EOF
	pending = t.Hi
	if !last && ms.pattern.Reach() == ManyLines {
		pending = ms.pending(t, e, follow == detect.Stalled)
	}
	if !last && e == charset.Binary { // a wide string goes on over the ends of 8-bit lines
		pending = max(min(pending, t.Hi-ms.pattern.Margin(e, true)), t.Lo)
	}
	it := ms.pattern.Iterate(ms.For(e), t, e)
	for pending > t.Lo {
		hit, err := it.Next()
		switch {
		case hit.Start >= pending && follow == detect.Stalled && ms.pattern.spec.onlyWraps && e != charset.Binary && err == nil:
			// The line has a match, and is not kept waiting for what might be wrapped text.
			hits, pending = append(hits, hit), ms.pattern.Framing(e).End(t.Data[:t.Hi], max(hit.Start, hit.End-e.UnitSize()))
		case hit.Start < 0 || hit.Start >= pending && !last:
			return hits, pending, failure
		case err == nil:
			if hits = append(hits, hit); captures == nil {
				break
			}
			if c, ok := captureOf(it.matcher); ok {
				c.Start = hit.Start
				*captures = append(*captures, c)
			}
		case failure == nil:
			failure = &Failure{hit.Start, err}
		}
	}
	return nil, pending, nil
}

// NeedlesInterfere reports whether a match of one needle can hide lines that only
// a match of another covers. A disguise spans lines too seldom for that.
func (p *Pattern) NeedlesInterfere() bool {
	return p.Reach() == ManyLines && len(p.spec.Patterns) > 1 && p.spec.source(0).Spelling == ""
}

// Decided is Matchers.Decided for each needle on its own. Matches that overlap come as one.
func (c *EachNeedle) Decided(t Text, e charset.Encoding, follow detect.End) (hits []Hit, pending int, failure *Failure) {
	var all []Hit
	pending = t.Hi
	for _, alone := range c.alone {
		some, undecided, failed := alone.Decided(t, e, follow, nil)
		all, pending, failure = append(all, some...), min(pending, undecided), cmp.Or(failure, failed)
	}
	slices.SortStableFunc(all, func(a, b Hit) int { return cmp.Compare(a.Start, b.Start) })
	for _, hit := range all {
		if last := len(hits) - 1; last >= 0 && hit.Start < hits[last].End {
			hits[last].End = max(hits[last].End, hit.End)
		} else {
			hits = append(hits, hit)
		}
	}
	if failure != nil && failure.At >= pending && follow != detect.EOF {
		failure = nil
	}
	return hits, pending, failure
}

// pending returns the earliest place in t at which more lines could change a match.
// Unless it is to be exact, it may be a few lines early.
func (ms *Matchers) pending(t Text, e charset.Encoding, exact bool) int {
	p := ms.pattern
	if f := p.Framing(e); p.spec.wraps != 0 && t.Hi > t.Lo && f.Terminator == '\n' && e != charset.Binary &&
		!p.spec.wraps.Continues(t.Data[f.Start(t.Data, t.Lo, t.Hi-f.Size()):t.Hi], f.Form) {
		return t.Hi
	}
	lines, bounded := p.newlines, p.fewNewlines
	if !bounded || exact {
		body := t.Slice(t.Lo, t.Hi)
		if !ms.converted.read(ms, &body, e) {
			return ms.pendingInPlace(t, e)
		}
		lines = ms.pendingLines(ms.converted.utf8)
	}
	f, at := p.Framing(e), t.Hi
	for ; lines > 0 && at > t.Lo; lines-- {
		at = f.Start(t.Data, t.Lo, at-f.Size())
	}
	return at
}

func (ms *Matchers) pendingInPlace(t Text, e charset.Encoding) int {
	if ms.probe == nil || ms.probe.encoding != e {
		ms.probe = ms.pattern.newRegexpMatcher(e, ms.pattern.Framing(e), ms.pattern.CRLF(e))
	}
	ms.probe.Reset(t)
	for from := t.Lo; from < t.Hi; {
		hit, pending, err := ms.probe.FindSoFar(from)
		switch {
		case hit.Start < 0:
			return min(max(pending, from), t.Hi)
		case err != nil:
			from = ms.probe.framing.End(t.Data[:t.Hi], hit.Start)
		default:
			from = max(hit.End, hit.Start+e.UnitSize())
		}
	}
	return t.Hi
}

// pendingLines returns how many lines at the end of some converted text are pending.
func (ms *Matchers) pendingLines(converted []byte) int {
	rest := converted[ms.pendingInPlace(Whole(converted), charset.UTF8):]
	f := ms.pattern.Framing(charset.UTF8)
	if len(rest) == 0 || f.Terminated(rest) {
		return f.Count(rest)
	}
	return f.Count(rest) + 1
}
