package scan

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/regex"
)

const (
	// defaultBlockSize keeps a block in a core's L2 cache from the encoding
	// watch, which fetches it from memory, to the search and the line count.
	defaultBlockSize = 256 << 10
	maxBlockSize     = 1 << 20
)

// A Searcher holds compiled patterns and options. It can search any number of
// inputs, also at the same time.
type Searcher struct {
	opts       Options
	pattern    *match.Pattern
	splitter   decode.Splitter
	countLines bool // whether workers count line ends
	workers    sync.Pool
}

// New checks opts and compiles its patterns.
func New(opts Options) (*Searcher, error) {
	opts.Pages.Fallback = cmp.Or(opts.Pages.Fallback, opts.Fallback)
	opts.Fallback = opts.Pages.Fallback
	switch {
	case opts.Syntax > Perl || opts.Mode > CountOffsets || opts.Binary > BinaryMatches:
		return nil, errors.New("unknown syntax, mode or treatment of binary data")
	case opts.Before < 0 || opts.After < 0:
		return nil, errors.New("the number of lines of context must not be negative")
	case opts.selectsMatches() && (opts.Invert || opts.Before > 0 || opts.After > 0):
		return nil, errors.New("inversion and context apply to lines, not to offsets")
	case !opts.selectsMatches() && (opts.Overlap || opts.Multiline):
		return nil, errors.New("overlapping and multiline matches apply to offsets, not to lines")
	}
	opts.MaxLine = cmp.Or(max(opts.MaxLine, 0), DefaultMaxLine)
	opts.BlockSize = min(cmp.Or(max(opts.BlockSize, 0), defaultBlockSize), maxBlockSize)
	if opts.MaxCount <= 0 {
		opts.MaxCount = math.MaxInt64
	}
	if opts.Mode == AnyLine {
		opts.MaxCount = 1
	}
	binaryNULs := opts.Binary == BinaryQuiet && !opts.selectsMatches()
	pattern, err := match.Compile(match.Spec{
		Patterns: opts.Patterns, Regexp: opts.Syntax != Fixed,
		Syntax: [...]regex.Syntax{Basic: regex.Basic, Extended: regex.Extended, Perl: regex.Perl}[opts.Syntax],
		Fold:   opts.IgnoreCase, Word: opts.Word && !opts.WholeLine, Line: opts.WholeLine,
		Multiline: opts.Multiline, Overlap: opts.Overlap, Algorithm: opts.Algorithm,
		NullData: opts.NullData, BinaryNULs: binaryNULs, KeepCR: opts.KeepCR, KeepCR8: opts.Plain8,
		Forced: opts.Encoding, Pages: opts.Pages,
	})
	if err != nil {
		return nil, err
	}
	s := &Searcher{opts: opts, pattern: pattern}
	s.splitter = decode.Splitter{
		Encoding: opts.Encoding, NullData: opts.NullData, KeepBOM8: opts.Plain8, KeepCR: opts.KeepCR, Grep: opts.Plain8, BinaryNULs: binaryNULs, Reserve: s.reserve,
	}
	// A pattern that can run away is reported with the number of its line.
	mayFail := !pattern.Fixed() && (opts.Syntax == Perl || slices.ContainsFunc(opts.Patterns, mayBackReference))
	s.countLines = opts.LineNumbers || mayFail || opts.Invert && opts.Mode == CountLines
	return s, nil
}

func mayBackReference(pattern string) bool {
	for _, escaped := range strings.Split(pattern, `\`)[1:] {
		if escaped != "" && escaped[0] >= '1' && escaped[0] <= '9' {
			return true
		}
	}
	return false
}

// Warnings returns what is doubtful, though not wrong, in the patterns.
func (s *Searcher) Warnings() []string { return s.pattern.Warnings() }

// reserve is the Splitter's Reserve. It spares a stalled pipe the margin that
// binary data needs only for wide matches across a line's end.
func (s *Searcher) reserve(e decode.Encoding, atNewline bool, end decode.End) int {
	if e == decode.Binary && atNewline && end == decode.Stalled && !s.pattern.StraddlesNewline() {
		return 0
	}
	return s.pattern.Margin(e, atNewline)
}

// Input is what to search: Data, and then whatever Reader yields.
type Input struct {
	// Data may be a memory mapping. If the file behind it shrinks, the search
	// ends with ErrFault.
	Data   []byte
	Reader io.Reader // nil if Data is everything

	// Live says that Reader can wait for long, as a pipe does. The Sink is then
	// flushed before each wait, and a search that ends early may return while a
	// call of Read is still pending.
	Live bool

	Threads int // how many workers may search at once; at least one does

	// Progress, if set, is told whenever everything before an offset is done with.
	Progress func(offset int64)
	// Trace, if set, sees each run in order, and turns on Result.Engines.
	Trace func(decode.Run)
}

// ErrFault reports that Input.Data could not be read.
var ErrFault = errors.New("file shrank or became unreadable during the search")

// A Sink receives results, in order and one call at a time. What it is given is
// valid only during the call. An error from it ends the search.
type Sink interface {
	Line(*Line) error
	Match(*Match) error
	// Skipped reports a line that could not be searched or shown. The search goes on.
	Skipped(error)
	// Flush asks for everything so far to be made visible.
	Flush() error
}

// Result sums up the search of one input.
type Result struct {
	Selected int64 // lines, or matches in the modes that select those
	Searched int64 // bytes
	End      int64 // the offset just past the last selected line, if MaxCount was reached

	BinaryMatch bool // see BinaryQuiet
	// RunnerUp, unless Auto, is an encoding that detection passed over while
	// unsure, and in which there is a match.
	RunnerUp decode.Encoding

	// With Input.Trace: the engines used, and how often their filters fired.
	Engines                     []string
	Candidates, FalseCandidates int64
}

// Search searches in. After an error the Sink has had, and the Result covers,
// everything that came before it.
func (s *Searcher) Search(in Input, sink Sink) (Result, error) {
	w := s.hire(in)
	j := &w.job
	*j = job{Searcher: s, in: in, sink: sink, head: new(match.Head)}
	j.searchMemory(w)
	if in.Reader != nil && !j.done {
		j.searchStream(w)
	}
	if !j.done {
		j.finish()
	}
	j.dismiss(w)
	result, err := j.result, j.err
	*j = job{}
	s.release(w, in)
	return result, err
}
