package walk

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/u16find/u16find/internal/walk/glob"
	"github.com/u16find/u16find/internal/walk/ignore"
)

// A Selection is the globs and types that were asked for, as they were typed.
type Selection struct {
	Syntax      glob.Syntax // Typed or Ripgrep
	Globs       []string
	FoldedGlobs []string // these ignore case, and count as later than all Globs
	FoldGlobs   bool     // Globs ignore case too

	Table TypeTable
	Types []TypeChoice // the last that a file has wins
	// ExactSuffixes keeps a type's *.log from taking A.LOG.
	ExactSuffixes bool
}

// A TypeChoice takes the files of a type, or skips them. The name "all" stands for every type.
type TypeChoice struct {
	Name string
	Skip bool
}

// A SelectionError is a glob, or the name of a type, that cannot be used.
type SelectionError struct {
	Value string
	Err   error // ErrUnknownType, or a *glob.Error
}

func (e *SelectionError) Error() string {
	if errors.Is(e.Err, ErrUnknownType) {
		return fmt.Sprintf("%v '%s'", e.Err, e.Value)
	}
	return e.Err.Error()
}

func (e *SelectionError) Unwrap() error { return e.Err }

// Select puts o.Selection into o.Filter. Its error is a *SelectionError.
func (o *Options) Select() error {
	s, f := &o.Selection, &o.Filter
	f.Globs = Globs{exact: ignore.NewList(s.Syntax), folded: ignore.NewList(s.Syntax | glob.Folded)}
	for i, typed := range append(s.Globs[:len(s.Globs):len(s.Globs)], s.FoldedGlobs...) {
		list := &f.Globs.exact
		if s.FoldGlobs || i >= len(s.Globs) {
			list = &f.Globs.folded
		}
		if err := list.AddGlob(typed); err != nil {
			return &SelectionError{typed, err}
		}
	}
	f.Types = Types{list: ignore.NewList(s.Syntax), exactSuffixes: s.ExactSuffixes}
	for _, choice := range s.Types {
		globs, known := s.Table.globsOf(choice.Name)
		if !known {
			return &SelectionError{choice.Name, ErrUnknownType}
		}
		verdict := ignore.Listed
		if choice.Skip {
			verdict = ignore.Excepted
		}
		for _, pattern := range globs {
			if err := f.Types.list.AddName(pattern, verdict); err != nil {
				return &SelectionError{choice.Name, err}
			}
		}
	}
	return nil
}

// Globs judge paths from the working directory.
type Globs struct{ exact, folded ignore.List }

// IsEmpty reports whether there are none.
func (g *Globs) IsEmpty() bool { return g.exact.IsEmpty() && g.folded.IsEmpty() }

// ListsAny reports whether one is not an exception.
func (g *Globs) ListsAny() bool { return g.exact.ListsAny() || g.folded.ListsAny() }

// Match judges a path.
func (g *Globs) Match(file string, isDir bool) ignore.Verdict {
	dir, name := path.Split(file)
	return g.matchIn(dir, name, isDir)
}

func (g *Globs) matchIn(dir, name string, isDir bool) ignore.Verdict {
	if verdict := g.folded.MatchIn(dir, name, isDir); verdict != ignore.Unlisted {
		return verdict
	}
	return g.exact.MatchIn(dir, name, isDir)
}

// Types judge the names of files.
type Types struct {
	list          ignore.List
	exactSuffixes bool
}

// IsEmpty reports whether there are none.
func (t *Types) IsEmpty() bool { return t.list.IsEmpty() }

// ListsAny reports whether one is to be taken.
func (t *Types) ListsAny() bool { return t.list.ListsAny() }

// match also tries a name with its suffixes in lower case. So a capital in a glob
// still stands for itself, and the *.C of C++ does not take a.c.
func (t *Types) match(name string) ignore.Verdict {
	other := name
	if dot := strings.IndexByte(name, '.'); dot >= 0 && !t.exactSuffixes {
		if lower := strings.ToLower(name[dot:]); lower != name[dot:] {
			other = name[:dot] + lower
		}
	}
	return t.list.MatchEither(name, other)
}
