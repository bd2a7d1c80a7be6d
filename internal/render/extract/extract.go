// Package extract splits binary data into its strings: UTF-8, text in a code page, and
// UTF-16 in either byte order at any alignment.
package extract

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/simd"
)

const (
	// MinChars is the fewest characters that make a string.
	MinChars = 4

	// MaxLen is about the most bytes in one String. A longer one comes in pieces.
	MaxLen = 4 << 10

	// Lookahead is the most bytes that Split leaves unread.
	Lookahead = MaxLen + 64
)

// A String is a string in binary data, or a piece of a long one. It holds no line
// ending, and no control character other than a tab.
type String struct {
	Offset     int64
	Len        int              // in stored bytes
	Encoding   charset.Encoding // UTF8, UTF16LE, UTF16BE or a code page
	Unfinished bool             // the next String goes on from it
}

// A Splitter finds the strings of one input. They come in order, never overlap, and
// do not depend on how the input is cut into chunks.
type Splitter struct {
	alphabet  *legible.Alphabet
	prefilter legible.Prefilter
	offset    int64
	open      charset.Encoding // of the string that goes on at offset, or Auto
	before    [4]byte          // the bytes just before offset
	pages     pageFinder

	ascii, leads, trails simd.ByteSet
}

// NewSplitter returns a Splitter for data that starts at the given offset of its
// input. Wide strings are made of the characters of alphabet. With no pager, no string
// is in a code page.
func NewSplitter(alphabet *legible.Alphabet, pager Pager, offset int64) *Splitter {
	s := &Splitter{alphabet: alphabet, offset: offset}
	s.pages.init(pager)
	s.prefilter.Mark = s.markStarts
	s.ascii.Add('\t')
	s.ascii.AddRange(' ', '~')
	s.leads.AddRange(0xC2, 0xF4)
	s.trails.AddRange(0x80, 0xBF)
	return s
}

// Split appends the strings in data to dst, and returns how many bytes it has read.
// The next call must start with the rest, which is nothing if data ends the input.
func (s *Splitter) Split(dst []String, data []byte, atEOF bool) ([]String, int) {
	limit := len(data) // strings that start before here can be decided
	if !atEOF {
		limit -= Lookahead
	}
	s.prefilter.Reset(data)
	s.pages.reset(data, s.offset, s.before[len(s.before)-1], limit)
	at, marked := 0, -1
	for at < limit {
		e := s.open
		var paged candidate
		if e == charset.Auto {
			if marked < at {
				if marked = s.prefilter.Next(at); marked < 0 {
					marked = limit
				}
			}
			if at, paged = s.pages.next(at, marked); at >= limit {
				at = limit
				break
			}
		}
		ahead := data[at:min(at+Lookahead, len(data))]
		var found candidate
		if e != charset.Auto {
			found = s.measure(ahead, 0, e)
		} else if found = s.choose(ahead, place{s.offset + int64(at), s.lastBytes(data, at)}); paged.end > found.end || paged.end == found.end && found.encoding == charset.UTF8 {
			found = paged
		}
		if found.encoding == charset.Auto {
			at++
			continue
		}
		s.open = charset.Auto
		if found.end > MaxLen+utf8.UTFMax {
			found.end, s.open = cut(ahead, found), found.encoding
		}
		dst = append(dst, String{
			Offset: s.offset + int64(at+found.start), Len: found.len(),
			Encoding: found.encoding, Unfinished: s.open != charset.Auto,
		})
		at += found.end
	}
	s.offset, s.before = s.offset+int64(at), s.lastBytes(data, at)
	return dst, at
}

// lastBytes returns the bytes of the input that come just before data[at].
func (s *Splitter) lastBytes(data []byte, at int) (last [4]byte) {
	kept := copy(last[:], s.before[min(at, len(last)):])
	copy(last[kept:], data[max(at-len(last), 0):at])
	return last
}

// cut returns a boundary between characters at which to end a piece of c.
func cut(data []byte, c candidate) int {
	form, size := c.encoding.Form(), MaxLen-utf8.UTFMax
	if c.encoding.IsCodePage() {
		return c.start + c.encoding.Floor(data[c.start:c.end], size)
	}
	for form.Inside(data[c.start:], size) {
		size -= form.Size()
	}
	return c.start + size
}

// markStarts marks where MinChars characters may follow in some encoding.
func (s *Splitter) markStarts(starts *legible.Marks, block []byte) {
	var little, big, ascii, leads, trails, narrow legible.Marks
	words := s.alphabet.MarkUnits(&little, &big, block)
	ascii.Set(&s.ascii, block)
	leads.Set(&s.leads, block)
	trails.Set(&s.trails, block)
	// A byte of UTF-8 is ASCII, a lead before a trail, or a trail soon after such a lead.
	var carry uint64
	for i := range words {
		leads[i] &= trails.Ahead(i, 1)
		inner := leads[i]<<1 | leads[i]<<2 | leads[i]<<3 | carry
		narrow[i] = ascii[i] | leads[i] | trails[i]&inner
		carry = leads[i]>>63 | leads[i]>>62 | leads[i]>>61
	}
	for i := range words {
		starts[i] = (ascii[i]|leads[i])&narrow.Ahead(i, 1)&narrow.Ahead(i, 2)&narrow.Ahead(i, 3) |
			little[i]&little.Ahead(i, 2)&little.Ahead(i, 4)&little.Ahead(i, 6) |
			big[i]&big.Ahead(i, 2)&big.Ahead(i, 4)&big.Ahead(i, 6)
	}
}

// A candidate is one reading of some bytes as a string. The zero value is none.
type candidate struct {
	start, end int
	encoding   charset.Encoding
}

func (c candidate) len() int { return c.end - c.start }

// measure returns the text in encoding e that starts at an offset, however short.
func (s *Splitter) measure(data []byte, start int, e charset.Encoding) candidate {
	switch {
	case e == charset.UTF8:
		return candidate{start, start + s.narrowLen(data[start:]), e}
	case e.IsCodePage():
		return candidate{start, start + stretchLen(data[start:]), e}
	}
	return candidate{start, start + s.alphabet.End(e.Form(), data[start:], 0), e}
}

func (s *Splitter) narrowLen(data []byte) int {
	for at := 0; ; {
		for at < len(data) && data[at]-' ' <= '~'-' ' {
			at++
		}
		r, size := utf8.DecodeRune(data[at:])
		if size < 2 && r != '\t' {
			return at
		}
		// Noise often makes a character of two bytes, but seldom a longer one.
		if !s.alphabet.Has(r) && (size == 2 || legible.Classify(r).Grade == legible.Invalid) {
			return at
		}
		at += size
	}
}

// narrow returns the 8-bit string at the start of data, if there is one.
func (s *Splitter) narrow(data []byte) candidate {
	c := s.measure(data, 0, charset.UTF8)
	if utf8.RuneCount(data[:min(c.end, MinChars*utf8.UTFMax)]) < MinChars {
		return candidate{}
	}
	return c
}

// wide returns the string in encoding e that starts at an offset, if there is one.
func (s *Splitter) wide(data []byte, start int, e charset.Encoding) candidate {
	const shortest = 2 * MinChars
	if start+shortest > len(data) || !s.alphabet.Has(rune(e.Form().Unit(data[start+shortest-2:]))) {
		return candidate{}
	}
	if c := s.measure(data, start, e); c.len() >= shortest {
		return c
	}
	return candidate{}
}
