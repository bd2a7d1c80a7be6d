package detect

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/detect/odds"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// watch returns the offset of the first place where text, read in state st, may
// stop being in its encoding, or where a BOM starts a line; -1 if there is none.
// Whether a place counts depends only on its line and on the unit after it.
func (s *Splitter) watch(text []byte, st State) int {
	f := s.framing(st.encoding)
	detect := s.detects()
	for from := 0; from < len(text); {
		at := -1
		switch {
		case f.Size() == 4:
			at = suspect32(text, from, f)
		case f.Size() == 2 && st.unproven:
			at = offsetBy(from, simd.AboveLatin1(text[from:], f.BigEndian()))
		case f.Size() == 2:
			at = simd.Suspect16(text, from, f.BigEndian())
		case st.encoding == UTF8 || st.encoding == Raw:
			at = offsetBy(from, simd.Suspect8(text[from:]))
		}
		if at < 0 {
			break
		}
		unit := f.Unit(text[at:])
		from = at + f.Size()
		switch {
		case f.Size() == 1 && unit == 0:
			if !s.NullData {
				return at
			}
		case f.Size() == 1 || unit == 0xFEFF:
			if s.dropsBOM(st.encoding) && startsLine(text, at, f, st.midLine) {
				return at
			}
		case !detect:
		case unit == 0 && f.Size() == 2:
			// UTF-32 shows in a line's first two units. Other NULs are damage.
			early := startsLine(text, at, f, st.midLine) || at >= f.Size() && startsLine(text, at-f.Size(), f, st.midLine)
			if early && mayBeUTF32(text[at:], f) {
				return at
			}
			for from+8 <= len(text) && binary.LittleEndian.Uint64(text[from:]) == 0 {
				from += 8
			}
		case f.Size() == 4 || st.unproven || unit == 0xFFFE || !belongs(text, at, f):
			return at
		default:
			from = skipBelonging(text, from, f)
		}
	}
	return -1
}

func offsetBy(base, index int) int {
	if index < 0 {
		return -1
	}
	return base + index
}

func startsLine(text []byte, at int, f text.Framing, midLine bool) bool {
	return at == 0 && !midLine || f.Terminated(text[:at])
}

// mayBeUTF32 reports whether the zero unit that starts some UTF-16 has others
// at the places that UTF-32 would put them, and is not the start of a hole.
func mayBeUTF32(text []byte, f text.Framing) bool {
	const units = 8 // the line's first four characters, of which one is hardly an emoji
	zeros := 0
	for i := 1; i < units; i++ {
		if len(text) < 2*i+2 || text[2*i] == '\n' || text[2*i+1] == '\n' {
			return true
		}
		if f.Unit(text[2*i:]) == 0 {
			zeros |= 1 << i
		}
	}
	return zeros&0b1010100 != 0 && zeros&0b1110 != 0b1110
}

// suspect32 finds a unit that is a BOM or beyond Unicode, or a newline in the other order.
func suspect32(text []byte, from int, f text.Framing) int {
	const step, pair = 32, 0x1_0000_0001
	beyondBMP, bom := uint64(0xFFFF_0000*pair), uint64(0xFEFF*pair)
	if f.BigEndian() {
		beyondBMP, bom = bits.ReverseBytes64(beyondBMP), bits.ReverseBytes64(bom)
	}
	bom |= beyondBMP
	for from+4 <= len(text) {
		if len(text)-from >= step {
			p, word := text[from:from+step], binary.LittleEndian.Uint64
			a, b, c, d := word(p), word(p[8:]), word(p[16:]), word(p[24:])
			if (a|b|c|d)&beyondBMP|zeroUnits(a^bom)|zeroUnits(b^bom)|zeroUnits(c^bom)|zeroUnits(d^bom) == 0 {
				from += step
				continue
			}
		}
		for end := min(from+step, len(text)); from+4 <= end; from += 4 {
			if unit := f.Unit(text[from:]); unit == 0xFEFF || unit > 0x323FF {
				return from
			}
		}
	}
	return -1
}

