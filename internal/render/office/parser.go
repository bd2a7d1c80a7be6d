package office

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
)

const (
	// tagCost is added to the size of an open tag, which bounds their number.
	tagCost = 1 << 10
	// Word declares about 40 namespaces, and has about 600 elements.
	maxBindings, maxKnownTags = 512, 1024
)

var (
	errDeepMarkup = errors.New("XML is nested too deeply")
	errEndTag     = errors.New("XML with an end tag that closes nothing")
	errCutMarkup  = errors.New("truncated XML")
	errEncoding   = errors.New("XML is not in UTF-8 or UTF-16")
)

// A handler gets the elements and the text of a member, in order. What it is given is
// valid only during the call.
type handler interface {
	start(e element) error
	text(data []byte) error
	// end is also called for the elements that damage has left open.
	end() error
}

type element struct {
	name
	attributes []byte
}

// get returns the value of an attribute in any namespace, or nil.
func (e *element) get(local string) []byte {
	for key, value, rest := cutAttribute(e.attributes); len(key) > 0; key, value, rest = cutAttribute(rest) {
		if at := len(key) - len(local); at >= 0 && string(key[at:]) == local && (at == 0 || key[at-1] == ':' && string(key[:at]) != "xmlns:") {
			return unescape(value)
		}
	}
	return nil
}

// number returns an attribute that is a count or an index, or else the fallback.
func (e *element) number(local string, fallback int64) int64 {
	const ceiling = 1 << 31 // above every limit, and low enough to multiply
	value := e.get(local)
	if len(value) == 0 {
		return fallback
	}
	n, err := strconv.ParseUint(string(value), 10, 64)
	if err != nil && errors.Is(err, strconv.ErrSyntax) {
		return fallback
	}
	return int64(min(n, ceiling))
}

// A parser steps through XML, and resolves its namespaces. Office documents have no DTD.
// It is here because encoding/xml takes several times as long over a sheet; see BenchmarkSheet.
type parser struct {
	lexer
	open     []openTag
	openSize int
	bindings []binding
	known    map[string]*tag // under the bindings
}

type tag struct {
	spelling string
	name
}

type openTag struct {
	*tag
	size     int
	bindings int // how many there are outside it
}

type binding struct {
	prefix     string
	vocabulary vocabulary
}

func newParser(r io.Reader) *parser { return &parser{lexer: newLexer(r), known: map[string]*tag{}} }

// step gives h the next token. It returns io.EOF at the end.
func (p *parser) step(h handler) error {
	if err := p.next(); err != nil {
		if err == io.EOF && len(p.open) > 0 { //nolint:errorlint // an error that wraps it is damage
			return errCutMarkup
		}
		return err
	}
	token := p.token()
	if token[0] != '<' {
		return h.text(unescape(token))
	}
	switch inside := token[1 : len(token)-1]; token[1] {
	case '/':
		if spelling, _ := cutName(inside[1:]); len(p.open) == 0 || p.open[len(p.open)-1].spelling != string(spelling) {
			return errEndTag
		}
		return p.close(h)
	case '?':
		return checkDeclaration(inside)
	case '!':
		if text, isText := bytes.CutPrefix(token, []byte(cdataStart)); isText {
			return h.text(validUTF8(text[:len(text)-len(cdataEnd)]))
		}
		return nil
	default:
		inside, isEmpty := bytes.CutSuffix(inside, []byte("/"))
		if err := p.enter(h, inside); err != nil || !isEmpty {
			return err
		}
		return p.close(h)
	}
}

func checkDeclaration(inside []byte) error {
	target, attributes := cutName(inside)
	encoding := (&element{attributes: attributes}).get("encoding")
	if string(target) != "?xml" || encoding == nil || bytes.EqualFold(encoding, []byte("UTF-8")) || bytes.EqualFold(encoding, []byte("UTF-16")) {
		return nil
	}
	return errEncoding
}

func (p *parser) enter(h handler, inside []byte) error {
	spelling, attributes := cutName(inside)
	open := openTag{size: len(inside) + tagCost, bindings: len(p.bindings)}
	if bytes.Contains(attributes, []byte("xmlns")) {
		p.bind(attributes)
	}
	if p.openSize+open.size > maxMarkup || len(p.bindings) > maxBindings {
		return errDeepMarkup
	}
	if open.tag = p.known[string(spelling)]; open.tag == nil {
		open.tag = p.resolve(spelling)
	}
	p.open, p.openSize = append(p.open, open), p.openSize+open.size
	return h.start(element{open.name, attributes})
}

func (p *parser) bind(attributes []byte) {
	clear(p.known)
	for key, value, rest := cutAttribute(attributes); len(key) > 0 && len(p.bindings) <= maxBindings; key, value, rest = cutAttribute(rest) {
		if first, prefix, _ := bytes.Cut(key, []byte(":")); string(first) == "xmlns" {
			p.bindings = append(p.bindings, binding{string(prefix), vocabularyOf(string(value))})
		}
	}
}

func (p *parser) resolve(spelling []byte) *tag {
	t := &tag{spelling: string(spelling)}
	colon := bytes.IndexByte(spelling, ':')
	t.local = t.spelling[colon+1:]
	for _, b := range slices.Backward(p.bindings) {
		if b.prefix == t.spelling[:max(colon, 0)] {
			t.vocabulary = b.vocabulary
			break
		}
	}
	if len(p.known) < maxKnownTags && len(spelling) < tagCost {
		p.known[t.spelling] = t
	}
	return t
}

func (p *parser) close(h handler) error {
	last := p.open[len(p.open)-1]
	p.open, p.openSize = p.open[:len(p.open)-1], p.openSize-last.size
	if len(p.bindings) > last.bindings {
		p.bindings = p.bindings[:last.bindings]
		clear(p.known)
	}
	return h.end()
}

// parse gives h all of a member, and reports whether it could. The error is one in its
// markup: those of r are left to the member's own search.
func parse(r io.Reader, h handler) (whole bool, err error) {
	p := newParser(r)
	for err == nil {
		err = p.step(h)
	}
	if p.isInputs(err) {
		return err == io.EOF, nil //nolint:errorlint // an error that wraps it is damage
	}
	return false, err
}

// rootOf returns the name of the first element, or the zero name.
func rootOf(head []byte) name {
	var root rootReader
	_, _ = parse(bytes.NewReader(head), &root) // it is stopped by an error
	return root.name
}

type rootReader struct{ name }

func (r *rootReader) start(e element) error {
	r.name = e.name
	return io.ErrNoProgress
}

func (*rootReader) text([]byte) error { return nil }

func (*rootReader) end() error { return nil }
