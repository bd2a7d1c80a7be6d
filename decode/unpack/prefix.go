package unpack

import (
	"bytes"
	"time"

	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

const (
	// lookAhead is how much of a stream is held in search of an archive behind
	// a prefix. The stubs of self-extracting archives take a quarter of it.
	lookAhead = 2 << 20
	// lookAheadPatience is the longest that this holds back a trickle of text.
	lookAheadPatience = time.Second
)

// findBehindPrefix makes the content an archive if its plain start leads to one.
func (c *Content) findBehindPrefix(h *head, name string) error {
	var format *archive.Format
	switch first := h.unread; {
	case len(first) == 0:
	case c.at != nil:
		format, c.start = packed.Locate(c.at, c.size, first, name)
	case packed.MayBePrefixed(first, name) && archive.ImageSize(bytes.NewReader(first), first) < lookAhead:
		// Nobody waits for the lines of a program, as they may for a script's.
		patient := !c.live || first[0] != 0 && bytes.IndexByte(first, 0) >= 0
		began := time.Now()
		for h.err == nil && h.pending == nil && len(h.unread) < lookAhead && (patient || time.Since(began) < lookAheadPatience) {
			h.readMore(lookAhead, patient)
		}
		seen := h.unread
		format, c.start = archive.Locate(bytes.NewReader(seen), int64(len(seen)), seen[:min(len(seen), magic.Len)], !codec.IsEOF(h.err))
	}
	if format == nil {
		return nil
	}
	return c.become(format)
}
