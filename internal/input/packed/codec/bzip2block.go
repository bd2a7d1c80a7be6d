package codec

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"
)

const (
	// bzip2MemoryPerByte covers a block's text, links and output.
	bzip2MemoryPerByte = 7
	// bzip2Lanes is how many walks of a block's links go on at once. Each step
	// misses the cache, and a core can wait for about this many together.
	bzip2Lanes = 16
	// bzip2StretchGap is how far apart the rows are at which walks start and end.
	bzip2StretchGap = 1 << 10
	bzip2RunStart   = 4 // equal bytes, after which comes a count of more
	bzip2LongestRun = 255
	everyByte       = 0x0101010101010101
)

// A bzip2Block turns the symbols of a block into its data.
type bzip2Block struct {
	// text is at first the last column of the sorted rotations of the block,
	// and once unsorted the block itself, with its runs still shortened.
	text     []byte
	counts   [256]uint32 // of each byte in text
	origin   uint32      // the row of the rotation that starts the block
	unsorted bool

	links     []uint32 // for each row: the row that starts one byte later <<8 | its own first byte
	stretches []bzip2Stretch

	expanded     int    // bytes of text
	out, waiting []byte // waiting is the end of out
	crc, wantCRC uint32
	home         *spares[bzip2Block]
}

// A bzip2Stretch is a part of the text that a lane has put in out.
type bzip2Stretch struct{ start, end, nextRow uint32 }

func (b *bzip2Block) reset(crc uint32, home *spares[bzip2Block]) {
	*b = bzip2Block{text: b.text[:0], links: b.links, stretches: b.stretches, out: b.out, wantCRC: crc, home: home}
}

// add appends n bytes of one value to the text.
func (b *bzip2Block) add(value byte, n int) {
	b.counts[value] += uint32(n)
	at := len(b.text)
	if cap(b.text)-at < n+16 {
		b.text = slices.Grow(b.text, max(n+16, at))
	}
	b.text = b.text[:at+n]
	word := uint64(value) * everyByte
	for ; at < len(b.text); at += 16 {
		next := b.text[at : at+16]
		binary.LittleEndian.PutUint64(next, word)
		binary.LittleEndian.PutUint64(next[8:], word)
	}
}

func (b *bzip2Block) detached() bool { return true }

func (b *bzip2Block) recycle() { b.home.put(b) }

func (b *bzip2Block) advance() bool {
	if b.unsorted {
		b.expand()
		return false
	}
	b.link()
	b.walk()
	b.join()
	b.unsorted = true
	return true
}

func (b *bzip2Block) Read(p []byte) (int, error) {
	for len(b.waiting) == 0 {
		switch {
		case b.expanded < len(b.text):
			b.advance()
		case bits.Reverse32(b.crc) != b.wantCRC:
			return 0, ErrChecksum
		default:
			return 0, io.EOF
		}
	}
	n := copy(p, b.waiting)
	b.waiting = b.waiting[n:]
	return n, nil
}

// link sorts the last column into the first, noting where each byte came from.
func (b *bzip2Block) link() {
	var next [256]uint32 // row of each value
	for value := 1; value < len(next); value++ {
		next[value] = next[value-1] + b.counts[value-1]
	}
	text := b.text
	links := slices.Grow(b.links[:0], len(text))[:len(text)]
	for row := 0; row < len(text); {
		value := text[row]
		// Runs are common, and one at a time each byte would wait for its count.
		if row+8 <= len(text) && binary.LittleEndian.Uint64(text[row:]) == uint64(value)*everyByte {
			l, to := uint32(row)<<8|uint32(value), links[next[value]:][:8]
			to[0], to[1], to[2], to[3] = l, l+1<<8, l+2<<8, l+3<<8
			to[4], to[5], to[6], to[7] = l+4<<8, l+5<<8, l+6<<8, l+7<<8
			next[value] += 8
			row += 8
			continue
		}
		for end := min(row+8, len(text)); row < end; row++ {
			value = text[row]
			links[next[value]] = uint32(row)<<8 | uint32(value)
			next[value]++
		}
	}
	b.links = links
}

