package edit

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const bufferSize = 256 << 10

var errMoved = errors.New("its text is no longer where it was found")

// A rewriter copies a file, with changes that come in order.
type rewriter struct {
	file   *io.SectionReader
	create func() (io.Writer, error)

	in     *bufio.Reader // nil until the first change
	out    *bufio.Writer
	offset int64 // of in
	resume string
}

func (w *rewriter) apply(c *change) error {
	if w.in == nil {
		to, err := w.create()
		if err != nil {
			return err
		}
		size := int(min(w.file.Size(), bufferSize))
		w.in, w.out = bufio.NewReaderSize(io.NewSectionReader(w.file, 0, w.file.Size()), size), bufio.NewWriterSize(to, 2*size)
	}
	if err := w.copyUpTo(c.offset); err != nil {
		return err
	}
	// Whatever has gone wrong, no bytes are lost but those that were matched.
	for old := c.old; len(old) > 0; {
		data, err := w.next(int64(len(old)))
		if err != nil {
			return err
		}
		if !bytes.HasPrefix(old, data) {
			return errMoved
		}
		old = old[len(data):]
	}
	w.resume = c.resume
	_, err := w.out.Write(c.new)
	return err
}

// next reads some bytes, and no more than most. They last until the next call.
func (w *rewriter) next(most int64) ([]byte, error) {
	if _, err := w.in.Peek(1); errors.Is(err, io.EOF) {
		return nil, errMoved
	} else if err != nil {
		return nil, err
	}
	data, _ := w.in.Peek(int(min(most, int64(w.in.Buffered())))) // neither call can fail within the buffer
	_, _ = w.in.Discard(len(data))
	w.offset += int64(len(data))
	return data, nil
}

func (w *rewriter) copyUpTo(offset int64) error {
	if offset < w.offset {
		return errors.New("its matches overlap")
	}
	for w.offset < offset {
		data, err := w.next(offset - w.offset)
		if err != nil {
			return err
		}
		_, _ = w.out.WriteString(w.resume) // an error stays for the next write
		w.resume = ""
		if _, err := w.out.Write(data); err != nil {
			return err
		}
	}
	return nil
}

// finish copies what follows the last change.
func (w *rewriter) finish() error {
	if err := w.copyUpTo(w.file.Size()); err != nil {
		return err
	}
	_, _ = w.out.WriteString(w.resume) // an error stays for Flush
	return w.out.Flush()
}
