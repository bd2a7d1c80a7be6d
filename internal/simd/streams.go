package simd

import "encoding/binary"

const (
	// Streams is how many runs of an automaton [Walk] interleaves. Each step
	// waits for the load of the one before, and four keep the processor busy.
	Streams = 4
	// StreamUnits is the length of each.
	StreamUnits = 256
	// WalkUnits is the length of them all.
	WalkUnits = Streams * StreamUnits
)

// Walk runs an automaton over WalkUnits code units of text, and stores the state
// after each. The state after s is next[columns[unit]+s], with the unit as a
// little-endian load sees it; columns has an entry for each unit of 8 or of 16
// bits. The first stream starts in state first, and the others in state guess.
//
// The kernel checks no index: every state in next must be valid in every column.
func Walk(states *[WalkUnits]uint16, text []byte, columns []uint32, next []uint16, first, guess uint16) {
	if len(columns) == 1<<8 {
		walk8(states, (*[WalkUnits]byte)(text), (*[1 << 8]uint32)(columns), next, first, guess)
	} else {
		walk16(states, (*[2 * WalkUnits]byte)(text), (*[1 << 16]uint32)(columns), next, first, guess)
	}
}

func walk8Portable(states *[WalkUnits]uint16, text *[WalkUnits]byte, columns *[1 << 8]uint32, next []uint16, first, guess uint16) {
	a, b, c, d := first, guess, guess, guess
	for i := range StreamUnits {
		a = next[columns[text[i]]+uint32(a)]
		b = next[columns[text[i+StreamUnits]]+uint32(b)]
		c = next[columns[text[i+2*StreamUnits]]+uint32(c)]
		d = next[columns[text[i+3*StreamUnits]]+uint32(d)]
		states[i], states[i+StreamUnits], states[i+2*StreamUnits], states[i+3*StreamUnits] = a, b, c, d
	}
}

func walk16Portable(states *[WalkUnits]uint16, text *[2 * WalkUnits]byte, columns *[1 << 16]uint32, next []uint16, first, guess uint16) {
	a, b, c, d := first, guess, guess, guess
	for i := range StreamUnits {
		a = next[columns[binary.LittleEndian.Uint16(text[2*i:])]+uint32(a)]
		b = next[columns[binary.LittleEndian.Uint16(text[2*(i+StreamUnits):])]+uint32(b)]
		c = next[columns[binary.LittleEndian.Uint16(text[2*(i+2*StreamUnits):])]+uint32(c)]
		d = next[columns[binary.LittleEndian.Uint16(text[2*(i+3*StreamUnits):])]+uint32(d)]
		states[i], states[i+StreamUnits], states[i+2*StreamUnits], states[i+3*StreamUnits] = a, b, c, d
	}
}

// MarkAbove sets a bit of marks for each state above floor, and clears the others.
// All must be below 1<<15.
func MarkAbove(marks *[WalkUnits / 64]uint64, states *[WalkUnits]uint16, floor uint16) {
	if haveKernels {
		markAbove(marks, states, floor)
	} else {
		markAbovePortable(marks, states, floor)
	}
}

func markAbovePortable(marks *[WalkUnits / 64]uint64, states *[WalkUnits]uint16, floor uint16) {
	// A sum carries into the top bit of a state, and a product gathers four of those.
	const gather = 1<<45 | 1<<30 | 1<<15 | 1
	carry := uint64(1<<15-1-floor) * eachUnit
	for i := range marks {
		var bits uint64
		for s := states[64*i:][:64]; len(s) >= 4; s = s[4:] {
			four := uint64(s[0]) | uint64(s[1])<<16 | uint64(s[2])<<32 | uint64(s[3])<<48
			bits = bits>>4 | (four+carry)&(1<<15*eachUnit)*gather>>60<<60
		}
		marks[i] = bits
	}
}
