// Package walk turns operands into the files to search, in a fixed order:
// operands as given, and the entries of each directory sorted by name.
package walk

import (
	"errors"
	"os"

	"github.com/u16find/u16find/internal/walk/glob"
	"github.com/u16find/u16find/internal/walk/ignore"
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

// Grep's default, the choices of its --devices, and what ripgrep does.
const (
	ReadNamedDevices Devices = iota
	ReadDevices
	SkipDevices
	ReadOnlyNamedDevices // even where links are followed
)

// Options says how to walk.
type Options struct {
	Directories Directories
	Devices     Devices
	FollowLinks bool // also those met inside a directory
	// StrictLinks makes an error of each followed link that is broken or leads to a
	// directory above it, even if no filter would have let it pass.
	StrictLinks bool
	// PathsAsTyped leaves an operand as it is spelled, in paths and for globs. Errors
	// in a walk of the working directory then have ./ in front.
	PathsAsTyped bool
	Selection    Selection // takes effect through Select
	Filter       Filter
	Sort         SortKey
	Reverse      bool
	// ExtraReaders is how many goroutines read directories ahead of the walk. With
	// none, no directory is open during a yield.
	ExtraReaders int
	TellsSkips   bool // an entry that a filter leaves out gives a warning that says which

	// The rest leave operands alone.
	LimitDepth    bool
	MaxDepth      int // the entries of an operand are at depth 1
	LimitSize     bool
	MaxSize       int64
	OneFileSystem bool
	SkipHidden    bool
	IgnoreFiles   bool // without it, only Ignore.Files count
	Ignore        ignore.Options
	Getenv        func(name string) string // for IgnoreFiles, to find git's settings
}

// RipgrepOptions returns the options under which a walk is ripgrep's.
func RipgrepOptions() Options {
	return Options{
		Directories: Recurse, Devices: ReadOnlyNamedDevices, StrictLinks: true, PathsAsTyped: true,
		Selection:  Selection{Syntax: glob.Ripgrep, Table: TypeTable{OnlyRipgreps: true}, ExactSuffixes: true},
		SkipHidden: true, IgnoreFiles: true, Ignore: ignore.Options{Ripgrep: true, RequireGit: true},
	}
}

// IsWarning reports whether the Err of an Entry is to be told without failing the search.
func IsWarning(err error) bool {
	_, isWarning := errors.AsType[*ignore.Warning](err)
	return isWarning || errors.Is(err, ErrLoop)
}

// An Entry is a file to search, or an error to report in its place.
type Entry struct {
	Path    string
	Choice  Choice
	Stdin   bool
	Special bool // opening or reading it may wait, or have side effects
	Inside  bool // it was found in a directory
	Err     error
}

// Entries are handed over in batches. The first is small, so that the search starts
// soon. Later ones grow, since each costs a switch between goroutines.
const (
	batchSize     = 64
	maxBatchSize  = 512
	maxBatchBytes = 128 << 10 // about, for very long paths
)

type walker struct {
	*Options
	yield   func([]Entry) bool
	batch   []Entry
	paths   arena
	full    int      // its length when it is handed over
	readers *readers // nil until a directory is entered
	rules   *ignore.Rules
	stopped bool
}

// Walk yields the entries for operands, in batches that it does not reuse, until
// yield returns false. With no operands it takes
// standard input or, when recursing, the working directory.
func Walk(operands []string, opts *Options, yield func([]Entry) bool) {
	if opts.Sort != ByName || opts.Reverse {
		walkSorted(operands, opts, yield)
	} else {
		walkByName(operands, opts, yield)
	}
}

func walkByName(operands []string, opts *Options, yield func([]Entry) bool) {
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
	if len(w.batch) >= max(w.full, batchSize) || len(w.batch)*len(e.Path) > maxBatchBytes {
		w.full = min(2*len(w.batch), maxBatchSize)
		w.flush()
		w.batch = make([]Entry, 0, w.full)
	}
}

func (w *walker) flush() {
	if len(w.batch) > 0 && !w.stopped {
		w.stopped = !w.yield(w.batch)
	}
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
		w.tree(path, w.prefixOf(path))
	}
}
