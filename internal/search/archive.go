package search

import (
	"errors"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/output"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/progress"
	"github.com/u16find/u16find/internal/walk"
)

// A total adds up the results of the members of a file on disk.
type total struct{ selected atomic.Int64 }

// errAnswered ends the search of a file whose name alone is asked for.
var errAnswered = errors.New("answered")

func (t *total) add(selected int64, report Report) error {
	if t.selected.Add(selected); selected > 0 && report != Count {
		return errAnswered
	}
	return nil
}

// searchPacked searches the open file, which may be compressed or an archive.
func (w *worker) searchPacked(in *subject, meter *progress.Input) error {
	var src unpack.Source
	src.Reader, src.At, src.Size = w.file.Packed(w.Mapping)
	src.Reader, src.At = meter.Reader(src.Reader), meter.ReaderAt(src.At)
	content, err := w.Unpacker.Open(src)
	if err != nil {
		w.fail(in, err)
		return w.conclude(in, 0)
	}
	inner := *in
	w.lastFault = nil
	if w.Outer && w.Report != Results && content.IsArchive() {
		inner.total = &total{}
	}
	err = w.searchContent(&inner, content, src.At == nil)
	if !errors.Is(w.lastFault, input.ErrShrank) && w.file.Shrank() {
		w.fail(in, input.ErrShrank)
	}
	if inner.total != nil && (err == nil || errors.Is(err, errAnswered)) {
		return w.conclude(in, inner.total.selected.Load())
	}
	return err
}

// searchContent searches content and closes it.
func (w *worker) searchContent(in *subject, content *unpack.Content, live bool) error {
	defer content.Close() //nolint:errcheck // it was only read
	if formats := content.Formats(); len(formats) > 0 {
		in.formats, in.size = slices.Concat(in.formats, formats), -1
	}
	if content.IsArchive() {
		return w.searchMembers(in, content)
	}
	if in.choice != walk.Search {
		return nil
	}
	_, err := w.searchText(in, input.Data{Reader: content, Live: live}, nil, nil)
	return err
}

// A member is an item of an archive's listing.
type member struct {
	*unpack.Member
	err error
}

// maxParallelArchives is how many archives at a time get workers of their own.
// Without a bound, each level of nesting would multiply buffers and spools.
const maxParallelArchives = 2

func (w *worker) searchMembers(archive *subject, content *unpack.Content) error {
	if content.Parallel() && w.Threads > 1 {
		// A member may need a spool, so it counts as an open input.
		threads := min(w.Threads, w.spareInputs/maxParallelArchives)
		if w.parallelArchives.Add(1) <= maxParallelArchives && threads > 1 {
			defer w.parallelArchives.Add(-1)
			return w.searchInParallel(archive, content, threads)
		}
		w.parallelArchives.Add(-1)
	}
	return w.searchInTurn(archive, content)
}

func (w *worker) searchInTurn(archive *subject, content *unpack.Content) error {
	w.lastFault = nil
	for m, err := range content.Members() {
		// Damage in a stream's member also ends the listing, but is one fault.
		if err != nil && errors.Is(w.lastFault, err) {
			break
		}
		w.lastFault = nil
		if err := w.searchMember(*archive, member{m, err}, archive.out); err != nil {
			return err
		}
		// The archive may be arriving on a pipe, which can keep the next member waiting.
		if w.file.Size() < 0 {
			if err := archive.out.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) searchInParallel(archive *subject, content *unpack.Content, threads int) error {
	// Workers may ask for a member after Ordered has returned.
	var listing sync.Mutex
	pull, stop := iter.Pull2(content.Members())
	defer func() {
		listing.Lock()
		defer listing.Unlock()
		stop()
	}()
	next := func() (member, bool) {
		listing.Lock()
		defer listing.Unlock()
		m, err, ok := pull()
		return member{m, err}, ok
	}
	return output.Ordered(archive.out, threads, next, func() func(member, output.Writer) error {
		w := r.newWorker()
		return func(m member, out output.Writer) error { return w.searchMember(*archive, m, out) }
	})
}

// searchMember searches a member; in starts as a copy of its archive's.
func (w *worker) searchMember(in subject, m member, out output.Writer) error {
	in.out, in.choice = out, walk.Search
	if m.err != nil {
		w.fail(&in, m.err)
		return nil
	}
	// What follows the archive's end has no name, and goes by the file's own.
	if in.named = w.Names != NamesNever; m.Name != "" {
		in.name += "{" + print.Escape(m.Name) + "}"
		in.choice = w.Walk.Filter.Member(m.Name)
	}
	if in.choice == walk.Skip {
		return nil
	}
	content, err := m.Open()
	if err != nil {
		w.fail(&in, err)
		return nil
	}
	return w.searchContent(&in, content, false)
}
