package decode

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/decode/internal/odds"
	"github.com/u16find/u16find/internal/lines"
	"github.com/u16find/u16find/internal/vector"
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
		case f.Size == 4:
			at = suspect32(text, from, f)
		case f.Size == 2 && st.unproven:
			at = offsetBy(from, vector.AboveLatin1(text[from:], f.BigEndian))
		case f.Size == 2:
			at = vector.Suspect16(text, from, f.BigEndian)
		case st.encoding == UTF8 || st.encoding == Raw:
			at = offsetBy(from, vector.Suspect8(text[from:]))
		}
		if at < 0 {
			break
		}
		unit := f.Unit(text[at:])
		from = at + f.Size
		switch {
		case f.Size == 1 && unit == 0:
			if !s.NullData {
				return at
			}
		case f.Size == 1 || unit == 0xFEFF:
			if s.dropsBOM(st.encoding) && startsLine(text, at, f, st.midLine) {
				return at
			}
		case !detect:
		case unit == 0 && f.Size == 2:
			// UTF-32 shows in a line's first two units. Other NULs are damage.
			if startsLine(text, at, f, st.midLine) || at >= f.Size && startsLine(text, at-f.Size, f, st.midLine) {
				return at
			}
			for from+8 <= len(text) && binary.LittleEndian.Uint64(text[from:]) == 0 {
				from += 8
			}
		case unit == 0:
		case f.Size == 4 || st.unproven || !belongs(text, at, f):
			return at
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

func startsLine(text []byte, at int, f lines.Framing, midLine bool) bool {
	return at == 0 && !midLine || f.Terminated(text[:at])
}

// suspect32 finds a unit that is 0, a BOM or beyond Unicode, or a newline in the other order.
func suspect32(text []byte, from int, f lines.Framing) int {
	for ; from+4 <= len(text); from += 4 {
		if unit := f.Unit(text[from:]); unit-1 >= 0xFEFE && (unit < 0xFF00 || unit > 0x323FF) {
			return from
		}
	}
	return -1
}

// belongs reports whether the UTF-16 unit at offset at, which has a byte 0x0A,
// is plainly part of the text around it. Chinese has one in every 200 units
// (上, 《), far too many to examine each.
func belongs(text []byte, at int, f lines.Framing) bool {
	unit := rune(f.Unit(text[at:]))
	cost, script := odds.Rune(unit)
	switch {
	case utf16.IsSurrogate(unit):
		if !f.Inside(text, at) {
			return false
		}
	case cost > odds.Ordinary, at > 0 && text[at-1] == '\r' && text[at] == '\n' && !sameScript(text, at-2, f, script):
		return false
	case script != odds.CJK && script != odds.None:
		return sameScript(text, at-2, f, script) || sameScript(text, at+2, f, script) || text[at] >= 0x80 || text[at+1] >= 0x80 ||
			at >= 2 && f.Unit(text[at-2:]) == ' '
	}
	// An 8-bit line that ends here has a rare unit among its pairs of bytes.
	for at -= 2; at >= 0; at -= 2 {
		if f.Inside(text, at) || f.Inside(text, at+2) {
			return true
		}
		if cost, _ := odds.Rune(rune(f.Unit(text[at:]))); cost > odds.Ordinary {
			return false
		}
		if !odds.Plain(text[at]) || !odds.Plain(text[at+1]) {
			return true
		}
		if text[at] == '\n' || text[at+1] == '\n' { // already judged, back to its own start
			return true
		}
	}
	return true
}

// sameScript reports whether there is a unit of the given alphabet at offset at.
func sameScript(text []byte, at int, f lines.Framing, script odds.Script) bool {
	if at < 0 || at+2 > len(text) {
		return false
	}
	cost, its := odds.Rune(rune(f.Unit(text[at:])))
	return its == script && its != odds.None && cost <= odds.Ordinary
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
func foreign(line []byte, f lines.Framing) Set {
	var found Set
	plain, shifted := 0, 0
	for at := 0; at+2 <= len(line); at += 2 {
		unit := f.Unit(line[at:])
		plain, shifted = plain+2, shifted+1
		if !odds.Plain(line[at]) || !odds.Plain(line[at+1]) {
			plain = 0
		}
		if unit&0xFF != 0 || !odds.Plain(byte(unit>>8)) {
			shifted = 0
		}
		if plain >= 10 && !found.Has(UTF8) && rareUnits(line[at-8:at+2]) >= 2 {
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
	text, f := data[v.skip:], v.encoding.framing()
	if vector.AboveLatin1(text, f.BigEndian) >= 0 || end != More && len(text)%2 == 1 {
		return verdict{}
	}
	for at := 0; at < 2*plainUnits; at += 2 {
		if !odds.Plain(byte(f.Unit(text[at:]))) {
			return verdict{}
		}
	}
	return v
}
