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

// A lineJoiner takes the pieces of long lines. A line that can only be searched
// whole goes on to the window; any other is judged here, by what its pieces hold.
type lineJoiner struct {
	*scope
	next    *lineWindow
	records *recordJoiner
	out     *collector
	longLine
}

// A longLine is a line that arrives in pieces. They are held only if the line
// is to be shown, or cannot be searched piece by piece.
type longLine struct {
	unit
	open     bool
	gathers  bool // it is searched only once it is whole
	held     joinBuffer
	scanned  int  // how much of held is known to have no place for a cut
	searched bool // some of it has been, as found says
	found    findings
	failed   bool
	offered  bool  // it was selected before its end
	head     *Part // see headLen
}

// take takes the next piece of a long line.
func (l *lineJoiner) take(p *Part) {
	if !p.Continues || !l.open {
		l.longLine = longLine{unit: unit{start: p.Offset}, open: true}
	}
	l.end, l.encoding, l.open = p.offset(p.Text.Hi), p.Encoding, p.Unfinished
	if l.seeksNUL(p) && l.nul == 0 {
		if i := bytes.IndexByte(p.body(), 0); i >= 0 {
			l.nul = p.offset(p.Text.Lo + i)
		}
	}
	switch {
	case !l.within.has(l.start) && l.Record == nil && l.Pattern.Reach() != match.ManyLines:
	case l.gathers:
		l.gatherPiece(p)
	case !l.waitsForOrder(p):
		l.takeSearchedPiece(p)
	case l.searched && l.shows(p.Encoding) != showsText && l.shifts(p):
		l.gathers = true // the rest of the line
		l.gatherPiece(p)
	case l.searched && (l.tooLong || l.shows(p.Encoding) != showsText):
		// The pieces before this rewritten one are gone, so it has to stand alone.
		l.selector.search(l.batch, p)
		l.takeSearchedPiece(p)
	default:
		l.gathers, l.searched, l.found = true, false, findings{}
		l.gatherPiece(p)
	}
	if !p.Unfinished {
		l.longLine = longLine{}
	}
}

// shows is Query.shows for the line in hand.
func (l *lineJoiner) shows(e charset.Encoding) showing {
	if l.hides(e) || l.nul > 0 {
		return showsNothing
	}
	return l.Query.shows(e)
}

// holdPiece adds p to what is held, unless that makes too much.
func (l *lineJoiner) holdPiece(p *Part) {
	l.tooLong = l.tooLong || l.held.length()+len(p.body()) > l.MaxLine
	if l.tooLong {
		l.held = joinBuffer{}
		return
	}
	l.held.add(l.Query, p, l.MaxLine)
}

// release returns the first n bytes of what is held, as a part.
func (l *lineJoiner) release(n, after int) *Part {
	held, before := &l.held, 0
	if l.encoding == charset.Binary || l.gathers && l.searched {
		before = l.Margin(l.encoding, false)
	}
	if l.encoding != charset.Binary {
		after = 0
	}
	p := held.peek(n, before, after)
	if !held.borrowed {
		l.batch.held += n
	}
	held.remove(l.selector, p)
	return p
}

func (l *lineJoiner) releaseAll() *Part {
	return l.release(l.held.length(), l.Margin(l.encoding, true))
}

// gatherPiece holds a piece that cannot be searched by itself, and searches the
// line once it is complete.
func (l *lineJoiner) gatherPiece(p *Part) {
	l.holdPiece(p)
	if p.Encoding == charset.Binary && l.shows(p.Encoding) != showsText && l.Record == nil {
		l.sliceBinary()
	}
	switch {
	case p.Unfinished || l.out.done:
	case l.tooLong:
		l.skipLine(p)
	case l.searched:
		l.searchSlice(l.releaseAll(), false)
	default:
		l.next.take(l.releaseAll())
	}
}

