package archive

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"strconv"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/lzx"
)

// The methods of a cabinet's folder, in the low bits of the field.
const (
	cabStored  = 0
	cabMSZIP   = 1
	cabQuantum = 2
	cabLZX     = 3
)

// maxCabBlock is the most that a block stores, in all its parts.
const maxCabBlock = 64 << 10

// A cabFolder is a series of data blocks that share one decoder.
type cabFolder struct {
	method int
	parts  []cabPart
	beyond error // why there are no more parts, if there should be
}

// A cabPart is the blocks of a folder that one cabinet holds.
type cabPart struct {
	at      io.ReaderAt
	offset  int64
	blocks  int
	reserve int
}

func (f *cabFolder) decode(d *Decoder) (io.Reader, error) {
	limits := d.kit().Limits
	r := &cabBlocks{parts: slices.Clone(f.parts), beyond: cmp.Or(f.beyond, io.EOF)}
	switch method := f.method & 0xf; method {
	case cabStored:
		r.decode = copyBlock
	case cabMSZIP:
		r.decode = new(codec.MSZIP).Block
	case cabLZX:
		window, err := lzx.WindowSize(f.method >> 8 & 0x1f)
		if err == nil {
			err = limits.Reserve(window)
		}
		if err != nil {
			return nil, err
		}
		r.decode = lzx.New(window).Frame
	case cabQuantum:
		return nil, unsupported("Quantum")
	default:
		return nil, unsupported(strconv.Itoa(method))
	}
	return codec.Metered(r, limits), nil
}

func copyBlock(stored []byte, size int) ([]byte, error) {
	if len(stored) != size {
		return stored[:min(len(stored), size)], errHeader
	}
	return stored, nil
}

// cabBlocks reads the data of a folder.
type cabBlocks struct {
	parts  []cabPart // what is left of them
	beyond error
	decode func(stored []byte, size int) ([]byte, error)

	stored, data []byte
	err          error // follows data
}

func (r *cabBlocks) Read(p []byte) (int, error) {
	if len(r.data) == 0 && r.err == nil {
		r.next()
	}
	if len(r.data) == 0 {
		return 0, r.err
	}
	n := copy(p, r.data)
	r.data = r.data[n:]
	return n, nil
}

// next decodes a block. One that ends a cabinet can go on in the next, and then
// gives its size as zero.
func (r *cabBlocks) next() {
	r.stored = r.stored[:0]
	size := 0
	for size == 0 && r.err == nil {
		size, r.err = r.readBlock()
	}
	if size > 0 {
		var err error
		r.data, err = r.decode(r.stored, size)
		r.err = cmp.Or(r.err, err)
	}
}

// readBlock appends a block to stored and returns its decoded size. It does so
// for a block that is cut short too, since its start can still be decoded.
func (r *cabBlocks) readBlock() (size int, err error) {
	const headerLen = 8
	for len(r.parts) > 0 && r.parts[0].blocks == 0 {
		r.parts = r.parts[1:]
	}
	if len(r.parts) == 0 {
		return 0, r.beyond
	}
	part := &r.parts[0]
	header := make([]byte, headerLen+part.reserve)
	if err := readAt(part.at, header, part.offset); err != nil {
		return 0, err
	}
	start, length, size := len(r.stored), u16(header[4:]), u16(header[6:])
	if start+length > maxCabBlock {
		return 0, errHeader
	}
	r.stored = slices.Grow(r.stored, length)[:start+length]
	body := r.stored[start:]
	if n, err := part.at.ReadAt(body, part.offset+int64(len(header))); n < length {
		r.stored = r.stored[:start+n]
		return size, codec.Unexpected(err)
	}
	part.offset += int64(len(header) + length)
	part.blocks--
	// Zero means no checksum. Writers differ on whether it covers the reserve.
	if want := uint32(u32(header)); want != 0 {
		sum := cabChecksum(body) ^ cabChecksum(header[4:headerLen])
		if want != sum && want != sum^cabChecksum(header[headerLen:]) {
			return 0, codec.ErrChecksum
		}
	}
	return size, nil
}

// cabChecksum is the XOR of little-endian words, and of the rest read big-endian.
func cabChecksum(b []byte) uint32 {
	var wide uint64
	for ; len(b) >= 8; b = b[8:] {
		wide ^= binary.LittleEndian.Uint64(b)
	}
	sum := uint32(wide) ^ uint32(wide>>32)
	if len(b) >= 4 {
		sum, b = sum^binary.LittleEndian.Uint32(b), b[4:]
	}
	var rest uint32
	for _, c := range b {
		rest = rest<<8 | uint32(c)
	}
	return sum ^ rest
}
