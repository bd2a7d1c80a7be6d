package scan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"

	"github.com/u16find/u16find/decode"
)

// A TextLine is a selected line, or a line of context, that the caller may keep.
type TextLine struct {
	Number   int64 // from 1
	Offset   int64 // in stored bytes
	Encoding decode.Encoding
	Context  bool    // it is only there because of a selected line nearby
	Text     string  // in UTF-8, with its line ending if it has one
	Matches  []Match // each with a Text that the caller may keep too
}

// A RunnerUpError ends an iteration whose input has a match that was not
// yielded, because it is stored in another encoding than the text around it.
type RunnerUpError struct {
	Encoding decode.Encoding // the one to put in Options.Encoding
}

func (e *RunnerUpError) Error() string {
	return fmt.Sprintf("the input matches when read as %v", e.Encoding)
}

// ErrUnshown ends an iteration over an event log or a hive that stores a needle outside its
// lines, as in a deleted record. Options.Stored finds it.
var ErrUnshown = errors.New("the input matches outside its lines")

// Lines searches r, and yields the selected lines and their context in order.
// Lines of binary data come like any others, unless Options.Binary is BinarySkip.
// Options.Mode, and the options that only say what a Sink needs, play no part.
//
// An error for one line, such as ErrLongLine, is yielded in its place, and the
// search goes on. Any other comes last: one from r, ctx's, a *RunnerUpError or ErrUnshown.
// If the loop ends early, a call of r.Read may still be pending.
func (s *Searcher) Lines(ctx context.Context, r io.Reader) iter.Seq2[TextLine, error] {
	return iterate(ctx, r, s.forLines, func(items *relay[TextLine]) Sink { return lineSink{items} })
}

// Matches is like Lines, but yields each match, with its offsets and its line's
// number and no text. It holds no line for a fixed pattern.
func (s *Searcher) Matches(ctx context.Context, r io.Reader) iter.Seq2[Match, error] {
	return iterate(ctx, r, s.forMatches, func(items *relay[Match]) Sink { return matchSink{items} })
}

// iterating returns the options with which an iterator searches in a mode.
func (o Options) iterating(mode Mode) Options {
	o.Mode, o.LineNumbers, o.Indexes, o.Readable = mode, true, true, true
	o.OnlyMatches = false
	if mode == Offsets {
		o.Before, o.After = 0, 0
	}
	if o.Binary != BinarySkip {
		o.Binary = BinaryText
	}
	return o
}

// iterate searches on goroutines of its own, since a Sink is called on any of
// those and the body of a loop must run on the caller's.
func iterate[T TextLine | Match](ctx context.Context, r io.Reader, compile func() (*Searcher, error), newSink func(*relay[T]) Sink) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		s, err := compile()
		if err != nil {
			yield(zero, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		items := &relay[T]{ctx: ctx, out: make(chan []item[T], 1)}
		go items.search(s, r, newSink(items))
		for open := true; open; {
			var batch []item[T]
			select {
			case batch, open = <-items.out:
			case <-ctx.Done():
				open = false
			}
			for _, next := range batch {
				if ctx.Err() != nil {
					break
				}
				if !yield(next.value, next.err) {
					return
				}
			}
		}
		if err := ctx.Err(); err != nil {
			yield(zero, err)
		}
	}
}

type item[T TextLine | Match] struct {
	value T
	err   error
}

// relayLen is how many items go to the loop's goroutine at a time.
const relayLen = 256

// A relay passes items from a search to the goroutine of a loop.
type relay[T TextLine | Match] struct {
	ctx     context.Context
	out     chan []item[T]
	pending []item[T]
	size    int // bytes of text in pending
}

func (r *relay[T]) search(s *Searcher, from io.Reader, sink Sink) {
	defer close(r.out)
	in := Input{Live: true, Threads: runtime.GOMAXPROCS(0)}
	if from != nil {
		in.Reader = cancelable{r.ctx, from}
	}
	result, err := s.Search(in, sink)
	if err == nil && result.RunnerUp != decode.Auto {
		err = &RunnerUpError{result.RunnerUp}
	}
	if err == nil && result.Unshown {
		err = ErrUnshown
	}
	if err != nil && !errors.Is(err, errEnough) {
		r.Skipped(err)
	}
	_ = r.Flush() // nobody is left to tell
}

func (r *relay[T]) add(value T, size int) error {
	const maxSize = 1 << 20
	r.pending, r.size = append(r.pending, item[T]{value: value}), r.size+size
	if len(r.pending) < relayLen && r.size < maxSize {
		return nil
	}
	return r.Flush()
}

func (r *relay[T]) Skipped(err error) { r.pending = append(r.pending, item[T]{err: err}) }

func (r *relay[T]) Flush() error {
	if len(r.pending) == 0 {
		return nil
	}
	select {
	case r.out <- r.pending:
		r.pending, r.size = nil, 0
		return nil
	case <-r.ctx.Done():
		return errEnough
	}
}

type lineSink struct{ *relay[TextLine] }

func (lineSink) Match(*Match) error { return nil }

func (s lineSink) Line(l *Line) error {
	text := l.AppendText(nil)
	line := TextLine{Number: l.Number, Offset: l.Offset, Encoding: l.TextEncoding(), Context: l.Context, Text: string(text)}
	for m := range l.Matches {
		kept := *m
		kept.Text, kept.Replacement = text, bytes.Clone(m.Replacement)
		if m.Encoding.UnitSize() != l.Encoding.UnitSize() { // a wide string in binary data
			kept.Text = bytes.Clone(m.Text)
		}
		line.Matches = append(line.Matches, kept)
	}
	return s.add(line, len(text))
}

type matchSink struct{ *relay[Match] }

func (matchSink) Line(*Line) error       { return nil }
func (s matchSink) Match(m *Match) error { return s.add(*m, 0) }

// A cancelable reader stops at the end of a context.
type cancelable struct {
	ctx context.Context
	io.Reader
}

func (c cancelable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
