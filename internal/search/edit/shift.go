package edit

import (
	"bytes"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/records"
)

// toASCII is the escape sequence for the character set in which each line of ISO-2022-JP starts.
const toASCII = "\x1b(B"

// shiftAt returns the escape sequence that data starts with, if it chooses a character set.
func shiftAt(data []byte) string {
	if len(data) > 0 && data[0] == toASCII[0] {
		for _, shift := range [...]string{toASCII, "\x1b(J", "\x1b(I", "\x1b$B", "\x1b$@", "\x1b$(D"} {
			if bytes.HasPrefix(data, []byte(shift)) {
				return shift
			}
		}
	}
	return ""
}

// A shifter follows the character set through a line of ISO-2022-JP. The escape sequences at
// the edges of a match go with it, since two in a row are an error to some readers.
type shifter struct {
	at  int    // in the stored text
	set string // the escape sequence in force there

	end     int64  // the input offset after the last change
	written string // the one in force in the new text there, if there has been a change
}

func (s *shifter) startLine(at int) { s.at, s.set = at, toASCII }

// advance moves to a position, or to the escape sequence that holds it or ends at it.
func (s *shifter) advance(data []byte, to int) {
	for s.at < to {
		switch shift := shiftAt(data[s.at:]); {
		case shift == "":
			s.at++
		case s.at+len(shift) >= to:
			return
		default:
			s.at, s.set = s.at+len(shift), shift
		}
	}
}

// encodeShifted is encode for ISO-2022-JP. Groups are encoded again, since their bytes mean
// nothing without the sequence before them.
func (p *pass) encodeShifted(span *records.Span, from, to int, e charset.Encoding) (change, error) {
	s, data := &p.shifter, p.page.Stored().Data
	encoded := store(string(p.newText), e, true)
	if encoded.missing != 0 {
		return change{}, lacks(e, encoded.missing)
	}
	s.advance(data, from)
	start, set := s.at, s.set
	c := change{offset: span.Offset + int64(start-from)}
	if s.written != "" && c.offset == s.end {
		set = s.written
	}
	s.advance(data, to)
	for shift := shiftAt(data[s.at:]); shift != ""; shift = shiftAt(data[s.at:]) {
		s.at, s.set = s.at+len(shift), shift
	}
	c.old, p.newData = data[start:s.at], p.newData[:0]
	wanted := toASCII
	for rest := encoded.data; len(rest) > 0; {
		if shift := shiftAt(rest); shift != "" {
			wanted, rest = shift, rest[len(shift):]
			continue
		}
		// The Roman set is ASCII but for two characters.
		if wanted != set && (set != "\x1b(J" || wanted != toASCII || strings.IndexByte(`\~`, rest[0]) >= 0) {
			p.newData, set = append(p.newData, wanted...), wanted
		}
		p.newData, rest = append(p.newData, rest[0]), rest[1:]
	}
	if c.new = p.newData; set != s.set {
		c.resume = s.set
	}
	s.end, s.written = c.offset+int64(len(c.old)), set
	return c, nil
}
