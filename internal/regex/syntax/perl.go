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
}

func parsePerl(c *cursor) *Node {
	p := perlParser{cursor: c, flags: perlFlags{fold: c.Fold}, base: c.Groups, captures: map[int][]*Node{}, names: map[string][]int{}}
	// These ask for what is already so.
	for p.take("(*UTF)") || p.take("(*UTF8)") || p.take("(*UCP)") || p.take("(*NO_JIT)") {
		continue
	}
	tree := Choice(p.branches(false)...)
	if !p.done() {
		p.fail(p.offset(), "unmatched closing parenthesis")
	}
	p.resolve(tree)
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
	if p.skip(); p.quoting || !repeatable {
		return n
	}
	least, most, found := p.quantifier()
	if !found {
		return n
	}
	n = Times(n, least, most)
	if p.take("+") {
		return &Node{Op: Atomic, Sub: []*Node{n}}
	}
	n.Lazy = p.take("?") != p.flags.ungreedy
	return n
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
		if most = least; p.take(",") {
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
		return OneOf(Single('\n').negate()), true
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

func look(n *Node, behind, negated bool) *Node {
	return &Node{Op: Look, Behind: behind, Negated: negated, Sub: []*Node{n}}
}
