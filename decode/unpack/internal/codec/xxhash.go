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
	striper
	lanes [4]uint32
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
	joined, whole := x.split(b, xxhStripe)
	x.stripes(joined)
	x.stripes(whole)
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

const (
	xxh64Prime1 uint64 = 11400714785074694791
	xxh64Prime2 uint64 = 14029467366897019727
	xxh64Prime3 uint64 = 1609587929392839161
	xxh64Prime4 uint64 = 9650029242287828579
	xxh64Prime5 uint64 = 2870177450012600261
	xxh64Stripe        = 32
)

// xxh64 is the checksum of zstd frames, XXH64 with a seed of zero. The zero
// value is ready for use.
type xxh64 struct {
	striper
	lanes [4]uint64
}

func (x *xxh64) write(b []byte) {
	if x.total == 0 {
		p1 := xxh64Prime1 // a variable, so that the sums wrap
		x.lanes = [4]uint64{p1 + xxh64Prime2, xxh64Prime2, 0, -p1}
	}
	joined, whole := x.split(b, xxh64Stripe)
	x.stripes(joined)
	x.stripes(whole)
}

func mix64(lane, word uint64) uint64 {
	return bits.RotateLeft64(lane+word*xxh64Prime2, 31) * xxh64Prime1
}

func (x *xxh64) stripes(b []byte) {
	l0, l1, l2, l3 := x.lanes[0], x.lanes[1], x.lanes[2], x.lanes[3]
	for ; len(b) >= xxh64Stripe; b = b[xxh64Stripe:] {
		l0 = mix64(l0, binary.LittleEndian.Uint64(b[0:8]))
		l1 = mix64(l1, binary.LittleEndian.Uint64(b[8:16]))
		l2 = mix64(l2, binary.LittleEndian.Uint64(b[16:24]))
		l3 = mix64(l3, binary.LittleEndian.Uint64(b[24:32]))
	}
	x.lanes = [4]uint64{l0, l1, l2, l3}
}

func (x *xxh64) sum() uint64 {
	h := xxh64Prime5
	if x.total >= xxh64Stripe {
		h = 0
		for i, turn := range [...]int{1, 7, 12, 18} {
			h += bits.RotateLeft64(x.lanes[i], turn)
		}
		for _, lane := range x.lanes {
			h = (h^mix64(0, lane))*xxh64Prime1 + xxh64Prime4
		}
	}
	h += x.total
	rest := x.pending[:x.total%xxh64Stripe]
	for ; len(rest) >= 8; rest = rest[8:] {
		h = bits.RotateLeft64(h^mix64(0, binary.LittleEndian.Uint64(rest)), 27)*xxh64Prime1 + xxh64Prime4
	}
	if len(rest) >= 4 {
		h = bits.RotateLeft64(h^uint64(binary.LittleEndian.Uint32(rest))*xxh64Prime1, 23)*xxh64Prime2 + xxh64Prime3
		rest = rest[4:]
	}
	for _, c := range rest {
		h = bits.RotateLeft64(h^uint64(c)*xxh64Prime5, 11) * xxh64Prime1
	}
	h = (h ^ h>>33) * xxh64Prime2
	h = (h ^ h>>29) * xxh64Prime3
	return h ^ h>>32
}

// striper cuts a stream of writes into the stripes that a hash consumes.
type striper struct {
	pending, joined [xxh64Stripe]byte
	total           uint64
}

// split returns the stripe that b completes, if any, and the whole stripes
// after it. The rest of b is left pending.
func (s *striper) split(b []byte, stripe int) (joined, whole []byte) {
	held := int(s.total % uint64(stripe))
	s.total += uint64(len(b))
	if held > 0 {
		n := copy(s.pending[held:stripe], b)
		if held+n < stripe {
			return nil, nil
		}
		s.joined = s.pending
		joined, b = s.joined[:stripe], b[n:]
	}
	end := len(b) - len(b)%stripe
	copy(s.pending[:], b[end:])
	return joined, b[:end]
}
