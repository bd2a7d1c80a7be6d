package detect

import (
	"math"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
)

// Prices of what text seldom does, in half-bits. They set how much evidence a
// reading needs: a letter read rightly gains about 6 over the same letter misread.
const (
	wideEntryCost   legible.Cost = 20   // an input starts as UTF-16 or UTF-32 with no BOM
	switchCost      legible.Cost = 48   // the encoding changes with no BOM to say so
	bomSwitchCost   legible.Cost = 112  // ... right after a BOM that said otherwise
	noisySwitchCost legible.Cost = 128  // ... added among arbitrary characters
	returnCost      legible.Cost = 16   // ... back to the one that the lines before had
	twinSwitchCost  legible.Cost = 4    // ... to the other byte order, when nothing has proven this one
	leadZeroCost    legible.Cost = 8    // the input starts with the zeros of a newline that tail cut
	leadStrayCost   legible.Cost = 32   // a line starts with any other part of a unit
	tailStrayCost   legible.Cost = 32   // the input ends inside a unit
	stallStrayCost  legible.Cost = 16   // a pipe stalls inside a unit
	edgeStrayCost   legible.Cost = 12   // the look-ahead does, which must not be cheaper than a letter
	unendedCost     legible.Cost = 16   // wide text with no BOM has no line ending to vouch for it
	binaryCost      legible.Cost = 40   // 8-bit text turns out to be binary
	binaryEntryCost legible.Cost = 12   // an input is binary from its start
	wideBinaryCost  legible.Cost = 1024 // wide text does: damage of a few hundred units stays text
	anyUnitCost     legible.Cost = 32   // a unit of trusted UTF-16 at most, unless its bytes look like text: 16 bits
	sameBlockCost   legible.Cost = 20   // ... or if it shares its high byte with the one before
	sameLeadCost    legible.Cost = 6    // a byte of a two-byte page that the last character has too, as kana do
	noBetterCost    legible.Cost = 24   // what has left trusted wide text holds something odd itself
	strayByteCost   legible.Cost = 24   // each further byte of a part of a UTF-32 unit
	mixedWordCost   legible.Cost = 20   // see join
	invalidCost     legible.Cost = 96   // a UTF-32 unit beyond Unicode
)

// A reading is one way to take the bytes so far, and what it has cost.
type reading struct {
	cost     legible.Cost
	encoding Encoding // Auto in an unused slot
	script   legible.Script
	first    choice // how it takes the line under examination
	changeAt int32  // where it first changes encoding after that line; 0 if it has not
	pastLine bool   // that line has ended
	trusted  bool   // a BOM or earlier lines vouch for the encoding
	leftWide bool   // it has left trusted wide text
	// The last character was NUL, an ASCII letter, or a letter of another alphabet.
	afterNUL, afterASCII, afterForeign bool
	familiar                           Set  // the encodings of the lines before the one under examination
	block                              byte // the high byte of the last unit
	// noNarrowLine says that in or after trusted UTF-16 the bytes here do not look like
	// a line of 8-bit text. No character, however odd, then counts much against UTF-16.
	noNarrowLine bool
	// closeness says, for each other way to take that line, how close to this reading
	// the best that merged into it came: maxLead for a tie, 0 for far behind.
	closeness [Binary + 1]uint8
}

// mathematics is the high byte of the operators, and also a quotation mark, so
// that half of them read as ASCII.
const mathematics = 0x22

const maxLead = math.MaxUint8

// lead returns by how much r beat the readings that take the first line as e.
func (r *reading) lead(e Encoding) legible.Cost { return maxLead - legible.Cost(r.closeness[e]) }

// replace notes that r goes on in place of loser, which cost no less.
func (r *reading) replace(loser *reading) {
	by := max(loser.cost-r.cost, 0)
	if by >= narrowDoubt { // the widest margin that matters
		return
	}
	closeness := loser.closeness
	closeness[loser.first.encoding] = maxLead
	for e, n := range closeness {
		r.closeness[e] = uint8(max(legible.Cost(r.closeness[e]), legible.Cost(n)-by))
	}
}

// startSegment prepares for data, where an 8-bit line could start.
func (r *reading) startSegment(data []byte, noisy bool) {
	r.noNarrowLine = (r.trusted && r.encoding.UnitSize() == 2 || r.leftWide && r.encoding == UTF8) && !startsNarrowLine(data, noisy)
}

// choice is an encoding for a line, and the stray bytes dropped before it.
type choice struct {
	encoding Encoding
	skip     uint8
}

