package needleset

const (
	minProbes, maxProbes = 2, 4

	// reach is how many lanes from the start of a match a filter may look at.
	reach = 32

	// block is the number of bytes whose starts a kernel tests at once.
	block = 64

	// perCall bounds the bytes given to assembly, which cannot be pre-empted,
	// to some tens of microseconds of work.
	perCall = 256 << 10
)

// teddy is the vector filter for small sets. The keys are dealt into eight
// buckets, and a place passes if for some bucket every probe sees a lane whose
// two nibbles are each found at that offset in one of the bucket's keys.
type teddy struct {
	probes [maxProbes]probe // the most telling first
	useful int              // how many of them are worth using, at least minProbes
	wide   bool
	beyond int // bytes that the probes read past a block
}

// A probe maps nibbles to sets of buckets. The kernels know its layout.
type probe struct {
	low, high [16]uint8
	offset    int64 // in bytes, from the start of a match
}

// next returns the first offset from at on that passes count probes, or at least
// stop if there is none before that.
func (t *teddy) next(count int, text []byte, at, stop int) int {
	count = min(count, t.useful)
	for at < stop {
		n := min(stop-at, perCall, (len(text)-at-t.beyond)&-block)
		if n <= 0 {
			// Padding can only let more through, and the trie never sees it.
			var padded [2*block + 2*reach]byte
			copy(padded[:], text[at:])
			return at + t.scan(count, padded[:], stop-at)
		}
		if i := t.scan(count, text[at:], n); i < n {
			return at + i
		}
		at += n
	}
	return at
}

// scan returns the first offset that passes, or at least n if none below n does.
// text must hold n bytes rounded up to blocks, and t.beyond more.
func (t *teddy) scan(count int, text []byte, n int) int {
	if haveVector {
		return teddyVector(&t.probes, count, t.wide, &text[0], n)
	}
	return teddyPortable(t.probes[:count], t.wide, text, n)
}

func teddyPortable(probes []probe, wide bool, text []byte, n int) int {
	size, at := Options{Wide: wide}.size(), 0
	for ; at < n; at += size {
		buckets := uint8(0xFF)
		for i := 0; i < len(probes) && buckets != 0; i++ {
			p := &probes[i]
			lane := text[at+int(p.offset)]
			buckets &= p.low[lane&15] & p.high[lane>>4]
		}
		if buckets != 0 {
			break
		}
	}
	return at
}
