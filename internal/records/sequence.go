package records

import (
	"bytes"
	"fmt"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
)

// Result sums up what a Sequencer has taken.
type Result struct {
	Selected    int64 // units, or matches in the modes that select those
	End         int64 // the offset just past the last of them
	BinaryMatch bool  // see BinaryQuiet
	FirstNUL    int64 // the offset of the first NUL in binary data, or -1
}

// A Sequencer takes the batches of one input in order, and settles what depends
// on that. Its work on a part does not grow with what the part holds.
//
// Parts pass through up to four stages, each of which may join or cut them:
// strings.go, longline.go, multiline.go and record.go.
type Sequencer struct {
	*Query
	within Range
	result Result
	done   bool

	// What the current call works with.
	selector *Selector
	batch    *Batch

	line, index int64 // line ends and UTF-16 units before the next part
	end         int64 // the input offset after the last part, if units are counted
	sawText     bool
	matchEnd    int64 // of the last match, since the next part may start inside it
	lastString  int64 // where the last wide string that was counted ends

	joins   bool // one of the four stages may hold something
	strings stringList
	long    longLine
	window  lineWindow
	census  *match.Census // nil until the window needs one
	record  openRecord
	context contextState
}

// Start readies s for an input, of which only the units within a range count.
func (s *Sequencer) Start(q *Query, within Range) {
	s.Clear()
	s.Query, s.within, s.result, s.done = q, within, Result{FirstNUL: -1}, false
	s.line, s.index, s.sawText, s.matchEnd, s.lastString = 0, 0, false, -1, -1
}

// Clear lets go of whatever s holds of an input.
func (s *Sequencer) Clear() {
	s.context = contextState{}
	if s.joins { // most inputs are too small to, and would feel the cost
		s.strings, s.long, s.window, s.record, s.joins = stringList{}, longLine{}, lineWindow{}, openRecord{}, false
	}
}

// Result returns the result so far.
func (s *Sequencer) Result() Result { return s.result }

// Done reports whether the rest of the input is of no use.
func (s *Sequencer) Done() bool { return s.done }

// Take settles b, whose parts have been through a Selector. It borrows the
// caller's for what can be searched only now, and keeps no pointer into b.
func (s *Sequencer) Take(selector *Selector, b *Batch) {
	s.selector, s.batch = selector, b
	for i := 0; i < len(b.Parts) && !s.done; i++ {
		s.takePart(&b.Parts[i])
	}
	if b.Stalled && !s.done {
		s.stallWindow()
		s.stallRecord()
	}
	s.keepContext()
	s.keepRecord()
}

// Waits reports whether End has anything to do.
func (s *Sequencer) Waits() bool {
	return s.strings.splitter != nil || s.window.held.length() > 0 || s.record.open || !s.sawText
}

// End settles, into the empty batch b, what was waiting for more input.
func (s *Sequencer) End(selector *Selector, b *Batch, offset int64) {
	s.selector, s.batch = selector, b
	s.endStrings()
	s.closeWindow()
	s.closeRecord()
	// Text with no line still has a place for the empty needle, as in IndexOf.
	if s.Mode.SelectsMatches() && !s.sawText && s.Pattern.HasEmptyNeedle() && s.within.has(offset) {
		s.takeEmptyInput(offset)
	}
}

func (s *Sequencer) takePart(p *Part) {
	s.sawText = true
	s.joins = s.joins || s.Record != nil || p.isPiece() || s.waitsForOrder(p)
	if s.Indexes {
		s.countHole(p)
	}
	if p.Encoding == charset.Binary {
		s.noteBinary(p)
	}
	switch {
	case s.done:
	case p.Offset >= s.within.End && !s.holdsInRange():
		s.done = true
	case s.listsStrings(p.Encoding):
		s.takeBinary(p)
	default:
		s.endStrings()
		s.takeText(p)
	}
}

// countHole counts the zeros that were skipped just before p as units of its encoding.
func (s *Sequencer) countHole(p *Part) {
	zeros := p.Offset - s.end - int64(p.BOMs*len(p.Encoding.BOM()))
	if s.end == 0 {
		zeros -= int64(len(charset.ByBOM(p.Text.Origin.Head.Bytes).BOM()))
	}
	if zeros > 1 { // a single byte is half a unit, left where two encodings meet
		s.index += zeros / int64(p.Encoding.UnitSize())
	}
	s.end = p.offset(p.Text.Hi)
}

// holdsInRange reports whether anything that may have started in the range is
// still waiting for more input.
func (s *Sequencer) holdsInRange() bool {
	end := s.within.End
	return s.record.open || s.long.open && s.long.start < end ||
		s.window.held.length() > 0 && s.window.held.first.Offset < end ||
		s.strings.splitter != nil && s.strings.offset < end
}

