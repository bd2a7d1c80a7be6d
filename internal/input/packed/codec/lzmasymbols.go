package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// LZMA is decoded here, from its specification, because neither Go library
// will do. mikelolasagasti/xz reads only the xz container, so not 7z, zip,
// .lzma or lzip. ulikunitz/xz gives up what precedes damage only through its
// private state. Both take over twice as long as xz itself.

const (
	lzmaStates        = 12 // each stands for the kinds of the last few symbols
	firstMatchState   = 7  // from here on, the last symbol was not a literal
	maxPositionStates = 16
	minMatch          = 2
	firstEvenSlot     = 14 // from here on, a distance's middle bits have no model
	// maxSymbolBytes is more input than any symbol needs, which is 20 bytes.
	maxSymbolBytes = 32
	endMarkOffset  = math.MaxUint32
)

var (
	errCorrupt        = errors.New("corrupt data")
	errLZMAProperties = errors.New("bad LZMA properties")
)

// literalTrees has a tree for a byte, and two more for a byte after a match.
type literalTrees [3 << 8]probability

type lengthModel struct {
	pastShort, pastMedium probability
	short, medium         [maxPositionStates][8]probability
	long                  [256]probability
}

// lzmaState is everything that decoding a symbol changes, apart from the
// window and one entry of the literals' model.
type lzmaState struct {
	rangeDecoder
	state   uint32
	offsets [4]uint32 // the latest distances, less one
	pending int       // bytes of the last match that are yet to be copied
	ended   bool      // by an end mark

	isMatch, isLongRepeat         [lzmaStates][maxPositionStates]probability
	isRepeat, past0, past1, past2 [lzmaStates]probability
	slot                          [4][64]probability
	slotBits                      [firstEvenSlot][32]probability
	lowBits                       [16]probability
	matchLength, repeatLength     lengthModel
}

// lzmaDecoder turns the symbols of LZMA into bytes in a window.
type lzmaDecoder struct {
	lzmaState
	window
	literals []literalTrees

	contextBits               uint // of the previous byte, in a literal's context
	literalMask, positionMask uint // the position's part in that, and in other contexts

	in       *bufio.Reader
	consumed int64 // bytes of in
	inputEnd int64 // what consumed may reach
}

// configure takes the byte that holds lc, lp and pb. The first two may add
// up to maxLiteralBits.
func (d *lzmaDecoder) configure(properties byte, maxLiteralBits uint) error {
	lc, lp, pb := uint(properties%9), uint(properties/9%5), uint(properties/45)
	if 1<<pb > maxPositionStates || lc+lp > maxLiteralBits {
		return errLZMAProperties
	}
	d.contextBits, d.literalMask, d.positionMask = lc, 1<<lp-1, 1<<pb-1
	d.literals = slices.Grow(d.literals[:0], 1<<(lc+lp))[:1<<(lc+lp)]
	return nil
}

// resetModel forgets all that was learnt from the symbols so far.
func (d *lzmaDecoder) resetModel() {
	d.lzmaState = lzmaState{}
	evenOdds(d.isRepeat[:], d.past0[:], d.past1[:], d.past2[:], d.lowBits[:])
	for i := range lzmaStates {
		evenOdds(d.isMatch[i][:], d.isLongRepeat[i][:])
	}
	for i := range d.slot {
		evenOdds(d.slot[i][:])
	}
	for i := range d.slotBits {
		evenOdds(d.slotBits[i][:])
	}
	for _, m := range []*lengthModel{&d.matchLength, &d.repeatLength} {
		m.pastShort, m.pastMedium = certainty/2, certainty/2
		evenOdds(m.long[:])
		for i := range maxPositionStates {
			evenOdds(m.short[i][:], m.medium[i][:])
		}
	}
	evenOdds(d.literals[0][:])
	for i := range d.literals[1:] {
		d.literals[i+1] = d.literals[0]
	}
}

func evenOdds(tables ...[]probability) {
	for _, table := range tables {
		for i := range table {
			table[i] = certainty / 2
		}
	}
}

// take fills p from the input, outside the range coder.
func (d *lzmaDecoder) take(p []byte) error {
	if int64(len(p)) > d.inputEnd-d.consumed {
		return errCorrupt
	}
	d.consumed += int64(len(p))
	return ReadFull(d.in, p)
}

// startCoder reads the first bytes of range-coded data.
func (d *lzmaDecoder) startCoder() error {
	var start [5]byte
	if err := d.take(start[:]); err != nil {
		return err
	}
	if start[0] != 0 {
		return errCorrupt
	}
	d.span, d.code = math.MaxUint32, binary.BigEndian.Uint32(start[1:])
	return nil
}

// flushed reports whether range-coded data can end here.
func (d *lzmaDecoder) flushed() bool { return d.code == 0 && d.pending == 0 }

// decode adds at least one byte to the window, up to limit, unless it meets
// an end mark or an error. It waits for input only while it has added none.
func (d *lzmaDecoder) decode(limit int) error {
	if d.pending > 0 {
		d.copyMatch(limit)
		return nil
	}
	for need := 0; ; {
		src, err := d.in.Peek(max(need, d.in.Buffered()))
		if err != nil {
			return Unexpected(err)
		}
		allowed := d.inputEnd - d.consumed
		src = src[:min(int64(len(src)), allowed)]
		enough := true
		if len(src) >= maxSymbolBytes {
			err = d.symbols(src, limit)
		} else {
			enough, err = d.trySymbol(src)
		}
		if enough {
			d.consumed += int64(d.at)
			_, _ = d.in.Discard(d.at) // already buffered
			return err
		}
		if int64(len(src)) == allowed {
			return errCorrupt
		}
		need = len(src) + 1
	}
}