// skipLine gives up on a line that is too long to be searched. Last is its last piece.
func (l *lineJoiner) skipLine(last *Part) {
	l.next.close()
	l.refuseLong(l.start)
	switch {
	case l.Record != nil:
		l.records.skip(l.unit, last)
	case l.Mode.SelectsMatches() || l.offered:
	default:
		l.out.offer(unit{start: l.start, end: l.end, encoding: l.encoding, nul: l.nul, unsearched: true}, l.selectsEarly(l.found))
	}
}

// sliceBinary searches and lets go of the leading slices of a held binary line.
func (l *lineJoiner) sliceBinary() {
	for !l.out.done && l.held.length() > binarySlice {
		body, from := l.held.body(), max(l.scanned, binarySlice)
		// Three NULs hold a NUL unit at either alignment, which no wide string does.
		nuls := bytes.Index(body[from:], []byte{0, 0, 0})
		if nuls < 0 {
			l.scanned = len(body) - 2
			return
		}
		l.scanned = 0
		l.searchSlice(l.release(from+nuls+2, 1), true)
	}
}

// searchSlice searches a stretch of a held line as if it were one of its pieces.
func (l *lineJoiner) searchSlice(p *Part, unfinished bool) {
	l.next.close()
	p.Continues, p.Unfinished = l.searched, unfinished
	l.selector.search(l.batch, p)
	l.notePiece(p)
}

// takeSearchedPiece takes a piece that a Selector has searched.
func (l *lineJoiner) takeSearchedPiece(p *Part) {
	switch shows := l.shows(p.Encoding); {
	case shows == showsText:
		l.holdPiece(p)
	case l.tooLong || l.held.length() > 0:
		// The line was held as text and has turned binary. Its matches so far must not be lost.
		if shows == showsMatches && l.selectsEarly(l.found) && l.out.room() > 0 {
			l.showHeldMatches()
		}
		l.held, l.tooLong = joinBuffer{}, false
	}
	l.notePiece(p)
}

func (l *lineJoiner) showHeldMatches() {
	if l.tooLong {
		l.refuseLong(l.start)
		return
	}
	l.held.first.Encoding, l.held.first.framing = charset.Binary, l.Pattern.Framing(charset.Binary)
	p := l.releaseAll()
	p.Unfinished = true
	l.selector.search(l.batch, p)
	l.out.takeMatches(p, Unlimited)
}

// notePiece adds what was found in a piece to its line, and offers the line as
// soon as it is known whether that is selected.
func (l *lineJoiner) notePiece(p *Part) {
	l.searched = true
	l.found.add(p.found)
	switch {
	case l.Mode.SelectsMatches() || l.countsWide(p.Encoding):
		l.out.take(p, p.Text.Lo)
	case l.out.room() > 0:
		l.out.takeMatches(p, Unlimited)
	}
	if p.failure != nil {
		l.out.fail(p, p.failure)
		l.failed = true
	}
	shows := l.shows(p.Encoding)
	if l.Invert && l.Binary == BinaryMatches && l.head == nil {
		l.head, _ = l.selector.keep(p, p.Text.Lo, min(p.Text.Hi, p.Text.Lo+headLen))
	}
	// A search for any line need not wait for this one to end.
	early := shows == showsNothing && l.Mode != CountLines && l.selectsEarly(l.found)
	if l.Mode.SelectsMatches() || l.offered || p.Unfinished && !early {
		return
	}
	l.offered = true
	isSelected := l.selects(l.found) && (!l.failed || l.selectsEarly(l.found))
	switch {
	case shows == showsText && !l.tooLong:
		l.excerpts = wholeOf(l.releaseAll())
	case shows == showsMatches && l.head != nil && p.Encoding == charset.Binary:
		l.head.Encoding, l.head.Continues, l.head.Unfinished, l.head.Overlong = charset.Binary, false, false, false
		l.head.Text.Hi = min(l.head.Text.Hi, l.head.Text.Lo+headLen)
		l.excerpts = wholeOf(l.head)
	}
	l.out.offer(l.unit, isSelected)
}

func wholeOf(p *Part) []excerpt { return []excerpt{{part: p, start: p.Text.Lo, end: p.Text.Hi}} }
