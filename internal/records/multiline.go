package records

import (
	"fmt"
	"sort"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
)

// A lineWindow holds the lines in which a match across lines may still start.
// It lets go of them in parts that no match leaves, with their matches listed,
// so that every mode can then treat them as it does any lines.
type lineWindow struct {
	held      joint
	undecided int   // how much was left by the last search
	behind    int   // how much of the text before held belongs to the same stretch
	end       int64 // the input offset after the last part
	touched   bool  // the last match ends where held starts
}

// takeJoined searches and takes whole lines that no Selector could search.
func (s *Sequencer) takeJoined(p *Part) {
	if s.Pattern.Reach() != match.ManyLines {
		s.selector.search(s.batch, p)
		s.takeUnits(p)
		return
	}
	w := &s.window
	if p.Encoding != w.held.first.Encoding && w.held.length() > 0 {
		s.closeWindow()
	}
	if w.held.length() == 0 && (p.Offset != w.end || p.Offsets != nil) {
		w.behind, w.touched = 0, false
	}
	w.held.add(s.Query, p, s.MaxLine)
	w.end = p.offset(p.Text.Hi)
	// Searching again only when the text has doubled keeps the time linear.
	if n := w.held.length(); n >= 2*w.undecided || n > s.MaxLine {
		s.searchWindow(detect.More)
	}
	if w.undecided-s.Margin(p.Encoding, true) > s.MaxLine {
		offset := w.held.first.Offset
		s.closeWindow()
		s.skip(fmt.Errorf("a match from byte %d on may be %w of %d bytes", offset, ErrLongLine, s.MaxLine))
	}
}

// stallWindow takes the lines that are decided, so that a stalled pipe shows them.
func (s *Sequencer) stallWindow() {
	// A writer that only pauses must not have a long window searched again and again.
	const worthRepeating = 1 << 20
	if n := s.window.held.length(); n > 0 && n <= worthRepeating {
		s.searchWindow(detect.Stalled)
	}
}

// closeWindow takes all the lines, since no match goes on after them.
func (s *Sequencer) closeWindow() {
	if s.window.held.length() > 0 && !s.done {
		s.searchWindow(detect.EOF)
	}
	s.window = lineWindow{}
}

// settle returns the matches in p that decide which lines are selected together.
func (s *Sequencer) settle(p *Part, follow detect.End) (hits []match.Hit, pending int, failure *match.Failure) {
	if !s.Detail.EachNeedle || !s.Pattern.NeedlesInterfere() {
		return s.selector.matchers.Settle(p.Text, p.Encoding, follow)
	}
	if s.census == nil {
		s.census = s.Pattern.NewCensus()
	}
	return s.census.Settle(p.Text, p.Encoding, follow)
}

func (s *Sequencer) searchWindow(follow detect.End) {
	w := &s.window
	p := w.held.peek(w.held.length(), min(w.behind, s.History()), 0)
	hits, pending, err := s.settle(p, follow)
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
		s.batch.held += len(p.body())
	}
	w.held.remove(s.Query, p)
	s.selector.search(s.batch, p)
	s.takeUnits(p)
	if err != nil && !s.done {
		s.fail(p, &failure{start: min(err.At, cut), err: err.Err})
	}
}

// pastHits returns the end of the first unit from end on that no match leaves.
// Records are not joined: each one that a match touches is judged by itself.
func (p *Part) pastHits(u *units, end, ceiling int) int {
	for end < ceiling && u.starts == nil {
		i := sort.Search(len(p.Hits), func(i int) bool { return p.Hits[i].Start >= end })
		if i == 0 || p.Hits[i-1].End <= end {
			break
		}
		end = u.end(min(p.Hits[i-1].End, ceiling)-p.framing.Size(), ceiling)
	}
	return end
}

// takeEmptyInput takes the one match that the empty needle has in no text.
func (s *Sequencer) takeEmptyInput(offset int64) {
	p := &Part{Encoding: charset.UTF8, Offset: offset, Listed: true, Hits: []match.Hit{{Encoding: charset.UTF8}}}
	s.result.Selected, s.result.End = 1, offset
	if s.Mode == Offsets {
		s.show(p, s.batch.single(group{count: 1, role: matches}))
	}
}