// trySymbol decodes one symbol from a few bytes. If they prove not to be
// enough, it leaves the decoder as it was.
func (d *lzmaDecoder) trySymbol(src []byte) (enough bool, err error) {
	var padded [maxSymbolBytes]byte
	copy(padded[:], src)
	trees := d.nextLiteralTrees()
	state, literals, pos := d.lzmaState, *trees, d.pos
	err = d.symbols(padded[:], pos+1)
	if d.at <= len(src) {
		return true, err
	}
	d.lzmaState, *trees, d.pos = state, literals, pos
	return false, nil
}

// symbols decodes until the window reaches limit or src runs low.
func (d *lzmaDecoder) symbols(src []byte, limit int) error {
	d.src, d.at = src, 0
	for d.pos < limit && d.at <= len(src)-maxSymbolBytes {
		position := uint(d.history()) & d.positionMask % maxPositionStates
		switch {
		case !d.bit(&d.isMatch[d.state][position]):
			d.literal()
			continue
		case d.bit(&d.isRepeat[d.state]):
			d.repeatedMatch(position)
		default:
			d.newMatch(position)
		}
		if int64(d.offsets[0]) >= min(d.history(), int64(d.reach)) {
			d.pending, d.ended = 0, d.offsets[0] == endMarkOffset
			if d.ended && d.flushed() {
				return nil
			}
			return errCorrupt
		}
		d.copyMatch(limit)
	}
	return nil
}

func (d *lzmaDecoder) copyMatch(limit int) {
	n := min(d.pending, limit-d.pos)
	d.pending -= n
	d.repeat(int(d.offsets[0])+1, n)
}

func (d *lzmaDecoder) nextLiteralTrees() *literalTrees {
	var previous uint
	if d.history() > 0 {
		previous = uint(d.ring[d.back(1)])
	}
	return &d.literals[(uint(d.history())&d.literalMask<<8|previous)<<(d.contextBits&15)>>8]
}

func (d *lzmaDecoder) literal() {
	const nextState = "\x00\x00\x00\x00\x01\x02\x03\x04\x05\x06\x04\x05"
	trees := d.nextLiteralTrees()
	var value uint32
	if d.state < firstMatchState {
		value = d.tree(trees[:1<<8])
	} else {
		value = d.literalAfterMatch(trees, uint32(d.ring[d.back(int(d.offsets[0])+1)]))
	}
	d.ring[d.pos] = byte(value)
	d.pos++
	d.state = uint32(nextState[d.state])
}

// matched moves to the state after a match, which depends on the symbol before.
func (d *lzmaDecoder) matched(afterLiteral, afterMatch uint32) {
	next := afterMatch
	if d.state < firstMatchState {
		next = afterLiteral
	}
	d.state = next
}

func (d *lzmaDecoder) newMatch(position uint) {
	d.matched(7, 10)
	d.pending = d.length(&d.matchLength, position)
	// The slot gives the top two bits of the offset, and how many follow.
	slot := d.tree(d.slot[min(d.pending-minMatch, len(d.slot)-1)][:])
	offset := slot
	if slot >= 4 {
		rest := slot>>1 - 1
		offset = (2 | slot&1) << (rest & 31)
		nodes := d.lowBits[:]
		if slot < firstEvenSlot {
			nodes = d.slotBits[slot][:1<<rest]
		} else {
			offset |= d.even(rest-4) << 4
			rest = 4
		}
		offset |= uint32(bits.Reverse8(uint8(d.tree(nodes)))) >> ((8 - rest) & 7) // the lowest bit comes first
	}
	d.offsets[0], d.offsets[1], d.offsets[2], d.offsets[3] = offset, d.offsets[0], d.offsets[1], d.offsets[2]
}

// repeatedMatch decodes a match at one of the latest distances.
func (d *lzmaDecoder) repeatedMatch(position uint) {
	o := &d.offsets
	switch {
	case !d.bit(&d.past0[d.state]):
		if !d.bit(&d.isLongRepeat[d.state][position]) {
			d.matched(9, 11)
			d.pending = 1
			return
		}
	case !d.bit(&d.past1[d.state]):
		o[0], o[1] = o[1], o[0]
	case !d.bit(&d.past2[d.state]):
		o[0], o[1], o[2] = o[2], o[0], o[1]
	default:
		o[0], o[1], o[2], o[3] = o[3], o[0], o[1], o[2]
	}
	d.matched(8, 11)
	d.pending = d.length(&d.repeatLength, position)
}

func (d *lzmaDecoder) length(m *lengthModel, position uint) int {
	switch {
	case !d.bit(&m.pastShort):
		return minMatch + int(d.tree(m.short[position][:]))
	case !d.bit(&m.pastMedium):
		return minMatch + 8 + int(d.tree(m.medium[position][:]))
	default:
		return minMatch + 16 + int(d.tree(m.long[:]))
	}
}
