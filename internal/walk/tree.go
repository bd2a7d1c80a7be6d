package walk

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/u16find/u16find/internal/walk/ignore"
)

// tree walks a directory that is an operand.
func (w *walker) tree(path, prefix string) {
	if w.LimitDepth && w.MaxDepth == 0 {
		return
	}
	top := &directory{path: path, prefix: prefix, depth: 1}
	if !w.Filter.Globs.IsEmpty() {
		top.seen = globPrefix(prefix)
	}
	if w.IgnoreFiles {
		var faults []ignore.Fault
		top.scope, faults = ignore.Above(path, w.Getenv)
		top.report(faults)
	}
	if w.readers == nil {
		w.readers = startReaders(w.Options)
	}
	w.visit(top)
}

func (w *walker) visit(d *directory) {
	for _, c := range w.readers.take(d) {
		switch {
		case w.stopped:
			return
		case c.dir != nil:
			w.visit(c.dir)
		default:
			w.add(c.Entry)
		}
	}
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
