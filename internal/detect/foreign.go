package detect

import (
	"github.com/u16find/u16find/internal/detect/odds"
	"github.com/u16find/u16find/internal/text"
)

// foreign returns the encodings in which part of a line of UTF-16 reads as
// text: what is left when one file is appended to another in mid-line.
func foreign(line []byte, f text.Framing, noisy bool) Set {
	enough := 10 // plain bytes: a word or two
	if noisy {
		enough = 24
	}
	var found Set
	plain, shifted := 0, 0
	for at := 0; at+2 <= len(line); at += 2 {
		unit := f.Unit(line[at:])
		plain, shifted = plain+2, shifted+1
		if !odds.Plain(line[at]) || !odds.Plain(line[at+1]) || at >= 4 && unit>>8 == f.Unit(line[at-2:])>>8 && unit>>8 == f.Unit(line[at-4:])>>8 {
			plain = 0 // in the last case these are characters of one block
		}
		switch {
		case unit&0xFF != 0 || !odds.Plain(byte(unit>>8)):
			shifted = 0
		case unit == 0x4E00: // 一, the commonest Han character
			shifted--
		}
		if plain >= enough && !found.Has(UTF8) && rareUnits(line[at-8:at+2]) >= 2 {
			found |= setOf(UTF8)
		}
		if shifted >= 5 {
			found |= setOf(UTF16LE) | setOf(UTF16BE)
		}
	}
	return found
}
