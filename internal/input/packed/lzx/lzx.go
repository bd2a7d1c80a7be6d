// Package lzx decodes the LZX of Microsoft cabinets, one frame at a time.
package lzx

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/u16find/u16find/internal/input/packed/huffman"
)

// FrameSize is the size of every decoded frame but the last.
const FrameSize = 32 << 10

const (
	minWindowLog, maxWindowLog = 15, 21

	literals     = 256
	maxSlots     = 50 // classes of distance
	slotLengths  = 8  // lengths that the main code tells apart; the last goes on in the length code
	lengthCodes  = 249
	minMatch     = 2
	alignedBits  = 3
	maxExtraBits = 17
)

// The kinds of block.
const (
	verbatimBlock = 1
	alignedBlock  = 2
	storedBlock   = 3
)

var errCorrupt = errors.New("corrupt LZX data")

// A Decoder holds the state that lasts from one frame to the next.
type Decoder struct {
	bitReader
	window  []byte
	decoded int64
	slots   int
	bases   [maxSlots]int
	recent  [3]int // the latest distances
	calls   callFilter

	kind, left int  // of the current block
	padded     bool // a byte follows it

	// Each block gives its code lengths as changes to those of the last.
	mainLengths           [literals + maxSlots*slotLengths]uint8
	lengthLengths         [lengthCodes]uint8
	main, length, aligned huffman.Code
}

// WindowSize returns the memory that New allocates for a window of 1<<log bytes.
func WindowSize(log int) (int64, error) {
	if log < minWindowLog || log > maxWindowLog {
		return 0, fmt.Errorf("bad LZX window of %d bits", log)
	}
	return 1 << log, nil
}

// New returns a decoder for a size that WindowSize has returned.
func New(windowSize int64) *Decoder {
	d := &Decoder{window: make([]byte, windowSize), recent: [3]int{1, 1, 1}}
	for base := 0; base < len(d.window); d.slots++ {
		d.bases[d.slots] = base
		base += 1 << extraBits(d.slots)
	}
	return d
}

func extraBits(slot int) int { return min(max(slot/2-1, 0), maxExtraBits) }

// Frame decodes size bytes from stored. The result lasts until the next call.
// With an error, it is the part before the damage.
func (d *Decoder) Frame(stored []byte, size int) ([]byte, error) {
	start := int(d.decoded) & (len(d.window) - 1)
	if size > FrameSize || start+size > len(d.window) || len(d.in)-d.pos > FrameSize {
		return nil, errCorrupt
	}
	// A stored block's padding byte can be on either side of a frame's end.
	d.in, d.pos = append(append(d.in[:0], d.in[d.pos:]...), stored...), 0
	if d.decoded == 0 && d.read(1) == 1 {
		d.calls.fileSize = int32(uint32(d.read(16))<<16 | uint32(d.read(16)))
	}
	pos := start
	for end := start + size; pos < end && !d.failed(); {
		if d.left == 0 {
			d.startBlock()
			continue
		}
		from, stop := pos, min(end, pos+d.left)
		if d.kind == storedBlock {
			pos += copy(d.window[pos:], d.bytes(stop-pos))
		} else {
			pos = d.decodeSymbols(pos, stop, d.decoded >= int64(len(d.window)))
		}
		d.left -= pos - from
	}
	d.align()
	frame := d.calls.undo(d.window[start:pos], size, d.decoded)
	d.decoded += int64(len(frame))
	if d.failed() {
		return frame, errCorrupt
	}
	return frame, nil
}

