package match

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
)

const (
	witnessSample = 2 << 10 // bytes that are counted to choose witnesses

	// Witnesses are chosen again if they cast suspicion on more than one byte in
	// suspectShare. Each time, twice as much input must pass before the next.
	suspectShare = 8
	firstReview  = 64 << 10
	lastReview   = 16 << 20
)

// witnesses is a set that holds a byte of every rival spelling of every needle, so
// that 8-bit text with none of them hides nothing. They are chosen to be scarce in
// the text at hand: Russian in UTF-8 has no byte 0x04 and no 0xEE.
type witnesses struct {
	set               simd.ByteSet
	counts            [256]uint16 // in the sample; zero for the members of set
	review            int         // bytes until the choice is looked at again; 0 before the first
	passed, suspected int         // bytes since the last review
}

// adapt prepares the set for data.
func (w *witnesses) adapt(p *Pattern, data []byte) {
	if w.passed >= w.review {
		if w.review == 0 || w.suspected*suspectShare > w.passed {
			// A choice costs time for each needle, which the input must pay for.
			w.review = max(min(2*w.review, lastReview), firstReview, len(p.net.needles)<<10)
			w.choose(p, data)
		}
		w.passed, w.suspected = 0, 0
	}
	w.passed += len(data)
}

func (w *witnesses) choose(p *Pattern, data []byte) {
	w.set = simd.ByteSet{}
	for b := range w.counts {
		// A byte that UTF-8 text can hold may well turn up beyond the sample.
		switch {
		case b == '\t', b == '\n', b == '\r', b >= ' ' && b < utf8.RuneSelf:
			w.counts[b] = 4
		case b >= utf8.RuneSelf && b < 0xC0, b == 0xC2, b == 0xC3, b == 0xE2:
			w.counts[b] = 3
		case b > 0xC3 && b <= 0xF0:
			w.counts[b] = 2
		default:
			w.counts[b] = 1
		}
	}
	const parts = 8
	for part := range parts {
		sample := data[len(data)*part/parts : len(data)*(part+1)/parts]
		for _, b := range sample[:min(len(sample), witnessSample/parts)] {
			w.counts[b] += 4
		}
	}
	for _, needle := range p.net.needles {
		w.coverWide(p, needle)
	}
	for _, spelling := range p.net.spellings().inPages {
		var best choice
		for i := range len(spelling) {
			best = w.better(best, p.byteCases(spelling[i]))
		}
		w.add(best)
	}
}

// A choice is some bytes of which a spelling is sure to hold one.
type choice struct {
	bytes [4]byte // as many as a letter has cases
	n     int
}

func (c choice) with(b byte) choice {
	c.bytes[c.n] = b
	c.n++
	return c
}

func (p *Pattern) byteCases(b byte) choice {
	if p.foldNeedles && b|0x20 >= 'a' && b|0x20 <= 'z' {
		return choice{}.with(b).with(b ^ 0x20)
	}
	return choice{}.with(b)
}

// coverWide adds a witness for needle in UTF-16, in either order.
func (w *witnesses) coverWide(p *Pattern, needle string) {
	var best choice
	var room [4]rune
	for _, r := range needle {
		var low, high choice
		for _, c := range p.casesOf(room[:0], r) {
			if utf16.RuneLen(c) == 2 {
				c, _ = utf16.EncodeRune(c)
			}
			low, high = low.with(byte(c)), high.with(byte(c>>8))
		}
		best = w.better(w.better(best, low), high)
	}
	w.add(best)
}

func (w *witnesses) better(a, b choice) choice {
	if a.n == 0 || w.cost(b) < w.cost(a) {
		return b
	}
	return a
}

func (w *witnesses) cost(c choice) int {
	cost := 0
	for _, b := range c.bytes[:c.n] {
		cost += int(w.counts[b])
	}
	return cost
}

func (w *witnesses) add(c choice) {
	for _, b := range c.bytes[:c.n] {
		w.set.Add(b)
		w.counts[b] = 0
	}
}
