package codec

// A probability is the chance, in 2048ths, that the next bit is zero.
type probability uint16

const (
	probabilityBits = 11
	certainty       = 1 << probabilityBits
	adaptShift      = 5       // each bit moves its probability 1/32 of the way
	narrowSpan      = 1 << 24 // a span below this takes another byte of input
)

// rangeDecoder reads the bits of an LZMA stream. Its caller makes sure that
// src holds every byte that the next symbol could need.
type rangeDecoder struct {
	span, code uint32
	at         int
	src        []byte
}

// bit decodes a bit on which the caller will branch.
func (r *rangeDecoder) bit(p *probability) bool {
	bound := r.span >> probabilityBits * uint32(*p)
	one := r.code >= bound
	if one {
		r.span -= bound
		r.code -= bound
		*p -= *p >> adaptShift
	} else {
		r.span = bound
		*p += (certainty - *p) >> adaptShift
	}
	r.span, r.code = r.widen(r.span, r.code)
	return one
}

func (r *rangeDecoder) widen(span, code uint32) (uint32, uint32) {
	if span >= narrowSpan {
		return span, code
	}
	r.at++
	return span << 8, code<<8 | uint32(r.src[r.at-1])
}

// split is bit without a branch, for the digits of a number, which no
// processor can predict. It returns a mask that is all ones for a zero bit.
func split(span, code uint32, p *probability) (newSpan, newCode, zero uint32) {
	chance := uint32(*p)
	bound := span >> probabilityBits * chance
	zero = uint32((uint64(code) - uint64(bound)) >> 32)
	// Both of bit's updates in one: the target's offset makes up for a shift
	// that rounds negative numbers down.
	const zeroTarget = certainty - (1<<adaptShift - 1)
	*p = probability(chance - uint32(int32(chance-zero&zeroTarget)>>adaptShift))
	return bound&zero | (span-bound)&^zero, code - bound&^zero, zero
}

// tree decodes a number below len(nodes), a power of two, from its top bit down.
func (r *rangeDecoder) tree(nodes []probability) uint32 {
	span, code, node := r.span, r.code, uint32(1)
	for uint(node) < uint(len(nodes)) {
		var zero uint32
		span, code, zero = split(span, code, &nodes[node])
		span, code = r.widen(span, code)
		node = 2*node + 1 + zero
	}
	r.span, r.code = span, code
	return node - uint32(len(nodes))
}

// literalAfterMatch is tree for a byte that is likely to resemble another. Until
// the first bit that differs, the other's bit selects a tree of its own.
func (r *rangeDecoder) literalAfterMatch(nodes *literalTrees, other uint32) uint32 {
	span, code, node := r.span, r.code, uint32(1)
	for alike := uint32(0x100); node < 0x100; {
		other <<= 1
		var zero uint32
		span, code, zero = split(span, code, &nodes[alike+other&alike+node])
		span, code = r.widen(span, code)
		node = 2*node + 1 + zero
		alike &= other ^ zero
	}
	r.span, r.code = span, code
	return node - 0x100
}

// even decodes n bits, at least one, that are as likely to be zero as one.
func (r *rangeDecoder) even(n uint32) (value uint32) {
	span, code := r.span, r.code
	for ; n > 0; n-- {
		span >>= 1
		zero := uint32(int32(code-span) >> 31)
		span, code = r.widen(span, code-span&^zero)
		value = 2*value + 1 + zero
	}
	r.span, r.code = span, code
	return value
}
