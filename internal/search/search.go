// Package search runs a whole command: it takes the files of a walk through
// opening, unpacking and scanning to a printer, several at a time.
package search

import (
	"errors"
	"iter"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/search/progress"
	"github.com/u16find/u16find/internal/walk"
)

// Report says what is printed for each input.
type Report uint8

// The reports.
const (
	Results      Report = iota // lines or offsets
	Count                      // their number
	NameIfAny                  // the input's name, if it has any
	NameIfNone                 // or if it has none
	Quiet                      // nothing, and the first result ends the command
	NeedleCounts               // the number of results of each needle that has any
)

// Names says when results carry the name of their input.
type Names uint8

// The choices.
const (
	NamesIfNeeded Names = iota
	NamesAlways
	NamesNever
)

// Command is everything that a search needs to know.
type Command struct {
	Program  string // the prefix of messages
	Operands []string
	Walk     walk.Options
	Mapping  input.Mapping
	Pre      Preprocessor
	Unpacker *unpack.Unpacker // nil leaves compressed input as it is
	Unopened Unopened
	Searcher *pipeline.Searcher // nil selects nothing, without reading
	Shard    *Shard             // nil searches all of each input
	Tail     *Tailing           // nil reads each input to its end, once
	Edit     *Editing           // nil only searches
	Threads  int

	Conventions
	Report     Report
	Needles    Needles
	Names      Names
	Print      print.Options
	Outer      bool   // counts and names are those of files on disk, not of members
	Label      string // the name of standard input
	NoMessages bool   // about files that cannot be read
	Hints      bool   // messages that grep also has may name options to try
	Explain    bool
	Tallies    bool             // Outcome.Tally is wanted
	Forced     charset.Encoding // what the Searcher forces, for Explain
	Meter      *progress.Meter  // may be nil

	Stdin *os.File
	// MaxCount, if positive, is the count at which standard input is left just
	// after its last result.
	MaxCount int64
	// Output is a file that must not be searched, as that might never end.
	Output input.ID
}

// Outcome sums up a command.
type Outcome struct {
	Found  bool
	Met    bool // there was an input to search
	Failed bool // some input could not be searched in full
	Tally  print.Tally
}

type run struct {
	*Command
	spareInputs      int // how many more may be open than the walk's workers hold
	parallelArchives atomic.Int32
	volumes          volumeSet
	unopened         unopenedTally

	recentSize    atomic.Int64 // the mean size of the files in the latest task
	found, failed atomic.Bool
	met           atomic.Bool
	mu            sync.Mutex
	tally         print.Tally
}

// Run carries out c. Its error is one of writing to out; all others are
// reported there as messages.
func Run(c *Command, out output.Writer) (Outcome, error) {
	began := time.Now()
	r := &run{Command: c}
	search := r.searchAll
	if c.Tail != nil {
		search = r.followAll
	}
	err := search(out)
	outcome := r.conclusion()
	if errors.Is(err, output.ErrStop) {
		err = nil
	}
	if err == nil {
		r.tellUnopened(out)
	}
	if err == nil && c.Print.JSON {
		err = out.Write(print.Summary(outcome.Tally, time.Since(began)))
	}
	if err == nil {
		err = out.Flush()
	}
	return outcome, err
}

// searchAll searches each input once.
func (r *run) searchAll(out output.Writer) error {
	inputs := input.MaxOpenInputs()
	next, threads, stop := r.entries(inputs > 1)
	defer stop()
	threads = min(threads, inputs)
	r.spareInputs = inputs - threads
	if r.Meter != nil {
		r.Meter.SetSizer(r.totalSize)
	}
	return output.Ordered(out, threads, next, func() func([]walk.Entry, output.Writer) error { return r.newWorker().searchEntries })
}

// Workers meet at a lock for each task, which costs as much as a small file. So
// tasks grow as the inputs prove many, and the last one is never a large share.
// They stay small in bytes, or a task's output would outgrow what may wait.
const (
	entriesPerStep    = 16
	maxEntriesPerTask = 16
	bytesPerTask      = 256 << 10
)

// entries starts the walk. It returns a function that yields its entries a few at a time, how
// many workers they can use, and a function that abandons the walk. Unless ahead,
// no directory is opened while an entry is being searched.
func (r *run) entries(ahead bool) (next func() ([]walk.Entry, bool), threads int, stop func()) {
	// The walk runs ahead by this many batches, on a goroutine of its own.
	const lead = 8
	batches, abandoned := make(chan []walk.Entry, lead), make(chan struct{})
	produce := func() {
		defer close(batches)
		walk.Walk(r.Operands, &r.Walk, func(batch []walk.Entry) bool {
			select {
			case batches <- batch:
				return true
			case <-abandoned:
				return false
			}
		})
	}
	threads = r.Threads
	if r.Walk.Directories != walk.Recurse {
		threads = min(threads, max(len(r.Operands), 1))
	}
	nextBatch := func() ([]walk.Entry, bool) {
		batch, ok := <-batches
		return batch, ok
	}
	stop = func() { close(abandoned) }
	switch {
	case len(r.Operands) <= 1 && r.Walk.Directories != walk.Recurse:
		produce()
	case ahead:
		go produce()
	default:
		nextBatch, stop = iter.Pull(func(yield func([]walk.Entry) bool) { walk.Walk(r.Operands, &r.Walk, yield) })
	}
	var batch []walk.Entry
	taken := 0
	next = func() (some []walk.Entry, ok bool) {
		for len(batch) == 0 {
			batch, ok = nextBatch()
			if !ok {
				return nil, false
			}
		}
		n := min(1+taken/(entriesPerStep*threads), maxEntriesPerTask, len(batch))
		n = min(n, 1+int(bytesPerTask/(1+r.recentSize.Load())))
		some, batch, taken = batch[:n], batch[n:], taken+n
		return some, true
	}
	return next, threads, stop
}

// totalSize returns the size of all the inputs, or 0 if that cannot be known. It
// walks them a second time, so it is only for a search that has proved long.
func (r *run) totalSize() (total int64) {
	known := true
	walk.Walk(r.Operands, &r.Walk, func(batch []walk.Entry) bool {
		for _, e := range batch {
			stat := r.Stdin.Stat
			if !e.Stdin {
				stat = func() (os.FileInfo, error) { return os.Stat(e.Path) }
			}
			if info, err := stat(); err == nil && !info.IsDir() {
				total, known = total+info.Size(), known && info.Mode().IsRegular()
			}
		}
		return known
	})
	if !known {
		return 0
	}
	return total
}

// record adds an input's share to the outcome.
func (r *run) record(found bool, tally *print.Tally) {
	if found && !r.SeeksAbsence && !r.found.Load() {
		r.found.Store(true)
	}
	if r.Tallies {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.tally.Add(*tally)
	}
}

func (r *run) conclusion() Outcome {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Outcome{Found: r.found.Load(), Met: r.met.Load(), Failed: r.failed.Load(), Tally: r.tally}
}
