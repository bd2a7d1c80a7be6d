package search

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"syscall"

	"github.com/u16find/u16find/internal/input/follow"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/walk"
)

// Tailing says how to go on searching files as they grow.
type Tailing struct {
	FromEnd bool // what they hold at the start is not searched
	System  follow.System
}

// A tailer is the follow.Client of a command. One goroutine serves all its files.
type tailer struct {
	*worker
	out     output.Writer
	entries map[string]walk.Entry // of the latest listing
	told    map[string]bool       // the paths that it could not take
	counts  map[string]int64      // of each path's results, if there is a limit
	owing   map[string]bool       // the paths whose last result still lacks its context
	leftOut map[string]bool       // the paths whose files cannot be followed
	mayEnd  bool                  // one of those has changed since the last poll
	showing *tailStream           // the printer's input
}

// followAll searches the inputs as they grow, until -q or every file's limit ends that.
func (r *run) followAll(out output.Writer) error {
	recursive := r.Walk.Directories == walk.Recurse
	// A pipe is searched as it grows anyway, and has an end.
	if r.Searcher == nil || len(r.Operands) == 0 && !recursive || len(r.Operands) == 1 && isSpecial(r.Operands[0], r.Tail.System) {
		return r.searchAll(out)
	}
	t := &tailer{worker: r.newWorker(), out: out, counts: map[string]int64{}, owing: map[string]bool{}, leftOut: map[string]bool{}}
	err := follow.Run(r.Tail.System, t, follow.Options{FromEnd: r.Tail.FromEnd, Relists: recursive})
	if errors.Is(err, output.ErrStop) {
		return t.show(nil)
	}
	return err
}

func isSpecial(operand string, system follow.System) bool {
	info, err := system.Stat(operand)
	return operand == "-" || err == nil && !info.Regular && !info.Directory
}

func (t *tailer) subject(path string) *subject {
	return &subject{out: t.out, name: path, named: t.showsName(t.entries[path]), onDisk: true, size: -1}
}

// List implements follow.Client.
func (t *tailer) List() (paths []string, err error) {
	told := t.told
	t.entries, t.told = make(map[string]walk.Entry, len(t.entries)), map[string]bool{}
	walk.Walk(t.Operands, &t.Walk, func(batch []walk.Entry) bool {
		for _, e := range batch {
			switch {
			case e.Stdin:
				e.Path, e.Err = t.Label, follow.ErrNotRegular
			case e.Special:
				e.Err = follow.ErrNotRegular
			case e.Err == nil && t.Walk.Directories != walk.Recurse:
				if info, _ := t.Tail.System.Stat(e.Path); info.Directory {
					e.Err = syscall.EISDIR
				}
			}
			switch missing := errors.Is(e.Err, fs.ErrNotExist); {
			case e.Err == nil || missing && slices.Contains(t.Operands, e.Path):
				t.entries[e.Path], paths = e, append(paths, e.Path)
			case !missing: // or else it has gone during the walk
				if t.told[e.Path] = true; !told[e.Path] {
					t.fail(t.subject(e.Path), e.Err)
				}
			}
		}
		return true
	})
	maps.DeleteFunc(t.leftOut, func(path string, _ bool) bool { return t.entries[path].Path == "" })
	if len(paths) == 0 && t.Walk.Directories != walk.Recurse {
		return nil, output.ErrStop
	}
	return paths, nil
}

// Note implements follow.Client.
func (t *tailer) Note(path string, event follow.Event) {
	if t.Report != Quiet && !t.NoMessages && !t.hasEnough(path) {
		t.say(t.subject(path), [...]string{
			follow.Missing:   "no such file; waiting for it",
			follow.Replaced:  "file has been replaced; following the new one",
			follow.Truncated: "file was truncated; reading it from its start",
		}[event])
	}
}

// Fail implements follow.Client.
func (t *tailer) Fail(path string, err error) { t.fail(t.subject(path), err) }

// Polled implements follow.Client.
func (t *tailer) Polled() error {
	mayEnd := t.mayEnd
	t.mayEnd = false
	if err := t.out.Flush(); err != nil || !mayEnd {
		return err
	}
	for path := range t.entries {
		if !t.leftOut[path] && (!t.hasEnough(path) || t.owing[path]) {
			return nil
		}
	}
	return output.ErrStop
}

// limit returns how many results a path may have.
func (t *tailer) limit() int64 { return t.Searcher.Query().MaxCount }

func (t *tailer) hasEnough(path string) bool { return t.counts[path] >= t.limit() }
