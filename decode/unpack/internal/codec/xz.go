package codec

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"hash/crc64"
	"io"
	"slices"
)

// The kinds of check that an xz stream can name.
const (
	xzCRC32  = 1
	xzCRC64  = 4
	xzSHA256 = 10
)

var errXzIndex = errors.New("corrupt index")

// Xz decodes one xz stream. The container is read here because the library's
// reader allocates whatever dictionary a block asks for, takes trailing
// bytes for damage, has no filters, and builds its tables at start-up.
func (k *Kit) Xz(in *bufio.Reader) (io.Reader, error) {
	var header [12]byte
	if err := ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	if !endsInCRC32(header[6:]) || header[6] != 0 || header[7] > 0x0f {
		return nil, errHeader
	}
	r := &xzReader{kit: k, in: in, kind: header[7]}
	switch r.kind {
	case xzCRC32:
		r.check = crc32.NewIEEE()
	case xzCRC64:
		r.check = crc64.New(crc64.MakeTable(crc64.ECMA))
	case xzSHA256:
		r.check = sha256.New()
	case 0:
	default:
		return nil, fmt.Errorf("unsupported check type %d", r.kind)
	}
	return r, nil
}

func endsInCRC32(b []byte) bool {
	n := len(b) - 4
	return crc32.ChecksumIEEE(b[:n]) == binary.LittleEndian.Uint32(b[n:])
}

type xzReader struct {
	kit   *Kit
	in    *bufio.Reader
	kind  byte
	check hash.Hash // nil if the stream has none

	block      io.Reader // nil between blocks
	lzma2      *LZMA2Reader
	headerSize int64
	seen       xzTotals
}

// xzTotals sums up the blocks of a stream, to compare with its index.
type xzTotals struct{ blocks, stored, decoded uint64 }

func (r *xzReader) Read(p []byte) (int, error) {
	if r.block == nil {
		if r.lzma2 != nil {
			if err := r.endBlock(); err != nil {
				return 0, err
			}
		}
		if err := r.startBlock(); err != nil {
			return 0, err
		}
	}
	n, err := r.block.Read(p)
	if r.check != nil {
		r.check.Write(p[:n])
	}
	if IsEOF(err) {
		r.block, err = nil, nil
	}
	return n, err
}

// startBlock returns io.EOF if it finds a sound index and footer instead.
func (r *xzReader) startBlock() error {
	first, err := r.in.Peek(1)
	if err != nil {
		return Unexpected(err)
	}
	if first[0] == 0 {
		return r.endStream()
	}
	header := make([]byte, (int(first[0])+1)*4)
	if err := ReadFull(r.in, header); err != nil {
		return err
	}
	if !endsInCRC32(header) {
		return errHeader
	}
	r.headerSize = int64(len(header))
	filters, size, err := parseXzBlock(header[1], bytes.NewBuffer(header[2:len(header)-4]))
	if err != nil {
		return err
	}
	const lzma2 = 0x21
	last := filters[len(filters)-1]
	if last.id != lzma2 {
		return fmt.Errorf("unsupported filter %#x", last.id)
	}
	if r.lzma2, err = r.kit.LZMA2(r.in, last.props, size); err != nil {
		return err
	}
	r.block = r.lzma2
	for _, f := range slices.Backward(filters[:len(filters)-1]) {
		if r.block, err = Unfilter(r.block, f.id, f.props); err != nil {
			return err
		}
	}
	return nil
}

type xzFilter struct {
	id    Filter
	props []byte
}

func parseXzBlock(flags byte, fields *bytes.Buffer) (filters []xzFilter, size int64, err error) {
	const reserved, hasStoredSize, hasSize = 0x3c, 0x40, 0x80
	bad := flags&reserved != 0
	number := func() uint64 {
		v, err := binary.ReadUvarint(fields)
		bad = bad || err != nil
		return v
	}
	if flags&hasStoredSize != 0 {
		number()
	}
	size = UnknownSize
	if flags&hasSize != 0 {
		size = int64(number())
	}
	for range flags&3 + 1 {
		id := Filter(number())
		filters = append(filters, xzFilter{id, fields.Next(int(min(number(), uint64(fields.Len()))))})
	}
	if bad {
		return nil, 0, errHeader
	}
	return filters, size, nil
}

func (r *xzReader) endBlock() error {
	var want []byte
	if r.check != nil {
		want = r.check.Sum(nil)
		r.check.Reset()
		if r.kind != xzSHA256 {
			slices.Reverse(want)
		}
	}
	stored := r.headerSize + r.lzma2.feed.consumed
	r.seen.blocks++
	r.seen.stored += uint64(stored) + uint64(len(want))
	r.seen.decoded += uint64(r.lzma2.delivered)
	r.lzma2 = nil
	want = append(make([]byte, -stored&3), want...)
	got := make([]byte, len(want))
	if err := ReadFull(r.in, got); err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return ErrChecksum
	}
	return nil
}

func (r *xzReader) endStream() error {
	index := xzIndex{in: r.in}
	index.number() // the zero that marks the index
	listed := xzTotals{blocks: index.number()}
	for range min(listed.blocks, r.seen.blocks) {
		listed.stored += index.number()
		listed.decoded += index.number()
	}
	for index.size%4 != 0 && index.err == nil {
		index.number() // padding
	}
	if index.err != nil {
		return Unexpected(index.err)
	}
	if listed != r.seen {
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
