package archive

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// maxRarHeader is the format's own limit.
const maxRarHeader = 2 << 20

// A rarBlock is a file's header and data, or as much of them as one volume holds.
type rarBlock struct {
	bytes                   *io.SectionReader
	splitBefore, splitAfter bool
	dictionary              int64 // zero if the data is stored
	size                    int64
	legacyName              string // set if the name is not Unicode
}

// rarHeaders steps through a volume. It reads what the library does not pass
// on, although that is needed to bound its work and to notice a cut.
type rarHeaders struct {
	volume   Volume
	version5 bool
	pos      int64
	err      error // io.EOF after the last header

	filesAt           int64 // where the main header ends
	isVolume, isSolid bool
	continues         bool // another volume follows
}

func newRarHeaders(volume Volume) *rarHeaders {
	r := &rarHeaders{volume: volume, pos: 7}
	signature := make([]byte, 8)
	r.err = readAt(volume.At, signature, 0)
	if r.err == nil && magic.Rar(signature) != magic.Yes {
		r.err = errHeader
	}
	if signature[6] == 1 {
		r.version5, r.pos = true, 8
	}
	return r
}

func rarExtent(v Volume) int64 {
	switch r := newRarHeaders(v).skipToFiles().skipToEnd(); {
	case r.filesAt == 0 && !errors.Is(r.err, ErrEncrypted):
		return 0
	case codec.IsEOF(r.err):
		return r.pos
	}
	return v.Size
}

// step reads one header, and returns its block if it is a file's.
func (r *rarHeaders) step() (block *rarBlock) {
	start := r.pos
	if r.version5 {
		block, r.err = r.header5()
	} else {
		block, r.err = r.header4()
	}
	if r.pos > r.volume.Size {
		r.err = io.ErrUnexpectedEOF
	}
	if block != nil {
		block.bytes, r.continues = io.NewSectionReader(r.volume.At, start, r.pos-start), block.splitAfter
	}
	return block
}

// next returns the next block of a file, or nil once err is set.
func (r *rarHeaders) next() (block *rarBlock) {
	for block == nil && r.err == nil {
		block = r.step()
	}
	return block
}

func (r *rarHeaders) skipToFiles() *rarHeaders {
	if r.err == nil {
		r.step()
	}
	if r.err == nil && r.filesAt == 0 {
		r.err = errHeader
	}
	return r
}

func (r *rarHeaders) skipToEnd() *rarHeaders {
	for r.err == nil {
		r.step()
	}
	return r
}

// header4 reads a header of RAR 1.5 to 4.
func (r *rarHeaders) header4() (*rarBlock, error) {
	const mainHeader, fileHeader, serviceHeader, endHeader, fixedLen, hasData = 0x73, 0x74, 0x7a, 0x7b, 7, 0x8000
	if r.pos == r.volume.Size { // the end header is optional
		return nil, io.EOF
	}
	h := make([]byte, fixedLen)
	if err := readAt(r.volume.At, h, r.pos); err != nil {
		return nil, err
	}
	kind, flags, length := h[2], u16(h[3:]), u16(h[5:])
	if length < fixedLen || flags&hasData != 0 && length < fixedLen+4 {
		return nil, errHeader
	}
	h = make([]byte, length)
	if err := readAt(r.volume.At, h, r.pos); err != nil {
		return nil, err
	}
	r.pos += int64(length)
	if flags&hasData != 0 {
		r.pos += u32(h[fixedLen:])
	}
	// The library checks the headers that it is shown, and old kinds of header
	// have rules of their own. Any other could be a file's, with a damaged kind.
	const firstOldKind, lastOldKind = 0x75, 0x79
	checkedElsewhere := kind == mainHeader || kind == fileHeader || kind >= firstOldKind && kind <= lastOldKind
	if !checkedElsewhere && uint16(crc32.ChecksumIEEE(h[2:])) != uint16(u16(h)) {
		return nil, errHeader
	}
	switch kind {
	case mainHeader:
		const volumeFlag, solid, encrypted = 0x01, 0x08, 0x80
		r.filesAt, r.isVolume, r.isSolid = r.pos, flags&volumeFlag != 0, flags&solid != 0
		if flags&encrypted != 0 {
			return nil, ErrEncrypted
		}
	case fileHeader:
		return r.file4(h, flags)
	case serviceHeader:
		_, err := r.file4(h, flags)
		return nil, err
	case endHeader:
		r.continues = flags&1 != 0
		return nil, io.EOF
	}
	return nil, nil
}

