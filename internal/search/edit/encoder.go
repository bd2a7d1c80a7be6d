package edit

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// An encoder stores the text of a template, and remembers how.
type encoder struct{ known map[spelling]stored }

type spelling struct {
	text     string
	encoding charset.Encoding
}

type stored struct {
	data    []byte
	missing rune // the first character that the encoding lacks, or 0
}

// encode returns the bytes of text on which all the encodings agree.
func (c *encoder) encode(text string, encodings []charset.Encoding, forced charset.Encoding) ([]byte, error) {
	if text == "" {
		return nil, nil
	}
	best := c.in(text, encodings[0], forced)
	for _, e := range encodings[1:] {
		if other := c.in(text, e, forced); other.missing != best.missing || !bytes.Equal(other.data, best.data) {
			return nil, fmt.Errorf("it may be %v or %v, which differ on %q; name the encoding with --encoding", encodings[0], e, text)
		}
	}
	switch {
	case best.missing == 0:
		return best.data, nil
	case !utf8.ValidString(text):
		return nil, errors.New("the replacement is not valid UTF-8")
	}
	return nil, lacks(encodings[0], best.missing)
}

func lacks(e charset.Encoding, r rune) error {
	return fmt.Errorf("%v has no %q; if the file is in another encoding, name that with --encoding", e, r)
}

func (c *encoder) in(text string, e, forced charset.Encoding) stored {
	s, ok := c.known[spelling{text, e}]
	if !ok {
		if c.known == nil {
			c.known = map[spelling]stored{}
		}
		s = store(text, e, e == forced)
		c.known[spelling{text, e}] = s
	}
	return s
}

// store encodes text so that it reads back the same. Encoders also write look-alikes.
func store(text string, e charset.Encoding, forced bool) stored {
	whole, ok := e.Encode(text)
	if !e.IsCodePage() && !ok {
		return stored{missing: utf8.RuneError}
	}
	if !e.IsCodePage() {
		return stored{data: whole}
	}
	var data []byte
	for _, r := range text {
		code, ok := e.Encode(string(r))
		// What is detected as GB18030 is mostly GBK, which has no codes of four bytes.
		if !ok || string(e.AppendUTF8(nil, code)) != string(r) || len(code) == 4 && !e.Modal() && !forced {
			return stored{missing: r}
		}
		data = append(data, code...)
	}
	if e.Modal() {
		data = whole
	}
	return stored{data: data}
}
