package detect

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// A hole is zeros at the start of a line that text follows. A log gets one when
// it is truncated under a writer that keeps its offset, or extended before a crash.

const (
	// sureHole is the length from which zeros are no empty fields of a wide line.
	sureHole = 32

	// shortHole is the length below which zeros are a hole only before valid
	// Unicode, and never at the end of 8-bit text: one NUL makes that binary.
	shortHole = 8

	// holeSight is how many zeros detection looks past to see what follows them.
	holeSight = 8 << 10

	// unitZeros is how many zeros the first unit after a hole can start with.
	unitZeros = 3
)

func leadingZeros(data []byte) int {
	n := 0
	if len(data) >= 8 && binary.LittleEndian.Uint64(data) == 0 {
		for len(data)-n >= len(zeroBlock) && bytes.Equal(data[n:n+len(zeroBlock)], zeroBlock[:]) {
			n += len(zeroBlock)
		}
	}
	for n < len(data) && data[n] == 0 {
		n++
	}
	return n
}

var zeroBlock [256]byte

// skipLongHole passes over all but the last holeSight of the zeros at p.at, whatever
// follows them, and reports whether there were so many. What is left is within sight.
func (p *pass) skipLongHole() bool {
	if !p.skipsHoles() || p.st.encoding == Binary || p.st.damage == CREndings {
		return false
	}
	if p.data[p.at] != 0 {
		return p.skipBOMBeforeLongHole()
	}
	n := leadingZeros(p.data[p.at:min(p.goal+holeSight, len(p.data))]) - holeSight
	if n > 0 {
		p.at += n
		p.st.decided, p.st.damage = 0, 0
	}
	return n > 0
}

// skipBOMBeforeLongHole passes over a BOM that is all that was written before such a hole.
func (p *pass) skipBOMBeforeLongHole() bool {
	data := p.data[p.at:]
	e := charset.ByBOM(data)
	if e == Auto || leadingZeros(data[len(e.BOM()):min(len(data), len(e.BOM())+holeSight)]) < holeSight {
		return false
	}
	if e == UTF32LE { // whose BOM is that of UTF-16LE and two of the zeros
		e = UTF16LE
	}
	if p.st.encoding.UnitSize() == 2 && e != p.st.encoding {
		return false // the watch does not stop at it, so only a block that starts here would see it
	}
	p.at += len(e.BOM())
	p.st = State{encoding: e}
	return true
}

// mayStartWithHole reports whether the zeros that start a wide line are more
// than one of the NULs that separate its fields.
func mayStartWithHole(line []byte, f text.Framing) bool {
	zeros := f.Whole(leadingZeros(line))
	return zeros >= sureHole || f.Form.Index(line[zeros:], 0) < 0
}

// afterHole returns the verdict on the text after the zeros that start data, or
// the zero verdict if they are no hole. It reports false if that takes more data.
func (p *pass) afterHole(data []byte, st State) (verdict, bool) {
	e, zeros := st.encoding, leadingZeros(data[:min(len(data), holeSight+1)])
	if zeros > holeSight { // after several BOMs, where skipLongHole does not look
		return verdict{}, true
	}
	if zeros == len(data) {
		if e == Auto || e == UTF8 && zeros < shortHole {
			return verdict{}, p.end != More
		}
		return verdict{choice: choice{encoding: e}, hole: zeros}, p.end == EOF
	}
	hole := max(zeros-unitZeros, 0)
	ahead, end, ok := p.window(data[hole:], horizon)
	if !ok || p.end == More && len(data) <= zeros+longLine {
		return verdict{}, false
	}
	v := p.weighAfterHole(ahead, st, zeros, end)
	v.hole = hole
	switch {
	case v.encoding == Binary, hole == 0 && v.skip == 0:
		return verdict{}, true
	case v.encoding == UTF8 && p.holdsNUL(data[zeros:], State{encoding: UTF8}):
		return verdict{}, true
	}
	return v, true
}

