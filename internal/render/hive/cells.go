package hive

import (
	"encoding/binary"
	"errors"
)

// alignment is that of every cell. Its first four bytes are its size, negated while it is in use.
const alignment, sizeLen = 8, 4

var (
	errOffset = errors.New("no cell can lie there")
	errCut    = errors.New("it lies past the end of the file")
	errFree   = errors.New("its cell is not in use")
	errSize   = errors.New("it is larger than its cell")
	errKind   = errors.New("its cell holds something else")
	errTwice  = errors.New("it is reached twice, as in a cycle")
	errShared = errors.New("its cell overlaps others")
)

// cells is all the cells of a hive. Each may be taken once, and together they may not come to
// much more than there is, so the work stays in proportion whatever their offsets say.
type cells struct {
	data   []byte
	stated int // the size that the header gives data
	taken  marks
	spent  int64
}

// peek returns the content of a cell, which must start with the given kind.
func (c *cells) peek(offset uint32, kind string) ([]byte, error) {
	switch at := int64(offset); {
	case at%alignment != 0 || at >= int64(max(c.stated, len(c.data))):
		return nil, errOffset
	case at+alignment > int64(len(c.data)):
		return nil, errCut
	}
	rest := c.data[offset:]
	switch size := -int64(int32(u32(rest))); {
	case size < alignment:
		return nil, errFree
	case size > int64(len(rest)) && int64(offset)+size <= int64(c.stated):
		return nil, errCut
	case size > int64(len(rest)):
		return nil, errSize
	case string(rest[sizeLen:sizeLen+len(kind)]) != kind:
		return nil, errKind
	default:
		return rest[sizeLen:size], nil
	}
}

// take returns the first n bytes of a cell that peek has given.
func (c *cells) take(offset uint32, content []byte, n int64) ([]byte, error) {
	switch {
	case n > int64(len(content)):
		return nil, errSize
	case c.taken.has(int(offset)):
		return nil, errTwice
	case c.spent+n > 2*int64(len(c.data)):
		return nil, errShared
	}
	c.taken.add(int(offset), 1)
	c.spent += n
	return content[:n], nil
}

// takeRaw is peek and take for a cell that has no kind.
func (c *cells) takeRaw(offset uint32, n int64) ([]byte, error) {
	content, err := c.peek(offset, "")
	if err != nil {
		return nil, err
	}
	return c.take(offset, content, n)
}

// marks has a bit for each step of alignment.
type marks []uint64

func newMarks(size int) marks { return make(marks, size/alignment/64+1) }

func (m marks) has(offset int) bool { return m[offset/alignment/64]>>(offset/alignment%64)&1 != 0 }

func (m marks) add(offset, n int) {
	for i := offset / alignment; i*alignment < offset+n; i++ {
		m[i/64] |= 1 << (i % 64)
	}
}

// erase zeroes what is marked in data, which is a copy of the cells from an aligned offset.
func (m marks) erase(data []byte, offset int) {
	for at := 0; at+alignment <= len(data); at += alignment {
		if m.has(offset + at) {
			binary.LittleEndian.PutUint64(data[at:], 0)
		}
	}
}
