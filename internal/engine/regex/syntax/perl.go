package syntax

import "strings"

// maxPerlCount is the largest count that PCRE2 accepts.
const maxPerlCount = 65535

// perlFlags are the options that (?imnsxJU) sets.
type perlFlags struct {
	fold, multiline, noCapture, dotAll bool
	spaced, spacedBrackets             bool
	duplicateNames, ungreedy           bool
}

type perlParser struct {
	*cursor
	flags      perlFlags
	quoting    bool // between \Q and \E
	looking    int  // enclosing look-arounds
	base       int  // groups in earlier patterns
	opened     int  // the number of this pattern's latest group
	captures   map[int][]*Node
	names      map[string][]int
	references []reference
	skips      map[*Node]int // the offset of each (*SKIP)(*F)
}

func parsePerl(c *cursor) *Node {
	p := perlParser{cursor: c, flags: perlFlags{fold: c.Fold, multiline: c.Rust.AlsoPerl}, base: c.Groups, captures: map[int][]*Node{}, names: map[string][]int{}}
	for p.takeSetting() {
		continue
	}
	tree := Choice(p.branches(false)...)
	if !p.done() {
		p.fail(p.offset(), "unmatched closing parenthesis")
	}
	p.checkSkips(tree)
	p.resolve(tree)
	c.Names = p.names
	return tree
}

// branches parses alternatives. With reset, each numbers its groups from the
// same start.
func (p *perlParser) branches(reset bool) []*Node {
	var branches []*Node
	first, last := p.opened, p.opened
	for more := true; more; more = p.take("|") {
		if reset {
			p.opened = first
		}
		var parts []*Node
		for p.skip(); !p.done() && (p.quoting || !p.sees("|") && !p.sees(")")); p.skip() {
			parts = append(parts, p.piece())
		}
		branches = append(branches, Sequence(parts...))
		last = max(last, p.opened)
	}
	p.opened = last
	return branches
}

func (p *perlParser) takeQuoteMark() bool {
	switch {
	case p.take(`\E`):
		p.quoting = false
	case !p.quoting && p.take(`\Q`):
		p.quoting = true
	default:
		return false
	}
	return true
}

// skip passes over comments, quote marks and, under (?x), white space.
func (p *perlParser) skip() {
	for !p.done() {
		switch at := p.offset(); {
		case p.takeQuoteMark():
		case p.quoting:
			return
		case p.take("(?#"):
			if _, found := p.until(")"); !found {
				p.fail(at, "missing ) after (?# comment")
			}
		case p.flags.spaced && p.take("#"):
			if _, found := p.until("\n"); !found {
				p.rest = ""
			}
		case p.flags.spaced && strings.Contains(" \t\n\v\f\r", p.rest[:1]):
			p.next()
		default:
			return
		}
	}
}

// piece parses an atom and its quantifier.
func (p *perlParser) piece() *Node {
	n, repeatable := p.atom()
	p.skip()
	if p.quoting || !repeatable {
		return n
	}
	least, most, found := p.quantifier()
	if !found {
		return n
	}
	n = Times(n, least, most)
	p.skip()
	if !p.quoting && p.take("+") {
		return p.possessive(n)
	}
	n.Lazy = (!p.quoting && p.take("?")) != p.flags.ungreedy
	return n
}

// possessive returns a repetition that gives nothing back. For a run of
// characters, that is to say that no more of them follow.
func (p *perlParser) possessive(repeat *Node) *Node {
	if body := repeat.Sub[0]; body.Op == Char && repeat.Max == Unbounded {
		return Sequence(repeat, p.peek(look(body, false, true)))
	}
	return &Node{Op: Atomic, Sub: []*Node{repeat}}
}

func (p *perlParser) quantifier() (least, most int, found bool) {
	at := p.offset()
	switch p.next() {
	case '*':
		return 0, Unbounded, true
	case '+':
		return 1, Unbounded, true
	case '?':
		return 0, 1, true
	case '{':
		least = p.decimal()
		most = least
		if p.take(",") {
			most = p.decimal()
		}
		switch {
		case least < 0 || !p.take("}"):
		case max(least, most) > maxPerlCount:
			p.fail(at, "number too big in {} quantifier")
		case most != Unbounded && most < least:
			p.fail(at, "numbers out of order in {} quantifier")
		default:
			return least, most, true
		}
	}
	p.seek(at)
	return 0, 0, false
}

func (p *perlParser) atom() (n *Node, repeatable bool) {
	at := p.offset()
	if p.quoting {
		return p.literal(p.next(), p.flags.fold), true
	}
	if _, _, found := p.quantifier(); found || p.done() {
		return p.fail(at, "quantifier does not follow a repeatable item"), false
	}
	multiline := p.flags.multiline && p.NullData
	switch r := p.next(); {
	case r == '(':
		return p.group(at)
	case r == '[':
		return p.bracket(at), true
	case r == '.' && p.flags.dotAll:
		return OneOf(Set(nil).negate()), true
	case r == '.':
		return p.dot(lineBreaks(p.Rust.CRLF)), true
	case r == '^' && p.spansInput() && !p.flags.multiline:
		return p.textEdge(true), false
	case r == '$' && p.spansInput() && !p.flags.multiline:
		return p.lastLineEnd(), false
	case (r == '^' || r == '$') && p.Rust.CRLF:
		return p.lineEdge(r == '^', true), false
	case r == '^' && multiline:
		inside := Sequence(look(OneOf(Single('\n')), true, false), look(Where(LineEnd), false, true))
		return Choice(Where(LineStart), inside), false
	case r == '^':
		return Where(LineStart), false
	case r == '$' && multiline:
		return Choice(Where(LineEnd), look(OneOf(Single('\n')), false, false)), false
	case r == '$':
		return Where(LineEnd), false
	case r == '\\':
		n = p.escape(at)
		return n, !strings.ContainsAny(p.pattern[at+1:min(at+2, len(p.pattern))], "AbBGKzZ")
	default:
		return p.literal(r, p.flags.fold), true
	}
}

// maxPeeks bounds the look-arounds that an automaton decides, since each may
// multiply its states.
const maxPeeks = 64

// peek returns a Look at one character as a Peek, and any other as it is.
func (p *perlParser) peek(n *Node) *Node {
	if n.Sub[0].Op != Char || p.peeks == maxPeeks {
		return n
	}
	p.peeks++
	return &Node{Op: Peek, Set: n.Sub[0].Set, Behind: n.Behind, Negated: n.Negated}
}

func look(n *Node, behind, negated bool) *Node {
	return &Node{Op: Look, Behind: behind, Negated: negated, Sub: []*Node{n}}
}