func (r *rarHeaders) file4(h []byte, flags int) (*rarBlock, error) {
	const splitBefore, splitAfter, large, unicode, directory, storedMethod = 0x01, 0x02, 0x100, 0x200, 7, '0'
	nameAt := 32
	if flags&large != 0 {
		nameAt += 8
	}
	if len(h) < nameAt || len(h) < nameAt+u16(h[26:]) {
		return nil, errHeader
	}
	block := &rarBlock{splitBefore: flags&splitBefore != 0, splitAfter: flags&splitAfter != 0, size: u32(h[11:])}
	if flags&large != 0 {
		r.pos += min(u32(h[32:]), 1<<24) << 32
		block.size |= u32(h[36:]) << 32
	}
	if log := flags >> 5 & 7; log != directory && h[25] != storedMethod {
		block.dictionary = 64 << 10 << log
	}
	if name := string(h[nameAt:][:u16(h[26:])]); flags&unicode == 0 && isLegacy(name) {
		block.legacyName = name
	}
	return block, nil
}

// rarFields is the rest of a RAR 5 header. Past its end it yields zeros.
type rarFields []byte

func (f *rarFields) skip(n int) { *f = (*f)[min(n, len(*f)):] }

func (f *rarFields) number() int64 {
	value, n := binary.Uvarint(*f)
	f.skip(max(n, -n))
	return int64(min(value, math.MaxInt64/4))
}

// header5 reads a header of RAR 5 or later.
func (r *rarHeaders) header5() (*rarBlock, error) {
	const mainHeader, fileHeader, encryptionHeader, endHeader = 1, 2, 4, 5
	const hasExtra, hasData, splitBefore, splitAfter = 0x01, 0x02, 0x08, 0x10
	h := make([]byte, 7) // the checksum, and the longest form of the length
	if err := readAt(r.volume.At, h, r.pos); err != nil {
		return nil, err
	}
	length, n := binary.Uvarint(h[4:])
	if n <= 0 || length > maxRarHeader {
		return nil, errHeader
	}
	h = make([]byte, 4+n+int(length))
	if err := readAt(r.volume.At, h, r.pos); err != nil {
		return nil, err
	}
	if crc32.ChecksumIEEE(h[4:]) != uint32(u32(h)) {
		return nil, errHeader
	}
	r.pos += int64(len(h))
	fields := rarFields(h[4+n:])
	kind, flags := fields.number(), fields.number()
	if flags&hasExtra != 0 {
		fields.number()
	}
	if flags&hasData != 0 {
		r.pos += fields.number()
	}
	switch ownFlags := fields.number(); kind {
	case mainHeader:
		const volumeFlag, solid = 1, 4
		r.filesAt, r.isVolume, r.isSolid = r.pos, ownFlags&volumeFlag != 0, ownFlags&solid != 0
	case fileHeader:
		block := &rarBlock{splitBefore: flags&splitBefore != 0, splitAfter: flags&splitAfter != 0}
		block.parse5(fields, ownFlags)
		return block, nil
	case encryptionHeader:
		return nil, ErrEncrypted
	case endHeader:
		r.continues = ownFlags&1 != 0
		return nil, io.EOF
	}
	return nil, nil
}

func (b *rarBlock) parse5(fields rarFields, flags int64) {
	const hasTime, hasChecksum, sizeUnknown = 2, 4, 8
	b.size = fields.number()
	fields.number() // the attributes
	if flags&hasTime != 0 {
		fields.skip(4)
	}
	if flags&hasChecksum != 0 {
		fields.skip(4)
	}
	if flags&sizeUnknown != 0 {
		b.size = codec.UnknownSize
	}
	if coding := fields.number(); coding>>7&7 != 0 {
		b.dictionary = 128 << 10 << (coding >> 10 & 0x1f)
		b.dictionary += b.dictionary / 32 * (coding >> 15 & 0x1f)
	}
}
