package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	cutShort       = "incomplete escape sequence, reached end of pattern prematurely"
	unicodeRefused = "Unicode not allowed here"
)

// An item is an assertion, a class, or else a character.
type item struct {
	span
	assertion *Node
	isClass   bool
	class     Set
	char      rune
	isByte    bool // it is written \xHH, which without Unicode stands for a byte
}

func (p *rustParser) escapeNode(it item) *Node {
	switch {
	case it.assertion != nil:
		return it.assertion
	case it.isClass:
		return p.classNode(it.class)
	case it.isByte && !p.flags.unicode && it.char > unicode.MaxASCII:
		p.noteCase(it.char)
		return p.classNode(Single(it.char))
	}
	return p.character(it.char)
}

// escape parses what follows a backslash at offset at.
func (p *rustParser) escape(at int) (it item) {
	r := p.next()
	switch control := strings.IndexRune("aftnrv", r); {
	case r < 0:
		p.stop(cutShort, p.since(at))
	case control >= 0:
		it.char = rune("\a\f\t\n\r\v"[control])
	case isDigit(r):
		p.stop("backreferences are not supported"+pcre2Hint, p.since(at))
	case r == 'x' || r == 'u' || r == 'U':
		it.char, it.isByte = p.hexadecimal(r)
	case r == 'p' || r == 'P':
		it.isClass, it.class = true, p.propertyEscape(at, r == 'P')
	case strings.ContainsRune("dswDSW", r):
		it.isClass, it.class = true, rustPerlClass(unicode.ToLower(r), p.flags.unicode)
		if unicode.IsUpper(r) {
			it.class = p.complement(it.class)
		}
	case r == 'A' || r == 'z':
		it.assertion = p.textEdge(r == 'A')
	case strings.ContainsRune("bB<>", r):
		it.assertion = wordEdge(p.wordCondition(at, r), p.flags.unicode)
	case r > unicode.MaxASCII || isLetter(r):
		p.stop("unrecognized escape sequence", p.since(at))
	default:
		it.char = r
	}
	it.span = p.since(at)
	return it
}

// wordCondition parses the rest of \b, \B, \< or \>.
func (p *rustParser) wordCondition(at int, letter rune) Condition {
	brace := p.offset()
	if letter != 'b' || !p.take("{") {
		return [...]Condition{Boundary, NoBoundary, WordStart, WordEnd}[strings.IndexRune("bB<>", letter)]
	}
	p.skip()
	start := p.offset()
	var name []rune
	for isLetter(p.peek()) || p.sees("-") {
		name = append(name, p.token())
	}
	written := p.since(start)
	when, known := map[string]Condition{"start": WordStart, "end": WordEnd, "start-half": NoWordBefore, "end-half": NoWordAfter}[string(name)]
	switch {
	case name == nil && p.done():
		p.stop(`found either the beginning of a special word boundary or a bounded repetition on a \b with an opening brace, `+
			"but no closing brace", p.since(at))
	case name == nil:
		p.seek(brace) // it starts a count
		return Boundary
	case !p.take("}"):
		p.stop("special word boundary assertion is either unclosed or contains an invalid character", p.since(brace))
	case !known:
		p.stop("unrecognized special word boundary assertion, valid choices are: start, end, start-half or end-half", written)
	}
	return when
}

// hexadecimal parses the rest of \x, \u or \U.
func (p *rustParser) hexadecimal(letter rune) (r rune, isByte bool) {
	p.skip()
	at := p.offset()
	braced, count := p.take("{"), 2<<strings.IndexRune("xuU", letter)
	start := p.offset()
	var digits []rune
	for p.skip(); braced && !p.sees("}") || !braced && len(digits) < count; digits = append(digits, p.token()) {
		switch {
		case p.done() && braced:
			p.stop(cutShort, p.since(at))
		case p.done():
			p.stop(cutShort, p.here())
		case !strings.ContainsRune("0123456789abcdefABCDEF", p.peek()):
			p.stop("invalid hexadecimal digit", p.here())
		default:
			continue
		}
		return 0, false
	}
	written := p.since(start)
	if braced {
		p.token()
	}
	code, err := strconv.ParseInt(string(digits), 16, 32)
	switch {
	case digits == nil:
		p.stop("hexadecimal literal empty", p.since(at))
	case err != nil || !utf8.ValidRune(rune(code)):
		p.stop("hexadecimal literal is not a Unicode scalar value", written)
	default:
		return rune(code), letter == 'x' && !braced
	}
	return 0, false
}

// propertyEscape parses the rest of \p or \P.
func (p *rustParser) propertyEscape(at int, negated bool) Set {
	var name []rune
	switch p.skip(); {
	case p.sees(`\`):
		p.stop("invalid Unicode character class", p.here())
	case p.take("{"):
		for p.skip(); !p.done() && !p.sees("}"); {
			name = append(name, p.token())
		}
		if !p.take("}") {
			p.stop(cutShort, p.here())
		}
	case p.done():
		p.stop(cutShort, p.here())
	default:
		name = append(name, p.token())
	}
	class, cause := rustProperty(string(name))
	if !p.flags.unicode {
		cause = unicodeRefused
	}
	if cause != "" {
		p.refuse(cause, p.since(at))
		return nil
	}
	return p.finished(class, negated != strings.Contains(string(name), "!="))
}
