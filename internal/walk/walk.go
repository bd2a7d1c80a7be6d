// Package walk turns operands into the files to search, in a fixed order:
// operands as given, and the entries of each directory sorted by name.
package walk

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/input"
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
	yield     func([]Entry) bool
	batch     []Entry
	ancestors []fs.FileInfo
	stopped   bool
}

// Walk yields the entries for operands, in batches that it does not reuse, until
// yield returns false. It keeps no directory open. With no operands it takes
// standard input or, when recursing, the working directory.
func Walk(operands []string, opts *Options, yield func([]Entry) bool) {
	w := walker{Options: opts, yield: yield}
	switch {
	case len(operands) > 0:
		for i := 0; i < len(operands) && !w.stopped; i++ {
			w.operand(operands[i])
		}
	case opts.Directories == Recurse:
		w.directory(".", "")
	default:
		w.operand("-")
	}
	w.flush()
}

func (w *walker) add(e Entry) {
	if e.Choice == Skip {
		return
	}
	if w.batch = append(w.batch, e); len(w.batch) == batchSize {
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
		w.directory(path, trimmed+string(os.PathSeparator))
	}
}

// directory walks the directory at path, whose entries' paths start with prefix.
func (w *walker) directory(path, prefix string) {
	info, entries, err := list(path)
	if info != nil && slices.ContainsFunc(w.ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		w.add(Entry{Path: path, Err: ErrLoop})
		return
	}
	if err != nil {
		w.add(Entry{Path: path, Err: err})
	}
	w.ancestors = append(w.ancestors, info)
	for i := 0; i < len(entries) && !w.stopped; i++ {
		w.child(prefix+entries[i].Name(), entries[i].Name(), entries[i].Type())
	}
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
}

// list returns a directory's identity and as many of its entries as can be read.
func list(path string) (fs.FileInfo, []fs.DirEntry, error) {
	dir, err := input.OpenDir(path)
	if err != nil {
		return nil, nil, err
	}
	defer dir.Close() //nolint:errcheck // it was only read
	info, err := dir.Stat()
	if err != nil {
		return nil, nil, err
	}
	entries, err := dir.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return info, entries, err
}

func (w *walker) child(path, name string, kind fs.FileMode) {
	// Windows reports junctions and cloud placeholders as irregular.
	if kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if kind&fs.ModeSymlink != 0 && !w.FollowLinks {
			return
		}
		info, err := os.Stat(path)
		if err != nil {
			w.add(Entry{Path: path, Choice: w.Filter.File(name), Err: err})
			return
		}
		if kind = info.Mode().Type() &^ fs.ModeIrregular; kind.IsDir() && !w.FollowLinks && isLink(path) {
			return
		}
	}
	switch {
	case kind.IsDir():
		if !w.Filter.SkipsDir(name) {
			w.directory(path, path+string(os.PathSeparator))
		}
	case kind.IsRegular(), w.Devices == ReadDevices, w.Devices == ReadNamedDevices && w.FollowLinks:
		w.add(Entry{Path: path, Choice: w.Filter.File(name), Special: !kind.IsRegular(), Inside: true})
	}
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
