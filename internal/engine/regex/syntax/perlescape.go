package syntax

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// escape parses what follows a backslash, at offset at, outside brackets.
func (p *perlParser) escape(at int) *Node {
	switch r := p.next(); r {
	case 'A':
		return p.subjectEdge(true)
	case 'Z':
		if p.spansInput() {
			return p.lastLineEnd()
		}
		if p.NullData {
			return look(Sequence(Times(OneOf(Single('\n')), 0, 1), Where(LineEnd)), false, false)
		}
		return Where(LineEnd)
	case 'z':
		return p.subjectEdge(false)
	case 'b':
		return Where(Boundary)
	case 'B':
		return Where(NoBoundary)
	case 'G':
		if p.Multiline {
			return p.fail(at, `\G is not supported where a match may span lines`)
		}
		return &Node{Op: Resume}
	case 'K':
		if p.looking > 0 {
			return p.fail(at, `\K is not allowed in lookarounds`)
		}
		return MarkOf(KeepMark)
	case 'X':
		return grapheme()
	case 'R':
		cr, lf := OneOf(Single('\r')), OneOf(Single('\n'))
		others := OneOf(perlClass('v').Minus(cr.Set))
		return Choice(Sequence(cr, lf), Sequence(cr, p.peek(look(lf, false, true))), others)
	case 'N':
		if !p.sees("{U+") {
			return p.dot(lineBreaks(p.Rust.CRLF))
		}
	case 'g', 'k':
		return p.delimitedReference(at, r == 'g')
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		p.seek(at + 1)
		// Any other number is an octal character code.
		if group := p.decimal(); group < 10 || r >= '8' || group <= p.opened {
			return p.refer(reference{at: at, group: group})
		}
	}
	p.seek(at + 1)
	r, class := p.characterEscape(at)
	if class != nil {
		return OneOf(class)
	}
	return p.literal(r, p.flags.fold)
}

// spansInput reports whether the subject is the whole input, and not each line.
func (p *perlParser) spansInput() bool { return p.Rust.AlsoPerl && p.Multiline }

// subjectEdge returns \A or \z.
func (p *perlParser) subjectEdge(start bool) *Node {
	switch {
	case p.spansInput():
		return p.textEdge(start)
	case start:
		return Where(LineStart)
	}
	return Where(LineEnd)
}

// lastLineEnd returns \Z for a subject that is the whole input.
func (p *perlParser) lastLineEnd() *Node {
	ending := OneOf(Single('\n'))
	if p.Rust.CRLF {
		ending = Sequence(Times(OneOf(Single('\r')), 0, 1), ending)
	}
	return look(Sequence(Times(ending, 0, 1), p.textEdge(false)), false, false)
}

// delimitedReference parses the rest of \g or \k.
func (p *perlParser) delimitedReference(at int, numbered bool) *Node {
	for _, pair := range [...]string{"{}", "<>", "''"} {
		if p.take(pair[:1]) {
			ref := p.target(at, pair[1:], numbered)
			if numbered && pair != "{}" {
				ref.use = call
			}
			return p.refer(ref)
		}
	}
	if group, found := p.groupNumber(); found && numbered {
		return p.refer(reference{at: at, group: group})
	}
	return p.fail(at, `\g or \k is not followed by a group's number or delimited name`)
}

// characterEscape parses an escape that means the same inside and outside
// brackets: a character or a class.
func (p *perlParser) characterEscape(at int) (r rune, class Set) {
	r = p.next()
	class = p.escapeClass(r)
	if class != nil {
		return 0, class
	}
	if i := strings.IndexRune("aefnrt", r); i >= 0 {
		return rune("\a\x1b\f\n\r\t"[i]), nil
	}
	switch {
	case r < 0:
		p.fail(at, `\ at end of pattern`)
	case r == 'p' || r == 'P':
		return 0, p.propertyEscape(at, r == 'P')
	case r == 'x' && p.take("{"), r == 'N' && p.take("{U+"):
		return p.bracedCode(at, 16), nil
	case r == 'o' && p.take("{"):
		return p.bracedCode(at, 8), nil
	case r == 'x':
		return rune(max(p.number(16, 2), 0)), nil
	case '0' <= r && r <= '7':
		p.seek(at + 1)
		r = rune(p.number(8, 3))
		if p.Bytes && r > maxByte {
			p.fail(at, `octal value is greater than \377 in a pattern of bytes`)
		}
	case r == 'c':
		r = p.next()
		if r < ' ' || r > '~' {
			p.fail(at, `\c must be followed by a printable ASCII character`)
		}
		return unicode.ToUpper(r) ^ 0x40, nil
	case isLetter(r):
		p.fail(at, `unrecognized character follows \`)
	}
	return r, nil
}

func (p *perlParser) bracedCode(at, base int) rune {
	switch r := rune(p.number(base, len(p.rest))); {
	case r < 0 || !p.take("}"):
		p.fail(at, `digits or closing brace missing in \x{} or \o{}`)
	case r > unicode.MaxRune, p.Bytes && r > maxByte:
		p.fail(at, `character code point value in \x{} or \o{} is too large`)
	case utf16.IsSurrogate(r):
		p.fail(at, "disallowed Unicode code point (>= 0xd800 && <= 0xdfff)")
	default:
		return r
	}
	return 0
}

func (p *perlParser) propertyEscape(at int, negated bool) Set {
	var name string
	found := !p.done()
	if p.take("{") {
		negated = negated != p.take("^")
		name, found = p.until("}")
	} else {
		name = string(p.next())
	}
	class := property(name)
	switch {
	case !found:
		p.fail(at, `malformed \P or \p sequence`)
	case class == nil:
		p.fail(at, `unknown property after \P or \p`)
	case negated:
		return class.negate()
	}
	return class
}
