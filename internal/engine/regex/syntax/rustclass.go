package syntax

import (
	"strings"
	"sync"
	"unicode"
)

// Without Unicode a class is one of bytes. It is built as if they were Latin-1.

// classNode returns the node for a finished class.
func (p *rustParser) classNode(class Set) *Node {
	n := OneOf(class)
	if !p.flags.unicode {
		storeAsBytes(n)
	}
	return n
}

// complement returns the characters, or the bytes, that are not in class.
func (p *rustParser) complement(class Set) Set {
	if p.flags.unicode {
		return class.negate()
	}
	return Set{{0, maxByte}}.Minus(class)
}

// cased returns class with the other cases that the flags ask for.
func (p *rustParser) cased(class Set) Set {
	switch {
	case !p.flags.fold:
		return class
	case p.flags.unicode:
		return class.Folded()
	}
	return class.foldedInASCII()
}

// finished folds a class and then negates it, so that (?i)[^a] takes no A.
func (p *rustParser) finished(class Set, negated bool) Set {
	if class = p.cased(class); negated {
		return p.complement(class)
	}
	return class
}

// bracket parses a class whose '[', at offset at, has been taken. Excluded says that
// the class around it is one of characters that are not sought.
func (p *rustParser) bracket(at int, excluded bool) Set {
	const unclosed = "unclosed character class"
	p.depth++
	p.checkDepth(p.depth)
	p.skip()
	negated := p.sees("^")
	if negated {
		p.token()
	}
	var leading []Range
	for p.sees("-") || p.sees("]") && leading == nil {
		r := p.token()
		p.noteCase(r)
		if leading = append(leading, Range{r, r}); r == ']' {
			break
		}
	}
	opening := p.since(at)
	class := p.union(leading, excluded != negated)
	for !p.take("]") {
		if p.done() {
			p.stop(unclosed, opening)
			break
		}
		operator := p.next()
		p.next()
		left, right := p.cased(class), p.cased(p.union(nil, excluded != negated != (operator == '-')))
		switch operator {
		case '&':
			class = left.Intersect(right)
		case '-':
			class = left.Minus(right)
		default:
			class = left.Minus(right).Union(right.Minus(left))
		}
	}
	p.depth--
	return p.finished(class, negated)
}

// union parses a bracket's members up to its end or an operator, and adds them to ranges.
func (p *rustParser) union(ranges []Range, excluded bool) Set {
	for p.skip(); !p.done() && !p.sees("]") && !p.sees("&&") && !p.sees("--") && !p.sees("~~"); p.skip() {
		at := p.offset()
		if class, found := p.asciiClass(); found {
			ranges = append(ranges, class...)
		} else if p.take("[") {
			ranges = append(ranges, p.bracket(at, excluded)...)
		} else {
			ranges = append(ranges, p.member(excluded)...)
		}
	}
	return NewSet(ranges).Minus(nil) // a range may run over the codes of invalid bytes
}

// asciiClass takes a [:name:]. With an unknown name that is a nested bracket.
func (p *rustParser) asciiClass() (class Set, found bool) {
	const longest = len("[:^xdigit:]")
	name, _, closed := strings.Cut(p.rest[:min(longest, len(p.rest))], ":]")
	if !closed || !strings.HasPrefix(name, "[:") {
		return nil, false
	}
	bare, negated := strings.CutPrefix(name[2:], "^")
	switch bare {
	case "word":
		class = ASCIIWord()
	case "ascii":
		class = ascii()
	default:
		if class = posixClass(bare, false); class == nil {
			return nil, false
		}
	}
	p.take(name + ":]")
	return p.finished(class.Intersect(ascii()), negated), true
}

// member parses a character, a range or an escaped class.
func (p *rustParser) member(excluded bool) Set {
	lo := p.item()
	hi := lo
	p.skip()
	dash := p.offset()
	isRange := p.sees("-") && p.token() == '-' && !p.done() && !p.sees("]") && !p.sees("-")
	switch {
	case isRange:
		hi = p.item()
	case lo.assertion != nil:
		p.stop("invalid escape sequence found in character class", lo.span)
	default:
		if p.seek(dash); lo.isClass {
			return lo.class
		}
	}
	for _, end := range []item{lo, hi} {
		if end.isClass || end.assertion != nil {
			p.stop("invalid range boundary, must be a literal", end.span)
		}
		if !p.flags.unicode && !end.isByte && end.char > unicode.MaxASCII {
			p.refuse(unicodeRefused, end.span)
		}
		p.noteCase(end.char)
	}
	if hi.char < lo.char {
		p.stop("invalid character class range, the start must be <= the end", span{lo.start, hi.end})
		return nil
	}
	p.spell(lo.char, hi.char, excluded || !p.flags.unicode)
	return Set{{lo.char, hi.char}}
}

func (p *rustParser) item() item {
	at := p.offset()
	if p.take(`\`) {
		return p.escape(at)
	}
	r := p.next()
	return item{span: p.since(at), char: r}
}

// rustWord is the word characters of Unicode's Technical Standard 18. They are those of
// Word, and all marks, connecting punctuation and joiners.
var rustWord = sync.OnceValue(func() Set {
	return Word().Union(fromTables(unicode.M, unicode.Pc, unicode.Join_Control))
})

// IsRustWord is IsWord for Rust's \w.
func IsRustWord(r rune) bool {
	if r <= unicode.MaxASCII {
		return IsWord(r)
	}
	return rustWord().Contains(r)
}

// rustPerlClass returns \d, \s or \w.
func rustPerlClass(letter rune, inUnicode bool) Set {
	switch {
	case !inUnicode && letter == 'w':
		return ASCIIWord()
	case !inUnicode:
		return perlClass(letter)
	case letter == 'd':
		return fromTables(unicode.Nd)
	case letter == 's':
		return fromTables(unicode.White_Space)
	}
	return rustWord()
}
