package archive

import (
	"encoding/binary"
	"io"
	"math"
	"math/bits"
	"unicode/utf16"
)

// The property IDs of a 7z header.
const (
	idEnd           = 0x00
	idHeader        = 0x01
	idArchiveProps  = 0x02
	idExtraStreams  = 0x03
	idMainStreams   = 0x04
	idFiles         = 0x05
	idPackInfo      = 0x06
	idUnpackInfo    = 0x07
	idSubStreams    = 0x08
	idSize          = 0x09
	idCRC           = 0x0a
	idFolder        = 0x0b
	idUnpackSize    = 0x0c
	idStreamCount   = 0x0d
	idEmptyStream   = 0x0e
	idEmptyFile     = 0x0f
	idAnti          = 0x10
	idName          = 0x11
	idAttributes    = 0x15
	idEncodedHeader = 0x17
)

// maxSevenItems bounds every list, so that a header which compresses well
// cannot claim memory out of proportion to any real archive.
const maxSevenItems = 1 << 22

type sevenCRC struct {
	value uint32
	known bool
}

// sevenStream is one file's part of the data that a folder decodes to.
type sevenStream struct {
	folder       *sevenFolder
	offset, size int64
	crc          sevenCRC
}

// sevenParser consumes a header. After a fault it yields zeros, which end
// every loop, so that callers check err once.
type sevenParser struct {
	at   io.ReaderAt // the archive, for its folders to read
	rest []byte
	err  error
}

func (p *sevenParser) require(ok bool) {
	if !ok {
		p.rest, p.err = nil, errHeader
	}
}

func (p *sevenParser) take(n int64) []byte {
	p.require(n <= int64(len(p.rest)))
	if p.err != nil {
		return nil
	}
	b := p.rest[:n]
	p.rest = p.rest[n:]
	return b
}

func (p *sevenParser) fixed(n int) uint64 {
	var b [8]byte
	copy(b[:], p.take(int64(n)))
	return binary.LittleEndian.Uint64(b[:])
}

// number reads an integer whose leading one bits count its further bytes.
func (p *sevenParser) number() int64 {
	first := uint8(p.fixed(1))
	more := bits.LeadingZeros8(^first)
	n := p.fixed(more) | uint64(first&(0x7f>>more))<<(8*more)
	p.require(n <= math.MaxInt64)
	if p.err != nil {
		return 0
	}
	return int64(n)
}

func (p *sevenParser) upTo(limit int) int {
	n := p.number()
	p.require(n <= int64(limit))
	if p.err != nil {
		return 0
	}
	return int(n)
}

// count reads the length of a list whose items take a byte or more.
func (p *sevenParser) count() int { return p.upTo(min(len(p.rest), maxSevenItems)) }

