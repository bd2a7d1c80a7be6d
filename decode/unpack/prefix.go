package unpack

import (
	"bytes"
	"time"

	"github.com/u16find/u16find/decode/unpack/internal/archive"
	"github.com/u16find/u16find/decode/unpack/internal/codec"
	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

const (
	// lookAhead is how much of a stream is held in search of an archive behind
	// a prefix. The stubs of self-extracting archives take a quarter of it.
	lookAhead = 2 << 20
	// lookAheadPatience is the longest that this holds back a trickle of text.
	lookAheadPatience = time.Second
)

// mayBePrefixed reports whether plain data is worth a look further in. Ordinary
// text is not: the head or the name must give cause.
func mayBePrefixed(head []byte, name string) bool {
	if magic.Prefix(head) == magic.Yes {
		return true
	}
	// The last byte of a zip member's signature is one that text lacks.
	if bytes.IndexByte(head, 4) >= 0 && bytes.Contains(head, []byte("PK\x03\x04")) {
		return true
	}
	named := archive.BySuffix(name)
	return named != nil && named.Access != archive.Streamed
}

// findBehindPrefix makes the content an archive if its plain start leads to one.
func (c *Content) findBehindPrefix(h *head, name string) error {
	first := h.unread
	if len(first) == 0 || !mayBePrefixed(first, name) {
		return nil
	}
	var format *archive.Format
	switch {
	case c.at != nil:
		format, c.start = archive.Locate(c.at, c.size, first, false)
	case archive.ImageSize(bytes.NewReader(first), first) < lookAhead:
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
