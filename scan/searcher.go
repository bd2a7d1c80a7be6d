package scan

import (
	"errors"
	"io"
	"sync"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
)

// A Searcher holds compiled patterns and options. It can search any number of
// inputs, also at the same time.
type Searcher struct {
	pipeline *pipeline.Searcher
	adapters sync.Pool

	// What Lines and Matches search with, compiled on first use.
	forLines, forMatches func() (*Searcher, error)
}

// New checks opts and compiles its patterns.
func New(opts Options) (*Searcher, error) {
	if opts.Syntax > Hex {
		return nil, errors.New("unknown syntax")
	}
	compiled, err := pipeline.New(opts.query())
	if err != nil {
		return nil, err
	}
	s := &Searcher{pipeline: compiled}
	s.forLines = sync.OnceValues(func() (*Searcher, error) { return New(opts.iterating(Lines)) })
	s.forMatches = sync.OnceValues(func() (*Searcher, error) { return New(opts.iterating(Offsets)) })
	return s, nil
}

// Warnings returns what is doubtful, though not wrong, in the patterns.
func (s *Searcher) Warnings() []string { return s.pipeline.Query().Pattern.Warnings() }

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

	// Progress, if set, is told whenever everything before an offset has been searched.
	Progress func(offset int64)
	// Trace, if set, sees each run in order, and turns on Result.Engines.
	Trace func(decode.Run)
}

// ErrFault reports that Input.Data could not be read.
var ErrFault = fault.ErrMapping

// ErrLongLine is in the error that Sink.Skipped gets for a line longer than
// Options.MaxLine, if that line had to be shown or held for a regular expression.
var ErrLongLine = records.ErrLongLine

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
	// RunnerUp, unless Auto, is an encoding that detection passed over, and in
	// which there is a match on a line that was not selected.
	RunnerUp decode.Encoding

	// Format names what the input was rendered from, such as "event log", or is empty.
	// Offsets are then those of the records or cells that gave the lines.
	Format  string
	Unshown bool // it stores a needle that is in none of its lines; see Options.Stored
	Stale   bool // it is a hive with changes still in its transaction logs

	// With Input.Trace: the engines used, and how often their filters fired.
	Engines                     []string
	Candidates, FalseCandidates int64
}

// Search searches in. After an error the Sink has had, and the Result covers,
// everything that came before it. Sink may be nil if only the Result is wanted;
// a line that was skipped is then an error.
func (s *Searcher) Search(in Input, sink Sink) (Result, error) {
	a, ok := s.adapters.Get().(*adapter)
	if !ok {
		a = &adapter{reader: records.NewReader(s.pipeline.Query())}
	}
	defer s.adapters.Put(a)
	var discard discarder
	if sink == nil {
		sink = &discard
	}
	a.sink = sink
	input := pipeline.Input{Data: in.Data, Reader: in.Reader, Live: in.Live, Threads: in.Threads, Progress: in.Progress}
	if in.Trace != nil {
		input.Trace = func(run detect.Run, _ charset.Encoding) {
			in.Trace(decode.Run{
				Offset: run.Offset, Len: run.Len, Encoding: decode.Encoding(run.Encoding), BOMs: run.BOMs,
				Doubt: decode.Set(run.Doubt), Continues: run.Continues, Unfinished: run.Unfinished,
			})
		}
	}
	r, err := s.pipeline.Search(input, a)
	a.sink, a.line = nil, Line{}
	if err == nil {
		err = discard.skipped
	}
	var format string
	if r.Format != nil {
		format = r.Format.Name
	}
	return Result{
		Format: format, Unshown: r.Unshown, Stale: r.Stale,
		Selected: r.Selected, Searched: r.Searched, End: r.End, BinaryMatch: r.BinaryMatch, RunnerUp: decode.Encoding(r.RunnerUp),
		Engines: r.Report.Engines, Candidates: r.Report.Candidates, FalseCandidates: r.Report.FalseCandidates,
	}, err
}