func (p *sevenParser) accept(id byte) bool {
	if len(p.rest) == 0 || p.rest[0] != id {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *sevenParser) expect(id byte) { p.require(p.accept(id)) }

// bitList holds a flag for each item. Those beyond its end are clear.
type bitList struct {
	all  bool
	bits []byte
}

func (l bitList) has(i int) bool {
	return l.all || i/8 < len(l.bits) && l.bits[i/8]<<(i%8)&0x80 != 0
}

func (p *sevenParser) defined(n int) bitList {
	if p.fixed(1) != 0 {
		return bitList{all: true}
	}
	return bitList{bits: p.take(int64(n+7) / 8)}
}

// crcs reads an optional list of n checksums.
func (p *sevenParser) crcs(n int) []sevenCRC {
	crcs := make([]sevenCRC, n)
	if p.accept(idCRC) {
		defined := p.defined(n)
		for i := range crcs {
			if defined.has(i) {
				crcs[i] = sevenCRC{uint32(p.fixed(4)), true}
			}
		}
	}
	return crcs
}

func (p *sevenParser) header() (streams []sevenStream, files sevenFiles) {
	if p.accept(idArchiveProps) {
		for p.number() != idEnd {
			p.take(p.number())
		}
	}
	if p.accept(idExtraStreams) {
		p.streams()
	}
	if p.accept(idMainStreams) {
		streams = p.streams()
	}
	if p.accept(idFiles) {
		files = p.files()
	}
	p.expect(idEnd)
	return streams, files
}

func (p *sevenParser) streams() []sevenStream {
	var packs []sevenPack
	if p.accept(idPackInfo) {
		offset := sevenStartSize + p.number()
		packs = make([]sevenPack, p.count())
		p.expect(idSize)
		for i := range packs {
			p.require(offset >= 0)
			packs[i] = sevenPack{offset, p.number()}
			offset += packs[i].size
		}
		p.crcs(len(packs))
		p.expect(idEnd)
	}
	var folders []sevenFolder
	if p.accept(idUnpackInfo) {
		folders = p.folders(packs)
	}
	listed := p.accept(idSubStreams)
	if p.err != nil {
		return nil
	}
	streams := p.subStreams(folders)
	if listed {
		p.expect(idEnd)
	}
	p.expect(idEnd)
	return streams
}

func (p *sevenParser) folders(packs []sevenPack) []sevenFolder {
	p.expect(idFolder)
	folders := make([]sevenFolder, p.upTo(len(packs)))
	p.expect(0) // the folders are here, not in a stream of their own
	for i := range folders {
		packs = p.folder(&folders[i], packs)
	}
	p.expect(idUnpackSize)
	for _, f := range folders {
		for i := range f.coders {
			f.coders[i].size = p.number()
		}
	}
	for i, crc := range p.crcs(len(folders)) {
		folders[i].crc = crc
	}
	p.expect(idEnd)
	return folders
}

// folder reads a graph of coders, and returns the packs that it leaves.
func (p *sevenParser) folder(f *sevenFolder, packs []sevenPack) []sevenPack {
	const idLength, manyStreams, hasProps = 0x0f, 0x10, 0x20
	f.at = p.at
	f.coders = make([]sevenCoder, p.upTo(maxSevenCoders))
	inputs := 0
	for i := range f.coders {
		flags := p.fixed(1)
		c := sevenCoder{method: string(p.take(int64(flags & idLength))), firstInput: inputs, inputs: 1}
		if flags&manyStreams != 0 {
			c.inputs = p.upTo(4)
			p.require(p.number() == 1)
		}
		if flags&hasProps != 0 {
			c.props = p.take(p.number())
		}
		f.coders[i] = c
		inputs += c.inputs
	}
	bound := len(f.coders) - 1
	p.require(bound >= 0 && inputs > bound && inputs-bound <= len(packs))
	if p.err != nil {
		return nil
	}
	// Each input and each output may be used once, which rules out cycles
	// among the coders that the one unused output depends on.
	f.inputs = make([]sevenInput, inputs)
	var usedInputs, usedOutputs uint64
	use := func(used *uint64, i int) int {
		p.require(*used>>i&1 == 0)
		*used |= 1 << i
		return i
	}
	for range bound {
		input := use(&usedInputs, p.upTo(inputs-1))
		f.inputs[input].coder = &f.coders[use(&usedOutputs, p.upTo(bound))]
	}
	for _, pack := range packs[:inputs-bound] {
		input := bits.TrailingZeros64(^usedInputs)
		if inputs-bound > 1 {
			input = p.upTo(inputs - 1)
		}
		f.inputs[use(&usedInputs, input)].pack = pack
	}
	f.root = &f.coders[bits.TrailingZeros64(^usedOutputs)]
	return packs[inputs-bound:]
}

// subStreams divides the folders among files: one each, unless it says more.
func (p *sevenParser) subStreams(folders []sevenFolder) (streams []sevenStream) {
	counts := make([]int, len(folders))
	counted := p.accept(idStreamCount)
	for i := range counts {
		counts[i] = 1
		if counted {
			counts[i] = p.count()
		}
	}
	sized := p.accept(idSize)
	unknown := 0
	for i, count := range counts {
		f, offset := &folders[i], int64(0)
		for left := count; left > 0 && p.err == nil; left-- {
			s := sevenStream{folder: f, offset: offset, size: f.root.size - offset}
			if left > 1 {
				size := p.number()
				p.require(sized && size <= s.size && len(streams) < maxSevenItems)
				s.size = size
			}
			if count == 1 && f.crc.known {
				s.crc = f.crc
			} else {
				unknown++
			}
			streams = append(streams, s)
			offset += s.size
		}
	}
	crcs := p.crcs(unknown)
	for i := range streams {
		if !streams[i].crc.known {
			streams[i].crc, crcs = crcs[0], crcs[1:]
		}
	}
	return streams
}

// sevenFiles steps through the columns of the file list.
type sevenFiles struct {
	count, listed, empties       int
	emptyStream, emptyFile, anti bitList
	hasAttributes                bitList
	names, attributes            sevenParser
}

func (p *sevenParser) files() sevenFiles {
	f := sevenFiles{count: p.upTo(maxSevenItems)}
	for id := p.number(); id != idEnd; id = p.number() {
		column := sevenParser{rest: p.take(p.number())}
		switch id {
		case idEmptyStream:
			f.emptyStream.bits = column.rest
		case idEmptyFile:
			f.emptyFile.bits = column.rest
		case idAnti:
			f.anti.bits = column.rest
		case idName:
			column.expect(0)
			f.names = column
		case idAttributes:
			f.hasAttributes = column.defined(f.count)
			column.expect(0)
			f.attributes = column
		}
		p.require(column.err == nil)
	}
	return f
}

func (f *sevenFiles) next() (name string, hasStream, regular bool) {
	var units []uint16
	for unit := f.names.fixed(2); unit != 0; unit = f.names.fixed(2) {
		units = append(units, uint16(unit))
	}
	hasStream, regular = !f.emptyStream.has(f.listed), true
	if !hasStream {
		regular = f.emptyFile.has(f.empties) && !f.anti.has(f.empties)
		f.empties++
	}
	if f.hasAttributes.has(f.listed) {
		const hasUnixMode = 0x8000
		attributes := f.attributes.fixed(4)
		regular = regular && (attributes&hasUnixMode == 0 || !isSymlink(int(attributes>>16)))
	}
	f.listed++
	if len(units) == 0 { // data that was piped to the archiver
		return "-", hasStream, regular
	}
	return string(utf16.Decode(units)), hasStream, regular
}
