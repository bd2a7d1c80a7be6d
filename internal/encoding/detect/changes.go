package detect

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// Where the encoding has just changed, or a BOM or a hole has started a line, the
// same is likely again at once. Lines are then taken one at a time for a while,
// with no watch, for as long as their form is evident.

// shortLine is a length below which it costs more to learn that a line is plain than that saves.
const shortLine = 256

// expectsChange reports whether the state is in such a stretch.
func (st *State) expectsChange() bool {
	return st.former != Auto && st.decided == 0 && st.damage == 0 && !st.orderUnproven
}

// takeLineAmongChanges is takeLine for such a stretch.
func (p *pass) takeLineAmongChanges() bool {
	ahead, _, ok := p.window(p.data[p.at:], horizon)
	if !ok {
		return false
	}
	// After a BOM or a hole alone, one line without either ends the stretch.
	if e := p.st.encoding; p.st.former == e && !e.HasBOM(ahead) && leadingZeros(ahead[:min(len(ahead), 2)]) < 2 {
		p.st.former, p.st.formerUntil = Auto, 0
		return true
	}
	start, n, boms := p.familiarLine(ahead)
	e, at := start.encoding, p.at+int(start.skip)
	changes := start != choice{encoding: p.st.encoding}
	switch {
	case n == 0:
		return p.takeLine()
	case n > p.room(at, e, true):
		return false
	case changes:
		p.st.changeTo(e, p.base+int64(p.at))
	}
	p.at, p.boms = at, p.boms+boms
	if changes && n < shortLine {
		p.emitChanged(n)
	} else {
		p.emitText(n, false)
	}
	return true
}

// emitChanged is emit for a whole line of n bytes that cannot join the run before. It fills the
// run in place: copying one just after building it stalls the processor.
func (p *pass) emitChanged(n int) {
	if !p.discards {
		p.runs = append(p.runs, Run{})
		run := &p.runs[len(p.runs)-1]
		run.Offset, run.Len, run.Encoding, run.Doubt, run.BOMs = p.base+int64(p.at), n, p.st.encoding, p.st.doubt, p.boms
	}
	p.at, p.boms = p.at+n, 0
}

// familiarLine returns the start and the length of the first line of data, and how
// many BOMs it has, if it is evidently in an encoding that the text has had or that
// a BOM names. Otherwise the length is 0.
func (p *pass) familiarLine(data []byte) (start choice, n, boms int) {
	wide := p.st.encoding
	if wide == UTF8 {
		wide = p.st.former
	}
	switch marked := charset.ByBOM(data); {
	case marked.UnitSize() == 2:
		return choice{marked, 2}, p.wideLineLen(data[2:], marked), 1
	case marked == UTF8 && p.dropsBOM(UTF8):
		if line, ok := narrowLine(data[3:]); ok && charset.ByBOM(line) == Auto {
			return choice{UTF8, 3}, len(line), 1
		}
		return start, 0, 0
	case marked != Auto:
		return start, 0, 0
	case p.st.encoding.UnitSize() == 2 && p.skipsHoles() && len(data) > 2 && data[0]|data[1] == 0:
		return choice{wide, 2}, p.wideLineLen(data[2:], wide), 0
	}
	line, mayBeNarrow := narrowLine(data)
	if mayBeNarrow && evidentlyNarrow(line) {
		return choice{encoding: UTF8}, len(line), 0
	}
	if wide.UnitSize() != 2 {
		return start, 0, 0
	}
	if wide == p.st.encoding {
		n = p.wideLineLen(data, wide)
	} else if v, length := p.evidentlyWide(data, wide, p.st); !v.orderUnproven {
		n = length
	}
	if n > 0 {
		return choice{encoding: wide}, n, 0
	}
	if mayBeNarrow && (utf8.Valid(line) || narrowAfterAll(line, wide.Framing())) && p.narrowByItsEnding(line, data[len(line):], p.st.encoding) {
		return choice{encoding: UTF8}, len(line), 0
	}
	return start, 0, 0
}
