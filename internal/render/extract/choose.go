package extract

import (
	"encoding/binary"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// A place is where some data lies in its input.
type place struct {
	offset int64
	before [4]byte
}

// choose returns the string at the start of data, or a better reading of its bytes that
// starts a little later.
func (s *Splitter) choose(data []byte, at place) candidate {
	best := s.wide(data, 0, charset.UTF16LE)
	best = s.better(data, at, best, s.wide(data, 0, charset.UTF16BE))
	if best.encoding != charset.Auto {
		best = s.better(data, at, best, s.wide(data, 1, charset.UTF16LE))
		best = s.better(data, at, best, s.wide(data, 1, charset.UTF16BE))
	}
	if best.encoding == charset.UTF16BE && best.start == 0 {
		// A length and the byte before it often pass for a big-endian letter.
		if little := s.wide(data, 3, charset.UTF16LE); little.end > best.end && isLatin1(data, little) && data[1] < ' ' {
			best = little
		}
	}
	if narrow := s.narrow(data); narrow.encoding != charset.Auto && narrow.end+1 >= best.end {
		return narrow
	}
	if best.len() > 2*MinChars && s.alphabet.StartsWithPadding(best.encoding.Form(), data[best.start:best.end]) {
		best.start += 2
	}
	return best
}

// better returns the likelier of two wide strings that share most of their bytes.
func (s *Splitter) better(data []byte, at place, a, b candidate) candidate {
	if a.encoding == charset.UTF16BE && b.encoding == charset.UTF16LE {
		a, b = b, a // which wins a tie
	}
	const unit = 2
	switch longer := b.len() - a.len(); {
	case longer > 0 && longer <= 2*unit && at.followsNumber(data, a, b) && isLatin1(data, a):
		return a
	case a.encoding == charset.Auto, longer > unit:
		return b
	case b.encoding == charset.Auto, longer < -unit:
		return a
	case isLatin1(data, a) && isLatin1(data, b):
		// The last letter of the longer may be any byte that follows the other.
		if longer > 0 && (at.offset+int64(b.start))%2 == 0 && s.narrow(data[b.end-1:]).encoding == charset.Auto {
			return b
		}
		return a
	default:
		worse := legible.Awkwardness(b.encoding.Form(), data[b.start:b.end]) - legible.Awkwardness(a.encoding.Form(), data[a.start:a.end])
		if worse < 0 || worse == 0 && longer > 0 && !isLatin1(data, a) {
			return b
		}
		return a
	}
}

func isLatin1(data []byte, c candidate) bool {
	if c.encoding.Form() == text.UTF16BE {
		return simd.IndexAbove(data[c.start:c.end], 0, 0xFF) < 0
	}
	return simd.IndexAbove(data[c.start:c.end], 0xFF, 0) < 0
}

// followsNumber reports whether a small little-endian number stands before little, as in the
// records of Windows. Its last zero is then what big starts with, unless it is big's length.
func (at place) followsNumber(data []byte, little, big candidate) bool {
	if little.encoding != charset.UTF16LE || little.start != 1 || big.start != 0 {
		return false
	}
	isLength := func(n uint16, c candidate) bool { return int(n) == c.len() || int(n) == c.len()/2 }
	b := at.before
	short, long := binary.LittleEndian.Uint16([]byte{b[3], data[0]}), binary.LittleEndian.Uint16(b[1:])
	switch {
	case short == 0:
		return long != 0
	case isLength(binary.BigEndian.Uint16(b[2:]), big):
		return false
	}
	return short < ' ' || isLength(short, little)
}
