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

// Next returns the first offset from at on that passes, or at least
// stop if there is none before that. Beyond the text, probes see zeros.
// A rough test looks at the low nibbles alone, which takes half the time.
func (t *Teddy) Next(text []byte, at, stop int, rough bool) int {
	for at < stop {
		n := min(stop-at, perCall, (len(text)-at-TeddyReach)&-TeddyBlock)
		if n <= 0 {
			return at + t.scanPadded(text[at:], stop-at, rough)
		}
		if i := t.Scan(text[at:], n, rough); i < n {
			return at + i
		}
		at += n
	}
	return at
}

func (t *Teddy) scanPadded(text []byte, n int, rough bool) int {
	var padded [TeddyBlock + 2*TeddyReach]byte
	copy(padded[:], text)
	return t.Scan(padded[:], n, rough)
}

// Scan returns the first offset that passes, or at least n if none below n does.
// Text must hold n bytes rounded up to blocks, and the greatest offset more.
func (t *Teddy) Scan(text []byte, n int, rough bool) int {
	if haveKernels {
		return teddyVector(&t.Probes, rough, t.Wide, &text[0], n)
	}
	return t.scanPortable(text, n, rough)
}

func (t *Teddy) scanPortable(text []byte, n int, rough bool) int {
	size, at := 1, 0
	if t.Wide {
		size = 2
	}
	for ; at < n; at += size {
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
			break
		}
	}
	return at
}
