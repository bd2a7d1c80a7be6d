package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/input/longpath"
	"github.com/u16find/u16find/internal/walk/ignore"
)

// A directory is one that the walk is to enter.
type directory struct {
	tree      *tree
	parent    *directory
	prefix    trail // what the paths of its entries start with
	real      trail // the same without links, if they are followed
	belowLink bool
	depth     int // that of its entries
	scope     ignore.Scope
	state     readState
	children  []child // set by reading it
}

// A child is an entry that passed the filters: a directory, a failure, or else a file.
type child struct {
	dir     *directory
	failure *Entry
	name    string
	choice  Choice
	special bool
}

// path returns the path of d itself, given that of its entries.
func (d *directory) path(prefix string) string {
	if d.parent == nil {
		return d.tree.path
	}
	return prefix[:len(prefix)-len(separator)]
}

// named returns the path by which a message knows d.
func (d *directory) named() string {
	if d.parent == nil && d.tree.remark != "" {
		return d.tree.remark
	}
	return d.tree.remark + d.path(d.prefix.String())
}

func (d *directory) fail(path string, choice Choice, err error) {
	if !filepath.IsAbs(path) {
		path = d.tree.remark + path
	}
	d.children = append(d.children, child{failure: &Entry{Path: path, Choice: choice, Err: err}})
}

// A reading is a directory whose entries are being chosen.
type reading struct {
	*Options
	*directory
	at ignore.Place
}

// read lists a directory and chooses among its entries. It changes nothing but d,
// so several can be read at once.
func (o *Options) read(d *directory, cursor *longpath.Cursor) {
	r := reading{Options: o, directory: d, at: ignore.Place{Prefix: d.prefix.String()}}
	if o.matchesPaths() {
		r.at = d.tree.place(r.at.Prefix)
	}
	entries, err := list(d.path(r.at.Prefix), cursor)
	if err != nil {
		d.children = append(d.children, child{failure: &Entry{Path: d.named(), Err: err}})
	}
	var faults []ignore.Fault
	d.scope, faults = d.scope.Read(&r.at, func(name string) bool {
		_, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		return found
	})
	for _, f := range faults {
		d.fail(f.Path, Search, f.Err)
	}
	d.children = slices.Grow(d.children, len(entries))
	for _, e := range entries {
		r.consider(e)
	}
}

