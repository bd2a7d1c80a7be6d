package detect

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// A lineStart is where a line's text starts, and the state in which to read it.
type lineStart struct {
	start   int
	boms    int
	overlap int // how many bytes before start belong to the line as well
	unended int // if not 0, the length of the lines up to one that lacks its ending
	st      State
}

// decide finds the encoding of the line at p.at. It reports false if that
// takes more data.
func (p *pass) decide() (lineStart, bool) {
	line := lineStart{start: p.at, st: p.st}
	switch {
	case p.st.encoding == Auto:
		line.boms = -1 // the input's own BOM is no part of the text's length
	case p.st.damage != CREndings || !p.detects():
	case p.end == More && len(p.data)-p.at <= longLine+spotReach:
		return line, false
	case p.leavesCRLines(p.data[p.at:]):
		line.st = State{}
	}
	first := line.st.encoding == Auto
	if first {
		line.st.encoding = p.opening()
		if p.detects() && p.markedByChance(p.data[p.at:], line.st.encoding) {
			line.st.encoding = Binary
		}
	}
	afterBOM := p.dropBOMs(&line)
	if afterBOM && !first && p.detects() && line.st.damage == 0 {
		line.st.changeTo(line.st.encoding, p.base+int64(p.at))
	}
	data := p.data[line.start:]
	switch e := line.st.encoding; {
	case e == Binary || p.NullData || len(data) == 0:
	case !p.detects() || line.st.damage == CREndings:
		if (e == UTF8 || e == Raw) && p.holdsNUL(data, line.st) {
			line.st = State{encoding: Binary}
		}
	case !p.detect(&line, afterBOM):
		return line, false
	}
	if line.st.encoding == Auto { // no text at all
		line.st.encoding = UTF8
	}
	if first && line.st.damage == 0 && line.unended == 0 && !mayBeWide(line.st) && p.hasCREndings(p.data[line.start:], line.st.encoding) {
		line.st = State{encoding: line.st.encoding, damage: CREndings}
	}
	line.boms = max(line.boms, 0)
	return line, true
}

// mayBeWide reports whether 8-bit text has a wide runner-up, whose bytes 0x0D would be no CRs.
func mayBeWide(st State) bool {
	return st.encoding == UTF8 && st.doubt != 0
}

// holdsNUL reports whether the first line of 8-bit data does, as far as detection reads it.
func (p *pass) holdsNUL(data []byte, st State) bool {
	n := st.damage.lineLen(data, st.encoding.Framing())
	if n < 0 {
		n = min(len(data), longLine)
	}
	return bytes.IndexByte(data[:n], 0) >= 0
}

// opening returns the encoding that the options or a BOM give the start of the input.
func (p *pass) opening() Encoding {
	data := p.data[p.at:]
	switch {
	case p.Encoding == charset.UTF16Either && UTF16BE.HasBOM(data):
		return UTF16BE
	case p.Encoding == charset.UTF16Either:
		return UTF16LE
	case p.Encoding == charset.UTF32Either && UTF32BE.HasBOM(data):
		return UTF32BE
	case p.Encoding == charset.UTF32Either:
		return UTF32LE
	case p.Encoding != Auto:
		return p.Encoding
	case p.NullData:
		return max(charset.ByBOM(data), UTF8)
	}
	return charset.ByBOM(data)
}

// dropBOMs moves past the BOMs of the line's encoding, and reports whether there were any.
func (p *pass) dropBOMs(line *lineStart) bool {
	e, before := line.st.encoding, line.start
	for p.dropsBOM(e) && e.HasBOM(p.data[line.start:]) && (!p.detects() || charset.ByBOM(p.data[line.start:]) == e) {
		line.start += len(e.BOM())
		line.boms++
	}
	return line.start > before
}

// firstLine returns the first line of text, or as much of it as detection reads.
func firstLine(text []byte, e Encoding) []byte {
	text = text[:min(len(text), longLine)]
	return text[:e.Framing().End(text, 0)]
}

// window returns the first n bytes of text, and what follows them. It reports
// false if that is not known yet.
func (p *pass) window(text []byte, n int) ([]byte, End, bool) {
	if len(text) > n {
		return text[:n], More, true
	}
	return text, p.end, p.end != More
}

