package unpack

import (
	"bytes"
	"io"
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

// looksBinary reports whether head has the lowest control characters, as nearly
// all binary data does, and no byte order mark to explain them.
func looksBinary(head []byte) bool {
	for c := byte(1); c <= 4; c++ {
		if bytes.IndexByte(head, c) >= 0 {
			return !bytes.HasPrefix(head, []byte("\xff\xfe")) && !bytes.HasPrefix(head, []byte("\xfe\xff"))
		}
	}
	return false
}

// locateInFile returns the archive that a file's plain start leads to, if any.
func locateInFile(at io.ReaderAt, size int64, head []byte, name string) (*archive.Format, int64) {
	switch {
	case mayBePrefixed(head, name):
		return archive.Locate(at, size, head, false)
	case looksBinary(head):
		return archive.LocateAtEnd(at, size)
	}
	return nil, 0
}

// findBehindPrefix makes the content an archive if its plain start leads to one.
func (c *Content) findBehindPrefix(h *head, name string) error {
	var format *archive.Format
	switch first := h.unread; {
	case len(first) == 0:
	case c.at != nil:
		format, c.start = locateInFile(c.at, c.size, first, name)
	case mayBePrefixed(first, name) && archive.ImageSize(bytes.NewReader(first), first) < lookAhead:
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
