package search

import (
	"errors"
	"io"

	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/output"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/source"
	"github.com/u16find/u16find/internal/walk"
)

var errIsOutput = errors.New("input file is also the output")

// A worker searches one input after another.
type worker struct {
	*run
	sink   sink
	file   source.File
	buffer []byte

	lastFault error // in reading the latest input
}

func (r *run) newWorker() *worker {
	return &worker{run: r, sink: sink{Printer: print.New(&r.Print), run: r}}
}

// An input is a file or a member on its way to being searched.
type input struct {
	out     output.Writer
	name    string
	named   bool
	size    int64 // negative if not known
	choice  walk.Choice
	formats []string // the containers around it, outermost first
	total   *total   // if set, its results count towards the file on disk
}

// searchEntry searches a file on disk, or standard input. Like everything below
// it, it reports the input's faults itself, and returns only what ends the command.
func (w *worker) searchEntry(e walk.Entry, out output.Writer) error {
	in := input{out: out, name: e.Path, choice: e.Choice}
	in.named = w.Names == NamesAlways || w.Names == NamesIfNeeded && (e.Inside || len(w.Operands) > 1)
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
		err = w.file.Open(e.Path)
	}
	if err != nil {
		w.fail(&in, err)
		return nil
	}
	defer w.file.Close()
	switch id := w.file.ID(); {
	case id != source.ID{} && id == w.Output:
		w.fail(&in, errIsOutput)
		return nil
	case w.Searcher == nil:
		return w.conclude(&in, 0)
	}
	return w.searchFile(&in, e.Stdin)
}

func (w *worker) searchFile(in *input, stdin bool) error {
	if w.buffer == nil {
		w.buffer = make([]byte, source.BufferSize)
	}
	in.size = w.file.Size()
	data, head, err := w.file.Load(w.buffer, w.Mapping, unpack.SniffLen)
	if err != nil {
		w.fail(in, err)
		return w.conclude(in, 0)
	}
	meter := w.Meter.Start(in.size)
	defer meter.Finish()
	end := in.size
	if w.Unpacker != nil && (data.Live || unpack.Sniff(head)) {
		err = w.searchPacked(in, meter)
	} else if in.choice == walk.Search {
		var left int64
		if left, err = w.searchText(in, data, meter, w.file.Shrank); left >= 0 {
			end = left
		}
	}
	if stdin && in.size >= 0 {
		// As grep does, so that the next reader of standard input goes on from there.
		if _, seekErr := w.Stdin.Seek(w.file.Start()+end, io.SeekStart); seekErr != nil {
			w.fail(in, seekErr)
		}
	}
	return err
}
