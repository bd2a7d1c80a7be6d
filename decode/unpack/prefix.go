package unpack

import (
	"bytes"
	"cmp"
	"io"
	"time"

	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

const (
	// lookAhead is how much of a stream is held in search of an archive behind
	// a prefix. A program that is longer is spooled.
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
	case packed.MayBePrefixed(first, name) && !archive.IsCoreDump(first):
		format = c.findInStream(h, name)
	}
	if format == nil {
		return nil
	}
	return c.become(format)
}

func (c *Content) findInStream(h *head, name string) (format *archive.Format) {
	first := h.unread
	if c.size > 0 && archive.ImageSize(bytes.NewReader(first), first) >= c.size {
		return nil
	}
	// Nobody waits for the lines of a program, as they may for a script's.
	patient := !c.live || first[0] != 0 && bytes.IndexByte(first, 0) >= 0
	began := time.Now()
	for h.err == nil && h.pending == nil && len(h.unread) < lookAhead && (patient || time.Since(began) < lookAheadPatience) {
		h.readMore(lookAhead, patient)
	}
	seen, first := bytes.NewReader(h.unread), h.unread[:min(len(h.unread), magic.Len)]
	format, c.start = archive.Locate(seen, seen.Size(), first, name, !codec.IsEOF(h.err))
	// Only all of a program shows what follows it, and how many parts.
	image := archive.ImageSize(seen, first)
	if h.err != nil || format == nil && (image == 0 || c.size > 0 && image >= c.size) {
		return format
	}
	spool := c.scope.newSpool()
	cut, err := spool.fill(h)
	at := &sourceAt{spool, c.scope}
	if err != nil { // its bytes are still searched
		c.data = io.MultiReader(io.NewSectionReader(at, 0, spool.size), bytes.NewReader(spool.refused), h, codec.Failing(err))
		return nil
	}
	c.at, c.size, c.listing.cut = at, spool.size, cut
	c.data = io.MultiReader(io.NewSectionReader(at, 0, c.size), codec.Failing(cmp.Or(cut, io.EOF)))
	format, c.start = archive.Locate(at, c.size, first, name, false)
	return format
}
