package decode

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
)

// A Run is a stretch of text in one encoding: whole lines, or one piece of a
// line longer than 32 KiB, cut at a character boundary. BOMs that start a line,
// holes of zeros and stray parts of a unit lie between runs. Where a mistaken byte
// order is put right, a run may start on the last byte of the one before.
type Run struct {
	Offset     int64 // of its first byte in the input
	Len        int
	Encoding   Encoding // UTF8 for all detected 8-bit text, whatever its code page
	BOMs       int      // how many come just before it, the input's leading one not counted
	Doubt      Set      // other encodings that came close; Binary if it is no language at all
	Continues  bool     // it starts inside a line
	Unfinished bool     // its last line goes on in the next run
}

func runOf(r detect.Run) Run {
	return Run{
		Offset: r.Offset, Len: r.Len, Encoding: Encoding(r.Encoding), BOMs: r.BOMs, Doubt: Set(r.Doubt),
		Continues: r.Continues, Unfinished: r.Unfinished,
	}
}

// Set is a set of encodings from UTF8 to Binary.
type Set uint8

// Has reports whether e is in the set.
func (s Set) Has(e Encoding) bool { return detect.Set(s).Has(charset.Encoding(e)) }

// End says what follows the data given to Split.
type End uint8

// The ways that data can end.
const (
	More    = End(detect.More)    // more is on its way: decide nothing that it could change
	Stalled = End(detect.Stalled) // more may come, but not soon: decide on what is here
	EOF     = End(detect.EOF)     // the input ends here
)

// State is where a Splitter stands in an input. The zero State is the start.
// Equal states lead to equal runs.
type State struct{ inner detect.State }

// Offset returns the position of the first byte that is not yet in a run.
func (st State) Offset() int64 { return st.inner.Offset() }

// Encoding returns the encoding of the last run, or Auto at the start.
func (st State) Encoding() Encoding { return Encoding(st.inner.Encoding()) }

// A Splitter divides an input into runs, for a caller who needs to know where
// each encoding is stored; [NewReader] is simpler where the text will do. The
// encoding that it gives a line depends on the state at the line's start and on a
// fixed look-ahead, never on how the input is cut into blocks. It does not mend
// damaged line endings. The zero Splitter detects everything.
type Splitter struct {
	Encoding   Encoding // Auto, or the one to force
	NullData   bool     // NUL ends a line, so only a BOM makes the input wide
	KeepBOM8   bool     // a BOM in 8-bit text is text
	BinaryNULs bool     // in Binary runs NUL ends a line as well
}

func (s *Splitter) inner() *detect.Splitter {
	return &detect.Splitter{
		Encoding: charset.Encoding(s.Encoding), NullData: s.NullData, KeepBOM8: s.KeepBOM8, BinaryNULs: s.BinaryNULs,
	}
}

// Split appends the runs of data, which starts at st.Offset, and returns the
// state after them. It stops at the first line end at or after goal bytes, or
// sooner if the rest cannot be decided yet. Given 80 KiB it
// always makes progress.
func (s *Splitter) Split(runs []Run, data []byte, st State, goal int, end End) ([]Run, State) {
	var room [8]detect.Run
	splitter, batch, start := s.inner(), room[:0], st.Offset()
	for done := 0; done < goal; {
		batch, st.inner = splitter.Split(batch[:0], data[done:], st.inner, goal-done, detect.End(end))
		for _, run := range batch {
			runs = append(runs, runOf(run))
		}
		if st.Offset() == start+int64(done) {
			break
		}
		done = int(st.Offset() - start)
	}
	return runs, st
}

// Guess returns the state in which Split would probably stop, given the goal at.
// Data is the input from its start, and like is a state at an earlier place.
//
// Deprecated: This serves a search on several threads. Use package scan, which does that.
func (s *Splitter) Guess(data []byte, at int, like State) State {
	return State{s.inner().Guess(data, at, like.inner)}
}

// SplitPlain is a short cut through Split for a caller who has read data, which
// starts at st.Offset, and found it plain: no byte outside 1 to 0xEE in UTF-8, no
// unit outside 1 to 0x8FF in UTF-16. It returns a run of as many lines as that
// settles, which may be none, and the state after them.
//
// Deprecated: Use [Splitter.Split], which gives the same lines.
func (s *Splitter) SplitPlain(data []byte, st State) (Run, State) {
	run, after := s.inner().SplitPlain(data, st.inner)
	return runOf(run), State{after}
}
