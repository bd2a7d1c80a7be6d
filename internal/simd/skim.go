package simd

const (
	// SkimAnchors is how many anchors a [Skim] compares.
	SkimAnchors = 3
	// SkimBlock is the number of bytes that share one verdict.
	SkimBlock = 128
)

// A Skim does two jobs in one reading: it filters for a needle, and checks that
// the text is plain, which means that no unit is zero or above a ceiling.
type Skim struct {
	size   int
	offset [SkimAnchors]int // in bytes
	// Each lane holds its unit as stored, repeated: the anchors' values, their
	// masks, and last the ceiling.
	lanes [2*SkimAnchors + 1]uint32
}

// NewSkim returns a Skim with the anchors at the given offsets of s, of which
// there is at least one. The ceiling is a unit as stored, and bounds each byte
// on its own.
func NewSkim(s *Shape, offsets []int, ceiling []byte) Skim {
	k := Skim{size: s.Size}
	for i := range k.offset {
		offset := offsets[i%len(offsets)]
		k.offset[i], k.lanes[i], k.lanes[SkimAnchors+i] = offset, s.lane(s.Value, offset), s.lane(s.Mask, offset)
	}
	k.lanes[2*SkimAnchors] = s.lane(ceiling, 0)
	return k
}

// Skip returns the offset of the first block of text[:n] that has a candidate, or
// a unit under the first anchor that is not plain; n if none has. N is a multiple
// of SkimBlock, and every anchor of the position before it lies in text.
func (k *Skim) Skip(text []byte, n int) int {
	if !haveKernels {
		return k.skipPortable(text, n)
	}
	for at := 0; at < n; at += perCall {
		part := min(n-at, perCall)
		var skipped int
		if k.size == 1 {
			skipped = skim8(&text[at], part, &k.offset, &k.lanes)
		} else {
			skipped = skim16(&text[at], part, &k.offset, &k.lanes)
		}
		if skipped < part {
			return at + skipped
		}
	}
	return n
}

// Plain reports whether every unit of text is plain.
func (k *Skim) Plain(text []byte) bool {
	ceiling := k.lanes[2*SkimAnchors]
	for at := 0; at < len(text); at += k.size {
		u := k.unit(text, at)
		if u == 0 || u&0xFF > ceiling&0xFF || u>>8 > ceiling>>8&0xFF {
			return false
		}
	}
	return true
}

func (k *Skim) unit(text []byte, at int) uint32 {
	if k.size == 1 {
		return uint32(text[at])
	}
	return uint32(storedAt[uint16](text, at))
}

func (k *Skim) skipPortable(text []byte, n int) int {
	width := uint32(1)<<(8*k.size) - 1
	for at := 0; at < n; at += k.size {
		candidate := true
		for i, offset := range k.offset {
			candidate = candidate && (k.unit(text, at+offset)|k.lanes[SkimAnchors+i])&width == k.lanes[i]&width
		}
		if candidate || !k.Plain(text[at+k.offset[0]:][:k.size]) {
			return at &^ (SkimBlock - 1)
		}
	}
	return n
}
