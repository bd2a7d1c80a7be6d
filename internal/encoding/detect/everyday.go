package detect

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/detect/odds"
	"github.com/u16find/u16find/internal/text"
)

// oddities counts what everyday wide text would not hold.
type oddities struct {
	controls int // control characters that text does not use, NUL among them
	rare     int // characters that few texts use
	jumps    int // from the letters of one script to those of another
	invalid  int // units of UTF-32 beyond Unicode
}

func odditiesOf(data []byte, f text.Framing) oddities {
	var found oddities
	script, block := odds.None, uint32(0)
	for at, size := 0, f.Size(); at+size <= len(data); at += size {
		unit := f.Unit(data[at:])
		switch {
		case unit < ' ':
			found.controls += isControl(byte(unit))
		case unit < 0x7F:
		case unit > utf8.MaxRune:
			found.invalid++
		case script == odds.CJK && unit <= 0xFFFF && odds.Eastern(uint16(unit)) != 0:
		case size == 2 && unit>>11 == 0xD800>>11 && (f.Inside(data, at) || f.Inside(data, at+2)):
		default:
			cost, its := odds.Rune(rune(unit))
			if cost > odds.Ordinary {
				found.rare++
			} else if its != odds.None && script != odds.None && its != script && unit>>8 != block {
				found.jumps++
			}
			if its != odds.None {
				script, block = its, unit>>8
			}
		}
	}
	return found
}

// everyday reports whether nearly all of some wide text is characters in common
// use that keep to their script, and none is a control character.
func everyday(data []byte, f text.Framing) bool {
	// Binary data is mostly turned away by its first units.
	const glance = 16
	if len(data) > glance && odditiesOf(data[:glance], f).controls > 0 {
		return false
	}
	found := odditiesOf(data, f)
	return found.controls+found.invalid == 0 && (found.rare+found.jumps)*8 <= len(data)/f.Size()
}