// weighAfterHole picks among the ways in which text could start in data, which
// starts with the last few of so many zeros.
func (s *Splitter) weighAfterHole(data []byte, st State, zeros int, end End) verdict {
	kept, f := min(zeros, unitZeros), st.encoding.Framing()
	inStep := choice{st.encoding, uint8(kept - zeros%f.Size())} // how the text before would go on
	if v := s.evidentAfterHole(data, kept, end); v.encoding != Auto {
		return v
	}
	line := firstLine(data[inStep.skip:], st.encoding)
	fields := f.Size() > 1 && zeros < sureHole && f.Form.Index(line, 0) >= 0
	if f.Size() > 1 && !fields && f.Terminated(line) && s.watch(line, st) < 0 {
		return verdict{choice: inStep, orderUnproven: st.orderUnproven}
	}
	b := s.newBeam(data, st, end)
	for e := UTF8; e <= UTF32BE; e++ {
		for skip := max(kept-e.UnitSize()+1, 0); skip <= kept; skip++ {
			start, trusted := choice{e, uint8(skip)}, e == st.encoding
			if v := s.damaged(data[skip:], e, trusted, end); v.encoding != Auto && (zeros > 1 || trusted) {
				v.choice = start
				return v
			}
			if trusted && e != UTF8 && (start == inStep || zeros >= sureHole) || startsAsText(data[skip:], e, zeros < shortHole) {
				b.seedAfterHole(start, holeCost(start, inStep, zeros), trusted)
			}
		}
	}
	if b.live == 0 {
		return verdict{}
	}
	// Where 8-bit text is among the readings, it turns binary by itself.
	if f.Size() == 1 && b.ring[kept][UTF8].encoding == Auto {
		b.seedAfterHole(choice{Binary, uint8(kept)}, binaryCost, false)
	}
	v := s.validated(b.run(Auto, 0), data, st, end)
	if fields && v.choice == inStep {
		return verdict{}
	}
	if v.encoding == st.encoding { // the state is then the same as after an evident hole
		return verdict{choice: v.choice, orderUnproven: st.orderUnproven}
	}
	return v
}

// evidentAfterHole returns a verdict if a BOM or a line of 8-bit text follows the
// zeros that start data.
func (s *Splitter) evidentAfterHole(data []byte, zeros int, end End) verdict {
	for skip := max(zeros-2, 0); skip <= zeros; skip++ { // the BOM of UTF-32BE starts with two
		e := charset.ByBOM(data[skip:])
		if rest := data[skip+len(e.BOM()):]; e != Auto && (len(rest) == 0 || startsAsText(rest, e, false)) {
			return verdict{choice: choice{e, uint8(skip)}, damage: s.damaged(rest, e, true, end).damage}
		}
	}
	if line, ok := narrowLine(data[zeros:]); ok && evidentlyNarrow(line) {
		return verdict{choice: choice{UTF8, uint8(zeros)}}
	}
	return verdict{}
}

// holeCost prices a way for text to start after some zeros. InStep is the one in
// which the text before them would go on.
func holeCost(start, inStep choice, zeros int) legible.Cost {
	var cost legible.Cost
	switch {
	case start == inStep:
		return 0
	case start.encoding == inStep.encoding && zeros <= unitZeros:
		return strayByteCost
	case start.encoding == inStep.encoding:
		return leadZeroCost
	case inStep.encoding.UnitSize() > 1:
		cost = switchCost
	case start.encoding != UTF8:
		cost = wideEntryCost
	}
	if zeros <= unitZeros && start.skip == 0 {
		return cost
	}
	if start.encoding.BigEndian() { // a tie goes to the order that Windows writes
		cost += leadZeroCost
	}
	return cost + leadZeroCost
}

// startsAsText reports whether the first line of data that is not empty starts
// with text in e, and with no control character. With unicodeOnly, a code page will not do.
func startsAsText(data []byte, e Encoding, unicodeOnly bool) bool {
	f := e.Framing()
	for len(data) >= f.Size() && f.Unit(data) == '\n' {
		data = data[f.Size():]
	}
	line := firstLine(data[:min(len(data), segmentLen*f.Size())], e)
	if len(line) < f.Size() {
		return false
	}
	if e != UTF8 {
		found := legible.OdditiesOf(f.Form, line)
		return found.Controls+found.Invalid == 0 && (found.Rare+found.Jumps)*3 <= len(line)/f.Size()
	}
	if unicodeOnly && simd.ValidPrefix(data[:min(len(data), len(line)+utf8.UTFMax)]) < len(line) {
		return false
	}
	return !slices.ContainsFunc(line, legible.IsControl)
}

// mayPrecedeHole reports whether b could be the first byte of a hole, or of a BOM before one.
func mayPrecedeHole(b byte) bool { return b == 0 || b >= 0xEF }
