package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

var errXzIndex = errors.New("corrupt index")

// Xz decodes one xz stream.
func (k *Kit) Xz(in *bufio.Reader) (io.Reader, error) {
	var header [12]byte
	if err := ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	if !endsInCRC32(header[6:]) || header[6] != 0 || header[7] > 0x0f {
		return nil, errHeader
	}
	r := &xzStream{kit: k, in: in, kind: header[7]}
	if newXzCheck(r.kind) == nil {
		return nil, fmt.Errorf("unsupported check type %d", r.kind)
	}
	r.relay = k.newRelay(r.next)
	return r.relay, nil
}

func endsInCRC32(b []byte) bool {
	n := len(b) - 4
	return crc32.ChecksumIEEE(b[:n]) == binary.LittleEndian.Uint32(b[n:])
}

// xzStream cuts a stream into its blocks.
type xzStream struct {
	kit    *Kit
	in     *bufio.Reader
	kind   byte // of check
	relay  *relay
	spares spares[lzma2Memory]
	seen   xzTotals
}

// xzTotals sums up the blocks of a stream, to compare with its index.
type xzTotals struct {
	blocks uint64
	sizes  uint32 // a checksum of all their sizes, in order
}

func (t *xzTotals) add(stored, decoded uint64) {
	t.blocks++
	t.sizes = crc32.Update(t.sizes, crc32.IEEETable, binary.AppendUvarint(binary.AppendUvarint(nil, stored), decoded))
}

// next returns io.EOF if it finds a sound index and footer instead of a block.
func (r *xzStream) next() (piece, error) {
	first, err := r.in.Peek(1)
	if err != nil {
		return nil, Unexpected(err)
	}
	if first[0] == 0 {
		return nil, r.endStream()
	}
	header := make([]byte, (int(first[0])+1)*4)
	if err := ReadFull(r.in, header); err != nil {
		return nil, err
	}
	b := &xzBlock{stream: r, check: newXzCheck(r.kind)}
	if err := b.parseHeader(header); err != nil {
		return nil, err
	}
	if r.shares(b) {
		b.detach()
		r.count(b)
	}
	return b, nil
}

// shares reports whether b is to be decoded beside others. That takes the
// sizes which xz puts in a block's header when it writes on several threads.
func (r *xzStream) shares(b *xzBlock) bool {
	const loneBlock = 1 << 20 // a first block below this is likely the only one
	if min(b.stored, b.decoded) < 0 || max(b.stored, b.decoded) > maxPiece || r.seen.blocks == 0 && b.decoded < loneBlock {
		return false
	}
	return r.relay.share(b.stored + b.decoded)
}

// count adds a block whose sizes are known to the totals.
func (r *xzStream) count(b *xzBlock) {
	r.seen.add(uint64(b.headerSize+b.stored+int64(b.check.Size())), uint64(b.decoded))
}

func (r *xzStream) endStream() error {
	index := xzIndex{in: r.in}
	index.number() // the zero that marks the index
	blocks := index.number()
	var listed xzTotals
	for range min(blocks, r.seen.blocks) {
		listed.add(index.number(), index.number())
	}
	var padding uint64
	for index.size%4 != 0 && index.err == nil {
		padding |= index.number()
	}
	if index.err != nil {
		return Unexpected(index.err)
	}
	if listed != r.seen || blocks != listed.blocks || padding != 0 {
		return errXzIndex
	}
	le := binary.LittleEndian
	footer := append(le.AppendUint32(nil, uint32(index.size/4)), 0, r.kind)
	want := le.AppendUint32(le.AppendUint32(nil, index.crc), crc32.ChecksumIEEE(footer))
	want = append(append(want, footer...), "YZ"...)
	got := make([]byte, len(want))
	if err := ReadFull(r.in, got); err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return errXzIndex
	}
	return io.EOF
}

// xzIndex reads the numbers of an index, keeping its size and checksum.
type xzIndex struct {
	in   *bufio.Reader
	size int64
	crc  uint32
	err  error
}

func (x *xzIndex) ReadByte() (byte, error) {
	c, err := x.in.ReadByte()
	x.size++
	x.crc = crc32.Update(x.crc, crc32.IEEETable, []byte{c})
	return c, err
}

func (x *xzIndex) number() (v uint64) {
	if x.err == nil {
		v, x.err = binary.ReadUvarint(x)
	}
	return v
}
