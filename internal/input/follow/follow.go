// Package follow watches files as they grow, are rotated and appear, and hands each byte
// that is written to them to a Client once. It knows nothing of text.
//
// It polls, since shares and NTFS do not report growth reliably. A name is a path that is
// watched. A file is what a name holds for a time: it is known by its ID and by its marks,
// which are its first bytes and the last that were read.
package follow

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"time"
)

const (
	// The pause between polls grows with their cost, so that they take about one part in
	// idleShare of the time. It stays short enough for a line to appear within 300 ms, unless
	// polling would then take more than one part in busyShare.
	shortestPause, longestPause = 100 * time.Millisecond, 250 * time.Millisecond
	idleShare, busyShare        = 100, 5

	// A new listing is due after listShare times its cost. That is within listPause, unless
	// listing would then take more than one part in busyListShare.
	listShare, busyListShare = 200, 20
	listPause                = time.Second

	// grace is how long a file that has been replaced is watched after its last growth. Its
	// writer goes on with it until it is told to open the new one.
	grace = 30 * time.Second

	// patience is how long an error may last before it is told. A writer on Windows may lock
	// its log for a moment.
	patience = time.Second
)

// ErrNotRegular says that a name holds something that cannot grow as a log does.
var ErrNotRegular = errors.New("not a regular file, so it cannot be followed")

// A Client says which files to follow, and takes what happens to them. Any error from it or
// from a Stream ends Run.
type Client interface {
	// List returns the paths to watch, which need not exist.
	List() ([]string, error)
	// Open returns the Stream for a file, which is initial if it was there at the start.
	Open(path string, info Info, initial bool) Stream
	// Note tells of an event that does not keep a path from being followed.
	Note(path string, event Event)
	// Fail tells of an error. The path is still tried, but the same error is not told again.
	Fail(path string, err error)
	// Polled is called after each poll.
	Polled() error
}

// A Stream takes the bytes of one file.
type Stream interface {
	// Skip takes the bytes that the file had at the start, in place of a first Read.
	Skip(data *io.SectionReader) error
	// Read takes the next bytes. They may end anywhere.
	Read(data *io.SectionReader) error
	// End says that no more are expected. A late writer may still cause a Read and another End.
	End() error
	// Rename says that the file is now followed under another path.
	Rename(path string)
}

// An Event is something that has happened to a path.
type Event uint8

// The events.
const (
	Missing   Event = iota // it is not there at the start
	Replaced               // it holds another file, which is read from its start
	Truncated              // its file has lost what was read, and is read from its start
)

// Options says how to follow.
type Options struct {
	FromEnd bool // what the files hold at the start is skipped
	Relists bool // the list of paths may change
}

// A name is a path that is watched.
type name struct {
	path     string
	file     *file // nil while it holds none
	former   *file // the last that it held, until the next has some bytes
	info     Info  // as of this poll,
	err      error // or why there is none
	unlisted bool
	before   Info // of a file that was there at the start, but could not be opened

	copied   Info      // of a file that may be a copy,
	copiedAt time.Time // and since when it has been so

	failing time.Time // since when it has had an error
	told    string    // the last error that was
}

type follower struct {
	Options
	system System
	client Client

	names       []*name
	byPath      map[string]*name
	changed     []*name                // in this poll
	departed    []*file                // that have left their names, and may still grow
	directories map[string][]neighbour // in this poll
	room        int                    // for more files to stay open
	initial     bool
	now         time.Time
	listDue     time.Time
}

// Run follows files until the Client returns an error, and returns that.
func Run(system System, client Client, opts Options) error {
	f := &follower{Options: opts, system: system, client: client, byPath: map[string]*name{}, directories: map[string][]neighbour{}}
	f.room, f.initial = system.MaxHeld(), true
	defer f.close()
	for ; ; f.initial = false {
		cost, err := f.poll()
		if err == nil {
			err = client.Polled()
		}
		if err != nil {
			return err
		}
		pause := max(min(max(cost*idleShare, shortestPause), longestPause), cost*busyShare)
		system.Sleep(pause - system.Now().Sub(f.now))
	}
}

func (f *follower) close() {
	for _, n := range f.names {
		f.release(n.file)
	}
	for _, old := range f.departed {
		f.release(old)
	}
}

// poll passes on what has been written since the last one: first to the files that have left
// their names, since that is the older text. It returns how long it took to look at the names.
func (f *follower) poll() (cost time.Duration, err error) {
	f.now, f.changed = f.system.Now(), f.changed[:0]
	clear(f.directories)
	departed := len(f.departed)
	for _, n := range f.names {
		f.look(n)
	}
	cost = f.system.Now().Sub(f.now)
	if f.initial || f.Relists && (len(f.departed) > departed || !f.now.Before(f.listDue)) {
		err = f.list()
	}
	for i := 0; i < len(f.departed) && err == nil; i++ {
		err = f.drain(f.departed[i])
	}
	for i := 0; i < len(f.changed) && err == nil; i++ {
		err = f.update(f.changed[i])
	}
	f.departed = slices.DeleteFunc(f.departed, func(old *file) bool { return old.gone })
	return cost, err
}

// look notes whether anything has happened to a name.
func (f *follower) look(n *name) {
	n.info, n.err = f.system.Stat(n.path)
	if n.err == nil && !n.info.Regular {
		n.err = ErrNotRegular
	}
	switch current := n.file; {
	case current == nil:
	case n.err == nil && n.info == current.seen:
		n.failing, n.told = time.Time{}, ""
		return
	case n.err == nil && n.info.ID != current.seen.ID, errors.Is(n.err, fs.ErrNotExist), errors.Is(n.err, ErrNotRegular):
		f.depart(n)
	}
	f.changed = append(f.changed, n)
}

// depart takes a name's file from it.
func (f *follower) depart(n *name) {
	n.file.grew, n.file.origin = f.now, n
	f.departed = append(f.departed, n.file)
	n.former, n.file = n.file, nil
}

// list takes up the paths that are new, and drops those that are no longer listed and hold no file.
func (f *follower) list() error {
	began := f.system.Now()
	paths, err := f.client.List()
	cost := f.system.Now().Sub(began)
	f.listDue = began.Add(max(min(cost*listShare, listPause), cost*busyListShare))
	for _, n := range f.names {
		n.unlisted = n.file == nil && (n.former == nil || n.former.gone)
	}
	for _, path := range paths {
		if n := f.byPath[path]; n != nil {
			n.unlisted = false
			continue
		}
		n := &name{path: path}
		f.names, f.byPath[path] = append(f.names, n), n
		f.look(n)
	}
	f.names = slices.DeleteFunc(f.names, func(n *name) bool {
		if n.unlisted {
			delete(f.byPath, n.path)
		}
		return n.unlisted
	})
	return err
}

// update acts on what has happened to a name.
func (f *follower) update(n *name) error {
	if n.unlisted {
		return nil
	}
	if n.err == nil {
		if err := f.read(n); err != nil {
			return err
		}
	}
	switch {
	case n.err == nil:
		n.failing, n.told = time.Time{}, ""
	case errors.Is(n.err, fs.ErrNotExist):
		if n.failing = (time.Time{}); f.initial {
			f.client.Note(n.path, Missing)
		}
	case n.failing.IsZero() && !f.initial:
		n.failing = f.now
	case f.now.Sub(n.failing) >= patience && n.told != n.err.Error():
		n.told = n.err.Error()
		f.client.Fail(n.path, n.err)
	}
	if f.initial && n.file == nil && n.err != nil && !errors.Is(n.err, fs.ErrNotExist) {
		n.before = n.info
	}
	return nil
}
