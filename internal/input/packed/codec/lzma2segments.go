package codec

import (
	"bufio"
	"bytes"
	"io"
	"slices"
)

// lzma2Memory is what a detached piece has instead of the kit's input and window.
type lzma2Memory struct {
	stored  []byte
	in      bufio.Reader
	decoder lzmaDecoder
}

// load appends n bytes of in to those stored, or as many as there are.
func (m *lzma2Memory) load(in io.Reader, n int) error {
	start := len(m.stored)
	m.stored = slices.Grow(m.stored, n)
	n, err := io.ReadFull(in, m.stored[start:start+n])
	m.stored = m.stored[:start+n]
	return Unexpected(err)
}

// open returns a decoder of what is stored, followed by rest.
func (m *lzma2Memory) open(rest io.Reader, window uint64) *lzmaDecoder {
	m.in.Reset(io.MultiReader(bytes.NewReader(m.stored), rest))
	m.decoder.open(&m.in, window)
	return &m.decoder
}

// segmentSize returns how much data 7-Zip gives each thread that compresses.
// Each of them starts with an empty window, so they can be decoded apart too.
func segmentSize(window uint64) int64 { return max(4*int64(window), 1<<20) }

// lzma2Segments cuts an LZMA2 stream where its window is emptied. Nothing says
// in advance where that is, so from a segment that proves too long the stream
// is decoded as one piece.
type lzma2Segments struct {
	in     *bufio.Reader
	relay  *relay
	spares spares[lzma2Memory]
	window uint64
	left   int64 // of the decoded size
	ended  bool
}

func (s *lzma2Segments) next() (piece, error) {
	if s.ended {
		return nil, io.EOF
	}
	m := s.spares.take()
	m.stored = m.stored[:0]
	size, whole := s.gather(m)
	var rest io.Reader = bytes.NewReader([]byte{chunkEnd})
	if !whole {
		rest, s.ended = s.in, true
	}
	r := newLZMA2Reader(m.open(rest, s.window), UnknownSize, s.left)
	s.left -= size
	return &lzma2Segment{lzma2Reader: r, size: size, whole: whole, memory: m, home: &s.spares}, nil
}

// gather moves the chunks of a segment into m. It stops short at anything
// amiss, which the decoder will then meet as it would on one thread.
func (s *lzma2Segments) gather(m *lzma2Memory) (size int64, whole bool) {
	for {
		header, _ := s.in.Peek(maxChunkHeader)
		switch {
		case len(header) > 0 && header[0] == chunkEnd:
			s.ended = true
			return size, true
		case len(header) < maxChunkHeader || chunkHeaderSize(header[0]) == 0:
			return size, false
		case size > 0 && emptiesWindow(header[0]):
			return size, true
		}
		stored, decoded := chunkSizes([maxChunkHeader]byte(header))
		stored += int64(chunkHeaderSize(header[0]))
		size += decoded
		if size > min(segmentSize(s.window), s.left) || !s.relay.share(size+int64(len(m.stored))+stored) || m.load(s.in, int(stored)) != nil {
			return size, false
		}
	}
}

// An lzma2Segment is a piece of an LZMA2 stream.
type lzma2Segment struct {
	*lzma2Reader
	size   int64
	whole  bool
	memory *lzma2Memory
	home   *spares[lzma2Memory]
}

func (s *lzma2Segment) detached() bool { return s.whole }

func (s *lzma2Segment) advance() bool { return s.advanceHolding(s.size) }

func (s *lzma2Segment) recycle() { s.home.put(s.memory) }
