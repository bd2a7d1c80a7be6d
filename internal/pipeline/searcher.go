package pipeline

import (
	"io"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/rival"
	"github.com/u16find/u16find/internal/shortcut"
)

// A Searcher holds a compiled query. It can search any number of inputs, also
// at the same time.
type Searcher struct {
	query      *records.Query
	rivals     *rival.Plan
	readsPages bool // the result or the output may depend on a line's code page
	splitter   detect.Splitter
	blockSize  int
	workers    sync.Pool

	replacesInvalid bool

	renders bool
	mu      sync.Mutex
	filters map[*render.Format]*pieceFilter
}

// Query returns what s selects.
func (s *Searcher) Query() *records.Query { return s.query }

// Input is what to search: Data, and then whatever Reader yields.
type Input struct {
	// Data may be a memory mapping. If the file behind it shrinks, the search
	// ends with fault.ErrMapping.
	Data   []byte
	Reader io.Reader // nil if Data is everything

	// Refresh, if set, is called when the search nears the end of Data. It returns
	// a Data from the same start that is no shorter, the Reader that follows that,
	// and whether it is to be called again.
	Refresh func() (data []byte, rest io.Reader, again bool)

	// Live says that Reader can wait for long, as a pipe does. A batch is then
	// marked Stalled before each wait, and a search that ends early may return
	// while a call of Read is still pending.
	Live bool

	// Range, if set, limits the search to the lines or records that start in it.
	// What Data holds outside it is mostly not read.
	Range *records.Range

	// Format, if set, is what the input is known to be in by other means than its content.
	Format *render.Format
	// SkipsBinary treats the input as records.BinarySkip would.
	SkipsBinary bool

	Threads int // how many workers may search at once; at least one does

	// Progress, if set, is told whenever everything before an offset has been searched.
	Progress func(offset int64)
	// Trace, if set, sees each run in order with the code page of its first line
	// that has one, and turns on Result.Report.
	Trace func(run detect.Run, page charset.Encoding)
}

// Result sums up the search of one input.
type Result struct {
	records.Result
	Searched int64 // bytes
	// RunnerUp, unless Auto, is an encoding that detection passed over, and in
	// which there is a match on a line that was not selected.
	RunnerUp charset.Encoding
	Advice   string       // the options that lead to that match
	Report   match.Report // see Input.Trace

	// Format, if set, is that in which the input was rendered. End is then only the end of a piece.
	Format  *render.Format
	Unshown bool // its stored bytes hold a needle that none of its lines does
	Stale   bool // see render.Piece
}

// Found reports whether the input has a match, selected or only caught by the net.
func (r *Result) Found() bool { return r.Selected > 0 || r.RunnerUp != charset.Auto || r.Unshown }

// Search searches in. After an error the Sink has had, and the Result covers,
// everything that came before it.
func (s *Searcher) Search(in Input, sink records.Sink) (Result, error) {
	w := s.takeWorker(&in)
	defer s.recycle(w, &in)
	return w.search(&in, sink)
}

// A Session searches one input after another, for one goroutine. It keeps its
// scratch space, which the Searcher's pool would pass from core to core.
type Session struct {
	searcher *Searcher
	worker   *worker
	absence  *rival.Absence // nil if the query allows no such proof
}

// NewSession returns a Session of s.
func (s *Searcher) NewSession() *Session {
	session := &Session{searcher: s}
	if q := s.query; shortcut.On("rule-out") && !q.Invert && !q.FromStart && q.Record == nil && len(q.Terms) == 0 && !s.replacesInvalid {
		session.absence = s.rivals.NewAbsence()
	}
	return session
}

// RulesOut reports whether a search of data, which is a whole input in ordinary memory,
// would surely select nothing and report nothing. That takes a fraction of the search.
func (s *Session) RulesOut(data []byte) bool {
	// A line past the limit is reported, and mending may double its length.
	return s.absence != nil && 2*len(data) <= s.searcher.query.MaxLine && s.searcher.FormatOf(data) == nil && s.absence.Proves(data)
}

// Search is as the Searcher's.
func (s *Session) Search(in *Input, sink records.Sink) (Result, error) {
	if s.worker == nil || in.Trace != nil {
		s.worker = s.searcher.takeWorker(in)
	}
	return s.worker.search(in, sink)
}

func (w *worker) search(in *Input, sink records.Sink) (Result, error) {
	j := &w.job
	j.start(w.Searcher, in, sink)
	defer j.clear()
	if format := j.recognize(); format != nil {
		return j.searchRendered(w, format)
	}
	w.selector.Range = in.within()
	for again := in.Refresh != nil; again; {
		j.searchMemory(w, max(len(j.in.Data)-lookAhead, 0))
		if j.over() {
			break
		}
		j.in.Data, j.in.Reader, again = in.Refresh()
	}
	if !j.over() {
		j.searchMemory(w, len(j.in.Data))
	}
	if j.in.Reader != nil && !j.over() {
		j.searchStream(w)
	}
	j.end(w)
	j.returnWorker(w)
	return j.conclude()
}
