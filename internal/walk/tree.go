package walk

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/ignore"
	"github.com/u16find/u16find/internal/longpath"
)

// A directory is one that is being walked.
type directory struct {
	path   string
	prefix string // what the paths of its entries start with
	seen   string // the same as globs see it
	depth  int    // that of its entries
	scope  ignore.Scope
}

// tree walks a directory that is an operand.
func (w *walker) tree(path, prefix string) {
	top := directory{path: path, prefix: prefix, depth: 1}
	if !w.Filter.Globs.IsEmpty() {
		top.seen = globPrefix(prefix)
	}
	if w.IgnoreFiles {
		host := ignore.Host{Getenv: w.Getenv, Unreadable: func(path string, err error) { w.add(Entry{Path: path, Err: err}) }}
		top.scope = host.Above(path)
	}
	w.directory(&top)
}

// globPrefix returns a directory's path from the working directory, if it is in
// there, with slashes between names and at the end.
func globPrefix(prefix string) string {
	prefix = filepath.Clean(prefix)
	if working, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(working, prefix); err == nil && filepath.IsLocal(relative) {
			prefix = relative
		}
	}
	if prefix == "." {
		return ""
	}
	return strings.TrimLeft(filepath.ToSlash(prefix)+"/", "/")
}

func (w *walker) directory(d *directory) {
	if w.LimitDepth && d.depth > w.MaxDepth {
		return
	}
	info, entries, err := list(d.path)
	if info != nil && slices.ContainsFunc(w.ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		w.add(Entry{Path: d.path, Err: ErrLoop})
		return
	}
	if err != nil {
		w.add(Entry{Path: d.path, Err: err})
	}
	if w.IgnoreFiles {
		d.scope = d.scope.Read(d.prefix, func(name string) bool {
			_, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
			return found
		})
	}
	w.ancestors = append(w.ancestors, info)
	for i := 0; i < len(entries) && !w.stopped; i++ {
		w.child(d, entries[i].Name(), entries[i].Type())
	}
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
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

func (w *walker) child(d *directory, name string, kind fs.FileMode) {
	if w.IgnoreFiles && ignore.IsGit(name) {
		return
	}
	path := d.prefix + name
	// Windows reports junctions and cloud placeholders as irregular.
	if kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if kind&fs.ModeSymlink != 0 && !w.FollowLinks {
			return
		}
		info, err := os.Stat(path)
		if err != nil {
			w.add(Entry{Path: path, Choice: w.chooseFile(d, name), Err: err})
			return
		}
		kind = info.Mode().Type() &^ fs.ModeIrregular
		if kind.IsDir() && !w.FollowLinks && isLink(path) {
			return
		}
	}
	switch {
	case kind.IsDir():
		if w.enters(d, name) {
			w.directory(&directory{path, path + string(os.PathSeparator), d.seen + name + "/", d.depth + 1, d.scope.Child(name)})
		}
	case kind.IsRegular(), w.Devices == ReadDevices, w.Devices == ReadNamedDevices && w.FollowLinks:
		w.add(Entry{Path: path, Choice: w.chooseFile(d, name), Special: !kind.IsRegular(), Inside: true})
	}
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// The next two follow ripgrep's order: globs, then ignore files, then types. A
// hidden name is skipped only if none of those asks for it.

func (w *walker) enters(d *directory, name string) bool {
	if w.Filter.SkipsDir(name) {
		return false
	}
	if glob := w.Filter.Globs.Match(d.seen+name, true); glob != ignore.Unlisted {
		return glob == ignore.Listed
	}
	if verdict := d.scope.Match(name, true); verdict != ignore.Unlisted {
		return verdict == ignore.Excepted
	}
	return !w.hides(name)
}

func (w *walker) chooseFile(d *directory, name string) Choice {
	f := &w.Filter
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
	case verdict == ignore.Unlisted && w.hides(name) && f.byList(&f.Types, name) != ignore.Listed:
		return Skip
	}
	return choice
}

func (w *walker) hides(name string) bool { return w.SkipHidden && name[0] == '.' }
