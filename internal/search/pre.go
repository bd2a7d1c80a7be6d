package search

import (
	"io"
	"os"
	"path/filepath"

	"github.com/u16find/u16find/internal/render/pre"
	"github.com/u16find/u16find/internal/walk"
	"github.com/u16find/u16find/internal/walk/ignore"
)

// A Preprocessor is a program whose output is searched in place of a file.
type Preprocessor struct {
	Command string      // empty for none
	Globs   ignore.List // which files it is for; if none is listed, all that are not excepted
}

// wants reports whether the command is to run for e. Standard input has no
// path to give it.
func (p *Preprocessor) wants(e walk.Entry) bool {
	if p.Command == "" || e.Stdin {
		return false
	}
	verdict := p.Globs.Match(filepath.ToSlash(filepath.Clean(e.Path)), false)
	return verdict == ignore.Listed || verdict == ignore.Unlisted && !p.Globs.ListsAny()
}

// searchPreprocessed searches what the command prints for the open file.
func (w *worker) searchPreprocessed(in *subject) error {
	if !w.shares(in, false) {
		return w.conclude(in, 0)
	}
	start := func(content *os.File) (io.ReadCloser, error) { return pre.Start(w.Pre.Command, in.name, content) }
	if err := w.file.Filter(start); err != nil {
		w.fail(in, err)
		return w.conclude(in, 0)
	}
	in.onDisk = false // the output is no volume of a split archive
	return w.searchFile(in, false)
}
