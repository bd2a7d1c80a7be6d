package search

import (
	"path/filepath"

	"github.com/u16find/u16find/internal/ignore"
	"github.com/u16find/u16find/internal/walk"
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
