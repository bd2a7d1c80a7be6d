package simd

// LaneBlock is the number of lanes that a kernel translates at once.
const LaneBlock = 64

// A LaneMap translates the lanes of a text: the low byte of each code unit.
// Until [LaneMap.Set] says otherwise, a lane stays as it is.
type LaneMap struct {
	Wide, BigEndian bool // how the text is stored

	flips [256]byte // the bits to change in each lane
	rows  uint16    // the high nibbles that have any
}

// Set makes lane translate to another.
func (m *LaneMap) Set(lane, to byte) {
	m.flips[lane] = lane ^ to
	if lane != to {
		m.rows |= 1 << (lane >> 4)
	}
}

// Of returns what lane translates to.
func (m *LaneMap) Of(lane byte) byte { return lane ^ m.flips[lane] }

// Translate fills dst from the first units of text. It must be small enough for
// one call of assembly.
func (m *LaneMap) Translate(dst, text []byte) {
	if !m.Wide && m.rows == 0 {
		copy(dst, text)
		return
	}
	done := 0
	if haveKernels && len(dst) >= LaneBlock {
		done = len(dst) &^ (LaneBlock - 1)
		translateVector(&dst[0], &text[0], done, &m.flips, m.rows, m.Wide, m.BigEndian)
	}
	m.translatePortable(dst, text, done)
}

func (m *LaneMap) translatePortable(dst, text []byte, from int) {
	size, low := 1, 0
	if m.Wide {
		size = 2
	}
	if m.BigEndian {
		low = 1
	}
	for i := from; i < len(dst); i++ {
		dst[i] = m.Of(text[i*size+low])
	}
}
