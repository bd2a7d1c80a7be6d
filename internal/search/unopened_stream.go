package search

import (
	"bytes"
	"cmp"
	"io"
	"sync"

	"github.com/u16find/u16find/internal/input/packed/archive"
)

// programHeadLen holds the table of a program's sections or segments.
const programHeadLen = 4 << 10

// A sampler keeps what opaqueKindOf reads of a stream, as that is searched.
type sampler struct {
	r io.Reader

	mu                       sync.Mutex // a search that stops early may leave a read under way
	pos                      int64
	head, iso, overlay, tail window
	isMail                   bool
	parts                    encodedParts
}

// A window is the bytes of a stream from an offset on.
type window struct {
	offset int64
	data   []byte
}

// keep adds what belongs to the window of p, which is from pos, up to size bytes in all.
func (w *window) keep(p []byte, pos int64, size int) {
	if skip := w.offset + int64(len(w.data)) - pos; skip >= 0 && skip < int64(len(p)) {
		p = p[skip:]
		w.data = append(w.data, p[:min(len(p), size-len(w.data))]...)
	}
}

func newSampler(r io.Reader) *sampler { return &sampler{r: r, iso: window{offset: isoSignatureAt}} }

func (s *sampler) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keep(p[:n])
	return n, err
}

func (s *sampler) keep(p []byte) {
	rest := p // beyond the head
	if known := len(s.head.data); known < programHeadLen {
		s.head.keep(p, s.pos, programHeadLen)
		rest = p[len(s.head.data)-known:]
		if len(s.head.data) == programHeadLen {
			s.isMail = kindByHead(s.sector()) == mail
			s.overlay.offset = archive.ImageSize(bytes.NewReader(s.head.data), s.sector())
			if s.isMail {
				_, _ = s.parts.Write(s.head.data) // it does not fail
			}
		}
	}
	if s.isMail {
		_, _ = s.parts.Write(rest) // likewise
	}
	if s.overlay.offset > 0 {
		s.overlay.keep(s.head.data, 0, sectorLen)
		s.overlay.keep(p, s.pos, sectorLen)
	}
	s.iso.keep(p, s.pos, isoSignatureLen)
	s.pos += int64(len(p))
	last := append(s.tail.data, p[max(len(p)-sectorLen, 0):]...) //nolint:gocritic // it is assigned below
	last = last[:copy(last, last[max(len(last)-sectorLen, 0):])]
	s.tail = window{s.pos - int64(len(last)), last}
}

func (s *sampler) sector() []byte { return s.head.data[:min(len(s.head.data), sectorLen)] }

// kind judges the stream. If found, its search may have stopped anywhere after
// the first block, so nothing beyond that counts.
func (s *sampler) kind(path string, found bool) opaqueKind {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept, size := keptWindows{s.head, s.iso, s.overlay, s.tail}, s.pos
	if found {
		kept, size = kept[:2], 0
	}
	kind := cmp.Or(kindOfStream(path, s.sector()), opaqueKindOf(s.sector(), kept, size))
	if kind == mail && !s.parts.found && !hasEncodedParts(bytes.NewReader(s.head.data)) {
		return searchable
	}
	return kind
}

// keptWindows reads a stream as far as it was kept.
type keptWindows []window

func (ws keptWindows) ReadAt(p []byte, offset int64) (n int, err error) {
	for _, w := range ws {
		if skip := offset - w.offset; skip >= 0 && skip < int64(len(w.data)) {
			n = max(n, copy(p, w.data[skip:]))
		}
	}
	if n < len(p) {
		err = io.EOF
	}
	return n, err
}
