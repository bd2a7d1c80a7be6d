package decode

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/decode/internal/odds"
)

// Prices of what text seldom does, in half-bits. They set how much evidence a
// reading needs: a letter read rightly gains about 6 over the same letter misread.
const (
	wideEntryCost  odds.Cost = 20   // an input starts as UTF-16 or UTF-32 with no BOM
	switchCost     odds.Cost = 48   // the encoding changes with no BOM to say so
	bomSwitchCost  odds.Cost = 112  // ... right after a BOM that said otherwise
	twinSwitchCost odds.Cost = 4    // ... to the other byte order, when nothing has proven this one
	leadZeroCost   odds.Cost = 8    // the input starts with the zeros of a newline that tail cut
	leadStrayCost  odds.Cost = 40   // a line starts with any other part of a unit
	tailStrayCost  odds.Cost = 32   // the input ends inside a unit
	stallStrayCost odds.Cost = 16   // a pipe stalls inside a unit
	unendedCost    odds.Cost = 16   // wide text with no BOM has no line ending to vouch for it
	binaryCost     odds.Cost = 40   // 8-bit text turns out to be binary
	wideBinaryCost odds.Cost = 1024 // wide text does: damage of a few hundred units stays text
	invalidCost    odds.Cost = 96   // a UTF-32 unit beyond Unicode
)

// A reading is one way to take the bytes so far, and what it has cost.
type reading struct {
	cost     odds.Cost
	encoding Encoding // Auto in an unused slot
	script   odds.Script
	first    choice // how it takes the line under examination
	changeAt int32  // where it first changes encoding after that line; 0 if it has not
	pastLine bool   // that line has ended
	trusted  bool   // a BOM or earlier lines vouch for the encoding
	wasWide  bool   // it has left trusted wide text
	afterNUL bool
}

// choice is an encoding for a line, and the stray bytes dropped before it.
type choice struct {
	encoding Encoding
	skip     uint8
}

// advance prices the character that starts data, which holds at least a unit.
// It returns the character's size and whether it ends a line. With strict, the
// text has no NUL at all, so only common characters can make it wide.
func (r *reading) advance(data []byte, strict bool) (size int, ends bool) {
	switch r.encoding {
	case UTF8:
		return r.advanceNarrow(data), data[0] == '\n'
	case Binary:
		r.cost += binaryByteCost(data[0])
		return 1, false
	}
	f := r.encoding.framing()
	char, size := rune(f.Unit(data)), f.Size
	if size == 2 && utf16.IsSurrogate(char) && f.Inside(data, 2) {
		char, size = f.First(data), 4
	}
	cost, script := odds.Rune(char)
	switch {
	case char == 0:
		cost = r.nulCost() * odds.Cost(size/2)
	case char < 0 || char > utf8.MaxRune:
		cost, script = invalidCost, odds.None
	case size == 2 && char > 0xFF:
		cost = r.unitCost(cost, data[0], data[1], strict)
	}
	r.add(cost, script)
	r.afterNUL = char == 0
	return size, char == '\n'
}

func (r *reading) add(cost odds.Cost, script odds.Script) {
	r.cost += cost + odds.Change(r.script, script)
	if script != odds.None {
		r.script = script
	}
}

func (r *reading) advanceNarrow(data []byte) int {
	b := data[0]
	if b == 0 {
		r.cost += binaryCost + binaryByteCost(0)
		if r.wasWide {
			r.cost += wideBinaryCost
		}
		r.encoding = Binary
		if !r.pastLine {
			r.first.encoding = Binary
		}
		return 1
	}
	if b >= utf8.RuneSelf {
		if char, size := utf8.DecodeRune(data); size > 1 {
			r.add(odds.Rune(char))
			return size
		}
	}
	r.cost += odds.Byte(b)
	return 1
}

// unitCost corrects the cost of a UTF-16 unit by what its bytes would be in
// 8-bit text. Two plain ASCII bytes are never evidence for UTF-16: otherwise a
// column of digits would be Gurmukhi and a hex dump hiragana.
func (r *reading) unitCost(cost odds.Cost, a, b byte, strict bool) odds.Cost {
	narrow := odds.Byte(a) + odds.Byte(b)
	plain := odds.Plain(a) && odds.Plain(b)
	switch {
	case cost >= odds.Ordinary && (plain && narrow <= 26 || strict && !r.trusted):
		return cost + 12
	case plain:
		return max(cost, narrow)
	}
	return cost
}

// nulCost is low in trusted text, which keeps its encoding through holes and
// damage, and elsewhere higher than the same bytes cost in a binary.
func (r *reading) nulCost() odds.Cost {
	switch {
	case r.trusted && r.afterNUL:
		return 4
	case r.trusted:
		return 12
	case r.afterNUL:
		return 16
	}
	return 40
}

func binaryByteCost(b byte) odds.Cost {
	switch {
	case b == 0:
		return 6
	case odds.Plain(b):
		return min(odds.Byte(b)+1, 15)
	}
	return 18
}
