package evtx

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/u16find/u16find/internal/render"
)

const (
	chunkSignature = "ElfChnk\x00"
	chunkHeaderLen = 512

	recordSignature = "**\x00\x00"
	recordHeaderLen = 24 // the signature, the size, the ID and the time; the size also ends it

	// maxWork bounds what the events of a chunk may come to, in about the stored bytes of their
	// names and values. Real ones stay below a twentieth of it, but templates that use a value
	// many times, and nest, could multiply it without end.
	maxWork = 8 << 20
)

var (
	errFraming = errors.New("its signature or size is wrong")
	errWork    = errors.New("the events of its chunk expand beyond all reason")
)

// A chunk renders one chunk after another, and keeps its memory.
type chunk struct {
	data []byte
	work int64

	// The templates that have been compiled, by their offsets, and the memory for them.
	templates map[int]template
	fields    []field
	parts     []value
	labels    []byte

	event event
}

// A chunkHeader tells where the records of a chunk were when it was last written.
type chunkHeader struct {
	firstID    uint64
	last, free int // the offsets of the last record, and of what follows it
}

func readChunkHeader(data []byte) (h chunkHeader, ok bool) {
	if len(data) < chunkHeaderLen || string(data[:len(chunkSignature)]) != chunkSignature {
		return h, false
	}
	last, free := u32(data[44:]), u32(data[48:])
	return chunkHeader{u64(data[24:]), int(last), int(free)}, free >= chunkHeaderLen && free <= chunkLen && last <= chunkLen
}

// lacksRecords reports whether data is the start of a chunk, and ends before its records do.
func lacksRecords(data []byte) bool {
	h, ok := readChunkHeader(data)
	return ok && len(data) < h.free || len(data) < chunkHeaderLen && bytes.HasPrefix(data, []byte(chunkSignature))
}

func (c *chunk) render(p *render.Piece) {
	clear(c.templates)
	c.data, c.work, c.fields, c.parts, c.labels = p.Stored, 0, c.fields[:0], c.parts[:0], c.labels[:0]
	switch h, ok := readChunkHeader(c.data); {
	case ok:
		c.renderRecords(p, h)
	case !lacksRecords(c.data):
		p.Fail(fmt.Errorf("event log: the chunk at byte %d is damaged: its header is wrong", p.Offset))
		c.salvage(p)
	}
	c.data = nil
}

func (c *chunk) renderRecords(p *render.Piece, h chunkHeader) {
	at, nextID, end := chunkHeaderLen, h.firstID, min(h.free, len(c.data))
	for inDamage := false; at < end; {
		size, err := c.recordLen(at), errFraming
		if size > 0 {
			nextID, err = u64(c.data[at+8:])+1, c.renderRecord(p, at, size)
		} else {
			size = c.findRecord(at+1, end) - at
			// A saved log pads its last records with zeros, and a cut is reported by itself.
			if at+size == end && (at > h.last && isZero(c.data[at:end]) || end < h.free) {
				return
			}
		}
		if err != nil && !inDamage {
			p.Fail(fmt.Errorf("event log: the record at byte %d is damaged: %w", p.Offset+int64(at), err))
		}
		at, inDamage = at+size, err != nil
	}
	// Records are written before the header is. What else lies here is older, and deleted.
	for size := c.recordLen(at); size > 0 && u64(c.data[at+8:]) == nextID; size = c.recordLen(at) {
		if c.renderRecord(p, at, size) != nil {
			return
		}
		at, nextID = at+size, nextID+1
	}
}

// salvage renders what it can of a chunk without a header. Deleted records are told by
// their IDs, which are lower than those before them.
func (c *chunk) salvage(p *render.Piece) {
	var lastID uint64
	for at := c.findRecord(chunkHeaderLen, len(c.data)); at < len(c.data); {
		size := c.recordLen(at)
		if id := u64(c.data[at+8:]); id >= lastID && c.renderRecord(p, at, size) == nil {
			lastID = id
		}
		at = c.findRecord(at+size, len(c.data))
	}
}

// recordLen returns the size of the record at an offset, or 0 if none is there.
func (c *chunk) recordLen(at int) int {
	rest := c.data[at:]
	if len(rest) < recordHeaderLen || string(rest[:len(recordSignature)]) != recordSignature {
		return 0
	}
	size := u32(rest[4:])
	if size < recordHeaderLen+4 || size > uint32(len(rest)) || u32(rest[size-4:]) != size {
		return 0
	}
	return int(size)
}

// findRecord returns the offset of the first record that starts from at on and before end, or end.
func (c *chunk) findRecord(at, end int) int {
	for ; at < end; at++ {
		i := bytes.Index(c.data[at:end], []byte(recordSignature))
		if i < 0 {
			break
		}
		if at += i; c.recordLen(at) > 0 {
			return at
		}
	}
	return end
}

func (c *chunk) renderRecord(p *render.Piece, at, size int) error {
	if err := c.readEvent(at+recordHeaderLen, at+size-4); err != nil {
		return err
	}
	p.StartLine(p.Offset + int64(at))
	if !p.Unwanted || c.event.rewritten {
		p.Text = c.appendEvent(p.Text, u64(c.data[at+16:]))
	}
	p.EndLine()
	return nil
}

// spend counts work, and reports whether the chunk may have that much.
func (c *chunk) spend(work int) bool {
	c.work += int64(work)
	return c.work <= maxWork
}
