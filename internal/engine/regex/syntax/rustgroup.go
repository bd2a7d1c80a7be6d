package syntax

import (
	"strings"
	"unicode"
)

const unclosedGroup = "unclosed group"

// group parses a construct whose '(', at offset at, has been taken. It returns nil
// if that only sets flags.
func (p *rustParser) group(at int) *Node {
	p.skip()
	inner := p.offset()
	switch {
	case p.take("?="), p.take("?!"), p.take("?<="), p.take("?<!"):
		return p.stop("look-around, including look-ahead and look-behind, is not supported"+pcre2Hint, p.since(at))
	case p.take("?P<"), p.take("?<"):
		p.groupName()
	case p.take("?)"):
		return p.stop(missingOperand, span{inner, inner})
	case p.rest == "?":
		return p.stop(unclosedGroup, span{at, at + 1})
	case p.take("?"):
		outer := p.flags
		if p.setFlags() == ')' {
			return nil
		}
		return p.body(at, outer)
	}
	p.Groups++
	n := &Node{Op: Capture, Group: GroupNumber(p.Groups)}
	n.Sub = []*Node{p.body(at, p.flags)}
	return n
}

// body parses a group's alternatives and its closing parenthesis, after which the
// outer flags hold again.
func (p *rustParser) body(at int, outer rustFlags) *Node {
	p.depth++
	p.checkDepth(p.depth)
	branches := []*Node{p.branch()}
	for p.take("|") {
		branches = append(branches, p.branch())
	}
	p.depth--
	p.flags = outer
	if !p.take(")") {
		return p.stop(unclosedGroup, span{at, at + 1})
	}
	return rustChoice(branches)
}

// groupName parses the name of the next group, and its '>'.
func (p *rustParser) groupName() {
	at := p.offset()
	for !p.sees(">") {
		switch r := p.peek(); {
		case r < 0:
			p.stop("unclosed capture group name", p.here())
			return
		case r == '_', unicode.In(r, unicode.L, unicode.Nl, unicode.Other_Alphabetic):
		case p.offset() == at || !unicode.IsNumber(r) && !strings.ContainsRune(".[]", r):
			p.stop("invalid capture group character", p.here())
			return
		}
		p.next()
	}
	name := p.pattern[at:p.offset()]
	switch first, taken := p.namers[name]; {
	case name == "":
		p.stop("empty capture group name", p.since(at))
	case taken:
		p.stop("duplicate capture group name", first, p.since(at))
	}
	p.names[name], p.namers[name] = []int{p.Groups + 1}, p.since(at)
	p.next()
}

// setFlags parses option letters and returns the ':' or ')' that ends them.
func (p *rustParser) setFlags() rune {
	f, start := &p.flags, p.offset()
	letters := [...]*bool{&f.fold, &f.multiline, &f.dotAll, &f.crlf, &f.ungreedy, &f.unicode, &f.spaced}
	for on := true; !p.sees(":") && !p.sees(")"); p.next() {
		r := p.peek()
		letter, earlier := strings.IndexRune("imsRUux", r), start+strings.IndexRune(p.pattern[start:p.offset()], r)
		switch {
		case r < 0:
			p.stop("expected flag but got end of regex", p.here())
			return ')'
		case r == '-' && !on:
			p.stop("flag negation operator repeated", span{earlier, earlier + 1}, p.here())
		case r == '-':
			on = false
		case letter < 0:
			p.stop("unrecognized flag", p.here())
		case earlier >= start:
			p.stop("duplicate flag", span{earlier, earlier + 1}, p.here())
		default:
			*letters[letter] = on
		}
	}
	if at := p.offset() - 1; p.pattern[at] == '-' {
		p.stop("dangling flag negation operator", p.since(at))
	}
	return p.next()
}