// takeText gives p its place in the input, and takes it.
func (s *Sequencer) takeText(p *Part) {
	p.line, p.index = s.line, s.index+int64(p.BOMs)
	s.line, s.index = s.place(p, p.Text.Hi)
	switch {
	case p.isPiece():
		s.takePiece(p)
	case s.waitsForOrder(p):
		s.takeJoined(p)
	default:
		s.takeUnits(p)
	}
}

func (s *Sequencer) noteBinary(p *Part) {
	if s.Binary == BinarySkip {
		s.result.Selected, s.done = 0, true
	}
	if s.result.FirstNUL < 0 {
		// The NUL is among the next 32 KiB at most, and those are in the window.
		rest := p.Text.Origin.Window[len(p.Text.Before(p.Text.Lo)):]
		if i := bytes.IndexByte(rest[:min(len(rest), len(p.body())+len(p.Text.Origin.Head.Bytes))], 0); i >= 0 {
			s.result.FirstNUL = p.Offset + int64(i)
		}
	}
}

// takeUnits takes whole lines that have been searched.
func (s *Sequencer) takeUnits(p *Part) {
	if s.Record != nil {
		s.continueRecord(p)
	}
	for start := p.first; !s.done; {
		s.takeSelection(p, start)
		failed := p.failure
		if failed == nil || s.done {
			break
		}
		s.fail(p, failed)
		s.offer(unit{unsearched: true}, false)
		start = failed.end
		if s.countsStrings(p.Encoding) {
			s.selector.tallyStringsFrom(p, start, 0)
		} else {
			s.selector.selectFrom(s.batch, p, start)
		}
	}
	if s.Record != nil {
		s.openRecords(p)
	}
}

// takeSelection takes p from start on, as far as it has been searched.
func (s *Sequencer) takeSelection(p *Part, start int) {
	switch {
	case s.Mode.SelectsMatches():
		s.result.Selected += s.takeMatches(p, s.room())
		s.result.End, s.done = s.matchEnd, s.room() == 0
	case s.countsStrings(p.Encoding):
		s.takeStrings(p, start)
	case s.tallies():
		s.result.Selected += int64(p.count)
	default:
		s.takeGroups(p, start)
	}
}

// room returns how many more units or matches may be selected.
func (s *Sequencer) room() int64 { return s.MaxCount - s.result.Selected }

// takeGroups takes p's groups, and the unselected units on either side of them.
func (s *Sequencer) takeGroups(p *Part, start int) {
	groups, count := p.groups, int64(p.count)
	if room := min(s.room(), s.selector.limit(p)); count >= room {
		groups, count = s.firstUnits(p, room), room
	}
	if count > 0 {
		s.passOver(p, start, groups[0].start)
		start = groups[len(groups)-1].end
		if s.count(count, p.Encoding, p.offset(start)) {
			s.showBefore()
			s.show(p, groups)
			s.batch.segments[len(s.batch.segments)-1].recorded = p.recorded
			s.context.owed = s.After
		}
	}
	end := p.last
	if p.failure != nil && s.room() > 0 {
		end = p.failure.start
	} else {
		p.failure = nil
	}
	s.passOver(p, start, end)
	s.checkDone()
}

// firstUnits returns p's groups up to its nth selected unit.
func (s *Sequencer) firstUnits(p *Part, n int64) []group {
	for i := 0; n > 0; i++ {
		g := &p.groups[i]
		if int64(g.count) > n {
			u := s.selector.units(p)
			g.end, g.count = u.forward(g.start, g.end, int(n))
		}
		n -= int64(g.count)
		if n == 0 {
			return p.groups[:i+1]
		}
	}
	return nil
}

// count adds selected units that end at an offset, and reports whether they are shown.
func (s *Sequencer) count(n int64, e charset.Encoding, end int64) bool {
	s.result.Selected += n
	s.result.End = end
	if s.shows(e) != showsNothing {
		return true
	}
	if s.Mode == Lines {
		s.result.BinaryMatch, s.done = true, true
	}
	return false
}

func (s *Sequencer) checkDone() {
	s.done = s.done || s.room() == 0 && s.context.owed == 0 && !s.record.shown
}

// show adds groups of p to what the batch shows.
func (s *Sequencer) show(p *Part, groups []group) {
	b := s.batch
	b.segments = append(b.segments, segment{part: p, groups: groups, gap: !s.context.joined})
	b.hasLines, s.context.joined = s.Mode == Lines, true
}

// skip reports something that could not be searched or shown.
func (s *Sequencer) skip(err error) { s.batch.segments = append(s.batch.segments, segment{err: err}) }

func (s *Sequencer) fail(p *Part, f *failure) {
	s.skip(lineError(p.line+int64(p.linesBefore(f.start))+1, f.err))
}

func lineError(number int64, err error) error { return fmt.Errorf("line %d: %w", number, err) }
