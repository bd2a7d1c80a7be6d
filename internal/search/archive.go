package search

import (
	"cmp"
	"errors"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/search/progress"
	"github.com/u16find/u16find/internal/walk"
)

// A total adds up the results of the members of a file on disk.
type total struct{ selected atomic.Int64 }

// errAnswered ends the search of a file whose name alone is asked for.
var errAnswered = errors.New("answered")

func (t *total) add(selected int64, report Report) error {
	t.selected.Add(selected)
	if selected > 0 && report != Count {
		return errAnswered
	}
	return nil
}

// An enclosure is what the members of one archive share.
type enclosure struct {
	filter    *walk.Filter // nil outside any archive
	document  *document
	path      string // of the member itself, for filters
	isStrings bool   // the member is a workbook's shared strings
}

// searchPacked searches the open file, which may be compressed or an archive.
func (w *worker) searchPacked(in *subject, meter *progress.Input) error {
	if in.onDisk && w.volumes.has(in.name) {
		return nil
	}
	src := unpack.Source{Name: in.name, Volumes: in.onDisk}
	src.Reader, src.At, src.Size = w.file.Packed(w.Mapping)
	src.Reader, src.At = meter.Reader(src.Reader), meter.ReaderAt(src.At)
	content, err := w.Unpacker.Open(src)
	if err != nil {
		if w.noteDamage(in, err); in.incidental() {
			return nil
		}
		return w.conclude(in, 0)
	}
	if w.UnpacksBySuffix && len(content.Formats()) == 0 && in.size != 0 {
		w.fail(in, errNotCompressed)
	}
	if volumes := content.Volumes(); volumes != nil {
		if err := in.out.Lead(); err != nil || !w.volumes.claim(volumes) {
			return errors.Join(err, content.Close())
		}
	}
	inner := *in
	inner.path = in.name
	w.lastFault = nil
	if w.Outer && w.Report != Results && w.Report != NeedleCounts && content.IsArchive() {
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
		return w.searchArchive(*in, content)
	}
	if in.choice != walk.Search {
		return nil
	}
	sampled := newSampler(w.chooseFormat(in, content))
	_, err := w.searchText(in, input.Data{Reader: sampled, Live: live}, nil, nil)
	if err == nil {
		w.noteUnopened(in, cmp.Or(in.opaque, sampled.kind(in.path, in.found)))
	}
	return err
}

// searchArchive searches the members of content; in is a copy of its subject.
func (w *worker) searchArchive(in subject, content *unpack.Content) error {
	in.filter, in.document = cmp.Or(in.filter, &w.Walk.Filter), w.newDocument(content)
	if in.path != "" {
		in.filter = in.filter.Inside(in.path)
	}
	// An option that asks for any volume, or for their common stem, asks for all.
	for _, volume := range content.Volumes() {
		inner := in.filter.Inside(volume).Inside(strings.TrimSuffix(volume, filepath.Ext(volume)))
		in.filter, in.walked = inner, in.walked && inner == in.filter
	}
	err := w.searchMembers(&in, content)
	if err == nil {
		err = w.searchSharedStrings(&in)
	}
	if err == nil {
		w.noteUnopened(&in, cmp.Or(in.opaque, in.document.kind()))
	}
	return err
}

// A member is an item of an archive's listing.
type member struct {
	*unpack.Member
	err       error
	isStrings bool
}

// maxParallelArchives is how many archives at a time get workers of their own.
// Without a bound, each level of nesting would multiply buffers and spools.
const maxParallelArchives = 2

func (w *worker) searchMembers(archive *subject, content *unpack.Content) error {
	// A member may need a spool, so it counts as an open input.
	threads := min(w.Threads, w.spareInputs/maxParallelArchives)
	if threads <= 1 {
		return w.searchInTurn(archive, content)
	}
	parts := content.Parts()
	if parts == nil && !content.Parallel() {
		return w.searchInTurn(archive, content)
	}
	if w.parallelArchives.Add(1) > maxParallelArchives {
		w.parallelArchives.Add(-1)
		return w.searchInTurn(archive, content)
	}
	defer w.parallelArchives.Add(-1)
	if parts != nil {
		return inParallel(w.run, archive.out, threads, parts, func(w *worker, part *unpack.Content, out output.Writer) error {
			defer part.Close() //nolint:errcheck // it was only read
			in := *archive
			in.out = out
			return w.searchInTurn(&in, part)
		})
	}
	return inParallel(w.run, archive.out, threads, archive.document.members(content), func(w *worker, m member, out output.Writer) error {
		return w.searchMember(*archive, m, out)
	})
}

func (w *worker) searchInTurn(archive *subject, content *unpack.Content) error {
	w.lastFault = nil
	for m := range archive.document.members(content) {
		// Damage in a stream's member also ends the listing, but is one fault.
		// Members that may be searched in parallel know nothing of each other's.
		if m.err != nil && !content.Parallel() && errors.Is(w.lastFault, m.err) {
			break
		}
		w.lastFault = nil
		if err := w.searchMember(*archive, m, archive.out); err != nil {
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

// inParallel gives each task to one of up to threads new workers.
func inParallel[T any](r *run, out output.Writer, threads int, tasks iter.Seq[T], work func(*worker, T, output.Writer) error) error {
	// Workers may ask for a task after Ordered has returned.
	var listing sync.Mutex
	pull, stop := iter.Pull(tasks)
	defer func() {
		listing.Lock()
		defer listing.Unlock()
		stop()
	}()
	next := func() (T, bool) {
		listing.Lock()
		defer listing.Unlock()
		return pull()
	}
	return output.Ordered(out, threads, next, func() func(T, output.Writer) error {
		w := r.newWorker()
		return func(task T, out output.Writer) error { return work(w, task, out) }
	})
}

// searchMember searches a member; in starts as a copy of its archive's.
func (w *worker) searchMember(in subject, m member, out output.Writer) error {
	in.out, in.isStrings = out, m.isStrings
	if m.err != nil {
		w.noteDamage(&in, m.err)
		return nil
	}
	// Bytes that belong to no member go by the archive's own name, and its choice.
	in.named, in.onDisk, in.opaque, in.path = w.Names != NamesNever, false, searchable, m.Path()
	if m.Name != "" {
		in.name += "{" + print.Escape(m.Name) + "}"
		in.choice = in.filter.Member(in.path)
	}
	if in.choice == walk.Skip {
		return nil
	}
	content, err := m.Open()
	switch {
	case errors.Is(err, unpack.ErrHardLink):
		w.noteUnopened(&in, hardLink)
	case err != nil:
		w.noteDamage(&in, err)
	default:
		return w.searchContent(&in, content, false)
	}
	return nil
}
