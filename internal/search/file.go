package search

import (
	"errors"
	"io"
	"io/fs"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/input/longpath"
	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/walk"
)

var errIsOutput = errors.New("input file is also the output")

// A worker searches one input after another.
type worker struct {
	*run
	entry    subject // the file in hand, kept here to spare an allocation
	session  *pipeline.Session
	printer  *print.Printer
	printing string // the name of its input
	file     input.File
	cursor   longpath.Cursor
	buffer   []byte
	loaded   []byte // the part of buffer that holds all of file, if it does
	tail     []byte // otherwise its last sector, once that has been read

	matches   int64 // in the latest input, if the printer has counted them
	lastFault error // in reading the latest input
	cutShort  bool  // its search ended at a match in binary data
}

func (r *run) newWorker() *worker {
	w := &worker{run: r}
	if r.Searcher != nil {
		w.session = r.Searcher.NewSession()
	}
	w.printer = print.New(&r.Print, w.explainSkip)
	return w
}

// A subject is a file or a member on its way to being searched.
type subject struct {
	out     output.Writer
	name    string
	named   bool
	onDisk  bool       // name is its path
	walked  bool       // it, or the archive around it, was found in a directory
	found   bool       // its search has had a result
	opaque  opaqueKind // what the file on disk has shown itself to be
	size    int64      // negative if not known
	choice  walk.Choice
	formats []string       // the containers around it, outermost first
	total   *total         // if set, its results count towards the file on disk
	within  *records.Range // nil for all of it
	format  *render.Format // if its archive tells that it is to be rendered
	preview *preview       // if set, the file on disk may be about to be changed
	enclosure
}

func (w *worker) searchEntries(entries []walk.Entry, out output.Writer) error {
	var size int64
	for _, e := range entries {
		if err := w.searchEntry(e, out); err != nil {
			return err
		}
		size += max(w.entry.size, 0)
	}
	w.recentSize.Store(size / int64(len(entries)))
	return nil
}

// searchEntry searches a file on disk, or standard input. Like everything below
// it, it reports the input's faults itself, and returns only what ends the command.
func (w *worker) searchEntry(e walk.Entry, out output.Writer) error {
	in := &w.entry
	*in = subject{out: out, name: e.Path, choice: e.Choice, onDisk: !e.Stdin, walked: e.Inside}
	if w.Edit != nil && w.passesOver(in, e) {
		return nil
	}
	in.named = w.showsName(e)
	if e.Stdin {
		in.name = w.Label
	}
	if e.Special {
		// It must not be touched out of turn, nor keep results waiting.
		if err := errors.Join(out.Lead(), out.Flush()); err != nil {
			return err
		}
	}
	err := e.Err
	switch {
	case err != nil:
	case e.Stdin:
		err = w.file.Borrow(w.Stdin)
	default:
		err = w.file.OpenNear(&w.cursor, e.Path)
	}
	if err != nil {
		w.fail(in, err)
		return nil
	}
	defer w.file.Close()
	if !w.met.Load() {
		w.met.Store(true)
	}
	switch id := w.file.ID(); {
	case id != input.ID{} && id == w.Output:
		if !w.SkipsFoundOutput || !in.walked {
			w.fail(in, errIsOutput)
		}
		return nil
	case w.Searcher == nil:
		return w.conclude(in, 0)
	case w.Edit != nil:
		return w.editEntry(in, e)
	case w.Pre.wants(e):
		return w.searchPreprocessed(in)
	}
	return w.searchFile(in, e.Stdin)
}

func (w *worker) searchFile(in *subject, stdin bool) error {
	in.size, w.cutShort = w.file.Size(), false
	if w.buffer == nil {
		w.buffer = make([]byte, input.BufferSize)
	}
	data, head, err := w.file.Load(w.buffer, input.Plan{Mapping: w.Mapping, MayStop: w.mayStop(), HeadLen: packed.HeadLen})
	if err != nil {
		w.fail(in, err)
		return w.conclude(in, 0)
	}
	meter := w.Meter.Start(in.size)
	defer meter.Finish()
	end := int64(-1)
	switch isPacked := w.needsUnpacking(in, data, head); {
	case !w.shares(in, !isPacked && !data.Live):
		err = w.conclude(in, 0)
	case isPacked:
		err = w.searchPacked(in, meter)
	case in.choice == walk.Search:
		end, err = w.searchText(in, data, meter, w.file.Shrank)
		if err == nil && in.opaque != searchable {
			w.noteUnopenedFile(in)
		}
	}
	if stdin {
		w.leaveStdin(in, end)
	}
	return err
}

// mayStop reports whether the first lines of an input may be all that is needed.
func (r *run) mayStop() bool {
	return r.Shard == nil && (r.MaxCount > 0 || r.Report == NameIfAny || r.Report == NameIfNone || r.Report == Quiet)
}

// leaveStdin leaves standard input as grep does: for its next reader to go on
// from end, or if that is negative with nothing more to read.
func (w *worker) leaveStdin(in *subject, end int64) {
	switch {
	case in.size >= 0 && end >= 0:
		if _, err := w.Stdin.Seek(w.file.Start()+end, io.SeekStart); err != nil {
			w.fail(in, err)
		}
	case in.size >= 0:
		_, _ = w.Stdin.Seek(0, io.SeekEnd) // files of /proc have no end to seek to
	case w.cutShort:
		// The writer of a pipe must not die of SIGPIPE for having sent binary data.
		if info, err := w.Stdin.Stat(); err == nil && info.Mode()&fs.ModeDevice == 0 && in.out.Flush() == nil {
			_, _ = io.Copy(io.Discard, w.Stdin) // the answer is out already
		}
	}
}

// showsName reports whether the results of an entry start with its name.
func (c *Command) showsName(e walk.Entry) bool {
	return c.Names == NamesAlways || c.Names == NamesIfNeeded && (e.Inside || len(c.Operands) > 1)
}
