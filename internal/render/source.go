package render

import (
	"errors"
	"io"
	"slices"

	"github.com/u16find/u16find/internal/encoding/legible"
)

// A Source is the input of a Document: Data, and then whatever Reader yields.
type Source struct {
	Data   []byte    // what is left of it; it lasts as long as the search
	Reader io.Reader // nil if Data is everything

	Start, End int64                    // a Cuttable format renders the pieces that start in between
	Alphabet   func() *legible.Alphabet // of the strings in binary data

	offset int64
}

// Offset returns how many bytes have been taken.
func (s *Source) Offset() int64 { return s.offset }

// Read implements io.Reader.
func (s *Source) Read(p []byte) (n int, err error) {
	switch {
	case len(s.Data) > 0:
		n = copy(p, s.Data)
		s.Data = s.Data[n:]
	case s.Reader != nil:
		n, err = s.Reader.Read(p)
	default:
		err = io.EOF
	}
	s.offset += int64(n)
	return n, err
}

// Take returns the next n bytes, or with an error all that there are; io.EOF is the ordinary
// end. They are a part of Data, or else of *buffer, which grows only as they arrive.
func (s *Source) Take(n int, buffer *[]byte) (taken []byte, err error) {
	if len(s.Data) >= n || s.Reader == nil {
		if len(s.Data) < n {
			n, err = len(s.Data), io.EOF
		}
		taken, s.Data, s.offset = s.Data[:n:n], s.Data[n:], s.offset+int64(n)
		return taken, err
	}
	const firstStep, growth = 64 << 10, 8 // large steps leave little garbage
	for taken = (*buffer)[:0]; len(taken) < n && err == nil; {
		if len(taken) == cap(taken) {
			taken = slices.Grow(taken, int(min(max((growth-1)*int64(len(taken)), firstStep), int64(n-len(taken)))))
		}
		var more int
		more, err = s.Read(taken[len(taken):min(cap(taken), n)])
		taken = taken[:len(taken)+more]
	}
	if *buffer = taken; len(taken) == n && errors.Is(err, io.EOF) {
		s.Reader, err = nil, nil
	}
	return taken[:len(taken):len(taken)], err
}
