package records

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
)

// binarySlice is how much of a binary line a regular expression is sure to see
// at once. Beyond it the line is cut at a run of NULs, so that the empty
// stretches of a memory image need no memory. No part is this long, so the cuts
// do not depend on parts.
const binarySlice = 2 << 20

// headLen is how much of a binary line is sure to be shown under BinaryMatches
// and Invert, where no match can stand for it.
const headLen = 256

// A longLine is a line that arrives in pieces. They are held only if the line
// is to be shown, or cannot be searched piece by piece.
type longLine struct {
	unit
	open     bool
	gathers  bool // it is searched only once it is whole
	held     joint
	scanned  int  // how much of held is known to have no place for a cut
	searched bool // some of it has been, as found says
	found    findings
	failed   bool
	settled  bool  // it was selected before its end
	head     *Part // see headLen
}

// takePiece takes the next piece of a long line.
func (s *Sequencer) takePiece(p *Part) {
	l := &s.long
	if !p.Continues || !l.open {
		*l = longLine{unit: unit{start: p.Offset}, open: true}
	}
	l.end, l.encoding, l.open = p.offset(p.Text.Hi), p.Encoding, p.Unfinished
	switch {
	case !s.within.has(l.start) && s.Record == nil && s.Pattern.Reach() != match.ManyLines:
	case l.gathers:
		s.gatherPiece(p)
	case !s.waitsForOrder(p):
		s.takeSearchedPiece(p)
	case l.searched && (l.tooLong || s.shows(p.Encoding) != showsText):
		// The pieces before this rewritten one are gone, so it has to stand alone.
		s.selector.search(s.batch, p)
		s.takeSearchedPiece(p)
	default:
		l.gathers, l.searched, l.found = true, false, findings{}
		s.gatherPiece(p)
	}
	if !p.Unfinished {
		*l = longLine{}
	}
}

// endLongLine gives the long line, if one is open, the ending that it lacks.
func (s *Sequencer) endLongLine(head *match.Head) {
	l := &s.long
	if !l.open {
		return
	}
	ending, _ := l.encoding.Encode(string(s.Pattern.Framing(l.encoding).Terminator))
	p := &Part{
		Text:     match.Text{Data: ending, Hi: len(ending), Origin: &match.Origin{Head: head, Window: ending}},
		Encoding: l.encoding, Offset: l.end, Offsets: unstored{}, Stable: true, NoMargins: true, Continues: true,
	}
	s.selector.Select(s.batch, p)
	s.takeText(p)
}

// unstored is the OffsetMap of text that the input does not hold.
type unstored struct{}

// Stored implements OffsetMap.
func (unstored) Stored(int) int { return 0 }

// holdPiece adds p to what is held, unless that makes too much.
func (s *Sequencer) holdPiece(p *Part) {
	l := &s.long
	l.tooLong = l.tooLong || l.held.length()+len(p.body()) > s.MaxLine
	if l.tooLong {
		l.held = joint{}
		return
	}
	l.held.add(s.Query, p, s.MaxLine)
}

// release returns the first n bytes of what is held, as a part.
func (s *Sequencer) release(n, after int) *Part {
	held, before := &s.long.held, 0
	if s.long.encoding == charset.Binary {
		before = s.Margin(charset.Binary, false)
	} else {
		after = 0
	}
	p := held.peek(n, before, after)
	if !held.borrowed {
		s.batch.held += n
	}
	held.remove(s.Query, p)
	return p
}

func (s *Sequencer) releaseAll() *Part {
	return s.release(s.long.held.length(), s.Margin(s.long.encoding, true))
}

// gatherPiece holds a piece that cannot be searched by itself, and searches the
// line once it is complete.
func (s *Sequencer) gatherPiece(p *Part) {
	l := &s.long
	s.holdPiece(p)
	if p.Encoding == charset.Binary && s.shows(p.Encoding) != showsText && s.Record == nil {
		s.sliceBinary()
	}
	switch {
	case p.Unfinished || s.done:
	case l.tooLong:
		s.skipLine(p)
	case l.searched:
		s.searchSlice(s.releaseAll(), false)
	default:
		s.takeJoined(s.releaseAll())
	}
}

