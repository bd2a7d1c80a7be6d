package codec

import (
	"bufio"
	"bytes"
	"io"

	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

// Streams returns the data of the compressed streams that r holds one after
// another, in any mix of formats, followed by any other bytes as they are.
// Zero padding between streams and at the end is dropped. A Read may return
// no data and no error.
//
// If r can be read ahead, threads may be given. It is called when there is
// work to share, and returns how many goroutines may take part.
func (k *Kit) Streams(r io.Reader, threads func() int) io.Reader {
	k.Threads = threads
	return &streams{kit: k, in: k.Buffer(r)}
}

type streams struct {
	kit     *Kit
	in      *bufio.Reader
	format  magic.Format
	current io.Reader // nil between streams
	raw     bool      // current is whatever followed the last stream
}

func (s *streams) Read(p []byte) (n int, err error) {
	if s.current == nil {
		err = s.next()
	} else if n, err = s.current.Read(p); IsEOF(err) && !s.raw {
		s.current, err = nil, nil
	}
	if s.format == magic.Plain { // the container promised a stream, and is to blame
		return n, Unexpected(err)
	}
	return n, Blame(s.format.String(), err)
}

func (s *streams) next() error {
	padding, err := SkipZeros(s.in)
	if err != nil {
		return err
	}
	format, err := peekFormat(s.in)
	if err != nil {
		return err
	}
	if format == magic.Plain || format.IsArchive() {
		if s.format == magic.Plain {
			return errHeader
		}
		s.current, s.raw = io.MultiReader(io.LimitReader(Zeros{}, padding), s.in), true
		return nil
	}
	s.format = format
	switch format {
	case magic.Gzip:
		s.current, err = s.kit.Gzip(s.in)
	case magic.Zstd:
		s.current, err = s.kit.Zstd(s.in)
	case magic.Xz:
		s.current, err = s.kit.Xz(s.in)
	case magic.Lz4:
		s.current, err = s.kit.Lz4(s.in)
	case magic.Bzip2:
		s.current, err = s.kit.Bzip2(s.in)
	default:
		err = Skip(s.in)
	}
	return err
}

// peekFormat waits for no more bytes than it needs. Input that ends inside
// a signature is a truncated stream, unless it could be text.
func peekFormat(in *bufio.Reader) (magic.Format, error) {
	for size := 1; ; size++ {
		head, err := in.Peek(size)
		if format, short := magic.Signature(head); !short {
			return format, nil
		}
		if err != nil {
			if !IsEOF(err) || bytes.ContainsFunc(head, func(r rune) bool { return r < ' ' || r > '~' }) {
				return magic.Plain, Unexpected(err)
			}
			return magic.Plain, nil
		}
	}
}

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
