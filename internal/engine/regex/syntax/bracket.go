package syntax

import "strings"

const (
	unmatchedBracket = "Unmatched [, [^, [:, [., or [="
	badRange         = "Invalid range end"
)

// bracket parses a POSIX bracket expression whose '[', at offset at, has been
// taken. Ranges follow code point order.
func (p *posixParser) bracket(at int) *Node {
	m := members{negated: p.take("^")}
	if p.done() {
		return p.fail(at, "Invalid regular expression")
	}
	start, plain := p.offset(), true
	for first := true; first || !p.take("]"); first = false {
		if p.done() {
			return p.fail(at, unmatchedBracket)
		}
		item := p.offset()
		if !first && p.sees("-") && !p.sees("-]") {
			return p.fail(item, badRange)
		}
		lo, class := p.bracketItem()
		hi := lo
		if class != nil {
			m.classes, plain = m.classes.Union(class), false
			continue
		}
		if len(p.rest) > 1 && !p.sees("-]") && p.take("-") {
			hi, class = p.bracketItem()
			if class != nil || hi < lo {
				return p.fail(item, badRange)
			}
			plain = false
		}
		p.addRange(&m, lo, hi)
	}
	body := p.pattern[start : p.offset()-1]
	if plain && body[0] == ':' && body[len(body)-1] == ':' && strings.Trim(body, ":") != "" {
		return p.fail(at, "character class syntax is [[:space:]], not [:space:]")
	}
	return p.bracketNode(&m, p.Fold)
}

// bracketItem takes a character, or a class, which cannot bound a range.
func (p *posixParser) bracketItem() (r rune, class Set) {
	at := p.offset()
	if r, found := p.lineEndEscape(); found {
		return r, nil
	}
	if p.PerlEscapes {
		switch {
		case p.take(`\t`):
			return '\t', nil
		case p.take(`\d`), p.take(`\D`):
			return 0, p.escapeClass(rune(p.pattern[at+1]))
		case p.take(`\\`): // the second escapes nothing
			return '\\', nil
		}
	}
	if !p.sees("[:") && !p.sees("[.") && !p.sees("[=") {
		return p.next(), nil
	}
	kind := p.rest[1:2]
	p.seek(at + 2)
	name, found := p.until(kind + "]")
	if !found {
		p.fail(at, unmatchedBracket)
		return 0, nil
	}
	if kind == ":" {
		class = p.localised(posixClass(name, p.Fold))
		if class == nil {
			p.fail(at, "Invalid character class name")
		}
		return 0, class
	}
	size := -1
	if name != "" {
		r, size = p.decode(name)
	}
	if size != len(name) {
		p.fail(at, "Invalid collation character")
	}
	if kind == "=" {
		class = Single(r)
		if p.Fold {
			class = p.folded(class)
		}
		p.spell(r, r, false)
		return 0, class
	}
	return r, nil
}

// bracket parses a PCRE character class whose '[', at offset at, has been taken.
func (p *perlParser) bracket(at int) *Node {
	switch {
	case p.take("[:<:]]"):
		return Where(WordStart)
	case p.take("[:>:]]"):
		return Where(WordEnd)
	case posixName(p.pattern[at:]) != "":
		return p.fail(at, "POSIX named classes are supported only within a class")
	}
	p.skipInBracket()
	m := members{negated: !p.quoting && p.take("^")}
	for first := true; ; first = false {
		p.skipInBracket()
		if p.done() {
			return p.fail(at, "missing terminating ] for character class")
		}
		if !first && !p.quoting && p.take("]") {
			return p.bracketNode(&m, p.flags.fold)
		}
		item := p.offset()
		lo, class := p.bracketItem()
		hi := lo
		p.skipInBracket()
		if !p.quoting && len(p.rest) > 1 && !p.sees("-]") && p.take("-") {
			p.skipInBracket()
			var end Set
			hi, end = p.bracketItem()
			if class != nil || end != nil {
				return p.fail(item, "invalid range in character class")
			}
			if hi < lo {
				return p.fail(item, "range out of order in character class")
			}
		}
		if class != nil {
			m.classes = m.classes.Union(class)
		} else {
			p.addRange(&m, lo, hi)
		}
	}
}

func (p *perlParser) skipInBracket() {
	for p.takeQuoteMark() || !p.quoting && p.flags.spacedBrackets && (p.take(" ") || p.take("\t")) {
		continue
	}
}

// posixName returns the [:name:], [.name.] or [=name=] that s starts with, if any.
func posixName(s string) string {
	if len(s) < 4 || s[0] != '[' || !strings.Contains(":.=", s[1:2]) {
		return ""
	}
	end := strings.IndexByte(s, ']')
	if end < 3 || s[end-1] != s[1] || strings.Contains(s[2:end], s[:2]) {
		return ""
	}
	return s[:end+1]
}

// bracketItem takes a character or a class.
func (p *perlParser) bracketItem() (r rune, class Set) {
	at := p.offset()
	switch whole := posixName(p.rest); {
	case p.quoting:
	case whole != "":
		p.seek(at + len(whole))
		return 0, p.namedClass(at, whole)
	case p.take(`\b`):
		return '\b', nil
	case p.take(`\`):
		return p.characterEscape(at)
	}
	return p.next(), nil
}

func (p *perlParser) namedClass(at int, whole string) Set {
	name, negated := strings.CutPrefix(whole[2:len(whole)-2], "^")
	class := posixClass(name, p.flags.fold)
	switch {
	case whole[1] != ':':
		p.fail(at, "POSIX collating elements are not supported")
	case name == "word":
		class = Word()
	case name == "ascii":
		class = ascii()
	case class == nil:
		p.fail(at, "unknown POSIX class name")
	}
	class = p.localised(class)
	if negated {
		return class.negate()
	}
	return class
}