func (d *Decoder) startBlock() {
	if d.padded {
		d.bytes(1)
	}
	d.kind, d.left = d.read(3), d.read(24)
	d.padded = d.kind == storedBlock && d.left%2 == 1
	switch d.kind {
	case alignedBlock:
		d.readPlainCode(&d.aligned, 1<<alignedBits, 3)
		d.readCodes()
	case verbatimBlock:
		d.readCodes()
	case storedBlock:
		d.read(1) // at least one bit of padding
		d.align()
		if distances := d.bytes(4 * len(d.recent)); !d.failed() {
			for i := range d.recent {
				d.recent[i] = int(int32(binary.LittleEndian.Uint32(distances[4*i:])))
			}
		}
	default:
		d.corrupt = true
	}
}

func (d *Decoder) build(code *huffman.Code, lengths []uint8) {
	d.corrupt = d.corrupt || !code.Build(lengths, huffman.HighFirst)
}

// readPlainCode reads a code whose lengths have a fixed width.
func (d *Decoder) readPlainCode(code *huffman.Code, symbols, width int) {
	lengths := make([]uint8, symbols)
	for i := range lengths {
		lengths[i] = uint8(d.read(width))
	}
	d.build(code, lengths)
}

func (d *Decoder) readCodes() {
	main := d.mainLengths[:literals+d.slots*slotLengths]
	d.updateLengths(main[:literals])
	d.updateLengths(main[literals:])
	d.updateLengths(d.lengthLengths[:])
	d.build(&d.main, main)
	d.build(&d.length, d.lengthLengths[:])
}

func (d *Decoder) updateLengths(lengths []uint8) {
	const modulus, fewZeros, manyZeros, repeat = 17, 17, 18, 19
	code := &d.main // free until the lengths are known
	d.readPlainCode(code, repeat+1, 4)
	for len(lengths) > 0 && !d.failed() {
		var length uint8
		run := 1
		switch change := d.symbol(code); change {
		case fewZeros:
			run = 4 + d.read(4)
		case manyZeros:
			run = 20 + d.read(5)
		case repeat:
			run = 4 + d.read(1)
			change = d.symbol(code)
			d.corrupt = d.corrupt || change >= modulus
			fallthrough
		default:
			length = (lengths[0] + modulus - uint8(change)) % modulus
		}
		run = min(run, len(lengths))
		for i := range run {
			lengths[i] = length
		}
		lengths = lengths[run:]
	}
}

// decodeSymbols fills the window from pos to stop, and returns how far it got.
// If wrapped, the part after pos holds older data.
func (d *Decoder) decodeSymbols(pos, stop int, wrapped bool) int {
	for pos < stop {
		symbol := d.symbol(&d.main)
		if symbol < literals {
			if d.failed() {
				break
			}
			d.window[pos] = byte(symbol)
			pos++
			continue
		}
		length := symbol % slotLengths
		if length == slotLengths-1 {
			length += d.symbol(&d.length)
		}
		length += minMatch
		distance := d.distance((symbol - literals) / slotLengths)
		if length > stop-pos || distance <= 0 || distance > len(d.window) || distance > pos && !wrapped {
			d.corrupt = true
		}
		if d.failed() {
			break
		}
		d.copyMatch(pos, length, distance)
		pos += length
	}
	return pos
}

func (d *Decoder) distance(slot int) int {
	if slot < len(d.recent) {
		d.recent[0], d.recent[slot] = d.recent[slot], d.recent[0]
		return d.recent[0]
	}
	distance, extra := d.bases[slot]-2, extraBits(slot)
	if d.kind == alignedBlock && extra >= alignedBits {
		distance += d.read(extra-alignedBits) << alignedBits
		distance += d.symbol(&d.aligned)
	} else {
		distance += d.read(extra)
	}
	d.recent = [3]int{distance, d.recent[0], d.recent[1]}
	return distance
}

func (d *Decoder) copyMatch(pos, length, distance int) {
	end, from := pos+length, pos-distance
	if from < 0 {
		pos += copy(d.window[pos:end], d.window[len(d.window)+from:])
		from = 0
	}
	// A match that overlaps itself doubles what can be copied each time.
	for pos < end {
		pos += copy(d.window[pos:end], d.window[from:pos])
	}
}
