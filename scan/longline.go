package scan

import (
	"bytes"
	"errors"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// ErrLongLine is in the error that Sink.Skipped gets for a line longer than
// Options.MaxLine, if that line had to be shown or held for a regular expression.
var ErrLongLine = errors.New("longer than the limit")

// binarySlice is how much of a binary line a regular expression is sure to see
// at once. Beyond it the line is cut at a run of NULs, so that the empty
// stretches of a memory image need no memory. No block is this long, so the
// cuts do not depend on blocks.
const binarySlice = 2 * maxBlockSize

// A longLine is a line that arrives in pieces.
type longLine struct {
	run    decode.Run // of its first piece
	length int64
	units  int64 // its length in UTF-16, if wanted

	// What is held of it, after a margin of lo bytes; nothing once it is too long.
	held     []byte
	lo       int
	borrowed bool // held is part of Input.Data
	overflow bool
	scanned  int // how much of held is known to have no place for a cut
}

// hold adds a piece to what is held, with the margins of the first and the last.
// As long as the line lies within memory, the start of the input, nothing is copied.
func (l *longLine) hold(p *part, limit int, memory []byte) {
	data := p.text.Data
	if !p.Continues {
		if l.borrowed {
			l.held = nil
		}
		*l = longLine{run: p.Run, held: append(l.held[:0], data[:p.text.Lo]...), lo: p.text.Lo}
	}
	l.length += int64(p.Len)
	l.run.Encoding, l.run.Doubt = p.Encoding, p.Doubt
	if l.overflow = l.overflow || l.length > int64(limit); l.overflow {
		l.held = nil
		return
	}
	if data = data[p.text.Lo:]; p.Unfinished {
		data = p.body()
	}
	if end := p.Offset + int64(len(data)); end <= int64(len(memory)) {
		l.held, l.borrowed = memory[l.run.Offset-int64(l.lo):end:end], true
		return
	}
	if need := len(l.held) + len(data); need > cap(l.held) {
		// Doubling copies less, and leaves less garbage, than append's growth.
		l.held = append(make([]byte, 0, need+min(need, max(limit-need, 0))), l.held...)
	}
	l.held, l.borrowed = append(l.held, data...), false
}

func (l *longLine) text() match.Text {
	if l.overflow {
		return match.Text{}
	}
	return match.Text{Data: l.held, Lo: l.lo, Hi: l.lo + int(l.length)}
}

// commitPiece takes a searched piece of a line, in the modes that select lines.
func (j *job) commitPiece(p *part) {
	if !p.Continues {
		j.pieces = pieces{offset: p.Offset, index: j.units}
	}
	s, first, whole := &j.pieces, false, j.showsText(p.Encoding)
	showsMatches := !whole && !j.opts.Invert && !j.quiet(p.Encoding) && !j.full()
	if showsMatches && s.held && s.matched {
		j.showHeldMatches()
	}
	if s.held = whole; j.opts.Invert && j.opts.Binary == BinaryMatches {
		s.head = append(s.head, p.body()[:min(p.Len, headLen-len(s.head))]...)
	}
	for _, h := range p.hits {
		if s.failed = s.failed || h.failed; h.failed {
			j.skipFailed(p, h)
		} else {
			first, s.matched = !s.matched, true
		}
	}
	if whole {
		j.long.hold(p, j.opts.MaxLine, j.in.Data)
	}
	l := j.lineAt(p, p.text.Lo, p.text.Hi, 0)
	selected := s.matched != j.opts.Invert && (s.matched || !s.failed)
	if showsMatches && len(p.hits) > 0 && s.matched {
		j.showSelected(l)
	}
	// A search for any line need not wait for this one to end.
	early := first && selected && (j.opts.Mode == AnyLine || j.opts.Mode == Lines && j.quiet(p.Encoding))
	if p.Unfinished && !early {
		return
	}
	l.Offset, l.length, l.index, l.text = s.offset, p.Offset+int64(p.Len)-s.offset, s.index, match.Whole(s.head)
	if whole {
		l.text, l.detached, l.piece = j.long.text(), true, false
		if j.opts.Before > 0 {
			j.long.held = nil  // the line may be kept as context
			j.context.detach() // which would not look past it later
		}
	}
	j.offer(l, selected)
}

// showHeldMatches shows the start of a line that was held as text and has now
// turned binary, so that its matches are not lost.
func (j *job) showHeldMatches() {
	l, s := &j.long, &j.pieces
	if l.overflow {
		j.skipLong(s.offset)
		return
	}
	j.showSelected(&Line{
		Number: j.line + 1, Offset: s.offset, Encoding: decode.Binary,
		text: l.text(), length: l.length, index: s.index, piece: true, job: j,
	})
}

// headLen is how much of a binary line is sure to be shown under BinaryMatches
// and Invert, where no match can stand for it.
const headLen = 256

// pieces is what is known of a line that is searched in pieces.
type pieces struct {
	offset, index   int64
	matched, failed bool
	held            bool   // the last piece was added to job.long
	head            []byte // see headLen
}

// gather collects the pieces of a line that can only be searched whole, and
// then searches and commits it.
func (j *job) gather(p *part) {
	l := &j.long
	if l.hold(p, j.opts.MaxLine, j.in.Data); j.opts.Indexes {
		l.units += int64(p.Encoding.UTF16Len(p.body()))
	}
	if p.Encoding == decode.Binary && !j.showsText(p.Encoding) {
		j.sliceBinary()
	}
	switch {
	case p.Unfinished || j.done:
	case l.overflow:
		j.skipLong(l.run.Offset)
		j.line++
		j.units += l.units
		if l.run.Continues && j.pieces.matched && !j.opts.Invert && !j.opts.selectsMatches() {
			j.offer(&Line{Offset: j.pieces.offset, Encoding: p.Encoding, job: j}, true)
		} else {
			j.passOver(p.Encoding)
		}
	default:
		j.searchHeld(l.text(), false)
		j.context.detach()
	}
}

// sliceBinary searches and lets go of the leading slices of a held binary line.
func (j *job) sliceBinary() {
	l := &j.long
	for !l.overflow && !j.done && l.length > binarySlice {
		body := l.held[l.lo : l.lo+int(l.length)]
		from := max(l.scanned, binarySlice)
		// Three NULs hold a NUL unit at either alignment, which no wide string does.
		nuls := bytes.Index(body[from:], []byte{0, 0, 0})
		if nuls < 0 {
			l.scanned = len(body) - 2
			return
		}
		cut := from + nuls + 2
		units := j.units
		j.searchHeld(match.Text{Data: l.held[:l.lo+cut+1], Lo: l.lo, Hi: l.lo + cut}, true)
		l.units -= j.units - units
		if rest := l.held[l.lo+cut:]; l.borrowed {
			l.held = rest
		} else {
			l.held = l.held[:copy(l.held, rest)]
		}
		l.lo, l.scanned, l.length = 0, 0, l.length-int64(cut)
		l.run.Offset, l.run.Continues = l.run.Offset+int64(cut), true
	}
}

func (j *job) searchHeld(text match.Text, unfinished bool) {
	p := part{Run: j.long.run, text: text}
	p.Len, p.Unfinished = text.Hi-text.Lo, unfinished
	j.spare = j.worker.search(&p, j.spare[:0], maxHits/16)
	j.commit(&p)
}