// everyday reports whether nearly all of some UTF-16 is characters in common use.
func everyday(text []byte, f text.Framing) bool {
	rare := 0
	for at := 0; at < len(text); at += 2 {
		unit := rune(f.Unit(text[at:]))
		if cost, _ := odds.Rune(unit); cost > odds.Ordinary && unit != 0 {
			rare++
		}
	}
	return rare <= len(text)/32
}

// plainlyIn reports whether text starts with a line of several ASCII words in
// encoding e. It spares the beam a log to which two programs write in turn.
func plainlyIn(text []byte, e Encoding) bool {
	const shortest, longest, fewestSpaces = 16, 1024, 2 // in characters
	f, spaces := e.Framing(), 0
	for n := 0; n < longest && (n+1)*f.Size() <= len(text); n++ {
		switch unit := f.Unit(text[n*f.Size():]); {
		case unit == '\n':
			return n >= shortest && spaces >= fewestSpaces && (f.Size() > 1 || rareUnits(text[:shortest]) >= 2)
		case unit == ' ':
			spaces++
		case unit >= utf8.RuneSelf || !odds.Plain(byte(unit)):
			return false
		}
	}
	return false
}

// evidenceLen is how much of a line evidentlyNarrow reads: enough for a few words.
const evidenceLen = 96

// evidentlyNarrow reports whether a line, or its start, could hardly be
// anything but 8-bit text. Most are, and need no look-ahead.
func evidentlyNarrow(line []byte) bool {
	evidence := 0
	if len(line) > 3 && len(line) <= evidenceLen && bytes.HasSuffix(line, []byte("\r\n")) {
		evidence += 2
	}
	for at := 0; at < min(len(line), evidenceLen); at++ {
		switch b := line[at]; {
		case b >= utf8.RuneSelf:
			_, size := utf8.DecodeRune(line[at:])
			if size == 1 {
				return false
			}
			at += size - 1
			evidence++
		case b == ' ':
			if at > 0 && line[at-1] != '&' { // "& " is an ellipsis in UTF-16LE
				evidence++
			}
		case !odds.Plain(b) && b != 0x1B, b == '\r' && at+1 < len(line) && line[at+1] != '\n':
			return false
		}
		if evidence >= 3 && at >= 16 {
			return true
		}
	}
	return evidence >= 3 || len(line) >= evidenceLen/2 && rareUnits(line[:evidenceLen/2]) > 3
}

// rareUnits counts the pairs of bytes that everyday UTF-16 would not hold, in
// whichever order has fewer.
func rareUnits(data []byte) int {
	var little, big int
	for ; len(data) >= 2; data = data[2:] {
		if cost, _ := odds.Rune(rune(binary.LittleEndian.Uint16(data))); cost > odds.Ordinary {
			little++
		}
		if cost, _ := odds.Rune(rune(binary.BigEndian.Uint16(data))); cost > odds.Ordinary {
			big++
		}
	}
	return min(little, big)
}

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

// latinUTF16 recognises the usual BOM-less UTF-16 at vector speed: all Latin-1,
// and plainly text at its start. Such text reads the same in the other order one
// byte on, so only its ends can tell the two apart. The verdict is zero for
// anything else.
func latinUTF16(data []byte, end End) verdict {
	const plainUnits = 16
	if len(data) <= 2*plainUnits {
		return verdict{}
	}
	v := verdict{choice: choice{encoding: UTF16LE}, unproven: true}
	switch {
	case data[0] != 0:
	case end != More && len(data)%2 == 1 && data[len(data)-1] == 0:
		v.skip = 1
	default:
		v.encoding = UTF16BE
	}
	text, f := data[v.skip:], v.encoding.Framing()
	if simd.AboveLatin1(text, f.BigEndian()) >= 0 || end != More && len(text)%2 == 1 {
		return verdict{}
	}
	for at := 0; at < 2*plainUnits; at += 2 {
		if !odds.Plain(byte(f.Unit(text[at:]))) {
			return verdict{}
		}
	}
	return v
}
