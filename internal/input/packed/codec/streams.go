package codec

import (
	"bufio"
	"bytes"
	"io"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

// Streams returns the data of the compressed streams that r holds one after
// another, in any mix of formats, followed by any other bytes as they are.
// Zero padding between streams and at the end is dropped. A Read may return
// no data and no error.
//
// If r can be read ahead, threads may be given. It is called when there is
// work to share, and returns how many goroutines may take part.
func (k *Kit) Streams(r io.Reader, threads func() int) io.Reader {
	return k.StreamsOf(nil, r, threads)
}

// StreamsOf is Streams for a first stream whose format is known.
func (k *Kit) StreamsOf(first *Format, r io.Reader, threads func() int) io.Reader {
	k.Threads = threads
	return &streams{kit: k, in: k.Buffer(r), first: first}
}

type streams struct {
	kit     *Kit
	in      *bufio.Reader
	first   *Format
	format  *Format   // of the latest stream
	current io.Reader // nil between streams
	raw     bool      // current is whatever followed the last stream
}

func (s *streams) Read(p []byte) (n int, err error) {
	if s.current == nil {
		err = s.next()
	} else {
		n, err = s.current.Read(p)
		if IsEOF(err) && !s.raw {
			s.current, err = nil, nil
		}
	}
	if s.format == nil { // the container promised a stream, and is to blame
		return n, Unexpected(err)
	}
	return n, Blame(s.format.Name, err)
}

func (s *streams) next() error {
	if s.format == nil && s.first != nil {
		return s.open(s.first)
	}
	padding, err := SkipZeros(s.in)
	if err != nil {
		return err
	}
	switch format, err := peekFormat(s.in); {
	case err != nil:
		return err
	case format != nil:
		return s.open(format)
	case s.format == nil:
		return errHeader
	}
	s.current, s.raw = io.MultiReader(io.LimitReader(Zeros{}, padding), s.in), true
	return nil
}

func (s *streams) open(format *Format) (err error) {
	s.format = format
	s.current, err = format.open(s.kit, s.in)
	return Unexpected(err)
}

// peekFormat waits for no more bytes than it needs, and returns nil for plain
// data. Input that ends inside a signature is a truncated stream, unless it
// could be text.
func peekFormat(in *bufio.Reader) (*Format, error) {
	for size := 1; ; size++ {
		size = max(size, min(in.Buffered(), magic.Len))
		head, err := in.Peek(size)
		switch format, verdict := Detect(head); {
		case verdict == magic.No:
			return nil, nil
		case verdict == magic.Yes, verdict == magic.Likely && IsEOF(err):
			return format, nil
		case IsEOF(err) && !bytes.ContainsFunc(head, func(r rune) bool { return r < ' ' || r > '~' }):
			return nil, nil
		case err != nil:
			return nil, Unexpected(err)
		}
	}
}

// Measure decodes the streams of one format that start r, to learn where they
// end. It returns the bytes taken from r and the bytes decoded, up to any error.
// That of a limit or of r is final, and so can be told from one in the data.
func (k *Kit) Measure(format *Format, r *io.SectionReader) (stored, decoded int64, err error) {
	limits := k.Limits
	defer func() { k.Limits = limits }()
	k.Limits, k.Threads = finalLimits{limits}, nil // threads would read ahead
	in := k.Buffer(r)
	for next := format; next != nil && next.Name == format.Name && err == nil; {
		var data io.Reader
		if data, err = next.open(k, in); data != nil && err == nil {
			var n int64
			n, err = io.Copy(io.Discard, Metered(data, k.Limits))
			decoded += n
		}
		taken, _ := r.Seek(0, io.SeekCurrent) // it cannot fail
		stored = taken - int64(in.Buffered())
		next, _ = peekFormat(in) // what follows is judged anew
	}
	return stored, decoded, Unexpected(err)
}

type finalLimits struct{ Limits }

func (l finalLimits) Reserve(size int64) error { return Final(l.Limits.Reserve(size)) }

// SkipZeros consumes zero bytes and counts them. It returns io.EOF if there
// is nothing else.
func SkipZeros(in *bufio.Reader) (n int64, err error) {
	for {
		if _, err := in.Peek(1); err != nil {
			return n, err
		}
		buffered, _ := in.Peek(in.Buffered())
		zeros, _ := in.Discard(len(buffered) - len(bytes.TrimLeft(buffered, "\x00")))
		n += int64(zeros)
		if zeros < len(buffered) {
			return n, nil
		}
	}
}

// Zeros is an endless source of zero bytes.
type Zeros struct{}

func (Zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
