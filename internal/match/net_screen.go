package match

import (
	"bytes"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/detect"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

const (
	// Signs that are closer than clusterGap are not worth a search each. The screen
	// then takes ever longer strides on suspicion, and stops costing anything itself.
	clusterGap = 256
	maxStride  = 64 << 10

	// plainHigh is the largest high byte of a plain unit.
	plainHigh = text.MaxPlainUnit >> 8

	// minCore is the fewest characters that keep a skimmer selective.
	minCore = 3
)

// A sign is a test for bytes, one of which every hit in a rival reading must touch.
type sign struct {
	set      *simd.ByteSet // if not nil, its members pass
	ceilings [2]byte       // or else those above this, at even and odd offsets
}

// highAbove returns the sign of units whose high byte exceeds ceiling, in text of
// encoding e that has a unit at offset at.
func highAbove(ceiling byte, e charset.Encoding, at int) sign {
	s := sign{ceilings: [2]byte{0xFF, 0xFF}}
	if !e.BigEndian() {
		at++
	}
	s.ceilings[at&1] = ceiling
	return s
}

func (s sign) index(data []byte, from int) int {
	if s.set != nil {
		return s.set.Index(data[from:])
	}
	return simd.IndexAbove(data[from:], s.ceilings[from&1], s.ceilings[^from&1])
}

// extend adds an interval to a rising list, joining it to the last if that is near.
func extend(list []interval, next interval) []interval {
	if next.lo >= next.hi {
		return list
	}
	if last := len(list) - 1; last >= 0 && next.lo-list[last].hi < clusterGap {
		list[last] = interval{min(list[last].lo, next.lo), max(list[last].hi, next.hi)}
		return list
	}
	return append(list, next)
}

// near adds to list the parts of in where a hit that touches the sign could have its
// last byte. A hit may touch a unit through its other byte alone.
func (n *Net) near(list []interval, s sign, in interval) []interval {
	span := n.pattern.net.span
	data := n.stretch.Window[:min(in.hi+1, len(n.stretch.Window))]
	stride := 0
	for from := max(in.lo-span, n.floor); from < len(data); {
		i := s.index(data, from)
		if i < 0 {
			break
		}
		at := from + i
		if i < clusterGap {
			stride = min(max(2*stride, simd.MaskBytes), maxStride)
		} else {
			stride = 0
		}
		from = at + stride + 1
		list = extend(list, interval{max(at-1, in.lo), min(from+span, in.hi)})
	}
	return list
}

// screen lists in n.suspects where a hit that counts could have its last byte. It
// searches at once where only one reading is left to try.
func (n *Net) screen() {
	s := &n.stretch
	n.suspects = n.suspects[:0]
	at, end := max(int(s.From-s.Base), n.floor), int(s.To-s.Base)
	for i := range s.Runs {
		lo, hi := s.bounds(&s.Runs[i])
		n.screenGap(interval{at, lo})
		if s.Runs[i].Damage == 0 {
			n.screenRun(i, interval{max(lo, at), hi})
		}
		at = max(at, hi)
	}
	n.screenGap(interval{at, end})
}

// screenGap screens bytes between runs, which may be a long hole of zeros.
func (n *Net) screenGap(gap interval) {
	if gap.lo < gap.hi {
		n.suspects = n.near(n.suspects, sign{}, gap)
	}
}

func (n *Net) screenRun(i int, in interval) {
	p, run := n.pattern, &n.stretch.Runs[i]
	edge := interval{in.lo, min(in.lo+p.net.span, in.hi)}
	if n.startsAfresh(i) {
		n.suspects = extend(n.suspects, edge)
	}
	switch {
	case run.Doubt != 0, run.Encoding.UnitSize() == 4:
		n.suspects = extend(n.suspects, in)
	case run.Encoding == charset.Binary: // whose matcher has tried every form of Unicode
		if p.nonASCII {
			n.searchSpellings(in)
		}
	case run.Encoding.UnitSize() == 1:
		n.screenNarrow(in, edge)
	case run.Skimmed && p.cores(run.Encoding) != nil:
		n.screenWide(run, edge)
	default:
		n.screenWide(run, in)
	}
}

// startsAfresh reports whether Runs[i] follows something that is not more of the
// same, so that no matcher has tried a hit which crosses its start.
func (n *Net) startsAfresh(i int) bool {
	run := &n.stretch.Runs[i]
	lo, _ := n.stretch.bounds(run)
	switch {
	case lo <= n.floor:
		return false
	case run.Encoding == charset.Binary:
		return n.stretch.encodingBefore(i) != charset.Binary
	}
	return !run.Continues && !n.pattern.Framing(run.Encoding).Terminated(n.stretch.Window[:lo])
}

// narrowTextIsSafe reports whether 8-bit text can hold the needles in no other
// reading: wide ASCII has NULs, and 8-bit text has none.
func (p *Pattern) narrowTextIsSafe() bool {
	return !p.nonASCII && (!p.spec.NullData || p.spec.Pages.NoDetection)
}

func (n *Net) screenNarrow(in, edge interval) {
	p, window := n.pattern, n.stretch.Window
	if p.narrowTextIsSafe() {
		if bytes.IndexByte(window[max(in.lo-p.net.span, n.floor):in.lo], 0) >= 0 {
			n.suspects = extend(n.suspects, edge)
		}
		return
	}
	n.witnesses.adapt(p, window[in.lo:in.hi])
	n.foreign = n.near(n.foreign[:0], sign{set: &n.witnesses.set}, in)
	for _, suspect := range n.foreign {
		n.witnesses.suspected += suspect.hi - suspect.lo
		n.suspects = extend(n.suspects, suspect)
	}
}

// screenWide rules out Latin-1 text, which hides nothing, and then text whose high
// bytes are too small to be part of a needle. That can still hide a twin.
func (n *Net) screenWide(run *detect.Run, in interval) {
	start, _ := n.stretch.bounds(run)
	twin := charset.UTF16LE + charset.UTF16BE - run.Encoding
	n.foreign = n.near(n.foreign[:0], highAbove(0, run.Encoding, start), in)
	for _, foreign := range n.foreign {
		first := max(len(n.suspects)-1, 0)
		n.suspects = n.near(n.suspects, highAbove(n.pattern.net.ceiling(), run.Encoding, start), foreign)
		at := foreign.lo
		for _, suspect := range n.suspects[first:] {
			n.searchView(twin, ^start&1, interval{at, suspect.lo})
			at = max(at, suspect.hi)
		}
		n.searchView(twin, ^start&1, interval{at, foreign.hi})
	}
}

// wideCeiling returns a high byte that some unit of wide text must exceed where it
// hides a needle, other than as a twin. Either every other byte of an 8-bit spelling
// falls on high bytes, or the low bytes of a wide one do.
func (p *Pattern) wideCeiling() byte {
	least := byte(0xFF)
	narrow := func(spelling string) {
		var largest [2]byte
		for i := range len(spelling) {
			largest[i&1] = max(largest[i&1], p.leastCase(spelling[i]))
		}
		least = min(least, largest[0], largest[1])
	}
	for _, spelling := range p.net.spellings().inPages {
		narrow(spelling)
	}
	var cases []rune
	var shortest []byte
	for _, needle := range p.net.needles {
		largest := byte(0)
		shortest = shortest[:0]
		for _, r := range needle {
			cases = p.casesOf(cases[:0], r)
			shortest = utf8.AppendRune(shortest, slices.Min(cases))
			low := byte(0xFF)
			for _, c := range cases {
				low = min(low, byte(c)) // which is also that of a low surrogate
			}
			largest = max(largest, low)
		}
		narrow(string(shortest))
		if !utf8.ValidString(needle) {
			largest = 0
		}
		// Another case may be longer, but then has a byte beyond ASCII in each lane.
		least = min(least, largest, utf8.RuneSelf)
	}
	return max(least, plainHigh+1) - 1
}

// leastCase returns the smallest byte that matches b.
func (p *Pattern) leastCase(b byte) byte {
	if p.foldNeedles && b < utf8.RuneSelf {
		return byte(text.Fold(rune(b)))
	}
	return b
}

// casesOf appends the characters that match r.
func (p *Pattern) casesOf(dst []rune, r rune) []rune {
	if p.foldNeedles {
		return text.Orbit(dst, r)
	}
	return append(dst, r)
}

// skimNeedles returns what a skimmer for encoding e must stop at, so that the runs
// which it calls plain hide nothing from the net: a part of each needle.
func (p *Pattern) skimNeedles(e charset.Encoding) []string {
	if e.UnitSize() == 2 && p.net.on && p.cores(e) != nil {
		return p.cores(e)
	}
	return p.needles
}

func (p *Pattern) cores(e charset.Encoding) []string { return p.net.cores()[e-charset.UTF16LE] }

// twinCores returns, for each byte order, a part of each needle that its twin shares,
// or nil if one is too short. The twin is what wide text reads where the needle lies
// in the other order, one byte on: each character takes a neighbour's high byte.
func (p *Pattern) twinCores() (cores [2][]string) {
	if len(p.net.needles) != len(p.needles) {
		return cores
	}
	for _, needle := range p.needles {
		var longest []rune
		chars := []rune(needle)
		for start, end := 0, 1; end <= len(chars); end++ {
			if chars[end-1]>>8 != chars[start]>>8 {
				start = end - 1
			}
			if end-start > len(longest) {
				longest = chars[start:end]
			}
		}
		little, big := needle, needle
		// Plain text explains a short twin, and cannot hold one with a large unit.
		if len(utf16.Encode(chars))*2 >= beyondChance && slices.Max(chars) <= text.MaxPlainUnit {
			if len(longest) <= minCore {
				return [2][]string{}
			}
			little, big = string(longest[:len(longest)-1]), string(longest[1:])
		}
		cores[0], cores[1] = append(cores[0], little), append(cores[1], big)
	}
	return cores
}
