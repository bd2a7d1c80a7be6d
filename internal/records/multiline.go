package records

import (
	"fmt"
	"sort"

	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
)

// A lineWindow holds the lines in which a match across lines may still start.
// It lets go of them in parts that no match leaves, with their matches listed,
// so that every mode can then treat them as it does any lines.
type lineWindow struct {
	*scope
	next *recordJoiner
	out  *collector
	heldLines
}

type heldLines struct {
	held      joinBuffer
	undecided int   // how much was left by the last search
	behind    int   // how much of the text before held belongs to the same stretch
	end       int64 // the input offset after the last part
	touched   bool  // the last match ends where held starts
}

// take searches and takes whole lines that no Selector could search.
func (w *lineWindow) take(p *Part) {
	if w.Pattern.Reach() != match.ManyLines {
		w.selector.search(w.batch, p)
		w.next.take(p)
		return
	}
	if p.Encoding != w.held.first.Encoding && w.held.length() > 0 {
		w.close()
	}
	if w.held.length() == 0 && (p.Offset != w.end || p.Offsets != nil) {
		w.behind, w.touched = 0, false
	}
	w.held.add(w.Query, p, w.MaxLine)
	w.end = p.offset(p.Text.Hi)
	// Searching again only when the text has doubled keeps the time linear.
	if n := w.held.length(); n >= 2*w.undecided || n > w.MaxLine {
		w.search(detect.More)
	}
	if w.undecided-w.Margin(p.Encoding, true) > w.MaxLine {
		offset := w.held.first.Offset
		w.close()
		w.batch.addError(fmt.Errorf("a match from byte %d on may be %w of %d bytes", offset, ErrLongLine, w.MaxLine))
	}
}

// stall takes the lines that are decided, so that a stalled pipe shows them.
func (w *lineWindow) stall() {
	// A writer that only pauses must not have a long window searched again and again.
	const worthRepeating = 1 << 20
	if n := w.held.length(); n > 0 && n <= worthRepeating {
		w.search(detect.Stalled)
	}
}

// close takes all the lines, since no match goes on after them.
func (w *lineWindow) close() {
	if w.held.length() > 0 && !w.out.done {
		w.search(detect.EOF)
	}
	w.heldLines = heldLines{}
}

// matches returns the matches in p that decide which lines are selected together.
func (w *lineWindow) matches(p *Part, follow detect.End) (hits []match.Hit, pending int, failure *match.Failure) {
	if !w.Detail.EachNeedle || !w.Pattern.NeedlesInterfere() {
		var captures *[]match.Capture
		if w.Detail.Groups || w.Template != nil && w.Template.UsesGroups() || w.tellsNeedles() {
			captures = &p.captures
		}
		return w.selector.matchers.Decided(p.Text, p.Encoding, follow, captures)
	}
	return w.selector.eachNeedle().Decided(p.Text, p.Encoding, follow)
}

func (w *lineWindow) search(follow detect.End) {
	p := w.held.peek(w.held.length(), min(w.behind, w.History()), 0)
	hits, pending, err := w.matches(p, follow)
	data, f := p.Text.Data, p.framing
	cut := p.Text.Hi
	if pending < cut {
		cut = f.Start(data, p.Text.Lo, pending)
		for len(hits) > 0 && (hits[len(hits)-1].End > cut || hits[len(hits)-1].Start == cut) {
			cut, hits = min(cut, f.Start(data, p.Text.Lo, hits[len(hits)-1].Start)), hits[:len(hits)-1]
		}
	}
	w.undecided = p.Text.Hi - cut
	if cut == p.Text.Lo {
		return
	}
	if w.touched && len(hits) > 0 && hits[0].End == p.Text.Lo { // no empty match touches another
		hits = hits[1:]
	}
	w.touched = len(hits) > 0 && hits[len(hits)-1].End == cut
	p.Text.Hi, p.Listed, p.Hits = cut, true, hits
	w.behind += len(p.body())
	if !w.held.borrowed {
		w.batch.held += len(p.body())
	}
	w.held.remove(w.selector, p)
	w.selector.search(w.batch, p)
	w.next.take(p)
	if err != nil && !w.out.done {
		w.out.fail(p, &failure{start: min(err.At, cut), err: err.Err})
	}
}

// Capture returns what was noted of the match at a position when it was found, or nil.
func (p *Page) Capture(at int) *match.Capture {
	all := p.part.captures
	if i := sort.Search(len(all), func(i int) bool { return all[i].Start >= at }); i < len(all) && all[i].Start == at {
		return &all[i]
	}
	return nil
}

// pastHits returns the end of the first unit from end on that no match leaves.
// Records are not joined: each one that a match touches is judged by itself.
func (p *Part) pastHits(u *units, end, ceiling int) int {
	for end < ceiling && u.starts == nil {
		i := sort.Search(len(p.Hits), func(i int) bool { return p.Hits[i].Start >= end })
		if i == 0 || p.Hits[i-1].End <= end || p.Hits[i-1].WiderThan(p.framing) {
			break
		}
		end = u.end(min(p.Hits[i-1].End, ceiling)-p.framing.Size(), ceiling)
	}
	return end
}
