package match

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/simd"
)

// A long line may reach a matcher for fixed needles whole or in pieces. So that the
// result is the same, it is never judged whole: each cell of it is, with a rim.
const (
	longLine = 32 << 10
	// syncReach is how far before a cell the start of a character is sought.
	syncReach = 256
)

// rim returns how far beyond a cell a match that starts in it, and the character
// after that, can reach. A byte of a needle may take four in ISO-2022-JP.
func (p *Pattern) rim() int { return 4*p.longest + 16 }

// pageMargin returns how much of a long 8-bit line the matcher must see on either side of a cut.
func (p *Pattern) pageMargin() int {
	if !p.pages.needed() && !p.mayHitTrailByte() {
		return 0
	}
	return cellLen + max(p.rim(), syncReach) + utf8.UTFMax
}

// isLong reports whether line is long, or is what the text holds of a line that is cut.
func (m *paged) isLong(line span) bool {
	t := m.text
	cut := line.start < t.Lo || line.end > t.Hi
	return m.pattern.Reach() == Short && (cut || line.end-line.start > longLine)
}

// loadCell makes the cell of the long line that holds offset at the current segment.
func (m *paged) loadCell(at int, lineOnly bool) {
	data, line := m.text.Data, m.long
	start := at - int(m.text.inputOffset(at)%cellLen)
	own := span{max(start, line.start), min(start+cellLen, line.end)}
	all := span{max(start-syncReach, line.start), min(own.end+m.pattern.rim(), line.end)}
	if m.refreshFilter() {
		// A spelling may start some way into its needle.
		if found, _ := m.filter.Find(&m.state, data[:all.end], max(at, own.start)); found < 0 {
			m.segment = own
			return
		}
	}
	whole := all // in UTF-8's whole characters
	if all.start > line.start {
		whole.start = runeStart(data, all.start)
	}
	if all.end < line.end {
		whole.end = runeStart(data, all.end)
	}
	if simd.ValidPrefix(data[whole.start:whole.end]) == whole.end-whole.start && indexShift(data[all.start:all.end]) < 0 {
		m.stored.Reset(m.enter(whole, own))
		m.current = m.stored
		return
	}
	if all.start > line.start {
		all.start += m.characterStart(data[all.start:own.start], data[all.start:all.end])
	}
	m.loadReadings(all, own, lineOnly)
}

// characterStart returns an offset in lead, which is the start of text, where a
// character starts in every code page.
func (m *paged) characterStart(lead, text []byte) int {
	if at := bytes.IndexByte(lead, codepage.Shift[0]); at >= 0 {
		return at
	}
	// An ASCII byte is a character or ends one, but for the digits inside GB18030's.
	ends := func(b byte) bool { return b < utf8.RuneSelf && (b < '0' || b > '9') }
	if at := slices.IndexFunc(lead[:len(lead)-utf8.UTFMax], ends); at >= 0 {
		return at + 1
	}
	return m.text.head().context(m.pattern).Phase(text)
}

// runeStart returns where the UTF-8 sequence starts that may hold data[at].
func runeStart(data []byte, at int) int {
	for start := at; start >= max(at-utf8.UTFMax+1, 0); start-- {
		if utf8.RuneStart(data[start]) {
			return start
		}
	}
	return at
}
