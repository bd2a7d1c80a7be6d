// Package edit turns the matches in a file into changes to its stored bytes, and those into
// a new file or a diff. Nothing is decoded and encoded again: the text between the matches
// is copied, and so is that of the groups in a replacement.
package edit

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
)

// Options says what to change, and how a diff shows it.
type Options struct {
	Query   pipeline.Options // with a Replacement; its Mode, Detail and context are ignored
	Threads int

	Diff    bool // the Editor is for Diff, not for Rewrite
	Context int  // lines around each change
	Color   bool
}

// An Editor changes one file after another. It is for one goroutine at a time.
type Editor struct {
	opts     Options
	pattern  *match.Pattern
	template *match.Template
	session  *pipeline.Session
	pass     pass
}

// New compiles the query in opts.
func New(opts Options) (*Editor, error) {
	q, template := opts.Query, *opts.Query.Replacement
	q.Mode, q.Binary, q.Replacement, q.Before, q.After = records.Lines, records.BinaryQuiet, nil, 0, 0
	q.LineNumbers, q.Detail = true, records.Detail{Spans: records.AllSpans, Readable: true, WholeMatches: true}
	// Where nothing of a line matters but its matches, it need not be held, however long it is.
	q.Detail.OnlyMatches = !opts.Diff && !strings.ContainsAny(template, "$\n")
	q.Detail.Groups = strings.Contains(template, "$")
	if opts.Diff {
		// A change that takes away the end of a line draws in the next one.
		opts.Context = min(opts.Context, math.MaxInt32/4)
		q.Before, q.After = opts.Context, opts.Context+1
	}
	searcher, err := pipeline.New(q)
	if err != nil {
		return nil, err
	}
	e := &Editor{opts: opts, pattern: searcher.Query().Pattern, session: searcher.NewSession()}
	if e.template, err = e.pattern.CompileTemplate(template); err != nil {
		return nil, err
	}
	// In printed lines it is only empty. Here a slip would delete text.
	if group := e.pattern.MissingGroup(e.template); group > 0 {
		return nil, fmt.Errorf("the template %q names group %d, which no pattern has; write $$ for a dollar sign", template, group)
	}
	e.pass = newPass(e, template)
	return e, nil
}

// Rewrite writes the file with its changes to what create returns, and returns the number of
// matches. If they would change nothing, it does not call create and returns 0.
func (e *Editor) Rewrite(file *io.SectionReader, create func() (io.Writer, error)) (int64, error) {
	if err := e.checkBytes(file); err != nil {
		return 0, err
	}
	w := &rewriter{file: file, create: create}
	count, err := e.run(file, w, nil)
	if err != nil || count == 0 {
		return 0, err
	}
	return count, w.finish()
}

// Diff prints the changes to a file, and returns what Rewrite would. If that would fail for
// what the file holds, so does Diff, before it prints anything. Out may be nil.
func (e *Editor) Diff(file *io.SectionReader, name string, out func([]byte) error) (int64, error) {
	if err := e.checkBytes(file); err != nil {
		return 0, err
	}
	d := newDiffer(name, &e.opts)
	count, err := e.run(file, nil, d)
	if err != nil || count == 0 || out == nil {
		return count, err
	}
	if err := d.finish(); err != nil {
		return 0, err
	}
	d.restart(out)
	if count, err = e.run(file, nil, d); err != nil {
		return 0, err
	}
	return count, d.finish()
}

// run gives the changes in a file to w or to d, and counts the matches unless there is no change.
func (e *Editor) run(file *io.SectionReader, w *rewriter, d *differ) (int64, error) {
	p := &e.pass
	p.start(file, w, d)
	defer p.start(nil, nil, nil)
	result, err := e.session.Search(&pipeline.Input{Reader: io.NewSectionReader(file, 0, file.Size()), Threads: e.opts.Threads}, p)
	if err = cmp.Or(Check(&result), err); err != nil || !p.changed {
		return 0, err
	}
	return p.count, nil
}