// walk follows the links from every row that is a multiple of bzip2StretchGap
// to the next such row, many at once. It stops when a lane finds no more to
// start, which leaves a little for join to do.
func (b *bzip2Block) walk() {
	n := len(b.links)
	b.out = slices.Grow(b.out[:0], n+n/4+2*bzip2LongestRun)
	b.stretches = b.stretches[:0]
	starts := (n + bzip2StretchGap - 1) / bzip2StretchGap
	if starts < bzip2Lanes {
		return
	}
	// No row is visited twice, so no lane outgrows an equal share of out.
	share := uint32(n / bzip2Lanes)
	var rows [bzip2Lanes]uint32
	var owned [bzip2Lanes]int // the stretch of each lane
	begin := func(lane int, at uint32) {
		owned[lane], rows[lane] = len(b.stretches), uint32(len(b.stretches))*bzip2StretchGap
		b.stretches = append(b.stretches, bzip2Stretch{start: uint32(lane)*share + at})
	}
	end := func(lane int, at uint32) {
		s := &b.stretches[owned[lane]]
		s.end, s.nextRow = uint32(lane)*share+at, rows[lane]
	}
	for lane := range rows {
		begin(lane, 0)
	}
	at := uint32(0)
	for more := true; more; {
		at = walkLanes(&rows, b.links, b.out[:n], share, at)
		for lane, row := range rows {
			if row%bzip2StretchGap != 0 {
				continue
			}
			more = len(b.stretches) < starts
			if more {
				end(lane, at)
				begin(lane, at)
			}
		}
	}
	for lane := range rows {
		end(lane, at)
	}
}

// walkLanes takes all lanes forward until one of them ends its stretch.
func walkLanes(rows *[bzip2Lanes]uint32, links []uint32, out []byte, share, at uint32) uint32 {
	for ended := uint32(0); int32(ended) >= 0; at++ {
		to := at
		for lane := range rows {
			link := links[rows[lane]]
			out[to], rows[lane] = byte(link), link>>8
			ended |= link>>8%bzip2StretchGap - 1
			to += share
		}
	}
	return at
}

// join puts the text in order, from stretches where there are any.
func (b *bzip2Block) join() {
	row := b.origin
	for rest := b.text; len(rest) > 0; {
		if i := int(row / bzip2StretchGap); row%bzip2StretchGap == 0 && i < len(b.stretches) {
			if s := b.stretches[i]; s.start < s.end {
				rest, row = rest[copy(rest, b.out[s.start:s.end]):], s.nextRow
				continue
			}
		}
		link := b.links[row]
		rest[0] = byte(link)
		rest, row = rest[1:], link>>8
	}
}

// expand fills out with the next part of the text, its runs restored.
func (b *bzip2Block) expand() {
	out := b.out[:0]
	for b.expanded < len(b.text) && cap(out)-len(out) >= 2*bzip2LongestRun {
		// Three bytes at the end of the span may start a run that goes on beyond it.
		span := b.text[b.expanded:min(len(b.text), b.expanded+cap(out)-len(out)-bzip2LongestRun)]
		literal, found := throughRunStart(span)
		if !found && b.expanded+literal < len(b.text) {
			literal -= bzip2RunStart - 1
		}
		out = append(out, span[:literal]...)
		b.expanded += literal
		if found && b.expanded < len(b.text) {
			for range b.text[b.expanded] {
				out = append(out, span[literal-1])
			}
			b.expanded++
		}
	}
	b.waiting, b.crc = out, updateMirroredCRC(b.crc, out)
}

// throughRunStart returns the length of text up to and including its first
// four equal bytes, or all of it.
func throughRunStart(text []byte) (n int, found bool) {
	le := binary.LittleEndian
	for ; n+11 <= len(text); n += 8 {
		next := text[n : n+11]
		word := le.Uint64(next)
		differs := (word ^ le.Uint64(next[1:])) | (word ^ le.Uint64(next[2:])) | (word ^ le.Uint64(next[3:]))
		if zeros := (differs - everyByte) &^ differs & (everyByte << 7); zeros != 0 {
			return n + bits.TrailingZeros64(zeros)/8 + bzip2RunStart, true
		}
	}
	for ; n+bzip2RunStart <= len(text); n++ {
		if le.Uint32(text[n:]) == uint32(text[n])*0x01010101 {
			return n + bzip2RunStart, true
		}
	}
	return len(text), false
}

// updateMirroredCRC sums data with each byte's bits reversed. That is bzip2's
// checksum in reverse, and lets hash/crc32 use the processor's instructions.
func updateMirroredCRC(crc uint32, data []byte) uint32 {
	mirrored := make([]byte, 4<<10)
	for chunk := range slices.Chunk(data, len(mirrored)) {
		copy(mirrored, chunk)
		for i := 0; i < len(chunk); i += 8 {
			word := mirrored[i : i+8]
			binary.BigEndian.PutUint64(word, bits.Reverse64(binary.LittleEndian.Uint64(word)))
		}
		crc = crc32.Update(crc, crc32.IEEETable, mirrored[:len(chunk)])
	}
	return crc
}
