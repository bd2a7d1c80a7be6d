package charset

import (
	"errors"
	"strings"

	"golang.org/x/text/transform"
)

// A Cursor maps offsets between stored text and its UTF-8 conversion. A step
// forward costs its length.
type Cursor struct {
	encoding          Encoding
	decoder           transform.Transformer // nil until needed
	text              []byte
	stored, converted int
	scratch           []byte
}

// cursorStep is how much UTF-8 a Cursor produces, and discards, at a time.
const cursorStep = 4096

// Reset moves the cursor to the start of text.
func (c *Cursor) Reset(e Encoding, text []byte) {
	if e != c.encoding {
		c.encoding, c.decoder = e, nil
	}
	if c.decoder != nil {
		c.decoder.Reset()
	}
	c.text, c.stored, c.converted = text, 0, 0
}

// Converted returns the UTF-8 offset for a stored one. For an offset inside a
// character it is one past that character's start.
func (c *Cursor) Converted(stored int) int {
	switch {
	case c.encoding.Verbatim():
		return stored
	case stored < c.stored:
		c.Reset(c.encoding, c.text)
	}
	if c.encoding.UnitSize() > 1 {
		c.scratch = c.encoding.AppendUTF8(c.scratch[:0], c.text[c.stored:stored])
		c.stored, c.converted = stored, c.converted+len(c.scratch)
		return c.converted
	}
	for more := true; more && c.stored < stored; {
		more = c.step(cursorStep, stored)
	}
	if c.stored < stored {
		return c.converted + 1
	}
	return c.converted
}

// Stored returns the stored offset of the character that holds a UTF-8 offset.
func (c *Cursor) Stored(converted int) int {
	if c.encoding.Verbatim() {
		return converted
	}
	if converted < c.converted {
		c.Reset(c.encoding, c.text)
	}
	for more := true; more && c.converted < converted; {
		more = c.step(min(converted-c.converted, cursorStep), len(c.text))
	}
	return c.stored
}

// step converts whole characters before the stored offset limit into at most
// room bytes, and reports whether another step could get further.
func (c *Cursor) step(room, limit int) bool {
	if c.decoder == nil {
		c.decoder = c.encoding.NewDecoder()
	}
	if cap(c.scratch) < cursorStep {
		c.scratch = make([]byte, cursorStep)
	}
	// A Vietnamese vowel is whole unless a tone follows it.
	whole := limit == len(c.text) || c.encoding == windows1258 && strings.IndexByte(toneMarks, c.text[limit]) < 0
	written, read, err := c.decoder.Transform(c.scratch[:room], c.text[c.stored:limit], whole)
	c.stored, c.converted = c.stored+read, c.converted+written
	return read > 0 && errors.Is(err, transform.ErrShortDst)
}

// Floor returns where the character that holds text[at] starts. Text starts with one.
func (e Encoding) Floor(text []byte, at int) int {
	if e.SelfSynchronizing() {
		for e == UTF8 && e.Form().Inside(text, at) {
			at--
		}
		return at
	}
	var c Cursor
	c.Reset(e, text)
	c.Converted(at)
	return c.stored
}
