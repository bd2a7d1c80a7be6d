package walk

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/u16find/u16find/internal/walk/ignore"
)

const separator = string(os.PathSeparator)

// A tree is a directory that is an operand.
type tree struct {
	path    string
	top     ignore.Place
	remark  string // what errors have in front of their paths
	working string // under PathsAsTyped, what globs do not see of an absolute path
	device  uint64 // under OneFileSystem
}

// prefixOf returns what the paths in an operand start with.
func (o *Options) prefixOf(path string) string {
	trimmed := strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == os.PathSeparator })
	if o.PathsAsTyped && trimmed != path {
		return path
	}
	return trimmed + separator
}

// tree walks a directory that is an operand.
func (w *walker) tree(path, prefix string) {
	if w.LimitDepth && w.MaxDepth == 0 {
		return
	}
	t := &tree{path: path, top: ignore.Place{Prefix: prefix}}
	top := &directory{tree: t, depth: 1, prefix: trail{end: prefix}}
	if w.PathsAsTyped && prefix == "" {
		t.remark = "./"
	}
	if w.IgnoreFiles || len(w.Ignore.Files) > 0 {
		var faults []ignore.Fault
		top.scope, t.top.Resolved, faults = w.loadRules().Above(path)
		w.report(faults)
	}
	switch {
	case !w.matchesPaths() || prefix == "":
	case w.PathsAsTyped:
		t.top.Seen = strings.TrimPrefix(filepath.ToSlash(prefix), "./")
		if filepath.IsAbs(prefix) {
			working, _ := ignore.Resolve(".") // without one, all of the path is seen
			t.working = filepath.ToSlash(strings.TrimSuffix(working, separator)) + "/"
		}
	default:
		t.top.Seen = globPrefix(prefix)
	}
	var err error
	if w.OneFileSystem {
		t.device, err = deviceOf(path)
	}
	if err != nil {
		w.add(Entry{Path: path, Err: err})
		return
	}
	if w.FollowLinks {
		top.real.end = realPrefix(path)
	}
	if w.readers == nil {
		w.readers = startReaders(w.Options)
	}
	w.visit(top)
}

func (w *walker) loadRules() *ignore.Rules {
	if w.rules == nil {
		options := w.Ignore
		if !w.IgnoreFiles {
			options.SetAll(false)
		}
		var faults []ignore.Fault
		w.rules, faults = options.Load(w.Getenv)
		w.report(faults)
	}
	return w.rules
}

func (w *walker) report(faults []ignore.Fault) {
	for _, f := range faults {
		w.add(Entry{Path: f.Path, Err: f.Err})
	}
}

func (w *walker) visit(d *directory) {
	for _, c := range w.readers.take(d) {
		switch {
		case w.stopped:
			return
		case c.dir != nil:
			w.visit(c.dir)
		case c.failure != nil:
			w.add(*c.failure)
		default:
			w.add(Entry{Path: w.paths.join(d.prefix.String(), c.name), Choice: c.choice, Special: c.special, Inside: true})
		}
	}
}

// matchesPaths reports whether there may be patterns that look at more than a name.
func (o *Options) matchesPaths() bool {
	return o.IgnoreFiles || len(o.Ignore.Files) > 0 || !o.Filter.Globs.IsEmpty()
}

// place returns all the paths of the directory in t that has a prefix.
func (t *tree) place(prefix string) ignore.Place {
	below := filepath.ToSlash(prefix[len(t.top.Prefix):])
	return ignore.Place{Prefix: prefix, Resolved: t.top.Resolved + below, Seen: strings.TrimPrefix(t.top.Seen+below, t.working)}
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
