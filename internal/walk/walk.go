// Package walk turns operands into the files to search, in a fixed order:
// operands as given, and the entries of each directory sorted by name.
package walk

import (
	"errors"
	"os"
	"strings"
)

// Directories says what to do with an operand that is a directory.
type Directories uint8

// The choices of grep's --directories.
const (
	ReadDirectories Directories = iota
	SkipDirectories
	Recurse
)

// Devices says what to do with devices, FIFOs and sockets.
type Devices uint8

// The choices of grep's --devices, and its default.
const (
	ReadNamedDevices Devices = iota
	ReadDevices
	SkipDevices
)

// Options says how to walk.
type Options struct {
	Directories Directories
	Devices     Devices
	FollowLinks bool // also those met inside a directory
	Filter      Filter
	// ExtraReaders is how many goroutines read directories ahead of the walk. With
	// none, no directory is open during a yield.
	ExtraReaders int

	// The rest leave operands alone.
	LimitDepth  bool
	MaxDepth    int // the entries of an operand are at depth 1
	SkipHidden  bool
	IgnoreFiles bool
	Getenv      func(name string) string // for IgnoreFiles, to find git's settings
}

// ErrLoop is the Err of a directory that is inside itself. It is only a warning.
var ErrLoop = errors.New("warning: recursive directory loop")

// An Entry is a file to search, or an error to report in its place.
type Entry struct {
	Path    string
	Choice  Choice
	Stdin   bool
	Special bool // opening or reading it may wait, or have side effects
	Inside  bool // it was found in a directory
	Err     error
}

// batchSize is how many entries are handed over at once.
const batchSize = 64

type walker struct {
	*Options
	yield   func([]Entry) bool
	batch   []Entry
	readers *readers // nil until a directory is entered
	stopped bool
}

// Walk yields the entries for operands, in batches that it does not reuse, until
// yield returns false. With no operands it takes
// standard input or, when recursing, the working directory.
func Walk(operands []string, opts *Options, yield func([]Entry) bool) {
	w := walker{Options: opts, yield: yield}
	switch {
	case len(operands) > 0:
		for i := 0; i < len(operands) && !w.stopped; i++ {
			w.operand(operands[i])
		}
	case opts.Directories == Recurse:
		w.tree(".", "")
	default:
		w.operand("-")
	}
	if w.readers != nil {
		w.readers.stop()
	}
	w.flush()
}

func (w *walker) add(e Entry) {
	if e.Choice == Skip {
		return
	}
	w.batch = append(w.batch, e)
	if len(w.batch) == batchSize {
		w.flush()
	}
}

func (w *walker) flush() {
	if len(w.batch) > 0 && !w.stopped {
		w.stopped = !w.yield(w.batch)
	}
	w.batch = make([]Entry, 0, cap(w.batch))
}

func (w *walker) operand(path string) {
	if path == "-" {
		w.add(Entry{Stdin: true, Special: true})
		return
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		w.add(Entry{Path: path, Err: err})
	case !info.IsDir():
		if special := !info.Mode().IsRegular(); !special || w.Devices != SkipDevices {
			w.add(Entry{Path: path, Choice: w.Filter.File(path), Special: special})
		}
	case w.Directories == SkipDirectories || w.Filter.SkipsDir(path):
	case w.Directories == ReadDirectories:
		w.add(Entry{Path: path})
	default:
		trimmed := strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == os.PathSeparator })
		w.tree(path, trimmed+string(os.PathSeparator))
	}
}
