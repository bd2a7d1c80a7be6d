package walk

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/input/longpath"
	"github.com/u16find/u16find/internal/walk/ignore"
)

// A directory is one that the walk is to enter.
type directory struct {
	parent *directory
	path   string
	prefix string // what the paths of its entries start with
	seen   string // the same as globs see it
	depth  int    // that of its entries
	scope  ignore.Scope
	state  readState

	// These are set by reading it.
	info     fs.FileInfo
	children []child
}

// A child is an entry that passed the filters: a directory, or else an Entry.
type child struct {
	Entry
	dir *directory
}

func (d *directory) add(e Entry) {
	if e.Choice != Skip {
		d.children = append(d.children, child{Entry: e})
	}
}

func (d *directory) report(faults []ignore.Fault) {
	for _, f := range faults {
		d.add(Entry{Path: f.Path, Err: f.Err})
	}
}

func (d *directory) isInsideItself() bool {
	for above := d.parent; above != nil; above = above.parent {
		if os.SameFile(above.info, d.info) {
			return true
		}
	}
	return false
}

// read lists a directory and chooses among its entries. It changes nothing but d,
// so several can be read at once.
func (o *Options) read(d *directory) {
	info, entries, err := list(d.path)
	d.info = info
	if d.isInsideItself() {
		d.add(Entry{Path: d.path, Err: ErrLoop})
		return
	}
	if err != nil {
		d.add(Entry{Path: d.path, Err: err})
	}
	if o.IgnoreFiles {
		var faults []ignore.Fault
		d.scope, faults = d.scope.Read(d.prefix, func(name string) bool {
			_, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
			return found
		})
		d.report(faults)
	}
	d.children = slices.Grow(d.children, len(entries))
	for _, e := range entries {
		o.consider(d, e)
	}
}

// list returns a directory's identity and as many of its entries as can be read.
func list(path string) (fs.FileInfo, []fs.DirEntry, error) {
	dir, err := longpath.OpenDir(path)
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

// consider adds an entry to d's children, if it is wanted.
func (o *Options) consider(d *directory, e fs.DirEntry) {
	name, kind := e.Name(), e.Type()
	if o.IgnoreFiles && ignore.IsGit(name) {
		return
	}
	path := d.prefix + name
	// Windows reports junctions and cloud placeholders as irregular.
	if kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if kind&fs.ModeSymlink != 0 && !o.FollowLinks {
			return
		}
		info, err := os.Stat(path)
		if err != nil {
			d.add(Entry{Path: path, Choice: o.chooseFile(d, e), Err: err})
			return
		}
		kind = info.Mode().Type() &^ fs.ModeIrregular
		if kind.IsDir() && !o.FollowLinks && isLink(path) {
			return
		}
	}
	switch {
	case kind.IsDir():
		if o.enters(d, e) {
			d.children = append(d.children, child{dir: &directory{
				parent: d, path: path, prefix: path + string(os.PathSeparator), seen: d.seen + name + "/",
				depth: d.depth + 1, scope: d.scope.Child(name),
			}})
		}
	case kind.IsRegular(), o.Devices == ReadDevices, o.Devices == ReadNamedDevices && o.FollowLinks:
		d.add(Entry{Path: path, Choice: o.chooseFile(d, e), Special: !kind.IsRegular(), Inside: true})
	}
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// The next two follow ripgrep's order: globs, then ignore files, then types. A
// hidden name is skipped only if none of those asks for it.

func (o *Options) enters(d *directory, e fs.DirEntry) bool {
	name := e.Name()
	if o.LimitDepth && d.depth >= o.MaxDepth || o.Filter.SkipsDir(name) {
		return false
	}
	if glob := o.Filter.Globs.Match(d.seen+name, true); glob != ignore.Unlisted {
		return glob == ignore.Listed
	}
	if verdict := d.scope.Match(name, true); verdict != ignore.Unlisted {
		return verdict == ignore.Excepted
	}
	return !o.hides(e)
}

func (o *Options) chooseFile(d *directory, e fs.DirEntry) Choice {
	f, name := &o.Filter, e.Name()
	glob := ignore.Unlisted
	if !f.Globs.IsEmpty() {
		glob = f.byList(&f.Globs, d.seen+name)
	}
	choice := max(f.File(name), f.byGlobsAndTypes(name, glob))
	if choice == Skip || glob == ignore.Listed {
		return choice
	}
	switch verdict := d.scope.Match(name, false); {
	case verdict == ignore.Listed:
		return Skip
	case verdict == ignore.Unlisted && o.hides(e) && f.byList(&f.Types, name) != ignore.Listed:
		return Skip
	}
	return choice
}

func (o *Options) hides(e fs.DirEntry) bool {
	return o.SkipHidden && (e.Name()[0] == '.' || isMarkedHidden(e))
}
