package codec

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"math/bits"
	"slices"
)

// bzip2 is decoded here because compress/bzip2 has no way to share out its
// blocks, and is so much slower than bzip2 itself that a second core would
// barely make up for it. Only reading a block's symbols tells where the next
// block starts, so that part is serial. The larger part is in bzip2block.go.

const (
	bzip2BlockMark = 0x314159265359
	bzip2EndMark   = 0x177245385090
	bzip2LevelSize = 100_000 // what each level adds to a block
	bzip2GroupSize = 50      // symbols in a row that share a code
	bzip2MaxCodes  = 6
)

// Bzip2 decodes a bzip2 stream, and any that follow it directly: pbzip2
// writes one for each block.
func (k *Kit) Bzip2(in *bufio.Reader) (io.Reader, error) {
	if k.bzip2 == nil {
		k.bzip2 = new(bzip2Parser)
	}
	p := k.bzip2
	p.bzip2Bits, p.blocks, p.relay = bzip2Bits{in: in}, 0, k.newRelay(p.next)
	return p.relay, p.startStream()
}

// bzip2Parser reads the symbols of one block after another.
type bzip2Parser struct {
	bzip2Bits
	relay   *relay
	spares  spares[bzip2Block]
	blocks  int    // read so far
	maxSize int    // of a block in this stream
	crc     uint32 // of the checksums of its blocks

	selectors []uint8 // the code of each group
	codes     [bzip2MaxCodes]bzip2Code
}

// idle keeps the memory of one block at most.
func (p *bzip2Parser) idle() {
	p.spares = slices.Delete(p.spares, min(len(p.spares), 1), len(p.spares))
}

func (p *bzip2Parser) startStream() error {
	signature, level := p.read(24), p.read(8)
	if p.err != nil || signature != 'B'<<16|'Z'<<8|'h' || level < '1' || level > '9' {
		return cmp.Or(p.err, errHeader)
	}
	p.maxSize, p.crc = int(level-'0')*bzip2LevelSize, 0
	return nil
}

// streamFollows waits for no more bytes than it needs.
func (p *bzip2Parser) streamFollows() bool {
	if !nextIs(p.in, "BZh") {
		return false
	}
	head, err := p.in.Peek(4)
	return err == nil && head[3] >= '1' && head[3] <= '9' && nextIs(p.in, string(head)+"1AY&SY")
}

func (p *bzip2Parser) next() (piece, error) {
	for {
		mark, crc := p.read(48), uint32(p.read(32))
		switch {
		case p.err != nil:
			return nil, p.err
		case mark == bzip2BlockMark:
			p.crc = bits.RotateLeft32(p.crc, 1) ^ crc
			return p.block(crc)
		case mark != bzip2EndMark:
			return nil, errCorrupt
		case crc != p.crc:
			return nil, ErrChecksum
		}
		p.release()
		if !p.streamFollows() {
			return nil, io.EOF
		}
		if err := p.startStream(); err != nil {
			return nil, err
		}
	}
}

func (p *bzip2Parser) block(crc uint32) (piece, error) {
	b := p.spares.take()
	b.reset(crc, &p.spares)
	if err := p.readBlock(b); err != nil || p.err != nil {
		return nil, cmp.Or(p.err, err)
	}
	// A short first block is the whole input, and not worth the threads.
	if p.blocks > 0 || len(b.text) > p.maxSize/2 {
		p.relay.share(int64(p.maxSize) * bzip2MemoryPerByte)
	}
	p.blocks++
	return b, nil
}

func (p *bzip2Parser) readBlock(b *bzip2Block) error {
	if p.read(1) != 0 {
		return errors.New("randomised blocks, from before bzip2 0.9.5, are not supported")
	}
	b.origin = uint32(p.read(24))
	alphabet := p.readAlphabet(make([]byte, 0, 256))
	codes := int(p.read(3))
	if len(alphabet) == 0 || codes < 2 || codes > bzip2MaxCodes || !p.readSelectors(codes) {
		return errCorrupt
	}
	for i := range codes {
		if !p.readCode(&p.codes[i], len(alphabet)+2) {
			return errCorrupt
		}
	}
	if !p.readSymbols(b, alphabet) || int(b.origin) >= len(b.text) {
		return errCorrupt
	}
	return nil
}

// readAlphabet appends the byte values that a block uses.
func (p *bzip2Parser) readAlphabet(alphabet []byte) []byte {
	rows := p.read(16)
	for row := range 16 {
		if rows<<row&0x8000 == 0 {
			continue
		}
		columns := p.read(16)
		for column := range 16 {
			if columns<<column&0x8000 != 0 {
				alphabet = append(alphabet, byte(row<<4|column))
			}
		}
	}
	return alphabet
}

func (p *bzip2Parser) readSelectors(codes int) bool {
	recent := [bzip2MaxCodes]uint8{0, 1, 2, 3, 4, 5}
	p.selectors = p.selectors[:0]
	for range p.read(15) {
		rank := 0
		for p.read(1) != 0 {
			rank++
			if rank == codes {
				return false
			}
		}
		p.selectors = append(p.selectors, moveToFront(recent[:], rank))
	}
	return true
}

func moveToFront(list []byte, rank int) byte {
	value := list[rank]
	copy(list[1:], list[:rank])
	list[0] = value
	return value
}

// readCode reads each symbol's length as steps from that of the one before.
func (p *bzip2Parser) readCode(c *bzip2Code, symbols int) bool {
	var lengths [bzip2MaxSymbols]uint8
	length := int(p.read(5))
	for i := 0; i < symbols; {
		switch {
		case length < 1 || length > bzip2MaxCode:
			return false
		case p.read(1) == 0:
			lengths[i] = uint8(length)
			i++
		default:
			length += 1 - 2*int(p.read(1))
		}
	}
	c.build(lengths[:symbols])
	return true
}

// readSymbols fills in a block's text and counts. Symbols 0 and 1 are the
// digits of a count of repeats, lowest first. Each further one is a rank in
// recent, plus one, and the last ends the block.
func (p *bzip2Parser) readSymbols(b *bzip2Block, recent []byte) bool {
	repeats, digit := 0, 1
	for _, selector := range p.selectors {
		code := &p.codes[selector]
		for range bzip2GroupSize {
			symbol := p.symbol(code)
			if symbol < 0 || repeats > p.maxSize-len(b.text) {
				return false
			}
			if symbol < 2 {
				repeats += digit << symbol
				digit <<= 1
				continue
			}
			b.add(recent[0], repeats)
			if symbol > len(recent) {
				return true
			}
			moveToFront(recent, symbol-1)
			repeats, digit = 1, 1
		}
	}
	return false
}
