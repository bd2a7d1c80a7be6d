package search

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/u16find/u16find/internal/input/replace"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search/edit"
	"github.com/u16find/u16find/internal/walk"
)

// Editing makes a command change the files in which its search finds something, or show
// how it would. That search must count, and have no limit, so that it sees all of each file.
type Editing struct {
	Editor   *edit.Editor
	Replacer *replace.Replacer
	Diff     bool
	Report   Report // Results for a diff, or else Count, NameIfAny or Quiet
}

// Repositories are the directories in which version control keeps its own files.
var Repositories = [...]string{".git", ".hg", ".svn"}

func isInRepository(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool {
		return slices.Contains(Repositories[:], name)
	})
}

// passesOver reports whether an entry is not even to be opened. A walk may start inside a
// repository, or meet a work tree's pointer to one, or another file's new text.
func (w *worker) passesOver(in *subject, e walk.Entry) bool {
	if e.Special { // opening a pipe would wait
		w.refuse(in, replace.ErrNotRegular)
		return true
	}
	return e.Inside && (isInRepository(e.Path) || replace.IsDraft(filepath.Base(e.Path)))
}

// A preview is what the search of a file on disk has found, in it or in its members.
type preview struct {
	found  atomic.Bool
	plain  *pipeline.Result // nil unless the file's own bytes were searched
	failed bool             // and that ended in an error
}

// note may be called on nil, for a file that is only searched.
func (s *preview) note(in *subject, result *pipeline.Result, found bool, err error) {
	if s == nil || !found {
		return
	}
	s.found.Store(true)
	if in.onDisk && len(in.formats) == 0 {
		s.plain, s.failed = new(*result), err != nil
	}
}

// editEntry searches the open file like any other, and then changes it if it has a match.
// Files are changed one at a time and in order, so the output always tells how far it got.
func (w *worker) editEntry(in *subject, e walk.Entry) (err error) {
	in.preview = new(preview)
	preprocessed := w.Pre.wants(e)
	if preprocessed {
		err = w.searchPreprocessed(in)
	} else {
		err = w.searchFile(in, false)
	}
	w.file.Close()
	if err != nil || !in.preview.found.Load() || in.preview.failed {
		return err
	}
	if err := in.out.Lead(); err != nil {
		return err
	}
	original, err := replace.Open(e.Path)
	if err != nil {
		w.refuse(in, err)
		return nil
	}
	defer original.Close()
	switch {
	case e.Inside && w.Walk.FollowLinks && isInRepository(original.Path()):
	case !w.Edit.Replacer.Claim(original):
	case preprocessed:
		w.refuse(in, errors.New("it is searched through --pre"))
	case in.preview.plain == nil:
		w.refuse(in, errors.New("it is compressed or an archive"))
	default:
		return w.change(in, original, in.preview.plain)
	}
	return nil
}

// change rewrites a file whose search had the given result, or prints its diff.
func (w *worker) change(in *subject, original *replace.Original, searched *pipeline.Result) error {
	var count int64
	var writeErr error
	err := edit.Check(searched)
	switch {
	case err != nil:
	case !w.Edit.Diff:
		count, err = w.rewrite(original)
	case w.Edit.Report == Results:
		count, err = w.Edit.Editor.Diff(original.Content(), in.name, func(text []byte) error {
			writeErr = in.out.Write(text)
			return writeErr
		})
	default:
		count, err = w.Edit.Editor.Diff(original.Content(), in.name, nil)
	}
	if w.Edit.Diff && err == nil {
		err = original.Check()
	}
	if err != nil && writeErr == nil {
		w.refuse(in, err)
	}
	if err != nil || count == 0 {
		return writeErr
	}
	in.named = w.Names != NamesNever
	w.begin(in)
	switch w.Edit.Report {
	case Count:
		writeErr = w.printer.Count(count, "")
	case NameIfAny:
		writeErr = w.printer.Name()
	}
	if writeErr != nil {
		return writeErr
	}
	return in.out.Flush()
}

func (w *worker) rewrite(original *replace.Original) (int64, error) {
	var draft *replace.Draft
	count, err := w.Edit.Editor.Rewrite(original.Content(), func() (_ io.Writer, err error) {
		draft, err = w.Edit.Replacer.Draft(original)
		return draft, err
	})
	if draft != nil {
		defer draft.Discard()
	}
	switch {
	case err != nil && errors.Is(original.Check(), replace.ErrChanged): // which may be what the trouble comes from
		return 0, replace.ErrChanged
	case err != nil || draft == nil:
		return 0, err
	}
	return count, draft.Commit()
}

// refuse reports that a file is left as it is. No option hides that.
func (w *worker) refuse(in *subject, err error) {
	w.recordFailure(in)
	text := "not changed: " + Cause(err)
	if errors.Is(err, records.ErrLongLine) {
		text += "; raise it with --max-line"
	}
	w.say(in, text)
}
