package codepage

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
)

const (
	// declarationReach is how far into an input a declaration is sought.
	declarationReach = 2 << 10
	// declaredLead settles what the text leaves open, and yields to a few words
	// that contradict it: editors and templates often declare the wrong page.
	declaredLead = 14 * bit
)

// Declared returns the context with the evidence of a declaration near the start
// of head, as XML, HTML, mail, Python and Emacs write them.
func (c *Context) Declared(head []byte) *Context {
	page := declaration(head[:min(len(head), declarationReach)])
	if !page.ExtendsASCII() || page.Modal() || !c.open && c.handicaps[page] == excluded {
		return c
	}
	next := *c
	for _, other := range c.Choices() {
		next.handicaps[other] += declaredLead
	}
	next.handicaps[page] = 0
	return &next
}

func declaration(head []byte) charset.Encoding {
	lower := make([]byte, len(head))
	for i, b := range head {
		if isLetter(b) {
			b |= 0x20
		}
		lower[i] = b
	}
	for _, keyword := range [...]string{"coding", "charset"} {
		for _, rest := range bytes.Split(lower, []byte(keyword))[1:] {
			rest = bytes.TrimLeft(rest, " ")
			value := bytes.TrimLeft(rest, "=:\"' \t")
			if len(value) == len(rest) {
				continue
			}
			if end := bytes.IndexAny(value, "\"'\\;>?/, \t\r\n"); end >= 0 {
				value = value[:end]
			}
			if page, err := charset.Lookup(string(value)); err == nil {
				return page
			}
		}
	}
	return charset.Auto
}

// appendDeclared appends the encodings of an input that is all ASCII. A page that it names
// is certain where XML, HTML, Python and Emacs look for one. Elsewhere it may be just data.
func appendDeclared(pages []charset.Encoding, head []byte) []charset.Encoding {
	head = head[:min(len(head), declarationReach)]
	page := declaration(head)
	if !page.IsCodePage() || !page.ExtendsASCII() {
		return append(pages, charset.UTF8)
	}
	number := 0
	for line := range bytes.Lines(bytes.ToLower(head)) {
		number++
		isComment := bytes.HasPrefix(line, []byte("#")) || bytes.Contains(line, []byte("-*-"))
		if declaration(line) == page && (number <= 2 && isComment || bytes.HasPrefix(line, []byte("<?xml")) || bytes.Contains(line, []byte("<meta"))) {
			return append(pages, page)
		}
	}
	return append(pages, charset.UTF8, page)
}
