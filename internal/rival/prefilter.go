package rival

import (
	"bytes"
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

const (
	// Signs that are closer than clusterGap are not worth a search each. The filter
	// then takes ever longer strides on suspicion, and stops costing anything itself.
	clusterGap = 256
	maxStride  = 64 << 10

	// From manyRuns on, runs shorter than clusterGap are searched together, unfiltered.
	manyRuns = 16

	// plainHigh is the largest high byte of a plain unit.
	plainHigh = text.MaxPlainUnit >> 8
)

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

// A sign is something that every hit of some kind must touch. The function returns the
// offset of the first that data has from an offset on, or -1.
type sign func(data []byte, from int) int

// near adds to list the parts of in where a hit that touches the sign could have its
// last byte. A hit may touch a unit through its other byte alone.
func (n *Net) near(list []interval, in interval, index sign) []interval {
	span := n.plan.span
	data := n.stretch.Window[:min(in.hi+1, len(n.stretch.Window))]
	stride := 0
	for from := max(in.lo-span, n.floor); from < len(data); {
		at := index(data, from)
		if at < 0 {
			break
		}
		if at-from < clusterGap {
			stride = min(max(2*stride, simd.MaskBytes), maxStride)
		} else {
			stride = 0
		}
		from = at + stride + 1
		list = extend(list, interval{max(at-1, in.lo), min(from+span, in.hi)})
	}
	return list
}

// indexAbove returns the offset of the first byte from an offset on that exceeds its
// ceiling, at even and at odd offsets, or -1.
func indexAbove(data []byte, from int, ceilings [2]byte) int {
	return offsetFrom(from, simd.IndexAbove(data[from:], ceilings[from&1], ceilings[^from&1]))
}

// offsetFrom returns from plus an index, or -1 if that is.
func offsetFrom(from, index int) int {
	if index < 0 {
		return -1
	}
	return from + index
}

// filter lists in n.areas where a hit that counts could have its last byte. It
// searches at once where only one reading is left to try.
func (n *Net) filter() {
	s := &n.stretch
	n.areas = n.areas[:0]
	at, end := max(int(s.From-s.Base), n.floor), int(s.To-s.Base)
	if len(s.Runs) >= manyRuns && end-at < len(s.Runs)*clusterGap {
		n.areas = extend(n.areas, interval{at, end})
		return
	}
	for i := range s.Runs {
		lo, hi := s.bounds(&s.Runs[i])
		lo, hi = min(lo, end), min(hi, end)
		n.filterGap(interval{at, lo})
		if s.Runs[i].Damage == 0 && max(lo, at) < hi {
			n.filterRun(i, interval{max(lo, at), hi})
		}
		at = max(at, hi)
	}
	n.filterGap(interval{at, end})
}

// filterGap filters bytes between runs, which may be a long hole of zeros.
func (n *Net) filterGap(gap interval) {
	if gap.lo < gap.hi {
		n.areas = n.near(n.areas, gap, func(data []byte, from int) int { return indexAbove(data, from, [2]byte{}) })
	}
}

func (n *Net) filterRun(i int, in interval) {
	p, run := n.plan, &n.stretch.Runs[i]
	edge := interval{in.lo, min(in.lo+p.span, in.hi)}
	if n.startsAfresh(i) {
		n.areas = extend(n.areas, edge)
	}
	switch {
	case run.Doubt != 0, run.Encoding.UnitSize() == 4, p.listsStrings(run.Encoding):
		n.areas = extend(n.areas, in)
	case run.Encoding == charset.Binary: // whose matcher has tried UTF-8 and UTF-16
		if p.NonASCII {
			n.searchPages(in)
		}
	case run.Encoding.UnitSize() == 1:
		n.filterNarrow(run, in, edge)
	case run.Latin1:
		n.filterWide(run, edge)
	default:
		n.filterWide(run, in)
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
	return !run.Continues && !n.plan.Framing(run.Encoding).Terminated(n.stretch.Window[:lo])
}

// narrowTextIsSafe reports whether 8-bit text can hold the needles in no other
// reading: wide ASCII has NULs, and 8-bit text has none.
func (p *Plan) narrowTextIsSafe() bool {
	return !p.NonASCII && (!p.Spec().NullData || p.Spec().Pages.NoDetection)
}

func (n *Net) filterNarrow(run *detect.Run, in, edge interval) {
	p, data := n.plan, n.stretch.Window
	if p.narrowTextIsSafe() {
		if bytes.IndexByte(data[max(in.lo-p.span, n.floor):in.lo], 0) >= 0 {
			n.areas = extend(n.areas, edge)
		}
		return
	}
	w := &n.narrow[anyBytes]
	if run.Plain && shortcut.On("plain-text") {
		if w = &n.narrow[plainBytes]; run.Latin1 {
			w = &n.narrow[plainASCII]
		}
		if in.lo > n.floor { // a hit, or its shift, may start in what is not plain
			n.areas = extend(n.areas, interval{in.lo, min(edge.hi+reach, in.hi)})
		}
	}
	w.adapt(n.plan, n.stretch.Window[in.lo:in.hi])
	if w.set != (simd.ByteSet{}) {
		n.areas = n.near(n.areas, in, w.index)
	}
	n.searchLoose(w, in)
}

// filterWide rules out Latin-1 text, which hides nothing. In other text it seeks the
// twin, and rare bytes where a high byte is large enough to be one.
func (n *Net) filterWide(run *detect.Run, in interval) {
	start, _ := n.stretch.bounds(run)
	twin, high := charset.UTF16LE, start&1 // the parity of the high bytes' offsets
	if run.Encoding == charset.UTF16LE {
		twin, high = charset.UTF16BE, high^1
	}
	ceilings := [2]byte{0xFF, 0xFF}
	aboveCeiling := func(data []byte, from int) int { return indexAbove(data, from, ceilings) }
	rare := func(data []byte, from int) int { return n.wide.index(data, from+(from^high)&1) }

	ceilings[high] = 0
	n.foreign = n.near(n.foreign[:0], in, aboveCeiling)
	for _, foreign := range n.foreign {
		n.wide.adapt(n.plan, n.stretch.Window[foreign.lo+(foreign.lo^high)&1:foreign.hi])
		ceilings[high] = max(n.wide.least, plainHigh+1) - 1
		hiding := foreign
		if run.Plain { // only what comes before it can be large
			hiding.hi = min(hiding.hi, start+n.plan.span)
		}
		n.large = n.near(n.large[:0], hiding, aboveCeiling)
		if !n.wide.looseWide || !slices.Contains(n.large, foreign) { // or else searchLoose does it
			n.searchView(twin, ^start&1, foreign)
		}
		for _, large := range n.large {
			n.areas = n.near(n.areas, large, rare)
			n.searchLoose(&n.wide, large)
		}
	}
}
