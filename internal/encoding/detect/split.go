package detect

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
)

const (
	// longLine is the furthest that detection looks along one line, and so the
	// length past which a line may be cut into pieces. It is also how far in a
	// NUL makes the whole input binary, as in GNU grep.
	longLine = 32 << 10

	// horizon is how far detection looks past something suspect, and how far
	// before a NUL wide text may have started. Chinese prose has a NUL byte in
	// every few hundred.
	horizon = 4 << 10

	// formerSpan is how long after a change the encoding before it is remembered.
	// It is short so that Guess can work it out from the text nearby.
	formerSpan = 2 << 10

	// maxRuns bounds the runs of one call of Split, and so its caller's memory,
	// where every line is a run.
	maxRuns = 1024
)

// End says what follows the data given to Split.
type End uint8

// The ways that data can end.
const (
	More    End = iota // more is on its way: decide nothing that it could change
	Stalled            // more may come, but not soon: decide on what is here
	EOF                // the input ends here
)

// A Run is a stretch of text in one encoding: whole lines, or one piece of a
// line longer than 32 KiB, cut at a character boundary. BOMs that start a line,
// holes of zeros and stray parts of a unit lie between runs. Where a mistaken byte
// order is put right, a run may start on the last byte of the one before.
type Run struct {
	Offset     int64 // of its first byte in the input
	Len        int
	Encoding   Encoding
	BOMs       int    // how many come just before it, the input's leading one not counted
	Doubt      Set    // other encodings that it may be in; Binary if it is no language at all
	Continues  bool   // it starts inside a line
	Unfinished bool   // its last line goes on in the next run
	Plain      bool   // it is known to be plain, as text.MaxPlainUnit or simd.PlainBytes defines that
	Latin1     bool   // it is known to be plain, with each character in one unit up to 0xFF
	Damage     Damage // it must be mended before it is searched

	// BesideDamage says that it is a piece of a line whose other pieces may have
	// to be mended, so that the bytes on either side of it are not its text.
	BesideDamage bool
}

// State is where a Splitter stands in an input. The zero State is the start.
// Equal states lead to equal runs, which lets an input be split in parallel.
type State struct {
	offset      int64
	decided     int64 // lines that start before here keep the encoding and the doubt
	formerUntil int64 // where former is forgotten
	encoding    Encoding
	former      Encoding // the one before the last change, BOM or hole, to which the text may well return
	doubt       Set
	damage      Damage
	midLine     bool
	// orderUnproven says that the other byte order, one byte on, has read the same so far.
	orderUnproven bool
}

// moveTo sets the offset, and forgets what has no bearing from there on.
func (st *State) moveTo(offset int64) {
	st.offset = offset
	if offset >= st.formerUntil {
		st.former, st.formerUntil = Auto, 0
	}
	if offset >= st.decided {
		st.decided = 0
		if !st.midLine {
			st.doubt = 0
		}
	}
}

// changeTo makes e the encoding of the line at offset at, and remembers the one
// before, which after a BOM or a hole may be the same.
func (st *State) changeTo(e Encoding, at int64) {
	if e != st.encoding || st.former == Auto {
		st.former, st.encoding = st.encoding, e
	}
	st.formerUntil = at + formerSpan
}

// Encoding returns the encoding of the last run, or Auto at the start.
func (st State) Encoding() Encoding { return st.encoding }

// Offset returns the position of the first byte that is not yet in a run.
func (st State) Offset() int64 { return st.offset }

// A Splitter divides an input into runs. The encoding that it gives a line
// depends on the state at the line's start and on a fixed look-ahead, never on
// how the input is cut into blocks. The zero Splitter detects everything.
type Splitter struct {
	Encoding   Encoding // Auto, or the one to force
	NullData   bool     // NUL ends a line, so only a BOM makes the input wide
	KeepBOM8   bool     // a BOM in 8-bit text is text
	BinaryNULs bool     // in Binary runs NUL ends a line as well
	KeepCR     bool     // a CR is ordinary text, and never ends a line
	KeepHoles  bool     // zeros at the start of a line are searched like any other bytes
	Bytes      bool     // 8-bit input may be any bytes, so it turns wide only with a BOM or a NUL
	Mends      bool     // the caller mends runs; without this none has Damage

	// IgnoreBOM forces a code page even on an input that starts with a BOM, which is
	// otherwise detected as if no encoding were given.
	IgnoreBOM bool
	// HeedsBOM lets a BOM outrank a forced UTF-16 as it does a code page.
	HeedsBOM bool
	// FindsBinary makes an input that starts as binary data Binary, whatever is forced.
	FindsBinary bool

	// PreferBinary makes a few letters between NULs binary data, and not wide text.
	PreferBinary bool

	// Margins holds the Margin of each encoding. That of Auto serves a forced code page or Raw.
	Margins [Binary + 1]Margin
}

