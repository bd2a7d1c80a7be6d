package codec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
)

// An xzBlock is a piece of an xz stream.
type xzBlock struct {
	stream          *xzStream
	headerSize      int64
	stored, decoded int64      // UnknownSize if the header does not say
	filters         []xzFilter // to undo after LZMA2
	window          uint64
	check           xzCheck

	memory *lzma2Memory // set if the block is detached
	lzma2  *lzma2Reader
	out    io.Reader // set by the first Read
}

type xzFilter struct {
	id    Filter
	props []byte
}

func (b *xzBlock) parseHeader(header []byte) (err error) {
	const reserved, hasStored, hasDecoded, lzma2 = 0x3c, 0x40, 0x80, 0x21
	if !endsInCRC32(header) {
		return errHeader
	}
	flags, fields := header[1], bytes.NewBuffer(header[2:len(header)-4])
	bad := flags&reserved != 0
	number := func() int64 {
		v, err := binary.ReadUvarint(fields)
		bad = bad || err != nil || v > math.MaxInt64
		return int64(v & math.MaxInt64)
	}
	b.headerSize, b.stored, b.decoded = int64(len(header)), UnknownSize, UnknownSize
	if flags&hasStored != 0 {
		b.stored = number()
	}
	if flags&hasDecoded != 0 {
		b.decoded = number()
	}
	var filters []xzFilter
	for range flags&3 + 1 {
		id := Filter(number())
		filters = append(filters, xzFilter{id, fields.Next(int(min(number(), int64(fields.Len()))))})
	}
	last := filters[len(filters)-1]
	switch {
	case bad:
		return errHeader
	case last.id != lzma2:
		return fmt.Errorf("unsupported filter %#x", uint64(last.id))
	}
	b.filters = filters[:len(filters)-1]
	b.window, err = lzma2Window(last.props, b.decoded)
	return err
}

// padding returns the number of zeros between the block's data and its check.
func (b *xzBlock) padding() int64 { return -b.stored & 3 }

// detach moves the rest of the block from the stream into memory. If that
// fails, the block meets the failure where it would have met it in the stream.
func (b *xzBlock) detach() {
	m := b.stream.spares.take()
	m.stored = m.stored[:0]
	err := m.load(b.stream.in, int(b.stored+b.padding())+b.check.Size())
	b.memory = m
	b.attachDecoder(m.open(Failing(cmp.Or(err, io.EOF)), b.window))
}

func (b *xzBlock) attachDecoder(d *lzmaDecoder) {
	b.lzma2 = newLZMA2Reader(d, b.stored, b.decoded)
	if len(b.filters) == 0 {
		b.lzma2.sum = b.check
	}
}

func (b *xzBlock) detached() bool { return b.memory != nil }

func (b *xzBlock) advance() bool { return b.lzma2.advanceHolding(b.decoded) }

func (b *xzBlock) recycle() {
	if b.detached() {
		b.stream.spares.put(b.memory)
	}
}

func (b *xzBlock) Read(p []byte) (int, error) {
	if b.out == nil {
		if err := b.start(); err != nil {
			return 0, err
		}
	}
	n, err := b.out.Read(p)
	if IsEOF(err) && n > 0 {
		return n, nil // the data must not wait for its check
	}
	if IsEOF(err) {
		err = b.end()
	}
	return n, err
}

func (b *xzBlock) start() (err error) {
	// A detached block has its window already, but is refused like any other.
	kit := b.stream.kit
	if err := kit.reserve(b.window); err != nil {
		return err
	}
	if !b.detached() {
		b.attachDecoder(kit.lzmaDecoder(b.stream.in, b.window))
	}
	b.out = b.lzma2
	for _, f := range slices.Backward(b.filters) {
		if b.out, err = Unfilter(b.out, f.id, f.props); err != nil {
			return err
		}
	}
	if b.lzma2.sum == nil {
		b.out = io.TeeReader(b.out, b.check)
	}
	return nil
}

// end returns io.EOF if the block agrees with its header and its check.
func (b *xzBlock) end() error {
	stored, decoded := b.lzma2.consumed, b.lzma2.decoded
	if stored < b.stored || decoded < b.decoded { // lzma2 has seen to it that neither is more
		return errCorrupt
	}
	b.stored, b.decoded = stored, decoded
	if !b.detached() {
		b.stream.count(b)
	}
	want := b.check.Sum(make([]byte, b.padding()))
	got := make([]byte, len(want))
	if err := ReadFull(b.lzma2.in, got); err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return ErrChecksum
	}
	return io.EOF
}
