package office

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxMarkup bounds one tag or stretch of text, and all the tags that are open. Pictures
	// in attributes are the largest that programs write.
	maxMarkup = 16 << 20
	readSize  = 32 << 10
)

var errLongMarkup = errors.New("XML with a tag or text of more than 16 MiB")

// A lexer cuts XML into tokens: a tag, a comment or the like, or the text between two.
type lexer struct {
	r        io.Reader
	buffer   []byte
	from, to int // the token in hand
	err      error
}

func newLexer(r io.Reader) lexer {
	return lexer{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
}

func (l *lexer) token() []byte { return l.buffer[l.from:l.to] }

// next moves to the next token. With an error that is empty.
func (l *lexer) next() error { return l.take(tokenLen) }

// rest is next for markup that is not parsed further. It takes all up to the end of a tag
// or, where there is none to be had, all that there is.
func (l *lexer) rest() error {
	err := l.take(func(data []byte) int { return bytes.LastIndexByte(data, '>') + 1 })
	if err != nil {
		l.to = len(l.buffer)
	}
	if errors.Is(err, errLongMarkup) {
		return nil
	}
	return err
}

// take reads until length finds a whole token.
func (l *lexer) take(length func([]byte) int) error {
	for l.from = l.to; ; l.fill() {
		data := l.buffer[l.from:]
		if l.to = l.from + length(data); l.to > l.from {
			return nil
		}
		if len(data) > maxMarkup {
			return errLongMarkup
		}
		if l.err != nil {
			return l.err
		}
	}
}

// fill at least doubles the start of a token, so that a long one is not scanned often.
func (l *lexer) fill() {
	held := copy(l.buffer, l.buffer[l.from:])
	want := held + max(held, readSize)
	l.buffer, l.from, l.to = slices.Grow(l.buffer[:held], want-held), 0, 0
	for len(l.buffer) < want && l.err == nil {
		var n int
		n, l.err = l.r.Read(l.buffer[len(l.buffer):want])
		l.buffer = l.buffer[:len(l.buffer)+n]
	}
}

// isInputs reports whether err is the input's own end or failure.
func (l *lexer) isInputs(err error) bool { return l.err != nil && errors.Is(err, l.err) }

const cdataStart, cdataEnd = "<![CDATA[", "]]>"

// tokenLen returns the length of the token that starts data, or 0 if that does not end there.
func tokenLen(data []byte) int {
	switch {
	case len(data) < 2:
		return 0
	case data[0] != '<':
		return max(bytes.IndexByte(data, '<'), 0)
	case data[1] == '?':
		return through(data, "<?", "?>")
	case data[1] != '!':
	case bytes.HasPrefix(data, []byte("<!--")):
		return through(data, "<!--", "-->")
	case bytes.HasPrefix(data, []byte(cdataStart)):
		return through(data, cdataStart, cdataEnd)
	}
	var quote byte
	for i, c := range data {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			return i + 1
		}
	}
	return 0
}

func through(data []byte, start, end string) int {
	if i := bytes.Index(data[len(start):], []byte(end)); i >= 0 {
		return len(start) + i + len(end)
	}
	return 0
}

// cutName splits the inside of a tag after its name.
func cutName(tag []byte) (name, attributes []byte) {
	for i, c := range tag {
		if c <= ' ' {
			return tag[:i], tag[i:]
		}
	}
	return tag, nil
}

// cutAttribute splits off the first attribute. The name is empty if there is none.
func cutAttribute(attributes []byte) (name, value, rest []byte) {
	for i, c := range attributes {
		if c == '"' || c == '\'' {
			start, end := 0, i
			for start < end && attributes[start] <= ' ' {
				start++
			}
			for end > start && (attributes[end-1] <= ' ' || attributes[end-1] == '=') {
				end--
			}
			if n := slices.Index(attributes[i+1:], c); n >= 0 {
				return attributes[start:end], attributes[i+1:][:n], attributes[i+n+2:]
			}
			break
		}
	}
	return nil, nil, nil
}

func validUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte("\uFFFD"))
}

// unescape returns text as valid UTF-8 without its references. A stray ampersand stays.
func unescape(text []byte) []byte {
	const longest = len("&#x0010FFFF;")
	var plain []byte
	for text = validUTF8(text); ; {
		i := bytes.IndexByte(text, '&')
		switch {
		case i < 0 && plain == nil:
			return text
		case i < 0:
			return append(plain, text...)
		}
		plain, text = append(plain, text[:i]...), text[i+1:]
		reference, _, ended := bytes.Cut(text[:min(len(text), longest)], []byte(";"))
		if r := referent(reference); ended && r >= 0 {
			plain, text = utf8.AppendRune(plain, r), text[len(reference)+1:]
		} else {
			plain = append(plain, '&')
		}
	}
}

// referent returns the character for "lt" or "#60", or else -1.
func referent(reference []byte) rune {
	switch string(reference) {
	case "amp":
		return '&'
	case "lt":
		return '<'
	case "gt":
		return '>'
	case "quot":
		return '"'
	case "apos":
		return '\''
	}
	base := 10
	digits, isNumber := bytes.CutPrefix(reference, []byte("#"))
	if hex, isHex := bytes.CutPrefix(digits, []byte("x")); isHex {
		digits, base = hex, 16
	}
	if n, err := strconv.ParseUint(string(digits), base, 21); isNumber && err == nil {
		return rune(n)
	}
	return -1
}