// list returns as many of a directory's entries as can be read.
func list(path string, cursor *longpath.Cursor) ([]fs.DirEntry, error) {
	dir, err := cursor.OpenDir(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close() //nolint:errcheck // it was only read
	entries, err := dir.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// consider adds an entry to the children, if it is wanted.
func (r *reading) consider(e fs.DirEntry) {
	name, kind, linked := e.Name(), e.Type(), false
	if r.scope.Bars(name) {
		return
	}
	// Windows reports junctions and cloud placeholders as irregular.
	if kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if linked = kind&fs.ModeSymlink != 0; linked && !r.FollowLinks {
			r.skip(name, aLink)
			return
		}
		path := r.at.Prefix + name
		info, err := os.Stat(path)
		if err != nil {
			choice := Search
			if !r.StrictLinks {
				choice = r.chooseFile(e)
			}
			r.fail(path, choice, err)
			return
		}
		kind = info.Mode().Type() &^ fs.ModeIrregular
		if linked = linked || kind.IsDir() && isLink(path); linked && !r.FollowLinks {
			return
		}
	}
	switch {
	case kind.IsDir():
		r.considerDirectory(e, linked)
	case kind.IsRegular(), r.Devices == ReadDevices, r.Devices == ReadNamedDevices && r.FollowLinks:
		switch choice := r.chooseFile(e); {
		case choice == Skip:
		case r.isTooLarge(name):
			r.skip(name, tooLarge)
		default:
			r.children = append(r.children, child{name: name, choice: choice, special: !kind.IsRegular()})
		}
	}
}

func (r *reading) considerDirectory(e fs.DirEntry, linked bool) {
	name, barred := e.Name(), r.barsDirectory(e)
	wanted := barred == ""
	if !wanted {
		r.skip(name, barred)
	}
	if !wanted && (!linked || !r.StrictLinks) {
		return
	}
	d := &directory{
		tree: r.tree, parent: r.directory, prefix: r.prefix.child(name),
		belowLink: linked || r.belowLink, depth: r.depth + 1, scope: r.scope,
	}
	switch {
	case linked:
		d.real.end = realPrefix(r.at.Prefix + name)
	case r.FollowLinks:
		d.real = r.real.child(name)
	}
	var same *directory
	// Grep stops at the first directory that it is in already, and ripgrep at the first link to one.
	if linked || d.belowLink && !r.StrictLinks {
		same = d.repeated()
	}
	switch {
	case same != nil && r.StrictLinks:
		r.fail(r.at.Prefix+name, Search, &LoopError{d.named(), same.named()})
	case same != nil:
		r.fail(r.at.Prefix+name, Search, ErrLoop)
	case wanted && !r.isElsewhere(name):
		r.children = append(r.children, child{dir: d})
	}
}

// The next two let an entry pass if it cannot be examined, so that opening it gives the error.

func (r *reading) isTooLarge(name string) bool {
	if !r.LimitSize {
		return false
	}
	info, err := os.Stat(r.at.Prefix + name)
	return err == nil && info.Size() > r.MaxSize
}

func (r *reading) isElsewhere(name string) bool {
	if !r.OneFileSystem {
		return false
	}
	device, err := deviceOf(r.at.Prefix + name)
	return err == nil && device != r.tree.device
}

// The next two follow ripgrep's order: globs, then ignore files, then types. A
// hidden name is skipped only if none of those asks for it.

// barsDirectory returns why a directory is not to be entered, or nothing.
func (r *reading) barsDirectory(e fs.DirEntry) reason {
	name := e.Name()
	switch {
	case r.LimitDepth && r.depth >= r.MaxDepth:
		return tooDeep
	case r.Filter.SkipsDir(name):
		return filtered
	}
	switch r.Filter.Globs.matchIn(r.at.Seen, name, true) {
	case ignore.Listed:
		return ""
	case ignore.Excepted:
		return filtered
	}
	switch verdict := r.scope.Match(&r.at, name, true); {
	case verdict == ignore.Listed:
		return ignored
	case verdict == ignore.Unlisted && r.hides(e):
		return hidden
	}
	return ""
}

func (r *reading) chooseFile(e fs.DirEntry) Choice {
	f, name := &r.Filter, e.Name()
	glob := f.byGlobs(r.at.Seen, name)
	choice := max(f.File(name), f.byGlobsAndTypes(name, glob))
	switch {
	case choice == Skip:
		return r.skip(name, filtered)
	case glob == ignore.Listed:
		return choice
	}
	switch verdict := r.scope.Match(&r.at, name, false); {
	case verdict == ignore.Listed:
		return r.skip(name, ignored)
	case verdict == ignore.Unlisted && r.hides(e) && f.byTypes(name) != ignore.Listed:
		return r.skip(name, hidden)
	}
	return choice
}

// A reason is why an entry is left out.
type reason string

const (
	filtered reason = "a glob or a type leaves it out"
	ignored  reason = "an ignore file lists it; --no-ignore searches it"
	hidden   reason = "it is hidden; --hidden searches it"
	aLink    reason = "it is a link; --follow searches it"
	tooDeep  reason = "its entries are beyond --max-depth"
	tooLarge reason = "it is beyond --max-filesize"
)

// skip tells of an entry that is left out, if that is wanted, and returns Skip.
func (r *reading) skip(name string, why reason) Choice {
	if r.TellsSkips {
		r.fail(r.at.Prefix+name, Search, &ignore.Warning{Err: errors.New("skipped: " + string(why))})
	}
	return Skip
}

func (o *Options) hides(e fs.DirEntry) bool {
	return o.SkipHidden && (e.Name()[0] == '.' || isMarkedHidden(e))
}
