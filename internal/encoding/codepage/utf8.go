package codepage

import (
	"encoding/binary"
	"unicode/utf8"
)

const (
	// longestChance is the most bytes that text in a code page is taken to get right
	// as UTF-8 by chance. For GBK, the likeliest, eight characters do once in millions.
	longestChance = 16

	// Valid UTF-8 earns credit by being cheaper than random bytes. An accent in a
	// word earns the least that counts, and three Russian letters enough to convince.
	leastCredit, convincing = 8 * bit, 16 * bit
)

// A utf8Score says how well the bytes of a line beyond ASCII read as UTF-8.
type utf8Score struct {
	valid, invalid int  // bytes
	credit         cost // of the best valid stretch
	wholeRun       bool // some run between ASCII bytes is valid throughout, and earns credit
	price          cost // comparable with a model's, though far cruder
}

func scoreUTF8(line []byte) utf8Score {
	var s utf8Score
	var last rune
	for at := ASCIIPrefix(line); at < len(line); at += ASCIIPrefix(line[at:]) {
		invalidBefore, credit := s.invalid, cost(0)
		for at < len(line) && line[at] >= utf8.RuneSelf {
			r, size := utf8.RuneError, 1
			if at+1 < len(line) && !utf8.RuneStart(line[at+1]) {
				r, size = utf8.DecodeRune(line[at:])
			}
			if size == 1 {
				s.invalid, s.price, credit, last = s.invalid+1, s.price+16*bit, 0, 0
			} else {
				price := priceOf(r, last, isLetter(neighbour(line, at-1)) || isLetter(neighbour(line, at+size)))
				credit += cost(size)*8*bit - price
				s.valid, s.price, s.credit, last = s.valid+size, s.price+price, max(s.credit, credit), r
			}
			at += size
		}
		s.wholeRun = s.wholeRun || s.invalid == invalidBefore && credit >= leastCredit
	}
	return s
}

// IndexSequence returns the offset of the first byte of text that may start a
// UTF-8 sequence and has one after it that may continue it, or -1.
func IndexSequence(text []byte) int {
	const topBits = 0x8080_8080_8080_8080
	at := 0
	for ; len(text)-at > 8; at += 8 {
		first, second := binary.LittleEndian.Uint64(text[at:]), binary.LittleEndian.Uint64(text[at+1:])
		if first&(first<<1)&second&^(second<<1)&topBits != 0 {
			break
		}
	}
	for ; at+1 < len(text); at++ {
		if text[at] >= 0xC0 && !utf8.RuneStart(text[at+1]) {
			return at
		}
	}
	return -1
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// priceOf guesses the cost of r, given the last character beyond ASCII and
// whether an ASCII letter is next to it.
func priceOf(r, last rune, inWord bool) cost {
	switch {
	case r < 0x180 && inWord:
		return 8 * bit
	case 0x370 <= r && r < 0x1000 && r>>7 == last>>7 && r != last: // a word in an alphabet goes on
		return 6 * bit
	case 0x2000 <= r && r < 0xD7B0, 0xFF00 <= r && r < 0x1FB00:
		return 13 * bit
	}
	return 20 * bit
}

// mostlyValid reports whether the line is plainly UTF-8 with some damage.
func (s utf8Score) mostlyValid() bool { return s.valid > longestChance && s.valid > 3*s.invalid }

// beyondChance reports whether a part of the line is most likely UTF-8.
func (s utf8Score) beyondChance() bool { return s.wholeRun || s.credit >= convincing }

// possible reports whether a part of the line may be UTF-8, where nothing else is known.
func (s utf8Score) possible() bool { return s.credit >= leastCredit || s.valid > s.invalid }
