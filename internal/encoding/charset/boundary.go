package charset

import "unicode/utf8"

// StartsCharacter reports whether one starts at text[at], in a page of two-byte codes that
// has no modes. One starts at text[0].
func (e Encoding) StartsCharacter(text []byte, at int) bool {
	// An ASCII byte is a character or ends one, but for the digits inside GB18030's.
	start := at
	for start > 0 && (text[start-1] >= utf8.RuneSelf || text[start-1]-'0' <= 9) {
		start--
	}
	t := e.pairTable()
	for known := t.rows.Load(); start < at; start++ {
		switch lead := text[start]; {
		case lead < utf8.RuneSelf || t.singles[lead] != 0:
		case start+1 < len(text) && known[lead&0x7F][text[start+1]] != 0:
			start++
		case known[lead&0x7F] == &unbuilt:
			known, start = t.withRow(lead), start-1
		default:
			return start+e.Floor(text[start:], at-start) == at
		}
	}
	return start == at
}

// KnownStart returns the last offset up to at from which text can be read in any page that has
// no modes, or else floor. A byte below the digits is no part of a longer code.
func KnownStart(text []byte, floor, at int) int {
	for at > floor && text[at-1] >= '0' {
		at--
	}
	return at
}
