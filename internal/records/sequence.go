package records

import (
	"bytes"
	"fmt"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// Result sums up what a Sequencer has taken.
type Result struct {
	Selected       int64 // units, or matches in the modes that select those
	End            int64 // the offset just past the last of them
	Dropped        int64 // what Selected was when binary data was skipped
	BinaryMatch    bool  // see BinaryQuiet
	FirstNUL       int64 // the offset of the first NUL in binary data, or -1
	Binary, Mended bool  // some of the input was
}

// A Sequencer takes the batches of one input in order, and decides what depends on
// that. Its work on a part does not grow with what the part holds.
//
// It numbers each part, after rendering it if need be, and gives it to the first of
// these stages that has work to do on it. Each feeds those after it:
//
//	lineJoiner → lineWindow → recordJoiner → collector → contextStage
type Sequencer struct {
	scope
	line, index int64 // line ends and UTF-16 units before the next part
	end         int64 // the input offset after the last part, if units are counted
	sawText     bool

	rendering rendering
	lines     lineJoiner
	window    lineWindow
	records   recordJoiner
	out       collector
	context   contextStage
}

// A scope is what the stages share: the search, and the call in hand.
type scope struct {
	*Query
	within   Range
	selector *Selector
	batch    *Batch

	SkipsBinary bool // as under BinarySkip, whatever the Query says
	lateBinary  bool // the first binary data came after Rules.BinaryHead
}

// seeksNUL reports whether a selected line of p is shown only if it holds no NUL.
func (s *scope) seeksNUL(p *Part) bool {
	return s.lateBinary && p.Encoding == charset.Binary && (s.SkipsBinary || s.Binary == BinaryQuiet && s.Mode == Lines)
}

// hides reports whether lines in an encoding are kept back for being binary.
func (s *scope) hides(e charset.Encoding) bool {
	return e == charset.Binary && s.Binary == BinaryQuiet && !s.lateBinary
}

// Start readies s, which must be new or cleared, for an input of which only the
// units within a range count.
func (s *Sequencer) Start(q *Query, within Range) {
	s.Query, s.within, s.context.scope = q, within, &s.scope
	s.out = collector{scope: &s.scope, context: &s.context, result: Result{FirstNUL: -1}, matchEnd: -1, wideEnd: -1}
	s.SkipsBinary = q.Binary == BinarySkip
	if q.FromStart {
		s.context.owed = q.After
	}
	s.records.scope, s.records.out = &s.scope, &s.out
	s.window.scope, s.window.next, s.window.out = &s.scope, &s.records, &s.out
	s.lines.scope, s.lines.next, s.lines.records, s.lines.out = &s.scope, &s.window, &s.records, &s.out
}

// SetRange changes the range of the units that count.
func (s *Sequencer) SetRange(within Range) { s.within = within }

// SetSelected changes the number of units that have been selected, where several inputs share MaxCount.
func (s *Sequencer) SetSelected(n int64) {
	s.out.result.Selected = n
	s.out.checkDone()
}

// Clear lets go of all that s holds of an input.
func (s *Sequencer) Clear() { *s = Sequencer{} }

// Result returns the result so far.
func (s *Sequencer) Result() Result { return s.out.result }

// Done reports whether the rest of the input is of no use.
func (s *Sequencer) Done() bool { return s.out.done }

// Take decides b, whose parts have been through a Selector. It borrows the
// caller's for what can be searched only now, and keeps no pointer into either.
func (s *Sequencer) Take(selector *Selector, b *Batch) {
	s.selector, s.batch = selector, b
	for i := 0; i < len(b.Parts) && !s.out.done; i++ {
		s.takePart(&b.Parts[i])
	}
	if b.Stalled && !s.out.done {
		s.window.stall()
		s.records.stall()
	}
	s.context.keep()
	s.records.keep()
}

// Waits reports whether End has anything to do.
func (s *Sequencer) Waits() bool {
	return s.rendering.Renderer != nil || s.window.held.length() > 0 || s.records.record.open || !s.sawText
}

// End decides, into the empty batch b, what was waiting for more input.
func (s *Sequencer) End(selector *Selector, b *Batch, offset int64) {
	s.selector, s.batch = selector, b
	s.endRendering()
	s.window.close()
	s.records.close()
	// Text with no line still has a place for the empty needle, as in IndexOf.
	if s.Mode.SelectsMatches() && !s.sawText && s.Pattern.HasEmptyNeedle() && s.within.has(offset) {
		s.out.takeEmptyInput(offset)
	}
}

func (s *Sequencer) takePart(p *Part) {
	if p.Damage != nil {
		s.batch.addError(p.Damage)
		return
	}
	s.sawText = true
	s.out.result.Mended = s.out.result.Mended || p.Offsets != nil
	if s.Indexes {
		s.countHole(p)
	}
	if p.Encoding == charset.Binary {
		s.noteBinary(p)
	}
	switch {
	case s.out.done:
	case p.Offset >= s.within.End && !s.holdsInRange():
		s.out.done = true
	case s.renders(p.Encoding):
		s.render(p)
	default:
		s.endRendering()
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
	return s.records.record.open || s.lines.open && s.lines.start < end ||
		s.window.held.length() > 0 && s.window.held.first.Offset < end ||
		s.rendering.Renderer != nil && s.rendering.Offset() < end
}

// takeText gives p its place in the input, and takes it.
func (s *Sequencer) takeText(p *Part) {
	if p.Restarts {
		s.line = 0
	}
	p.line, p.index = s.line, s.index+int64(p.BOMs)
	s.line, s.index = s.selector.place(p, p.Text.Hi)
	switch {
	case p.isPiece():
		s.lines.take(p)
	case s.waitsForOrder(p):
		s.window.take(p)
	default:
		s.records.take(p)
	}
}

func (s *Sequencer) noteBinary(p *Part) {
	s.lateBinary = s.BinaryHead > 0 && p.Offset >= s.BinaryHead && !s.out.result.Binary
	if s.lateBinary {
		return
	}
	s.out.result.Binary = true
	if s.SkipsBinary {
		s.out.drop()
	}
	if s.out.result.FirstNUL < 0 {
		// The NUL is among the next 32 KiB, or in the buffer that p starts, and so in the window.
		reach := len(p.body()) + len(p.Text.Origin.Head.Bytes) + s.BinaryBuffer
		rest := p.Text.Origin.Window[len(p.Text.Before(p.Text.Lo)):]
		if i := bytes.IndexByte(rest[:min(len(rest), reach)], 0); i >= 0 {
			s.out.result.FirstNUL = p.Offset + int64(i)
		}
	}
}

// refuseLong reports the unit at an offset as too long.
func (s *scope) refuseLong(offset int64) {
	kind := "line"
	if s.Record != nil {
		kind = "record"
	}
	s.batch.addError(fmt.Errorf("the %s at byte %d is %w of %d bytes", kind, offset, ErrLongLine, s.MaxLine))
}
