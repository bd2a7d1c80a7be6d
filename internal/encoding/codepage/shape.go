package codepage

import "unicode/utf8"

// ShapedLikeText reports whether a string from binary data has the shape of text in some code
// page. It rules out most noise at a small part of the cost of ranking the pages.
func ShapedLikeText(s []byte) bool {
	const slack = 16 // bytes for each irregularity
	high, letters, mixed, capitals, repeats := 0, 0, 0, 0, 0
	var last byte
	for _, b := range s {
		switch {
		case b >= utf8.RuneSelf:
			high++
			if isLetter(last) {
				mixed++
			} else if b == last && (b == 0xFF || b == 0xCC || b == 0x90) { // the padding of programs
				repeats++
			}
		case isLetter(b):
			letters++
			if last >= utf8.RuneSelf {
				mixed++
			} else if b < 'a' && last >= 'a' && isLetter(last) {
				capitals++
			}
		}
		last = b
	}
	switch allowed := len(s) / slack; {
	case repeats > 1+allowed:
		return false
	case high >= 4 && mixed <= 2*allowed: // another alphabet, or two bytes for each character
		return true
	case high <= letters && mixed >= high/2+1 && capitals <= allowed && 4*(high+letters) >= 3*(len(s)-blanksAndDigits(s)): // accents
		return true
	}
	return inPairs(s, 0x81, 0x98, slack) || inPairs(s, 0xA1, 0xC6, slack) // Shift_JIS and Big5
}

func blanksAndDigits(s []byte) (n int) {
	for _, b := range s {
		if b <= ' ' || b >= '0' && b <= '9' {
			n++
		}
	}
	return n
}

// inPairs reports whether s has several two-byte codes, nearly all of which start with a byte
// from lo to hi and stand next to one another.
func inPairs(s []byte, lo, hi byte, slack int) bool {
	common, odd, stretches, end := 0, 0, 0, -1
	for at := 0; at < len(s); at++ {
		switch b := s[at]; {
		case b < utf8.RuneSelf:
			continue
		case b >= lo && b <= hi && at+1 < len(s) && s[at+1] >= '@':
			common++
		default:
			odd++
		}
		if at != end {
			stretches++
		}
		at++
		end = at + 1
	}
	return common >= 2*stretches && odd <= len(s)/slack+common/4
}
