package codepage

import "unicode/utf8"

const (
	// longestChance is the most bytes that text in a code page is taken to get right
	// as UTF-8 by chance. For GBK, the likeliest, eight characters do once in millions.
	longestChance = 16
	// convincing is a length of valid UTF-8 that deserves to be searched as such.
	convincing = 6
)

// A utf8Survey says how well the bytes of a line beyond ASCII read as UTF-8.
type utf8Survey struct {
	valid, invalid int  // bytes
	longest        int  // bytes in the longest valid stretch
	wholeRun       bool // some run between ASCII bytes is valid throughout
	price          cost // comparable with a model's, though far cruder
}

func surveyUTF8(line []byte) utf8Survey {
	var s utf8Survey
	var last rune
	for at := asciiPrefix(line); at < len(line); at += asciiPrefix(line[at:]) {
		start, stretch := at, 0
		for at < len(line) && line[at] >= utf8.RuneSelf {
			r, size := utf8.RuneError, 1
			if at+1 < len(line) && !utf8.RuneStart(line[at+1]) {
				r, size = utf8.DecodeRune(line[at:])
			}
			if size == 1 {
				s.invalid, stretch = s.invalid+1, 0
				s.price += 16 * bit
			} else {
				s.valid, stretch = s.valid+size, stretch+size
				s.longest = max(s.longest, stretch)
				s.price += priceOf(r, last, isLetter(neighbour(line, at-1)) || isLetter(neighbour(line, at+size)))
				last = r
			}
			at += size
		}
		s.wholeRun = s.wholeRun || stretch == at-start
	}
	return s
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// priceOf guesses the cost of r, given the last character beyond ASCII and
// whether an ASCII letter is next to it.
func priceOf(r, last rune, inWord bool) cost {
	switch {
	case r < 0x180 && inWord:
		return 8 * bit
	case 0x370 <= r && r < 0x1000 && r>>7 == last>>7: // a word in an alphabet goes on
		return 6 * bit
	case 0x2000 <= r && r < 0xD7B0, r >= 0xFF00:
		return 13 * bit
	}
	return 20 * bit
}

// mostlyValid reports whether the line is plainly UTF-8 with some damage.
func (s utf8Survey) mostlyValid() bool { return s.valid > longestChance && s.valid > 3*s.invalid }

// beyondChance reports whether a part of the line may well be UTF-8.
func (s utf8Survey) beyondChance() bool {
	return s.wholeRun || s.longest >= convincing || s.valid > s.invalid
}