// skipLine gives up on a line that is too long to be searched. Last is its last piece.
func (s *Sequencer) skipLine(last *Part) {
	l := &s.long
	s.closeWindow()
	s.skipLong(l.start)
	switch {
	case s.Record != nil:
		s.record.grow(last, l.start, l.end, s.MaxLine)
		s.record.unsearched, s.record.tooLong, s.record.excerpts = true, false, nil
	case s.Mode.SelectsMatches() || l.settled:
	default:
		s.offer(unit{start: l.start, end: l.end, encoding: l.encoding, unsearched: true}, s.selectsEarly(l.found))
	}
}

// sliceBinary searches and lets go of the leading slices of a held binary line.
func (s *Sequencer) sliceBinary() {
	l := &s.long
	for !s.done && l.held.length() > binarySlice {
		body, from := l.held.body(), max(l.scanned, binarySlice)
		// Three NULs hold a NUL unit at either alignment, which no wide string does.
		nuls := bytes.Index(body[from:], []byte{0, 0, 0})
		if nuls < 0 {
			l.scanned = len(body) - 2
			return
		}
		l.scanned = 0
		s.searchSlice(s.release(from+nuls+2, 1), true)
	}
}

// searchSlice searches a stretch of a held line as if it were one of its pieces.
func (s *Sequencer) searchSlice(p *Part, unfinished bool) {
	s.closeWindow()
	p.Continues, p.Unfinished = s.long.searched, unfinished
	s.selector.search(s.batch, p)
	s.notePiece(p)
}

// takeSearchedPiece takes a piece that a Selector has searched.
func (s *Sequencer) takeSearchedPiece(p *Part) {
	l := &s.long
	switch shows := s.shows(p.Encoding); {
	case shows == showsText:
		s.holdPiece(p)
	case l.tooLong || l.held.length() > 0:
		// The line was held as text and has turned binary. Its matches so far must not be lost.
		if shows == showsMatches && s.selectsEarly(l.found) && s.room() > 0 {
			s.showHeldMatches()
		}
		l.held, l.tooLong = joint{}, false
	}
	s.notePiece(p)
}

func (s *Sequencer) showHeldMatches() {
	l := &s.long
	if l.tooLong {
		s.skipLong(l.start)
		return
	}
	l.held.first.Encoding, l.held.first.framing = charset.Binary, s.Pattern.Framing(charset.Binary)
	p := s.releaseAll()
	p.Unfinished = true
	s.selector.search(s.batch, p)
	s.takeMatches(p, Unlimited)
}

// notePiece adds what was found in a piece to its line, and offers the line as
// soon as it is known whether that is selected.
func (s *Sequencer) notePiece(p *Part) {
	l := &s.long
	l.searched = true
	l.found.add(p.found)
	switch {
	case s.Mode.SelectsMatches() || s.countsStrings(p.Encoding):
		s.takeSelection(p, p.Text.Lo)
	case s.room() > 0:
		s.takeMatches(p, Unlimited)
	}
	if p.failure != nil {
		s.fail(p, p.failure)
		l.failed = true
	}
	shows := s.shows(p.Encoding)
	if s.Invert && s.Binary == BinaryMatches && l.head == nil {
		l.head, _ = s.keep(p, p.Text.Lo, min(p.Text.Hi, p.Text.Lo+headLen))
	}
	// A search for any line need not wait for this one to end.
	early := shows == showsNothing && s.Mode != CountLines && s.selectsEarly(l.found)
	if s.Mode.SelectsMatches() || l.settled || p.Unfinished && !early {
		return
	}
	l.settled = true
	isSelected := s.selects(l.found) && (!l.failed || s.selectsEarly(l.found))
	switch {
	case shows == showsText && !l.tooLong:
		l.excerpts = wholeOf(s.releaseAll())
	case shows == showsMatches && l.head != nil && p.Encoding == charset.Binary:
		l.head.Encoding, l.head.Continues, l.head.Unfinished, l.head.Overlong = charset.Binary, false, false, false
		l.head.Text.Hi = min(l.head.Text.Hi, l.head.Text.Lo+headLen)
		l.excerpts = wholeOf(l.head)
	}
	s.offer(l.unit, isSelected)
}

func wholeOf(p *Part) []excerpt { return []excerpt{{part: p, start: p.Text.Lo, end: p.Text.Hi}} }