// A Margin is how many bytes of data must follow a run that is not the input's
// last, so that a match can reach past its end.
type Margin struct {
	InLine    int // the run ends inside a line, or at a NUL of binary data
	AtNewline int // it ends at a newline, which is NUL under NullData
	Stalled   int // the same, when the input has stalled
}

// margin returns how many bytes must follow a run in e.
func (s *Splitter) margin(e Encoding, atNewline bool, end End) int {
	if e > Binary {
		e = Auto
	}
	switch m := &s.Margins[e]; {
	case end == EOF:
		return 0
	case !atNewline:
		return m.InLine
	case end == Stalled:
		return m.Stalled
	default:
		return m.AtNewline
	}
}

// serving returns the Splitter for an input that is in state st. If that is its start, head
// is its first bytes.
func (s *Splitter) serving(st State, head []byte) *Splitter {
	yields := s.Encoding.IsCodePage() || s.HeedsBOM && s.Encoding.UnitSize() == 2
	if !yields || st.encoding == s.Encoding || st.encoding == Auto && (s.IgnoreBOM || charset.ByBOM(head) == Auto) {
		return s
	}
	return s.unforced()
}

func (s *Splitter) unforced() *Splitter {
	auto := *s
	auto.Encoding = Auto
	return &auto
}

func (s *Splitter) detects() bool { return s.Encoding == Auto && !s.NullData }

func (s *Splitter) skipsHoles() bool { return s.detects() && !s.KeepHoles }

func (s *Splitter) dropsBOM(e Encoding) bool { return e.BOM() != "" && (e != UTF8 || !s.KeepBOM8) }

func (s *Splitter) framing(e Encoding) text.Framing {
	f := e.Framing()
	if s.NullData {
		f.Terminator = 0
	}
	f.AtNUL = e == Binary && s.BinaryNULs && !s.NullData
	return f
}

// Split appends the runs of data, which starts at st.Offset, and returns the
// state after them. It stops at the first line end at or after goal bytes, or
// sooner if the rest cannot be decided yet or it has a thousand runs or so. Given
// 80 KiB beyond the margin it always makes progress, though in a hole with no run.
func (s *Splitter) Split(runs []Run, data []byte, st State, goal int, end End) ([]Run, State) {
	s = s.serving(st, data)
	if st != (State{}) {
		return s.split(runs, data, st, goal, end)
	}
	if end == More && len(data) <= longLine {
		return runs, st
	}
	if s.FindsBinary && s.Encoding != Auto {
		switch _, after := s.unforced().Split(nil, data, st, 1, end); {
		case after.encoding == Binary:
			return s.split(runs, data, State{encoding: Binary}, goal, end)
		case after == st && end == More:
			return runs, st
		}
	}
	given := len(runs)
	runs, after := s.split(runs, data, st, max(goal, longLine), end)
	switch {
	case after.encoding == Binary && turnsBinaryEarly(runs[given:], data, after):
		return s.split(runs[:given], data, State{encoding: Binary}, goal, end)
	case end == More && after.offset < longLine:
		return runs[:given], st
	case goal < longLine && after.offset > int64(goal):
		return s.split(runs[:given], data, st, goal, end)
	}
	return runs, after
}

// turnsBinaryEarly reports whether the NUL that made the input binary is in its
// first 32 KiB.
func turnsBinaryEarly(runs []Run, data []byte, after State) bool {
	start := after.offset
	for i := len(runs) - 1; i >= 0 && runs[i].Encoding == Binary; i-- {
		start = runs[i].Offset
	}
	head := data[:min(len(data), longLine)]
	return start < int64(len(head)) && bytes.IndexByte(head[start:], 0) >= 0
}

// stopAt returns the first line end at or after goal, or the character boundary
// there if its line goes on for long. It returns len(text) if neither is in sight.
func stopAt(text []byte, goal int, f text.Framing) (stop int, midLine bool) {
	goal = f.Whole(goal + f.Size() - 1)
	if goal > len(text) {
		return len(text), false
	}
	ahead := text[goal-f.Size() : min(goal+longLine, len(text))]
	if i := f.Index(ahead); i >= 0 {
		return goal + i, false
	}
	if len(text) <= goal+longLine {
		return len(text), false
	}
	for f.Inside(text, goal) {
		goal += f.Size()
	}
	return goal, true
}

func (s *Splitter) split(runs []Run, data []byte, st State, goal int, end End) ([]Run, State) {
	p := pass{Splitter: s, data: data, base: st.offset, goal: min(goal, len(data)), end: end, st: st, runs: runs, given: len(runs)}
	p.run()
	return p.runs, p.st
}
