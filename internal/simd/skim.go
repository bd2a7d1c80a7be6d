package simd

const (
	// SkimAnchors is how many anchors a [Skim] compares.
	SkimAnchors = 3
	// SkimBlock is the number of bytes that share one verdict.
	SkimBlock = 128
)

// A Skim does two jobs in one reading: it filters for a needle, and checks that
// the text is dull, which means that each unit is within its Bounds and not zero.
type Skim struct {
	size   int
	masked bool
	offset [SkimAnchors]int // in bytes
	lanes  skimLanes
}

// skimLanes holds units as stored, each repeated. The assembly depends on its layout.
type skimLanes struct {
	value, mask    [SkimAnchors]uint32
	ceiling, shift uint32
}

// Bounds limits each byte of a unit on its own. Its fields are units as stored.
type Bounds struct {
	Ceiling []byte
	Shift   []byte // in 16-bit text, a byte also passes if it does after this is taken from it
}

// NewSkim returns a Skim with the anchors at the given offsets of s, of which
// there is at least one.
func NewSkim(s *Shape, offsets []int, bounds Bounds) Skim {
	k := Skim{size: s.Size}
	for i := range k.offset {
		offset := offsets[i%len(offsets)]
		k.offset[i], k.lanes.value[i], k.lanes.mask[i] = offset, s.lane(s.Value, offset), s.lane(s.Mask, offset)
	}
	k.masked = k.lanes.mask != [SkimAnchors]uint32{}
	k.lanes.ceiling = s.lane(bounds.Ceiling, 0)
	if s.Size == 2 {
		k.lanes.shift = s.lane(bounds.Shift, 0)
	}
	return k
}

// Skip returns the offset of the first block of text[:n] that has a candidate, or
// a unit under the first anchor that is not dull; n if none has. N is a multiple
// of SkimBlock, and every anchor of the position before it lies in text.
func (k *Skim) Skip(text []byte, n int) int {
	if !haveKernels {
		return k.skipPortable(text, n)
	}
	for at := 0; at < n; at += perCall {
		part := min(n-at, perCall)
		var skipped int
		if k.size == 1 {
			skipped = skim8(&text[at], part, &k.offset, &k.lanes, k.masked)
		} else {
			skipped = skim16(&text[at], part, &k.offset, &k.lanes, k.masked)
		}
		if skipped < part {
			return at + skipped
		}
	}
	return n
}

// Dull reports whether every unit of text is dull.
func (k *Skim) Dull(text []byte) bool {
	// Anchors for a zero unit stop at nothing that is dull.
	bare := Skim{size: k.size, lanes: skimLanes{ceiling: k.lanes.ceiling, shift: k.lanes.shift}}
	whole := len(text) &^ (SkimBlock - 1)
	return bare.Skip(text, whole) == whole && k.dullPortable(text[whole:])
}

func (k *Skim) dullPortable(text []byte) bool {
	within := func(u uint32, by int) bool {
		b := byte(u >> by)
		return min(b, b-byte(k.lanes.shift>>by)) <= byte(k.lanes.ceiling>>by)
	}
	for at := 0; at < len(text); at += k.size {
		u := k.unit(text, at)
		if u == 0 || !within(u, 0) || !within(u, 8) {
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
			candidate = candidate && (k.unit(text, at+offset)|k.lanes.mask[i])&width == k.lanes.value[i]&width
		}
		if candidate || !k.dullPortable(text[at+k.offset[0]:][:k.size]) {
			return at &^ (SkimBlock - 1)
		}
	}
	return n
}
