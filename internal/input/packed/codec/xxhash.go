package codec

import (
	"encoding/binary"
	"math/bits"
)

const (
	xxhPrime1 uint32 = 2654435761
	xxhPrime2 uint32 = 2246822519
	xxhPrime3 uint32 = 3266489917
	xxhPrime4 uint32 = 668265263
	xxhPrime5 uint32 = 374761393
	xxhStripe        = 16
)

// xxh32 is the checksum of lz4 frames, XXH32 with a seed of zero, which the
// lz4 library does not export. The zero value is ready for use.
type xxh32 struct {
	lanes   [4]uint32
	pending [xxhStripe]byte // the bytes after the last whole stripe
	total   uint64
}

func sumXXH32(b []byte) uint32 {
	var x xxh32
	x.write(b)
	return x.sum()
}

func (x *xxh32) write(b []byte) {
	if x.total == 0 {
		p1 := xxhPrime1 // a variable, so that the sums wrap
		x.lanes = [4]uint32{p1 + xxhPrime2, xxhPrime2, 0, -p1}
	}
	held := int(x.total % xxhStripe)
	x.total += uint64(len(b))
	if held > 0 {
		n := copy(x.pending[held:], b)
		if held+n < xxhStripe {
			return
		}
		x.stripes(x.pending[:])
		b = b[n:]
	}
	x.stripes(b)
	copy(x.pending[:], b[len(b)-len(b)%xxhStripe:])
}

func (x *xxh32) stripes(b []byte) {
	mix := func(lane uint32, b []byte) uint32 {
		return bits.RotateLeft32(lane+binary.LittleEndian.Uint32(b)*xxhPrime2, 13) * xxhPrime1
	}
	l0, l1, l2, l3 := x.lanes[0], x.lanes[1], x.lanes[2], x.lanes[3]
	for ; len(b) >= xxhStripe; b = b[xxhStripe:] {
		l0, l1, l2, l3 = mix(l0, b[0:4]), mix(l1, b[4:8]), mix(l2, b[8:12]), mix(l3, b[12:16])
	}
	x.lanes = [4]uint32{l0, l1, l2, l3}
}

func (x *xxh32) sum() uint32 {
	h := xxhPrime5
	if x.total >= xxhStripe {
		h = 0
		for i, turn := range [...]int{1, 7, 12, 18} {
			h += bits.RotateLeft32(x.lanes[i], turn)
		}
	}
	h += uint32(x.total)
	rest := x.pending[:x.total%xxhStripe]
	for ; len(rest) >= 4; rest = rest[4:] {
		h = bits.RotateLeft32(h+binary.LittleEndian.Uint32(rest)*xxhPrime3, 17) * xxhPrime4
	}
	for _, c := range rest {
		h = bits.RotateLeft32(h+uint32(c)*xxhPrime5, 11) * xxhPrime1
	}
	h = (h ^ h>>15) * xxhPrime2
	h = (h ^ h>>13) * xxhPrime3
	return h ^ h>>16
}