// detect judges the line if anything calls for that, and applies the verdict.
func (p *pass) detect(line *lineStart, afterBOM bool) bool {
	data, st := p.data[line.start:], &line.st
	e, f := st.encoding, st.encoding.Framing()
	atHole := p.skipsHoles() && len(data) >= f.Size() && f.Unit(data) == 0
	switch {
	case st.damage != 0 && p.end == More && len(data) <= longLine+spotReach:
		return false
	case atHole:
	case st.decided > 0, st.damage != 0 && st.damage.goesOn(data, f):
		return true
	}
	st.decided, st.doubt, st.damage = 0, 0, 0
	suspect, ok := p.suspectIn(data, *st)
	if !ok || suspect == noSuspect {
		return ok
	}
	ahead, _, ok := p.window(data, max(suspect, 0)+horizon)
	if !ok {
		return false
	}
	if line.unended = p.unendedLen(ahead, e); line.unended > 0 {
		return true
	}
	v, ok := p.judge(data, *st, afterBOM, suspect)
	if !ok {
		return false
	}
	if p.Bytes && e == UTF8 {
		v = validatedAmongBytes(v, data[:min(len(data), suspect+horizon)])
	}
	if st.orderUnproven && e == UTF16LE && v.choice == (choice{UTF16BE, 1}) && v.hole == 0 && !afterBOM && !UTF16BE.HasBOM(data[1:]) {
		// It was big-endian all along, and the zero taken for the end of the last
		// newline is the start of this line's first character.
		line.overlap = 2
	}
	line.start += v.hole
	switch {
	case v.encoding == Binary || e == Auto:
		*st = State{encoding: v.encoding}
	case v.encoding != e || v.hole > 0 || v.skip > 0:
		st.changeTo(v.encoding, p.base+int64(line.start))
	}
	st.doubt, st.damage, st.orderUnproven = v.doubt, v.damage, v.orderUnproven
	if v.decided > 0 {
		st.decided = p.base + int64(line.start+v.decided)
	}
	line.start += int(v.skip)
	p.dropBOMs(line)
	return true
}

// judge returns the verdict on a suspect line, by the cheapest means that gives
// one. It reports false if that takes more data.
func (p *pass) judge(data []byte, st State, afterBOM bool, suspect int) (verdict, bool) {
	if st.encoding == Auto {
		head, end, _ := p.window(data, longLine)
		if v := latinUTF16(head, end); v.encoding != Auto {
			if len(head)%2 == 1 && v.skip == 0 {
				v.damage = p.damaged(head, v.encoding, true, end).damage
			}
			return v, true
		}
	}
	ahead, end, ok := p.window(data, max(suspect, 0)+horizon)
	if !ok {
		return verdict{}, false
	}
	// No line that starts with a zero unit is evident.
	if st.encoding.UnitSize() == 1 || leadingZeros(data[:min(len(data), 2)]) < 2 {
		if v := p.evident(ahead, st, afterBOM, end); v.encoding != Auto {
			return v, true
		}
	}
	if p.skipsHoles() && data[0] == 0 {
		if v, ok := p.afterHole(data, st); !ok || v.encoding != Auto {
			return v, ok
		}
	}
	if st.encoding == Auto && evidentlyBinary(ahead) {
		return verdict{choice: choice{encoding: Binary}}, true
	}
	if suspect == noEnding && len(data) > longLine && longWideLineStays(data, st.encoding) {
		return verdict{choice: choice{encoding: st.encoding}, orderUnproven: st.orderUnproven}, true
	}
	b := p.newBeam(ahead, st, end)
	b.open(st, afterBOM)
	v := p.validated(b.run(st.encoding, suspect), ahead, st, end)
	v.orderUnproven = v.orderUnproven && !provesOrder(ahead[v.skip:], v.encoding.Framing())
	return v, true
}

// What suspectIn returns in place of an offset.
const (
	noSuspect = -1
	noEnding  = -2 // nothing is suspect in a wide line but that its end is not in sight
)

// suspectIn returns the offset of what makes the first line of data worth
// examining. It reports false if that takes more data.
func (p *pass) suspectIn(data []byte, st State) (int, bool) {
	line := firstLine(data, st.encoding)
	f := st.encoding.Framing()
	ended := f.Terminated(line[:f.Whole(len(line))])
	if p.end == More && (!ended && len(data) <= longLine || f.Size() > 1 && len(data) < len(line)+f.Size()) {
		return 0, false
	}
	if f.Size() > 1 {
		suspect := p.watch(data[:min(len(data), len(line)+f.Size())], st)
		switch {
		case suspect >= 0 && suspect < len(line):
			return suspect, true
		case ended, f.Size() == 2 && len(line)%2 == 0 && allLatin(line, f):
			return noSuspect, true
		}
		return noEnding, true
	}
	if nul := bytes.IndexByte(line, 0); nul >= 0 {
		return nul, true
	}
	switch {
	case charset.ByBOM(line).UnitSize() > 1:
		return 0, true
	case evidentlyNarrow(line):
		return noSuspect, true
	case !ended:
		return 0, true
	}
	ahead, end, ok := p.window(data, horizon)
	if st.encoding == Auto && (len(ahead) < segmentLen/4 || !isCleanUTF8(ahead[:min(len(ahead), segmentLen)])) {
		return 0, true
	}
	if nul := bytes.IndexByte(ahead, 0); nul >= 0 {
		return nul, true
	}
	if end != More && !endsAsNarrow(ahead) {
		return len(ahead) - 1, true
	}
	return noSuspect, ok
}
