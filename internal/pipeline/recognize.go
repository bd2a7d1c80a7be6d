package pipeline

import (
	"io"
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/render/formats"
)

// renders reports whether o asks for lines of text, rather than for what is stored.
func (o *Options) renders() bool {
	return o.Render && o.Forced == charset.Auto && !o.Bytes && o.Syntax != match.Hex && !o.Strings && !o.Ordinal
}

// Renders reports whether s searches rendered formats as their lines.
func (s *Searcher) Renders() bool { return s.renders }

// FormatOf returns the format in which s renders an input that starts with head, or nil.
func (s *Searcher) FormatOf(head []byte) *render.Format {
	if !s.renders {
		return nil
	}
	format, _ := formats.Recognize(head)
	return format
}

// recognize returns the format in which the job's input is rendered, or nil. It waits for a
// stream only while all that has arrived is the start of some format's header.
func (j *job) recognize() (format *render.Format) {
	in := &j.in
	switch {
	case !j.renders:
		return nil
	case in.Format != nil:
		return in.Format
	}
	var undecided bool
	var head []byte
	_ = fault.Guard(func() { // the search meets any fault again
		if format, undecided = formats.Recognize(in.Data); undecided {
			head = slices.Clone(in.Data)
		}
	})
	if !undecided || in.Reader == nil || in.Refresh != nil {
		return format
	}
	// A pipe is read as the search would read it, so that it does not seem to stall.
	size := 64
	if in.Live {
		size = j.blockSize
	}
	const maxEmptyReads = 100 // the search has the error for more
	p := &peeked{Reader: in.Reader}
	for empty := 0; undecided && p.err == nil && empty < maxEmptyReads; {
		room := make([]byte, size)
		var n int
		if n, p.err = in.Reader.Read(room); n == 0 {
			empty++
		}
		head = append(head, room[:n]...)
		format, undecided = formats.Recognize(head)
	}
	p.bytes, in.Reader = head[len(in.Data):], p
	return format
}

// A peeked Reader first yields what has been read of it already.
type peeked struct {
	io.Reader
	bytes []byte
	err   error // that followed them
}

func (p *peeked) Read(to []byte) (int, error) {
	if len(p.bytes) == 0 && p.err == nil {
		return p.Reader.Read(to)
	}
	n := copy(to, p.bytes)
	if p.bytes = p.bytes[n:]; len(p.bytes) > 0 {
		return n, nil
	}
	return n, p.err
}
