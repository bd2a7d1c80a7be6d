package simd

const (
	// TeddyBlock is the number of bytes whose starts a kernel tests at once.
	TeddyBlock = 64
	// TeddyReach bounds a probe's offset, in bytes.
	TeddyReach = 64
)

// Teddy is the filter for a small set of needles, dealt into eight buckets. It
// sees one byte of each code unit, the lane. A place passes if for some bucket
// every probe sees a lane whose two nibbles it allows.
type Teddy struct {
	Probes [MaxProbes]TeddyProbe
	Wide   bool // units are 16 bits
}

// A TeddyProbe maps nibbles to sets of buckets. The assembly depends on its layout.
type TeddyProbe struct {
	Low, High [16]uint8
	Offset    int64 // of the lane, in bytes from the start of a match
}

// Allow lets a lane pass for one bucket.
func (p *TeddyProbe) Allow(bucket int, lane byte) {
	p.Low[lane&15] |= 1 << bucket
	p.High[lane>>4] |= 1 << bucket
}

// Next returns the first offset in [at, stop) that passes, or stop. Beyond the text,
// probes see zeros. A rough test looks at the low nibbles alone, which takes half
// the time.
func (t *Teddy) Next(text []byte, at, stop int, rough bool) int {
	var found [1]int
	for at < stop {
		var n int
		n, at = t.Collect(found[:], text, at, stop, rough)
		if n > 0 {
			return found[0]
		}
	}
	return stop
}

// Collect is Next for as many offsets as fit in found, given at < stop. It returns
// how many there are, and where to go on: it may end before stop.
func (t *Teddy) Collect(found []int, text []byte, at, stop int, rough bool) (n, next int) {
	if length := min(stop-at, perCall, (len(text)-at-TeddyReach)&-TeddyBlock); length > 0 {
		stop = at + length
		n = t.scan(found, text[at:], length, rough)
	} else {
		n = t.scanPadded(found, text[at:], stop-at, rough)
	}
	for n > 0 && found[n-1] >= stop-at {
		n-- // from the rest of the last block
	}
	for i := range found[:n] {
		found[i] += at
	}
	if n == len(found) {
		return n, found[n-1] + t.size()
	}
	return n, stop
}

func (t *Teddy) size() int {
	if t.Wide {
		return 2
	}
	return 1
}

func (t *Teddy) scanPadded(found []int, text []byte, length int, rough bool) int {
	var padded [TeddyBlock + 2*TeddyReach]byte
	copy(padded[:], text)
	return t.scan(found, padded[:], length, rough)
}

// scan lists offsets that pass, and returns how many. It may go beyond length, to
// the end of a block. Text must hold that much, and the greatest offset more.
func (t *Teddy) scan(found []int, text []byte, length int, rough bool) int {
	if haveKernels {
		return len(found) - teddyVector(&t.Probes, rough, t.Wide, &text[0], length, &found[0], len(found))
	}
	return t.scanPortable(found, text, length, rough)
}

func (t *Teddy) scanPortable(found []int, text []byte, length int, rough bool) (n int) {
	for at := 0; at < length && n < len(found); at += t.size() {
		buckets := uint8(0xFF)
		for i := 0; i < MaxProbes && buckets != 0; i++ {
			p := &t.Probes[i]
			lane := text[at+int(p.Offset)]
			buckets &= p.Low[lane&15]
			if !rough {
				buckets &= p.High[lane>>4]
			}
		}
		if buckets != 0 {
			found[n] = at
			n++
		}
	}
	return n
}