// advance prices the character at offset at, where there is at least a unit.
// It returns the character's size and whether it ends a line. With noNUL, the
// text has no NUL at all, so only common characters can make it wide.
func (r *reading) advance(text []byte, at int, noNUL bool) (size int, ends bool) {
	data := text[at:]
	if r.encoding.UnitSize() == 1 {
		return r.advanceNarrow(text, at), data[0] == '\n' && r.encoding == UTF8
	}
	f := r.encoding.Framing()
	char, size := rune(f.Unit(data)), f.Size()
	if size == 2 && utf16.IsSurrogate(char) && f.Inside(data, 2) {
		char, size = f.First(data), 4
	}
	cost, script := legible.Price(char)
	switch {
	case char == 0:
		cost = r.nulCost() * legible.Cost(size/2)
	case char < 0 || char > utf8.MaxRune:
		cost, script = invalidCost, legible.Neutral
	case size == 2 && char > 0xFF:
		cost = r.unitCost(cost, char, data[0], data[1], noNUL)
	}
	before := r.cost
	r.add(cost, script)
	r.join(char, script)
	switch {
	case (r.noNarrowLine || r.trusted && r.block == mathematics) && size == 2 && byte(char>>8) == r.block && char&0xFF != 0:
		r.cost = min(r.cost, before+sameBlockCost)
	case r.noNarrowLine:
		r.cost = min(r.cost, before+anyUnitCost*legible.Cost(size/2))
	case r.leftWide && !r.trusted && cost > legible.RareCost:
		r.cost += noBetterCost
	}
	r.afterNUL, r.block = char == 0, byte(char>>8)
	return size, char == '\n'
}

// join prices a word that mixes ASCII with another alphabet. That is all that
// tells such text from itself in the other byte order, one byte on, where the
// letters are the same but for those at the ends of words.
func (r *reading) join(char rune, script legible.Script) {
	ascii := char|0x20 >= 'a' && char|0x20 <= 'z' // digits stand next to any letter
	foreign := script != legible.Neutral && char < 0x2000
	if ascii && r.afterForeign || foreign && r.afterASCII {
		r.cost += mixedWordCost
	}
	r.afterASCII, r.afterForeign = ascii, foreign
}

func (r *reading) add(cost legible.Cost, script legible.Script) {
	r.cost += cost + legible.ChangeCost(r.script, script)
	if script != legible.Neutral {
		r.script = script
	}
}

func (r *reading) advanceNarrow(text []byte, at int) int {
	b := text[at]
	if b == 0 && r.encoding == UTF8 {
		r.cost += binaryCost
		if r.leftWide {
			r.cost += wideBinaryCost
		}
		r.encoding, r.noNarrowLine = Binary, false
		if !r.pastLine {
			r.first.encoding = Binary
		}
	}
	// Text costs the same in binary data, or else any wide reading that got
	// past a stray NUL would be repaid by the lines that follow it.
	if b >= utf8.RuneSelf {
		if char, size := utf8.DecodeRune(text[at:]); size > 1 {
			r.add(legible.Price(char))
			return size
		}
	}
	switch {
	case legible.IsPrintable(b) && (b != '\n' || !r.noNarrowLine):
		r.cost += legible.ByteCost(b)
	case b >= utf8.RuneSelf && at >= 2 && text[at-2] == b && !r.noNarrowLine:
		r.cost += sameLeadCost
	case r.encoding == Binary:
		r.cost += binaryByteCost(text, at)
	case r.noNarrowLine:
		r.cost += legible.ByteCost(b) + noBetterCost
	default:
		r.cost += legible.ByteCost(b)
	}
	return 1
}

// unitCost corrects the cost of a UTF-16 unit by what its bytes would be in
// 8-bit text. Two printable bytes are never evidence for UTF-16: otherwise a
// column of digits would be Gurmukhi and a hex dump hiragana.
func (r *reading) unitCost(cost legible.Cost, char rune, a, b byte, noNUL bool) legible.Cost {
	narrow := legible.ByteCost(a) + legible.ByteCost(b)
	printable := legible.IsPrintable(a) && legible.IsPrintable(b)
	switch {
	case cost >= legible.EverydayCost && (printable && narrow <= 26 || noNUL && !r.trusted || r.trusted && !r.noNarrowLine):
		return cost + 12
	case printable && !noNUL && char>>8 == '\n' && char&0xFF > ' ' && (char&0xFF < '0' || char&0xFF > '9'):
		return max(cost, narrow-6) // lines of one letter are rarer than Gurmukhi
	case printable && char>>8 == '\n' && r.block == '\n':
		return max(cost, narrow+1) // and columns of digits commoner
	case printable:
		return max(cost, narrow)
	}
	return cost
}

// nulCost is low in trusted text, which keeps its encoding through holes and
// damage, and elsewhere higher than the same bytes cost in a binary.
func (r *reading) nulCost() legible.Cost {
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

// binaryByteCost prices a byte of binary data that is no text. Such data is
// full of zeros, and of tables whose columns repeat.
func binaryByteCost(text []byte, at int) legible.Cost {
	b := text[at]
	repeats := func(back int) bool { return at >= back && text[at-back] == b }
	switch {
	case b == 0 && repeats(1):
		return 5
	case b == 0, repeats(1), repeats(3):
		return 10
	case repeats(2), repeats(4):
		return 13
	}
	return 18
}
